package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Carries what is known of each column through the inner queries of a statement to its result. */
public final class QueryWalk<T> {
  private static final Set<String> COMMA = Set.of(",");
  private static final Set<String> BEFORE_A_TABLE = Names.setOf("FROM JOIN , LATERAL TABLE");
  private static final Set<String> AFTER_THE_TABLES = Names.setOf("WHERE HAVING BY");
  private static final Set<String> AFTER_A_TABLE =
      Names.setOf(
          """
      JOIN INNER LEFT RIGHT FULL CROSS EXCEPTION ON USING GROUP ORDER START CONNECT
      FETCH LIMIT OFFSET FOR WITH OPTIMIZE SKIP USE WAIT""");
  private static final Set<String> QUANTIFIERS = Names.setOf("ALL DISTINCT");

  private final Statement statement;
  private final Arithmetic<T> rules;

  /** A query in a FROM clause is met twice: as a table, and among the clause's expressions. */
  private final Map<List<Part>, List<NamedValue<T>>> walked = new IdentityHashMap<>();

  private QueryWalk(Statement statement, Arithmetic<T> rules) {
    this.statement = statement;
    this.rules = rules;
  }

  /** Applies the rules to every value of the statement, and gives the columns of its result. */
  public static <T> List<NamedValue<T>> results(Statement statement, Arithmetic<T> rules) {
    return new QueryWalk<>(statement, rules)
        .nested(new Parts(statement.parts()), new Scope<>(null));
  }

  /** Applies the rules to an expression over the given columns. */
  public static <T> T valueOf(
      SqlExpression expression, List<NamedValue<T>> columns, Arithmetic<T> rules) {
    Scope<T> scope = new Scope<>(null);
    scope.add("", columns);
    return new QueryWalk<>(new Statement(expression.parts(), Map.of()), rules)
        .value(new Parts(expression.parts()), scope);
  }

  Arithmetic<T> rules() {
    return rules;
  }

  List<NamedValue<T>> nested(Parts query, Scope<T> outer) {
    List<NamedValue<T>> result = walked.get(query.list());
    if (result == null) {
      result = query(query, outer, soFar -> {});
      walked.put(query.list(), result);
    }
    return result;
  }

  /**
   * @param soFar is given the result after each operand of a UNION, since the next may read it
   */
  private List<NamedValue<T>> query(
      Parts parts, Scope<T> outer, Consumer<List<NamedValue<T>>> soFar) {
    Scope<T> scope = new Scope<>(outer);
    int body = parts.is(0, "WITH") ? defineCommonTables(parts, scope) : 0;
    List<NamedValue<T>> result = List.of();
    for (Parts operand : parts.from(body).split(Parts.SET_OPERATORS)) {
      result =
          combined(result, operand(operand.from(operand.isOneOf(0, QUANTIFIERS) ? 1 : 0), scope));
      soFar.accept(result);
    }
    return result;
  }

  /** Gives the position of the query that follows them. */
  private int defineCommonTables(Parts parts, Scope<T> scope) {
    for (int at = 1; at < parts.size(); at++) {
      boolean definition = parts.is(at - 1, "AS");
      if (parts.is(at, "SELECT")
          || parts.is(at, "VALUES")
          || (!definition && parts.inside(at).isQuery())) {
        return at;
      }
      if (definition) {
        List<String> names = parts.inside(at - 2).columnList();
        String name = parts.name(names.isEmpty() ? at - 2 : at - 3);
        query(parts.inside(at), scope, soFar -> scope.define(name, renamed(soFar, names)));
      }
    }
    return parts.size();
  }

  private List<NamedValue<T>> operand(Parts parts, Scope<T> scope) {
    if (parts.is(0, "SELECT")) {
      return block(parts.from(parts.isOneOf(1, QUANTIFIERS) ? 2 : 1), new Scope<>(scope));
    }
    if (parts.is(0, "VALUES")) {
      return parts.from(1).split(COMMA).stream()
          .map(
              row ->
                  row.size() == 1 && row.inside(0).size() > 0 && !row.inside(0).isQuery()
                      ? items(row.inside(0), scope)
                      : items(row, scope))
          .reduce(this::combined)
          .orElse(List.of());
    }
    List<NamedValue<T>> result =
        parts.inside(0).size() > 0 ? nested(parts.inside(0), scope) : List.of();
    value(parts, scope);
    return result;
  }

