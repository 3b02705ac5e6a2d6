package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.semantics.date.Period;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.RowSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warnings that follow from a question and its definitions, before any row is read. */
record Doubts(Model model) {
  List<String> about(
      Map<ModelTable, List<Metric>> aggregates,
      Collection<Field> fields,
      @Nullable Comparison comparison,
      List<Condition> conditions) {
    Set<String> warnings = new LinkedHashSet<>();
    aggregates.forEach(
        (table, metrics) -> metrics.forEach(metric -> warnings.addAll(about(metric, table))));
    fields.stream()
        .filter(field -> field.labels().withheld())
        .forEach(
            field ->
                warnings.add(
                    "You may not read the labels of %s, so it shows its codes, and conditions take only those."
                        .formatted(field.name())));
    if (comparison != null) {
      conditions.stream()
          .filter(
              condition ->
                  condition instanceof DateCondition date
                      && !date.periods().contains(Period.ALL)
                      && !date.dimension().equals(comparison.date()))
          .forEach(
              condition ->
                  warnings.add(
                      "compare goes back along %s only. The condition on %s holds unchanged for the prior figures, so they may cover less than you mean."
                          .formatted(comparison.date().name(), condition.dimension().name())));
    }
    return List.copyOf(warnings);
  }

  private List<String> about(Metric metric, ModelTable table) {
    List<String> warnings = new ArrayList<>();
    metric
        .doubt()
        .ifPresent(
            doubt ->
                warnings.add(
                    "The definition of %s is not confirmed, so say this with its figures. %s"
                        .formatted(metric.name(), doubt)));
    if (metric.sql().hasWindow()) {
      warnings.add(
          "%s holds a window function, which sees only the groups of this question and may not mean what its name says. For a running total, use cumulative."
              .formatted(metric.name()));
    }
    table
        .unusableFilters()
        .forEach(
            filter ->
                warnings.add(
                    "%s lacks a column of its physical file's filter %s, so the figures include the rows that the filter would exclude."
                        .formatted(table.name(), filter.sql())));
    RowSource rows = model.rows(table);
    SqlExpression.all(metric.sql().parts())
        .filter(
            part ->
                part instanceof SqlExpression.Group total
                    && total.head().equals("SUM")
                    && isOnlyOfJoinedColumns(total, rows))
        .findFirst()
        .ifPresent(
            total ->
                warnings.add(
                    "%s adds a column of a joined table once for each row of %s, so one value may count several times."
                        .formatted(metric.name(), table.name())));
    return warnings;
  }

  /** A CASE over a joined column mostly counts the metric's own rows, which is sound. */
  private static boolean isOnlyOfJoinedColumns(SqlExpression.Group total, RowSource rows) {
    List<SqlExpression.ColumnUse> columns = SqlExpression.columnsIn(total.parts());
    return !columns.isEmpty()
        && columns.stream().allMatch(rows::isJoined)
        && SqlExpression.all(total.parts()).noneMatch(part -> part.is("WHEN"));
  }
}
