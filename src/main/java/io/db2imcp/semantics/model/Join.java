package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.catalog.Column;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A way from the rows of one table to those of another.
 *
 * @param columns of the first to those of the second, by long name where the column exists
 * @param lookup null unless it leads to the labels of a code file
 */
public record Join(
    ModelTable from,
    ModelTable to,
    Map<String, String> columns,
    Kind kind,
    Annotation.@Nullable Lookup lookup) {
  /** How sure it is that a row of the first table has at most one row in the second. */
  public enum Kind {
    TO_MANY,
    /** Only the YAML says so. */
    DECLARED_TO_ONE,
    UNIQUE_KEY,
    /** Db2 also ensures that the values match exactly. */
    FOREIGN_KEY
  }

  Join(ModelTable from, ModelTable to, Map<String, String> columns, Kind kind) {
    this(from, to, columns, kind, null);
  }

  boolean toOne() {
    return kind != Kind.TO_MANY;
  }

  /** Whether Db2 enforces that the key is not repeated. */
  public boolean unique() {
    return kind == Kind.UNIQUE_KEY || kind == Kind.FOREIGN_KEY;
  }

  boolean leavesBy(String column) {
    return columns.containsKey(from.findColumn(column).map(Column::name).orElse(column));
  }

  String subject() {
    return (lookup == null ? "The relation from " : "The lookup from ")
        + from.name()
        + " to "
        + to.name();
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
