package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.catalog.Column;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The query for the metrics of one table.
 *
 * <p>The operator's SQL is used as written. Each joined table stands in a derived table that gives
 * its columns lower-case names, so a plain name in a metric or filter can only mean the metric's
 * own table.
 */
final class TableQuery {
  /** A joined table, and the columns wanted of it. */
  private record Parent(String alias, List<Column> wanted, List<String> on, Join join) {}

  private final ModelTable source;
  private final List<Metric> metrics;
  private final Function<Field, List<Join>> paths;
  private final Map<List<Join>, Parent> parents = new LinkedHashMap<>();

  TableQuery(ModelTable source, List<Metric> metrics, Function<Field, List<Join>> paths) {
    this.source = source;
    this.metrics = metrics;
    this.paths = paths;
  }

  List<Metric> metrics() {
    return metrics;
  }

  /** One row for each group, with the splits and the metrics under their names. */
  String sql(List<Split> splits, List<Condition> conditions) {
    Set<String> inner = new LinkedHashSet<>();
    for (Split split : splits) {
      Field field = split.field();
      inner.add(field.value(reference(field)) + " AS " + Names.quote(field.name()));
    }
    List<String> tests = new ArrayList<>(parenthesised(source.filters()));
    conditions.forEach(condition -> tests.add(condition.sql(reference(condition.field()))));
    String rows =
        "FROM "
            + source.inFrom()
            + parents.values().stream().map(TableQuery::join).collect(Collectors.joining())
            + (tests.isEmpty() ? "" : "\nWHERE " + String.join("\n  AND ", tests));

    List<String> groups = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Split split : splits) {
      String group = split.grain().sql(Names.quote(split.field().name()));
      groups.add(group);
      items.add(split.name().contains(":") ? group + " AS " + Names.quote(split.name()) : group);
    }
    for (Metric metric : metrics) {
      items.add(metric.formula().sql() + " AS " + Names.quote(metric.name()));
      metric.formula().columns().forEach(column -> inner.add(Names.quote(column)));
    }
    String select = "SELECT " + String.join(", ", items) + "\n";
    return splits.isEmpty()
        ? select + rows
        : "%sFROM (\n%s) AS %s\nGROUP BY %s"
            .formatted(
                select,
                Planner.indented("SELECT " + String.join(", ", inner) + "\n" + rows),
                source.correlation(),
                String.join(", ", groups));
  }

  /** The joins that {@link #sql} made. */
  List<Join> joins() {
    return parents.values().stream().map(Parent::join).toList();
  }

  /** The filters that {@link #sql} applied, by table. */
  Stream<Plan.Filter> filters() {
    return Stream.concat(Stream.of(source), joins().stream().filter(j -> !j.unique()).map(Join::to))
        .flatMap(table -> table.filters().stream().map(sql -> new Plan.Filter(table.name(), sql)));
  }

  private String reference(Field field) {
    return reference(paths.apply(field), field.column());
  }

  /** Joins the tables of the path, if that is not yet done. */
  private String reference(List<Join> path, Column column) {
    if (path.isEmpty()) {
      return Literals.name(column);
    }
    Parent parent = parents.containsKey(path) ? parents.get(path) : add(path);
    if (!parent.wanted().contains(column)) {
      parent.wanted().add(column);
    }
    return parent.alias() + "." + renamed(parent.wanted().indexOf(column));
  }

  private Parent add(List<Join> path) {
    Join join = path.get(path.size() - 1);
    String subject = "The relation from " + join.from().name() + " to " + join.to().name();
    List<String> ours =
        join.columns().keySet().stream()
            .map(
                name ->
                    reference(path.subList(0, path.size() - 1), join.from().column(name, subject)))
            .toList();
    Parent parent =
        new Parent(
            Names.quote("j" + (parents.size() + 1)), new ArrayList<>(), new ArrayList<>(), join);
    parents.put(path, parent);
    for (String theirs : join.columns().values()) {
      parent
          .on()
          .add(
              reference(path, join.to().column(theirs, subject))
                  + " = "
                  + ours.get(parent.on().size()));
    }
    return parent;
  }

  /**
   * An outer join drops no row. Where Db2 does not enforce the key, old files often repeat it, so
   * the table's filters apply and what is left is made one row. A value on which repeats disagree
   * is unknown.
   */
  private static String join(Parent parent) {
    Join join = parent.join();
    List<String> items = new ArrayList<>();
    List<String> key = new ArrayList<>();
    for (Column column : parent.wanted()) {
      String name = Literals.name(column);
      boolean inKey = join.columns().containsValue(column.name());
      if (inKey) {
        key.add(name);
      }
      String template =
          inKey || join.unique() ? "%s" : "CASE WHEN MIN(%1$s) = MAX(%1$s) THEN MIN(%1$s) END";
      items.add(template.formatted(name) + " AS " + renamed(items.size()));
    }
    String table = "SELECT " + String.join(", ", items) + " FROM " + join.to().inFrom();
    if (!join.unique()) {
      List<String> filters = parenthesised(join.to().filters());
      table += filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", filters);
      table += " GROUP BY " + String.join(", ", key);
    }
    return "\nLEFT JOIN (%s) AS %s ON %s"
        .formatted(table, parent.alias(), String.join(" AND ", parent.on()));
  }

  private static String renamed(int index) {
    return Names.quote("c" + (index + 1));
  }

  private static List<String> parenthesised(List<String> conditions) {
    return conditions.stream().map(condition -> "(" + condition + ")").toList();
  }
}
