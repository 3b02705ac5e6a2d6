package io.db2imcp.semantics;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Metric;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.query.annotation.FilterUse;
import io.db2imcp.query.warning.ImpliedDecimals;
import io.db2imcp.query.warning.StoredDateTests;
import io.db2imcp.query.warning.UnpaddedText;
import io.db2imcp.semantics.date.Period;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.Probe;
import io.db2imcp.semantics.model.RowSource;
import io.db2imcp.semantics.model.Uses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The warnings that follow from a question and its definitions, before any row is read.
 *
 * @param uses is given a probe for each doubt that only rows can settle
 */
record Doubts(Model model, Uses uses) {
  List<String> about(
      Map<ModelTable, List<Metric>> aggregates,
      Collection<Field> fields,
      @Nullable Comparison comparison,
      List<Condition> conditions) {
    Set<String> warnings = new LinkedHashSet<>();
    aggregates.forEach(
        (table, metrics) -> metrics.forEach(metric -> warnings.addAll(about(metric, table))));
    aggregates.keySet().forEach(table -> warnings.addAll(about(table, true)));
    aggregates.keySet().forEach(table -> warnings.addAll(unusedFilters(table)));
    uses.joins().forEach(join -> warnings.addAll(about(join.to(), !join.unique())));
    // A row that refers to a view's row is right to meet it, whatever a filter says of that row.
    uses.joins().stream()
        .filter(join -> !join.unique() && join.to().isLogicalFile())
        .forEach(join -> warnings.addAll(unusedFilters(join.to())));
    for (Field field : fields) {
      SqlExpression sql = field.source().sql();
      if (sql != null) {
        warnings.addAll(
            slips("the dimension " + field.name(), sql, field.table(), field.dimension().via()));
      }
    }
    fields.forEach(field -> notDecoded(field).ifPresent(warnings::add));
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

  private Optional<String> notDecoded(Field field) {
    if (!Field.staysStored(
        model, field.dimension(), field.source(), field.table(), field.column())) {
      return Optional.empty();
    }
    return field
        .table()
        .annotation()
        .map(about -> about.format(field.column()))
        .map(
            format ->
                "%s shows dates as they are stored, in the form %s, and its conditions take that form. For true dates, give the dimension format: %2$s."
                    .formatted(field.name(), format.word()))
        .or(
            () ->
                Optional.of(
                    "%s shows codes, and its conditions take only those. For labels, list the codes in an annotation of %s."
                        .formatted(field.name(), field.table().name())));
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
    warnings.addAll(slips("the metric " + metric.name(), metric.sql(), table, metric.via()));
    scaledTwice(metric, table).ifPresent(warnings::add);
    RowSource rows = model.rows(table);
    for (SqlExpression filter : table.conditions()) {
      for (String column :
          FilterUse.testedInVain(
              metric.sql(), filter, use -> !use.asDate() && !rows.isJoined(use))) {
        warnings.add(
            "%s tests %s for values that the filter %s of %s excludes, so that test finds no rows."
                .formatted(metric.name(), column, filter.sql(), table.name()));
      }
    }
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
   * The author of a metric on a view may not know that its column is scaled already. Beside another
   * number, a 100 is more likely to belong to a percentage.
   */
  private Optional<String> scaledTwice(Metric metric, ModelTable table) {
    RowSource rows = model.rows(table);
    List<Column> numbers =
        metric.sql().columns().stream()
            .filter(use -> !use.asDate() && !rows.isJoined(use))
            .flatMap(use -> table.findColumn(use.name()).stream())
            .filter(column -> Storage.of(column) == Storage.NUMBER)
            .filter(column -> table.annotation().map(about -> about.format(column)).isEmpty())
            .toList();
    List<Integer> decimals =
        numbers.stream().map(column -> model.inheritedDecimals(table, column)).distinct().toList();
    return decimals.size() == 1
            && decimals.get(0) > 0
            && ImpliedDecimals.scales(metric.sql().parts(), decimals.get(0))
        ? Optional.of(
            "%s may be scaled twice. %s.%s inherits %d implied decimals, so in a metric it is the true amount already. Take the factor out of the metric, or declare the column's decimals in an annotation of %2$s."
                .formatted(metric.name(), table.name(), numbers.get(0).name(), decimals.get(0)))
        : Optional.empty();
  }

  private static List<String> unusedFilters(ModelTable table) {
    return table.unusableFilters().stream()
        .map(filter -> unusedFilter(table, filter).formatted(table.name(), filter.sql()))
        .toList();
  }

  private static String unusedFilter(ModelTable table, Annotation.Filter filter) {
    if (table.isLogicalFile()) {
      return "%s lacks a column of its physical file's filter %s, so the figures include the rows that the filter would exclude.";
    }
    return filter.columns().isEmpty()
        ? "The filter %2$s of a table under %1$s cannot be applied to the view, so the figures may include rows that the filter would exclude."
        : "The filter %2$s of a table under %1$s is not applied to the view, so the figures may include rows that the filter would exclude. A filter in the view's own annotation would settle this.";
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
      RowSource rows = model.rows(table);
      for (SqlExpression filter : table.conditions()) {
        // In a filter, a qualified name may be that of a table in a subquery.
        warnings.addAll(
            slips(
                "a filter of " + table.name(),
                filter,
                use ->
                    rows.isJoined(use) ? Optional.empty() : rows.named(use, Map.of(), table.name()),
                use -> table));
      }
    }
    return warnings;
  }

  private List<String> slips(
      String subject, SqlExpression sql, ModelTable table, Map<TableName, String> via) {
    RowSource rows = model.rows(table);
    return slips(
        "the sql of " + subject,
        sql,
        use -> rows.named(use, via, subject),
        use -> rows.tableOf(use, via, subject));
  }

  /** Where the operator's SQL mistakes how a column is stored. */
  private List<String> slips(
      String place,
      SqlExpression sql,
      Function<SqlExpression.ColumnUse, Optional<StoredDateTests.Named>> columns,
      Function<SqlExpression.ColumnUse, ModelTable> tables) {
    Function<String, String> warning = slip -> "Check %s. %s".formatted(place, slip);
    for (UnpaddedText text : UnpaddedText.in(sql.parts(), columns)) {
      CommonTables common = model.commonTables();
      String query =
          "SELECT %s FROM %s"
              .formatted(
                  Literals.name(text.named().column()), tables.apply(text.use()).reference(common));
      uses.add(
          new Probe(
              "The texts in " + place,
              common.before(query),
              UnpaddedText.SAMPLE,
              rows ->
                  text.warning(UnpaddedText.evidence(text.named().column(), rows)).map(warning)));
    }
    return StoredDateTests.in(sql.parts(), columns).stream().map(warning).toList();
  }

  /** A CASE over a joined column mostly counts the metric's own rows, which is sound. */
  private static boolean isOnlyOfJoinedColumns(SqlExpression.Group total, RowSource rows) {
    List<SqlExpression.ColumnUse> columns = SqlExpression.columnsIn(total.parts());
    return !columns.isEmpty()
        && columns.stream().allMatch(rows::isJoined)
        && SqlExpression.all(total.parts()).noneMatch(part -> part.is("WHEN"));
  }
}
