package io.db2imcp.semantics;

import io.db2imcp.catalog.Column;
import java.util.Map;

/**
 * A way from the rows of one table to those of another.
 *
 * @param columns of the first to those of the second, by long name where the column exists
 * @param toOne whether a row of the first has at most one in the second
 * @param unique whether Db2 enforces that, so that it is more than the file's word
 */
record Join(
    ModelTable from, ModelTable to, Map<String, String> columns, boolean toOne, boolean unique) {
  boolean leavesBy(String column) {
    return columns.containsKey(from.findColumn(column).map(Column::name).orElse(column));
  }

  @Override
  public String toString() {
    return "%s (%s) to %s (%s)"
        .formatted(
            from.name(),
            String.join(", ", columns.keySet()),
            to.name(),
            String.join(", ", columns.values()));
  }
}
