package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the statement for a question. Each table's metrics are worked out over that table's own
 * rows, and only the finished figures are put side by side, so nothing is counted twice.
 */
final class Planner {
  private static final String RESULT = Names.quote("result");
  private static final Pattern SORT_KEY = Pattern.compile("(-?)(\\S+)(?:\\s+(asc|desc))?");

  private final Metrics model;
  private final List<Metric> metrics;
  private final List<Split> splits;
  private final List<Condition> conditions;
  private final List<String> columns;
  private final String orderBy;

  Planner(Metrics model, Question question) {
    this.model = model;
    metrics = question.metrics().stream().map(model::metric).toList();
    splits = question.by().stream().map(written -> Split.parse(written, model::field)).toList();
    conditions =
        question.where().stream()
            .map(
                where ->
                    new Condition(
                        Split.parse(where.dimension(), model::field),
                        Operator.parse(where.op(), where.values().size()),
                        where.values()))
            .toList();
    columns =
        Stream.concat(splits.stream().map(Split::name), metrics.stream().map(Metric::name))
            .toList();
    orderBy = question.orderBy();
    for (String column : columns) {
      if (Collections.frequency(columns, column) > 1) {
        throw Question.bad("%s is asked for twice.", column);
      }
    }
  }

  Plan plan() {
    Map<ModelTable, List<Metric>> byTable =
        metrics.stream()
            .collect(Collectors.groupingBy(model::source, LinkedHashMap::new, Collectors.toList()));
    List<TableQuery> parts = new ArrayList<>();
    byTable.forEach(
        (source, own) ->
            parts.add(new TableQuery(source, own, field -> model.path(own.get(0), field))));
    List<String> tables = new ArrayList<>();
    for (TableQuery part : parts) {
      String name = parts.size() == 1 ? RESULT : partName(tables.size());
      tables.add(commonTable(name, part.sql(splits, conditions)));
    }
    if (parts.size() > 1) {
      tables.add(commonTable(RESULT, combined(parts)));
    }
    return new Plan(
        "WITH %s\nSELECT %s FROM %s%s"
            .formatted(String.join(",\n", tables), quoted(columns.stream()), RESULT, order()),
        metrics,
        Stream.concat(splits.stream().map(Split::field), conditions.stream().map(Condition::field))
            .distinct()
            .map(DimensionFacts::of)
            .toList(),
        parts.stream().flatMap(TableQuery::filters).distinct().toList(),
        parts.stream()
            .flatMap(part -> part.joins().stream())
            .map(Join::toString)
            .distinct()
            .toList());
  }

  /** Stacks the parts and groups them again, which unlike a join brings null groups together. */
  private String combined(List<TableQuery> parts) {
    List<String> groups = splits.stream().map(split -> Names.quote(split.name())).toList();
    List<String> stacked = new ArrayList<>();
    for (int row = 0; row < parts.size(); row++) {
      List<String> items = new ArrayList<>(groups);
      for (int owner = 0; owner < parts.size(); owner++) {
        // An empty subquery is a null of just the type that the metric has.
        String template = owner == row ? "%s" : "(SELECT %1$s FROM %2$s WHERE 1 = 0) AS %1$s";
        for (Metric metric : parts.get(owner).metrics()) {
          items.add(template.formatted(Names.quote(metric.name()), partName(owner)));
        }
      }
      stacked.add("SELECT " + String.join(", ", items) + " FROM " + partName(row));
    }
    List<String> items = new ArrayList<>(groups);
    for (Metric metric : metrics) {
      String template = metric.formula().counts() ? "COALESCE(MAX(%1$s), 0)" : "MAX(%1$s)";
      items.add((template + " AS %1$s").formatted(Names.quote(metric.name())));
    }
    return "SELECT %s\nFROM (\n%s) AS \"parts\"%s"
        .formatted(
            String.join(", ", items),
            indented(String.join("\nUNION ALL\n", stacked)),
            groups.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", groups));
  }

  /** The splits come last, which makes the order total. Db2 sorts nulls high; here they end. */
  private String order() {
    Map<String, String> keys = new LinkedHashMap<>();
    for (String written : orderBy.isBlank() ? new String[0] : orderBy.split(",")) {
      Matcher key = SORT_KEY.matcher(written.strip().toLowerCase(Locale.ROOT));
      List<String> named = key.matches() ? columnsCalled(key.group(2)) : List.of();
      if (named.size() != 1) {
        throw Question.bad(
            "order_by cannot use \"%s\". Give one of %s, then asc or desc.",
            written.strip(), String.join(", ", columns));
      }
      boolean descending = !key.group(1).isEmpty() || "desc".equals(key.group(3));
      String template = descending ? "CASE WHEN %1$s IS NULL THEN 1 ELSE 0 END, %1$s DESC" : "%s";
      keys.putIfAbsent(named.get(0), template.formatted(Names.quote(named.get(0))));
    }
    splits.forEach(split -> keys.putIfAbsent(split.name(), Names.quote(split.name())));
    return keys.isEmpty() ? "" : "\nORDER BY " + String.join(", ", keys.values());
  }

  /** A date's name alone also means its periods. */
  private List<String> columnsCalled(String name) {
    return columns.contains(name)
        ? List.of(name)
        : columns.stream().filter(column -> column.startsWith(name + ":")).toList();
  }

  private static String partName(int index) {
    return Names.quote("part" + (index + 1));
  }

  private static String commonTable(String name, String query) {
    return name + " AS (\n" + indented(query) + ")";
  }

  private static String quoted(Stream<String> names) {
    return names.map(Names::quote).collect(Collectors.joining(", "));
  }

  /** No constant holds a line end, so none is changed by this. */
  static String indented(String lines) {
    return "  " + lines.replace("\n", "\n  ");
  }
}
