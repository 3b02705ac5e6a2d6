package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Span;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a query's result comes from, and what else it does with the columns that it reads. A view
 * counts as a table: lineage does not look inside it, or inside a routine.
 *
 * <p>A column's values can affect the result in two ways only: as the source of an {@link Output},
 * or through a {@link Use}. Where a name could mean several columns, each is given the use.
 *
 * @param outputs in the order of the result, with stars expanded
 * @param references in the order written
 */
public record Lineage(List<Output> outputs, List<TableReference> references) {
  /** The lineage of a statement that was not analysed. */
  public static final Lineage UNKNOWN = new Lineage(List.of(new UnlistedColumns()), List.of());

  /** A column of a table or view. */
  public record TableColumn(Table table, Column column) {
    @Override
    public String toString() {
      return table.qualifiedName() + "." + column.name();
    }
  }

  /** Part of the result. */
  public sealed interface Output {}

  /**
   * One column.
   *
   * @param name null where Db2 makes one up
   * @param source the column that it passes through unchanged, if any
   */
  public record OutputColumn(@Nullable String name, @Nullable TableColumn source)
      implements Output {}

  /** Any number of columns that the catalog does not list, such as a table function's. */
  public record UnlistedColumns() implements Output {}

  /** What a query does with a column, other than pass it through. */
  public enum Use {
    /** In a computed value: an operand, or an argument of any function, windows included. */
    EXPRESSION,
    /** As the only operand of COUNT or COUNT_BIG in a computed value. */
    COUNT,
    /** In WHERE, HAVING, START WITH or CONNECT BY. */
    PREDICATE,
    /** In ON or USING. */
    JOIN,
    GROUPING,
    /** In ORDER BY, whether by name, alias or position. */
    ORDERING,
    DISTINCT,
    SET_OPERATION,
    /** As the result of a subquery in an expression. */
    SUBQUERY,
    ROW_HASH,
    /** Renamed by a column list whose positions cannot be matched. */
    UNTRACED
  }

  /**
   * One mention of a table in a FROM clause.
   *
   * @param table for an alias, its target
   * @param name as written
   * @param span its tokens in the caller's statement, with the correlation clause
   * @param columns the columns read through this reference, each with its uses, which may be none
   * @param comparisons the tests of its columns against literals
   */
  public record TableReference(
      Table table,
      Name name,
      Span span,
      @Nullable String correlation,
      Map<Column, Set<Use>> columns,
      Map<Column, List<Comparison>> comparisons) {

    /** The columns that are used, and not only passed through. */
    public List<Column> usedColumns() {
      return columnsWith(EnumSet.allOf(Use.class));
    }

    /** The columns that conditions test, directly or after passing through inner queries. */
    public List<Column> testedColumns() {
      return columnsWith(Set.of(Use.PREDICATE, Use.JOIN));
    }

    private List<Column> columnsWith(Set<Use> any) {
      return columns.keySet().stream()
          .filter(c -> columns.getOrDefault(c, Set.of()).stream().anyMatch(any::contains))
          .toList();
    }
  }

  /** Every column read, with its uses through all references. */
  public Map<TableColumn, Set<Use>> columns() {
    Map<TableColumn, Set<Use>> all = new LinkedHashMap<>();
    for (TableReference reference : references) {
      for (Map.Entry<Column, Set<Use>> read : reference.columns().entrySet()) {
        TableColumn column = new TableColumn(reference.table(), read.getKey());
        all.computeIfAbsent(column, first -> EnumSet.noneOf(Use.class)).addAll(read.getValue());
      }
    }
    return all;
  }
}
