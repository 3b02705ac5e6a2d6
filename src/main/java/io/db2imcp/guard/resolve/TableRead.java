package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gathers what a query does with the columns of one table reference. */
final class TableRead {
  /** A column of the table, as read through this reference. */
  record Origin(TableRead read, Column column) {
    /** Counts the column as read, and gives its uses so far. */
    Set<Use> uses() {
      return read.columns.computeIfAbsent(column, first -> EnumSet.noneOf(Use.class));
    }

    void compared(Comparison comparison) {
      read.comparisons.computeIfAbsent(column, first -> new ArrayList<>()).add(comparison);
    }

    TableColumn tableColumn() {
      return new TableColumn(read.use.table(), column);
    }

    Name tableAsWritten() {
      return read.use.reference().name();
    }
  }

  private final Resolution.TableUse use;
  private final Map<Column, Set<Use>> columns =
      new TreeMap<>(Comparator.comparingInt(Column::position));
  private final Map<Column, List<Comparison>> comparisons = new HashMap<>();

  TableRead(Resolution.TableUse use) {
    this.use = use;
  }

  TableReference finish() {
    Map<Column, Set<Use>> read = new LinkedHashMap<>();
    columns.forEach((column, uses) -> read.put(column, Collections.unmodifiableSet(uses)));
    From.Correlation correlation = use.reference().correlation();
    return new TableReference(
        use.table(),
        use.reference().name(),
        use.reference().span(),
        correlation == null ? null : correlation.name().last(),
        Collections.unmodifiableMap(read),
        Map.copyOf(comparisons));
  }
}
