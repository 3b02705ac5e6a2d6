package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Token.Kind;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;

/** Reads expressions. */
final class Expressions {
  static final String[] UNITS =
      "YEAR YEARS MONTH MONTHS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS MICROSECOND MICROSECONDS"
          .split(" ");

  private final Context context;
  private final Tokens in;
  private final Scope scope;
  private final Casts casts;
  private final Arithmetic arithmetic;

  Expressions(Context context, Scope scope) {
    this.context = context;
    this.in = context.in();
    this.scope = scope;
    this.casts = new Casts(context, scope);
    this.arithmetic = new Arithmetic(casts);
  }

  Predicates predicates() {
    return new Predicates(context, scope, this);
  }

  Expr value() {
    Scope.Mark mark = scope.mark();
    Expr sum = product();
    if (in.peek(1).is("+") && in.at(UNITS)) {
      String unit = in.next().name().replaceFirst("S$", "");
      in.next();
      sum = scope.grouped(arithmetic.shift(product(), "+", sum, unit), mark);
    }
    while (in.at("+", "-")) {
      String operator = in.next().text();
      Expr operand = product();
      String unit = sum.is(Family.NUMBER) ? "" : in.choose(UNITS).replaceFirst("S$", "");
      sum =
          scope.grouped(
              unit.isEmpty()
                  ? arithmetic.apply(sum, operator, operand)
                  : arithmetic.shift(sum, operator, operand, unit),
              mark);
    }
    return sum;
  }

  private Expr product() {
    Scope.Mark mark = scope.mark();
    Expr product = signed();
    while (true) {
      String operator = in.choose("*", "/", "||", "!!", "CONCAT");
      if (operator.isEmpty()) {
        return product;
      }
      Expr operand = signed();
      boolean numeric = operator.length() == 1;
      product =
          scope.grouped(
              numeric
                  ? arithmetic.apply(product, operator, operand)
                  : arithmetic.concat(product, operand),
              mark);
    }
  }

  private Expr signed() {
    Scope.Mark mark = scope.mark();
    String sign = in.choose("+", "-");
    if (!sign.isEmpty()) {
      Expr number = casts.number(signed(), sign);
      return scope.grouped(number.then("(" + sign + number.sql() + ")", number.type()), mark);
    }
    Expr base = scope.grouped(primary(), mark);
    return in.take("**")
        ? scope.grouped(Templates.call("POWER", List.of(base, signed()), casts), mark)
        : base;
  }

  private Expr primary() {
    if (in.at(Kind.MARKER)) {
      return Expr.marker(in.marker());
    }
    if (in.atSubquery()) {
      Query query = in.enclosed(() -> new Queries(context, scope).query());
      if (query.columns().size() != 1) {
        throw Db2Error.SUBQUERY_WIDTH.with();
      }
      return Expr.of("(" + query.sql() + ")", query.columns().get(0).type(), true);
    }
    if (in.at("(")) {
      return in.enclosed(() -> predicates().any());
    }
    Expr constant = new Constants(context, casts).read();
    if (constant != null) {
      return constant;
    }
    if (in.take("CASE")) {
      return scope.conditionally(scope.clause, this::caseExpression);
    }
    in.refuseAsLimit("NEXT VALUE", "PREVIOUS VALUE", "ROW CHANGE");
    return named();
  }

  private Expr named() {
    if (!in.atName() && !in.at("LEFT (", "RIGHT (")) {
      throw in.unexpected("<EXPRESSION>");
    }
    List<String> qualifier = new ArrayList<>();
    String name = in.name();
    while (in.take(".")) {
      qualifier.add(name);
      name = in.name();
    }
    if (!in.at("(")) {
      return scope.column(qualifier, name);
    }
    String library = qualifier.isEmpty() ? context.schema() : qualifier.get(qualifier.size() - 1);
    return new Functions(context, scope, this)
        .call(new Context.Name(library, name, !qualifier.isEmpty()));
  }

  private Expr caseExpression() {
    boolean outer = scope.inCase;
    scope.inCase = true;
    Expr subject = in.at("WHEN") ? null : value();
    List<Expr> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    in.expect("WHEN");
    do {
      conditions.add(
          subject == null ? predicates().condition() : predicates().compare(subject, "=", value()));
      in.expect("THEN");
      results.add(value());
    } while (in.take("WHEN"));
    results.add(in.take("ELSE") ? value() : Expr.NULL);
    in.expect("END");
    scope.inCase = outer;
    List<Expr> alike = casts.unified(results, "CASE");
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < conditions.size(); i++) {
      sql.append(" WHEN ")
          .append(conditions.get(i).sql())
          .append(" THEN ")
          .append(alike.get(i).sql());
    }
    DataType type = alike.get(0).type();
    return Expr.over(alike, sql + " ELSE " + alike.get(conditions.size()).sql() + " END", type)
        .repadded();
  }

  /** Reads what may follow a sort key. */
  String direction() {
    return " " + in.choose("ASC", "DESC") + " " + in.choose("NULLS FIRST", "NULLS LAST");
  }

  /** Reads the ORDER BY of a window or an aggregate, if there is one. */
  String ordering() {
    if (!in.take("ORDER BY")) {
      return "";
    }
    if (in.take("ORDER OF")) {
      // H2 reads a table expression in its own order.
      scope.range(List.of(in.name()));
      return "";
    }
    return " ORDER BY " + String.join(", ", in.list(() -> value().typed().sql() + direction()));
  }
}