  /**
   * @param parts from the select list on
   */
  private List<NamedValue<T>> block(Parts parts, Scope<T> scope) {
    int from = parts.next(0, Set.of("FROM"));
    while (parts.is(from - 1, "DISTINCT") && from < parts.size()) {
      from = parts.next(from + 1, Set.of("FROM"));
    }
    addTables(parts.between(from + 1, parts.next(from, AFTER_THE_TABLES)), scope);
    List<NamedValue<T>> result = items(parts.between(0, from), scope);
    value(parts.from(from), scope);
    return result;
  }

  private void addTables(Parts parts, Scope<T> scope) {
    int joinStart = scope.width();
    for (int at = 0; at < parts.size(); at++) {
      if (parts.is(at, ",")) {
        joinStart = scope.width();
      } else if (parts.is(at, "USING")) {
        List<ColumnUse> using = SqlExpression.columnsIn(parts.inside(at + 1).list());
        scope.join(joinStart, using.stream().map(ColumnUse::name).toList());
      }
      if ((at > 0 && !parts.isOneOf(at - 1, BEFORE_A_TABLE)) || parts.isOneOf(at, BEFORE_A_TABLE)) {
        continue;
      }
      int correlation = parts.is(at + 1, "AS") ? at + 2 : at + 1;
      boolean correlated =
          correlation == at + 2 || (parts.isName(at + 1) && !parts.isOneOf(at + 1, AFTER_A_TABLE));
      String name = parts.name(correlated ? correlation : at);
      List<String> names = correlated ? parts.inside(correlation + 1).columnList() : List.of();
      if (parts.inside(at).isQuery()) {
        scope.add(name, renamed(nested(parts.inside(at), scope), names));
      } else if (parts.get(at) instanceof Word word) {
        TableReference table = statement.tables().get(word.token().offset());
        if (table != null) {
          scope.add(
              Objects.requireNonNullElse(table.correlation(), table.name().last()),
              columnsOf(table, names));
        } else {
          scope.add(name, renamed(scope.commonTable(parts.name(at)), names));
        }
      } else {
        addTables(parts.inside(at), scope);
      }
    }
  }

  /** Only those that the statement reads, which under a star are all. */
  private List<NamedValue<T>> columnsOf(TableReference table, List<String> names) {
    return table.columns().keySet().stream()
        .sorted(Comparator.comparingInt(Column::position))
        .map(
            column ->
                new NamedValue<>(
                    column.position() <= names.size()
                        ? List.of(names.get(column.position() - 1))
                        : List.of(column.name(), column.systemName()),
                    rules.column(table, column)))
        .toList();
  }

  private List<NamedValue<T>> items(Parts list, Scope<T> scope) {
    List<NamedValue<T>> result = new ArrayList<>();
    for (Parts item : list.split(COMMA)) {
      int last = item.size() - 1;
      if (item.is(last, "*")) {
        result.addAll(scope.star(item.name(last - 2)));
      } else {
        List<String> names =
            item.isName(last)
                ? List.of(item.name(last))
                : last == 0 && item.get(0) instanceof ColumnUse use
                    ? scope.column(use).map(NamedValue::names).orElse(List.of(use.name()))
                    : List.of();
        result.add(new NamedValue<>(names, value(item, scope)));
      }
    }
    return result;
  }

  private T value(Parts parts, Scope<T> scope) {
    return new ExpressionWalk<>(this, scope, parts, "").value();
  }

  /** The first gives the names. The other is longer only if a star could not be expanded. */
  private List<NamedValue<T>> combined(List<NamedValue<T>> first, List<NamedValue<T>> other) {
    List<NamedValue<T>> result = new ArrayList<>(first);
    for (int at = 0; at < other.size(); at++) {
      if (at < first.size()) {
        NamedValue<T> column = first.get(at);
        result.set(
            at,
            new NamedValue<>(column.names(), rules.either(column.value(), other.get(at).value())));
      } else {
        result.add(other.get(at));
      }
    }
    return result;
  }

  private List<NamedValue<T>> renamed(List<NamedValue<T>> columns, List<String> names) {
    return IntStream.range(0, columns.size())
        .mapToObj(at -> at < names.size() ? columns.get(at).as(names.get(at)) : columns.get(at))
        .toList();
  }
}
