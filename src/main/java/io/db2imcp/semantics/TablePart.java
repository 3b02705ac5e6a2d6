package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Join;
import io.db2imcp.semantics.model.Labels;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.Probe;
import io.db2imcp.semantics.model.Quotients;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.semantics.model.RowSource;
import io.db2imcp.semantics.model.Uses;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The query that groups the rows of one table and aggregates them.
 *
 * @param metrics all with the same balance dimension, or all without one
 * @param fields each dimension of the question, as this table reaches it
 * @param earlier null for the periods asked; else this part gives their prior figures
 */
record TablePart(
    Model model,
    ModelTable table,
    List<Metric> metrics,
    Function<Dimension, Field> fields,
    @Nullable Comparison earlier) {
  private static final String LAST_DATE = "\"last date\"";

  TablePart before(Comparison comparison) {
    return new TablePart(model, table, metrics, fields, comparison);
  }

  List<Figure> figures() {
    return metrics.stream()
        .map(metric -> new Figure(metric, earlier == null ? Figure.Kind.VALUE : Figure.Kind.PRIOR))
        .toList();
  }

  /** One row for each group, with the splits and the figures under their names. */
  String sql(List<Split> splits, List<Condition> asked, Uses uses, CommonTables common) {
    List<Condition> conditions = own(asked);
    RowSource rows = new RowSource(model, table, uses);
    Map<String, String> inner = values(splits, rows);
    List<String> tests = tests(conditions, rows);
    Optional.ofNullable(metrics.get(0).balance())
        .map(this::balance)
        .ifPresent(
            date ->
                tests.add(
                    "%s IN (SELECT %s FROM %s)"
                        .formatted(
                            date.value(rows),
                            LAST_DATE,
                            lastDates(date, splits, conditions, uses, common))));
    List<String> items = new ArrayList<>();
    splits.forEach(split -> items.add(as(group(split), split.quoted())));
    for (Figure figure : figures()) {
      Metric metric = figure.metric();
      items.add(
          Quotients.sql(
                  metric.sql().readingBytes(),
                  use -> {
                    String value = rows.value(use, metric.via(), "The metric " + metric.name());
                    return splits.isEmpty()
                        ? value
                        : inner.computeIfAbsent(
                            value,
                            first ->
                                value.matches("\"[^\"]*\"")
                                    ? value
                                    : Names.quote("v" + inner.size()));
                  })
              + " AS "
              + figure.inner());
    }
    for (List<Join> path : rows.valuePaths()) {
      uses.addOfValue(path);
      uses.add(unmatched(path, conditions));
    }
    return splits.isEmpty()
        ? "SELECT " + String.join(", ", items) + "\n" + rows.from(tests, common)
        : grouped(items, inner, rows.from(tests, common), splits);
  }

  private List<Condition> own(List<Condition> asked) {
    return asked.stream()
        .map(condition -> earlier == null ? condition : earlier.back(condition))
        .toList();
  }

  /** One row without a match is missing from the figure, and the newest rows are the likeliest. */
  private Probe unmatched(List<Join> path, List<Condition> conditions) {
    Join last = path.get(path.size() - 1);
    String joins = path.stream().map(Join::toString).collect(Collectors.joining(", then "));
    RowSource rows = model.rows(table);
    List<String> tests = tests(conditions, rows);
    tests.add(rows.at(path.subList(0, path.size() - 1), end -> end.matchedKey(last)) + " IS NULL");
    CommonTables common = model.commonTables();
    return Probe.forExample(
        "The join from " + joins,
        common.before("SELECT COUNT(*)\n" + rows.from(tests, common) + "\nHAVING COUNT(*) > 0"),
        count ->
            "The join from %s finds no match for %s of the rows of %s%s. The columns of that table are null for them, so a figure that uses one leaves them out. Check the relation's columns, unless a filter or row rule hides their matches."
                .formatted(
                    joins, count, table.name(), earlier == null ? "" : " in the prior period"));
  }

  /**
   * For a dimension of only_by whose labels are in a code file. Two currencies that are both called
   * Dollar would form one group.
   */
  Probe sharedLabel(Field field, List<Condition> asked) {
    RowSource rows = model.rows(table);
    String values =
        "SELECT %s AS \"label\", %s AS \"code\"\n"
            .formatted(field.value(rows), Labels.asText(field.raw(rows), field.column()));
    List<String> tests = tests(own(asked), rows);
    CommonTables common = model.commonTables();
    return Probe.forExample(
        "The labels of " + field.name(),
        common.before(
            "SELECT \"label\" FROM (%s) AS \"labels\" GROUP BY \"label\" HAVING MIN(\"code\") <> MAX(\"code\")"
                .formatted(values + rows.from(tests, common))),
        label ->
            "Several codes of %1$s have the label %2$s, so their figures were added, which only_by forbids. Give one code of %1$s in where."
                .formatted(field.name(), label));
  }

  private Field balance(String name) {
    Field date = fields.apply(model.dimension(name));
    if (!date.isDate()) {
      throw Refusals.bad(
          "%s is a balance over %s, which is not a date.", metrics.get(0).name(), name);
    }
    return date;
  }

  /**
   * The last date in each period on which the table has rows. No other dimension has a say in it:
   * an item that has no row on that date has no stock, whatever it had before.
   */
  private String lastDates(
      Field date, List<Split> splits, List<Condition> conditions, Uses uses, CommonTables common) {
    List<Split> periods =
        splits.stream().filter(split -> fields.apply(split.dimension()).followsFrom(date)).toList();
    RowSource rows = new RowSource(model, table, uses);
    Map<String, String> inner = values(periods, rows);
    String day = inner.computeIfAbsent(date.value(rows), first -> "\"the date\"");
    List<String> tests =
        tests(
            conditions.stream()
                .filter(condition -> fields.apply(condition.dimension()).followsFrom(date))
                .toList(),
            rows);
    return common.add(
        "last",
        grouped(
            List.of("MAX(" + day + ") AS " + LAST_DATE), inner, rows.from(tests, common), periods));
  }

  /** The name that the inner query gives to each value. Db2 cannot group by a select alias. */
  private Map<String, String> values(List<Split> splits, RowSource rows) {
    Map<String, String> names = new LinkedHashMap<>();
    splits.stream()
        .map(Split::dimension)
        .distinct()
        .forEach(
            dimension -> {
              String value = fields.apply(dimension).value(rows);
              while (names.containsKey(
                  value)) { // Two dimensions may be one column, and each needs its name.
                value = "(" + value + ")";
              }
              names.put(value, Names.quote(dimension.name()));
            });
    return names;
  }

  private List<String> tests(List<Condition> conditions, RowSource rows) {
    return conditions.stream()
        .map(condition -> condition.sql(fields.apply(condition.dimension()), rows))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private String group(Split split) {
    String value = Names.quote(split.dimension().name());
    return split.group(
        earlier == null ? value : earlier.forward(split.dimension(), value), model.fiscalYear());
  }

  private String grouped(
      List<String> items, Map<String, String> inner, String from, List<Split> splits) {
    String values =
        inner.entrySet().stream()
            .map(value -> as(value.getKey(), value.getValue()))
            .collect(Collectors.joining(", "));
    return "SELECT %s\nFROM (\n%s) AS %s%s"
        .formatted(
            String.join(", ", items),
            CommonTables.indented("SELECT " + values + "\n" + from),
            table.correlation(),
            splits.isEmpty()
                ? ""
                : "\nGROUP BY "
                    + splits.stream()
                        .map(this::group)
                        .distinct()
                        .collect(Collectors.joining(", ")));
  }

  static String as(String value, String name) {
    return value.equals(name) ? name : value + " AS " + name;
  }
}
