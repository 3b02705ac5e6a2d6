package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Scope.Clause;
import io.db2imcp.demo.dialect.Scope.Field;
import io.db2imcp.demo.dialect.Token.Kind;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads one SELECT. The clauses are read in the order that gives names their meaning. */
final class Select {
  private final Context context;
  private final Tokens in;
  private final Scope scope;
  private final Expressions expressions;
  private boolean grouped;
  private boolean severalSets;

  /** The clauses that depend on the grouping set. Sort keys that are not selected follow items. */
  private record Branch(
      List<Expr> items, int width, List<Integer> fallible, String having, List<String> order) {}

  Select(Context context, Scope outer) {
    this.context = context;
    this.in = context.in();
    this.scope = outer.nested();
    this.expressions = new Expressions(context, scope);
  }

  /**
   * @param sorts whether an ORDER BY that follows belongs to this select
   * @param outermost whether its rows go to the caller, who gets nulls for bad data
   */
  Query read(boolean sorts, boolean outermost) {
    in.expect("SELECT");
    boolean distinct = in.choose("DISTINCT", "ALL").equals("DISTINCT");
    int list = in.position();
    moveToFrom();
    String source = " FROM " + new From(context, scope).read();
    if (in.take("WHERE")) {
      scope.filters.add(expressions.predicates().condition().sql());
    }
    source += scope.filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", scope.filters);
    in.refuseAsLimit("START WITH", "CONNECT BY");
    grouped = in.take("GROUP BY");
    List<List<String>> sets = grouped ? new GroupBy(in, expressions).sets() : List.of(List.of());
    severalSets = sets.size() > 1;
    int tail = in.position();
    List<Query> queries = new ArrayList<>();
    Branch branch;
    do {
      List<String> keys = sets.get(queries.size());
      scope.grouping =
          new Grouping(
              keys,
              sets.stream().flatMap(List::stream).filter(key -> !keys.contains(key)).toList());
      branch = branch(list, tail, sorts, distinct, outermost && !severalSets);
      scope.grouping.check(grouped || !branch.having().isEmpty());
      String groupBy =
          !grouped ? "" : " GROUP BY " + (keys.isEmpty() ? "()" : String.join(", ", keys));
      queries.add(
          new Query(
              "SELECT "
                  + (distinct ? "DISTINCT " : "")
                  + Query.selectList(branch.items())
                  + source
                  + groupBy
                  + branch.having(),
              branch.items().stream().map(Expr::column).toList()));
    } while (queries.size() < sets.size());
    Query all =
        queries.stream()
            .reduce((a, b) -> Queries.combine(a, distinct ? "UNION" : "UNION ALL", b))
            .orElseThrow();
    int shown = branch.width() + branch.fallible().size();
    String sql =
        shown < branch.items().size()
            ? "SELECT " + Query.columnList(shown) + " FROM (" + all.sql() + ")"
            : all.sql();
    String order = branch.order().isEmpty() ? "" : " ORDER BY " + String.join(", ", branch.order());
    // H2 groups an inner query again for each row that it is joined to, unless it has an OFFSET.
    // That pays only where an index finds the group.
    boolean once =
        grouped
            && sorts
            && !outermost
            && !in.at("FETCH", "LIMIT", "OFFSET")
            && !areNumberColumns(sets.get(0));
    return new Query(
        sql + order + (once ? " OFFSET 0 ROWS" : ""),
        all.columns().subList(0, branch.width()),
        branch.fallible());
  }

  /** Whether the select that was read makes one row of many. */
  boolean summarizes() {
    return grouped || scope.grouping.isAggregated();
  }

  private boolean areNumberColumns(List<String> keys) {
    return scope.ranges.stream()
        .flatMap(Scope.Range::values)
        .filter(column -> column.is(Family.NUMBER))
        .map(Expr::sql)
        .toList()
        .containsAll(keys);
  }

  private void moveToFrom() {
    while (!in.take("FROM")) {
      if (in.atEnd() || in.at(")", "UNION", "INTO", ";")) {
        throw in.unexpected(", FROM");
      }
      if (!in.take("DISTINCT FROM", ". FROM")) {
        in.skip();
      }
    }
  }

