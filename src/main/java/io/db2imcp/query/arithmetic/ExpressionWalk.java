package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.query.arithmetic.Arithmetic.Factor;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the values among a run of parts, and passes over the words between them. */
final class ExpressionWalk<T> {
  private static final Set<String> SIGNS = Names.setOf("+ -");
  private static final Set<String> IN_A_CASE = Names.setOf("WHEN THEN ELSE");

  private final QueryWalk<T> queries;
  private final Arithmetic<T> rules;
  private final Scope<T> scope;
  private final Parts parts;
  private final String within;
  private int at;

  ExpressionWalk(QueryWalk<T> queries, Scope<T> scope, Parts parts, String within) {
    this.queries = queries;
    rules = queries.rules();
    this.scope = scope;
    this.parts = parts;
    this.within = within;
  }

  /** The parts as one value. They hold several if they concatenate or compare. */
  T value() {
    return anyOf(values());
  }

  private T anyOf(List<T> values) {
    return values.stream().reduce(rules::either).orElseGet(rules::unknown);
  }

  private List<T> values() {
    List<T> values = new ArrayList<>();
    while (at < parts.size()) {
      if (isOperand(at)) {
        values.add(sum());
      } else {
        at++;
      }
    }
    return values;
  }

  private T sum() {
    T value = product();
    while (parts.isOneOf(at, SIGNS) && isOperand(at + 1)) {
      at++;
      value = rules.sum(value, product());
    }
    return value;
  }

  private T product() {
    int start = at;
    List<Factor<T>> factors = new ArrayList<>();
    factors.add(new Factor<>(false, operand(), parts.between(start, at).list()));
    while ((parts.is(at, "*") || parts.is(at, "/")) && isOperand(at + 1)) {
      factors.add(new Factor<>(parts.is(at++, "/"), operand(), parts.between(start, at).list()));
    }
    return factors.size() == 1 ? factors.get(0).value() : rules.product(factors, within);
  }

  private T operand() {
    at = afterSigns(at);
    Part part = parts.list().get(at++);
    if (part instanceof ColumnUse use) {
      return scope.column(use).map(NamedValue::value).orElseGet(rules::unknown);
    }
    if (part instanceof Word word) {
      return word.token().kind() == Token.Kind.NUMBER
          ? rules.number(word.token())
          : rules.unknown();
    }
    Group group = (Group) part;
    T value = group(group);
    if (parts.is(at, "WITHIN")) {
      T sorted = inner(parts.inside(at + 2), "").value();
      value = group.head().startsWith("PERCENTILE") ? sorted : value;
      at += 3;
    }
    if (parts.is(at + 1, "NULLS") && parts.is(at + 2, "OVER")) {
      at += 2;
    }
    if (parts.is(at, "OVER")) {
      inner(parts.inside(at + 1), "").value();
      at += 2;
    }
    return value;
  }

  private T group(Group group) {
    Parts inside = new Parts(group.parts());
    if (group.isCase()) {
      return resultsOfCase(inside);
    }
    if (group.head().isEmpty()) {
      return inside.isQuery()
          ? anyOf(queries.nested(inside, scope).stream().map(NamedValue::value).toList())
          : inner(inside, within).value();
    }
    String function =
        group.head().equals("CAST") ? inside.name(inside.next(0, Set.of("AS")) + 1) : group.head();
    return rules.call(function, group, inner(inside, function).values(), within);
  }

  private T resultsOfCase(Parts inside) {
    List<T> results = new ArrayList<>();
    for (int from = 0; from < inside.size(); ) {
      int to = inside.next(from + 1, IN_A_CASE);
      List<T> values = inner(inside.between(from, to), "").values();
      if (inside.is(from, "THEN") || inside.is(from, "ELSE")) {
        results.addAll(values);
      }
      from = to;
    }
    return anyOf(results);
  }

  private ExpressionWalk<T> inner(Parts inside, String function) {
    return new ExpressionWalk<>(queries, scope, inside, function);
  }

  private boolean isOperand(int position) {
    Part part = parts.get(afterSigns(position));
    return part instanceof Word word
        ? word.token().kind() == Token.Kind.NUMBER || word.token().kind() == Token.Kind.MARKER
        : part != null;
  }

  private int afterSigns(int position) {
    int after = position;
    while (parts.isOneOf(after, SIGNS)) {
      after++;
    }
    return after;
  }
}
