package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.query.warning.StoredDateTests;
import io.db2imcp.semantics.date.Period;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.RowSource;
import io.db2imcp.semantics.model.Uses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warnings that follow from a question and its definitions, before any row is read. */
record Doubts(Model model) {
  List<String> about(
      Map<ModelTable, List<Metric>> aggregates,
      Collection<Field> fields,
      @Nullable Comparison comparison,
      List<Condition> conditions,
      Uses uses) {
    Set<String> warnings = new LinkedHashSet<>();
    aggregates.forEach(
        (table, metrics) -> metrics.forEach(metric -> warnings.addAll(about(metric, table))));
    aggregates.keySet().forEach(table -> warnings.addAll(about(table, true)));
    uses.joins().forEach(join -> warnings.addAll(about(join.to(), !join.unique())));
    for (Field field : fields) {
      SqlExpression sql = field.source().sql();
      if (sql != null) {
        warnings.addAll(
            dateSlips(
                "the dimension " + field.name(), sql, field.table(), field.dimension().via()));
      }
    }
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
    warnings.addAll(dateSlips("the metric " + metric.name(), metric.sql(), table, metric.via()));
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

  /**
   * @param filtered whether the statement applies the table's filters
   */
  private List<String> about(ModelTable table, boolean filtered) {
    List<String> warnings = new ArrayList<>();
    table.annotation().stream()
        .flatMap(about -> about.decimals().keySet().stream())
        .filter(name -> table.findColumn(name).isEmpty())
        .forEach(
            name ->
                warnings.add(
                    "The decimals of %s name the column %s, which it lacks. If that is a misspelling, the column that was meant is not scaled."
                        .formatted(table.name(), name)));
    if (filtered) {
      table
          .unusableFilters()
          .forEach(
              filter ->
                  warnings.add(
                      "%s lacks a column of its physical file's filter %s, so the figures include the rows that the filter would exclude."
                          .formatted(table.name(), filter.sql())));
      RowSource rows = model.rows(table);
      for (SqlExpression filter : table.conditions()) {
        // In a filter, a qualified name may be that of a table in a subquery.
        StoredDateTests.in(
                filter.parts(),
                use ->
                    rows.isJoined(use) ? Optional.empty() : rows.named(use, Map.of(), table.name()))
            .forEach(
                slip -> warnings.add("Check a filter of %s. %s".formatted(table.name(), slip)));
      }
    }
    return warnings;
  }

  private List<String> dateSlips(
      String subject, SqlExpression sql, ModelTable table, Map<TableName, String> via) {
    RowSource rows = model.rows(table);
    return StoredDateTests.in(sql.parts(), use -> rows.named(use, via, subject)).stream()
        .map(slip -> "Check the sql of %s. %s".formatted(subject, slip))
        .toList();
  }

  /** A CASE over a joined column mostly counts the metric's own rows, which is sound. */
  private static boolean isOnlyOfJoinedColumns(SqlExpression.Group total, RowSource rows) {
    List<SqlExpression.ColumnUse> columns = SqlExpression.columnsIn(total.parts());
    return !columns.isEmpty()
        && columns.stream().allMatch(rows::isJoined)
        && SqlExpression.all(total.parts()).noneMatch(part -> part.is("WHEN"));
  }
}
