package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Scope.Clause;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads search conditions, and refuses the forms that Db2 for i 7.5 refuses. */
final class Predicates {
  private final Context context;
  private final Tokens in;
  private final Scope scope;
  private final Expressions expressions;
  private final Casts casts;

  Predicates(Context context, Scope scope, Expressions expressions) {
    this.context = context;
    this.in = context.in();
    this.scope = scope;
    this.expressions = expressions;
    this.casts = new Casts(context, scope);
  }

  Expr condition() {
    return truth(any());
  }

  /** A condition, or a plain value. */
  Expr any() {
    return chain("OR", () -> chain("AND", this::negation));
  }

  private Expr chain(String operator, Supplier<Expr> operand) {
    List<Expr> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (in.take(operator));
    return operands.size() == 1
        ? operands.get(0)
        : Expr.condition(
            operands.stream()
                .map(each -> truth(each).sql())
                .collect(Collectors.joining(" " + operator + " ")));
  }

  private Expr truth(Expr value) {
    if (!value.is(Family.BOOLEAN)) {
      throw in.unexpected("< > = <> <= >= IN IS LIKE BETWEEN");
    }
    return value;
  }

  private Expr negation() {
    if (in.take("NOT")) {
      return Expr.condition("NOT " + truth(negation()).sql());
    }
    if (in.at("EXISTS (")) {
      if (scope.refusesSubqueryPredicates()) {
        throw Db2Error.BAD_TOKEN.with("EXISTS", "<EXPRESSION>");
      }
      in.next();
      return Expr.condition("EXISTS (" + subquery().sql() + ")");
    }
    return in.atRow() ? rowPredicate() : predicate(expressions.value());
  }

  private Expr predicate(Expr left) {
    String operator = comparison();
    if (!operator.isEmpty()) {
      String quantifier = in.choose("ALL", "ANY", "SOME");
      return quantifier.isEmpty()
          ? compare(left, operator, expressions.value())
          : against(List.of(left), operator + " " + quantifier);
    }
    if (in.at("ISNULL", "NOTNULL")) {
      return Expr.condition(
          left.typed().sql() + (in.next().is("ISNULL") ? " IS NULL" : " IS NOT NULL"));
    }
    in.refuseAsLimit("IS JSON", "IS NOT JSON", "FORMAT JSON");
    if (in.take("IS")) {
      String is = in.take("NOT") ? "IS NOT " : "IS ";
      String test = in.expect("NULL", "DISTINCT FROM", "TRUE", "FALSE");
      return test.equals("DISTINCT FROM")
          ? compare(left, is + test, expressions.value())
          : Expr.condition(
              (left.is(Family.UNKNOWN) ? casts.text(left) : left).sql() + " " + is + test);
    }
    String test = in.choose("IN", "NOT IN", "BETWEEN", "NOT BETWEEN", "LIKE", "NOT LIKE");
    if (test.endsWith("IN")) {
      return in.atSubquery() ? against(List.of(left), test) : among(left, test);
    }
    if (test.endsWith("BETWEEN")) {
      Expr low = expressions.value();
      in.expect("AND");
      List<Expr> all = casts.comparable(List.of(left, low, expressions.value()), test);
      return Expr.condition(
          all.get(0).sql() + " " + test + " " + all.get(1).sql() + " AND " + all.get(2).sql());
    }
    return test.isEmpty() ? left : like(left, test);
  }

  private String comparison() {
    return switch (in.choose(
        "=", "<>", "!=", "¬=", "^=", "<", ">", "<=", ">=", "!<", "!>", "¬<", "¬>")) {
      case "" -> "";
      case "=" -> "=";
      case "<" -> "<";
      case ">" -> ">";
      case "<=", "!>", "¬>" -> "<=";
      case ">=", "!<", "¬<" -> ">=";
      default -> "<>";
    };
  }

  Expr compare(Expr left, String operator, Expr right) {
    if (scope.clause == Clause.SELECT_LIST && !scope.inCase) {
      left.typed();
      right.typed();
    }
    List<Expr> both = casts.comparable(List.of(left, right), operator);
    return Expr.condition(both.get(0).sql() + " " + operator + " " + both.get(1).sql());
  }

  private Expr among(Expr left, String test) {
    List<Expr> values = new ArrayList<>(List.of(left));
    values.addAll(in.at("(") ? in.enclosedList(expressions::value) : List.of(expressions.value()));
    List<Expr> all = casts.comparable(values, test);
    return Expr.condition(
        all.get(0).sql() + " " + test + " (" + Expr.join(all.subList(1, all.size())) + ")");
  }

  private Expr like(Expr left, String test) {
    Expr text = casts.text(left);
    Expr pattern = casts.text(expressions.value());
    Casts.common(List.of(text.type(), pattern.type()), () -> Db2Error.NOT_COMPARABLE.with(test));
    Expr escape =
        in.take("ESCAPE")
            ? casts.assign(expressions.value(), DataType.varchar(1), "ESCAPE")
            : Expr.string("");
    Expr padded = text.type().isPadded() ? text.heldAs(text.type().varying()) : text;
    return Expr.condition(
        padded.sql() + " " + test + " " + pattern.sql() + " ESCAPE " + escape.sql());
  }

  private Expr rowPredicate() {
    List<Expr> left = in.enclosedList(expressions::value);
    String test = in.at("IN", "NOT IN") ? in.choose("IN", "NOT IN") : comparison();
    if (test.isEmpty() || (test.endsWith("IN") && !in.atSubquery())) {
      throw in.unexpected("SELECT");
    }
    if (!test.endsWith("IN") && !test.equals("=") && !test.equals("<>")) {
      throw Db2Error.BAD_COMPARISON.with(test);
    }
    if (in.atSubquery()) {
      return against(left, test);
    }
    List<Expr> right = in.enclosedList(expressions::value);
    if (left.size() != right.size()) {
      throw Db2Error.OPERAND_WIDTH.with();
    }
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      pairs.add(compare(left.get(i), test, right.get(i)).sql());
    }
    return Expr.condition(String.join(test.equals("=") ? " AND " : " OR ", pairs));
  }

  /** Compares values with the rows of a subquery. */
  private Expr against(List<Expr> left, String test) {
    if (scope.refusesSubqueryPredicates()) {
      throw Db2Error.BAD_COMPARISON.with(test);
    }
    Query query = subquery();
    if (query.columns().size() != left.size()) {
      throw Db2Error.SUBQUERY_WIDTH.with();
    }
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      Column column = query.columns().get(i);
      values.add(casts.comparable(List.of(left.get(i), Expr.nullOf(column.type())), test).get(0));
    }
    return Expr.condition("(" + Expr.join(values) + ") " + test + " (" + query.sql() + ")");
  }

  private Query subquery() {
    return in.enclosed(() -> new Queries(context, scope).query());
  }
}