  private Branch branch(int list, int tail, boolean sorts, boolean distinct, boolean lenient) {
    in.moveTo(list);
    scope.variables.clear();
    scope.clause = Clause.SELECT_LIST;
    List<Expr> plain = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    List<Expr> flags = new ArrayList<>();
    List<Integer> fallible = new ArrayList<>();
    do {
      List<String> faults = new ArrayList<>();
      scope.faults = lenient ? faults : null;
      for (Expr item : item()) {
        plain.add(item);
        if (faults.isEmpty()) {
          items.add(item);
        } else {
          fallible.add(items.size());
          items.add(
              Expr.of(unless(faults, "NULL", item.sql()), item.type(), true).named(item.name()));
          flags.add(Expr.condition(unless(faults, "TRUE", "FALSE")));
        }
      }
    } while (in.take(","));
    in.expect("FROM");
    in.moveTo(tail);
    scope.faults = null;
    scope.clause = Clause.GROUP_CONDITION;
    String having =
        in.take("HAVING") ? " HAVING " + expressions.predicates().condition().sql() : "";
    items.addAll(flags);
    List<String> order = List.of();
    if (sorts && in.take("ORDER BY")) {
      plain.forEach(item -> scope.variables.put(item.name(), item));
      order = in.list(() -> sortKey(plain, items, distinct) + expressions.direction());
    }
    return new Branch(items, plain.size(), fallible, having, order);
  }

  private static String unless(List<String> faults, String bad, String good) {
    return faults.stream()
        .map(fault -> " WHEN " + fault + " THEN " + bad)
        .collect(Collectors.joining("", "CASE", " ELSE " + good + " END"));
  }

  private List<Expr> item() {
    int length = 0;
    while (in.peek(length).isName() && in.peek(length + 1).is(".")) {
      length += 2;
    }
    if (!in.peek(length).is("*")) {
      Expr value = expressions.predicates().any().typed();
      return List.of(in.take("AS") || in.atName() ? value.named(in.name()) : value);
    }
    List<String> qualifier = new ArrayList<>();
    while (!in.take("*")) {
      qualifier.add(in.name());
      in.next();
    }
    List<Field> fields =
        qualifier.isEmpty()
            ? scope.ranges.stream()
                .flatMap(range -> range.fields().stream())
                .filter(field -> !field.merged())
                .toList()
            : scope.range(qualifier).fields();
    return fields.stream()
        .filter(field -> !field.hidden())
        .map(field -> scope.grouping.column(field.value(), scope.clause))
        .toList();
  }

  private String sortKey(List<Expr> selected, List<Expr> items, boolean distinct) {
    in.refuseAsLimit("ORDER OF", "INPUT SEQUENCE");
    int position = resultColumn(in, selected.stream().map(Expr::column).toList());
    if (position > 0) {
      return Integer.toString(position);
    }
    Expr key = expressions.value().typed();
    if (severalSets && !distinct) {
      items.add(key);
      return Column.h2(items.size() - 1);
    }
    position = selected.stream().map(Expr::sql).toList().indexOf(key.sql()) + 1;
    if (position == 0 && distinct) {
      throw Db2Error.BAD_ORDER.with();
    }
    return position > 0 ? Integer.toString(position) : key.sql();
  }

  /** Takes a sort key that is the name or number of a result column, and gives that; else 0. */
  static int resultColumn(Tokens in, List<Column> columns) {
    int start = in.position();
    int position = 0;
    if (in.at(Kind.NUMBER) && in.peek(0).text().matches("\\d{1,9}")) {
      position = in.integer();
    } else if (in.atName()) {
      position = columns.stream().map(Column::name).toList().indexOf(in.name()) + 1;
    }
    if (position == 0 || in.at(".", "(", "+", "-", "*", "/", "||", "CONCAT")) {
      in.moveTo(start);
      return 0;
    }
    if (position > columns.size()) {
      throw Db2Error.BAD_ORDINAL.with(position);
    }
    return position;
  }
}
