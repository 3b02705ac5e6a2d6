package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Scope.Clause;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Kind;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads aggregate and OLAP functions. */
final class Aggregates {
  private static final Set<String> RANKS =
      Set.of(
          "ROW_NUMBER",
          "ROWNUMBER",
          "RANK",
          "DENSE_RANK",
          "DENSERANK",
          "NTILE",
          "CUME_DIST",
          "PERCENT_RANK");
  private static final Set<String> NEIGHBOURS =
      Set.of("LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE", "RATIO_TO_REPORT");
  private static final Set<String> TOTALS =
      Set.of(
          "COUNT",
          "COUNT_BIG",
          "SUM",
          "AVG",
          "MIN",
          "MAX",
          "LISTAGG",
          "GROUPING",
          "PERCENTILE_CONT",
          "PERCENTILE_DISC");

  /** Db2's STDDEV and VARIANCE are of the population, where H2's are of a sample. */
  private static final Map<String, String> STATISTICS =
      Map.of(
          "STDDEV",
          "STDDEV_POP",
          "STDDEV_POP",
          "STDDEV_POP",
          "STDDEV_SAMP",
          "STDDEV_SAMP",
          "VARIANCE",
          "VAR_POP",
          "VAR",
          "VAR_POP",
          "VAR_POP",
          "VAR_POP",
          "VAR_SAMP",
          "VAR_SAMP",
          "VARIANCE_SAMP",
          "VAR_SAMP",
          "MEDIAN",
          "MEDIAN");

  private final Tokens in;
  private final Scope scope;
  private final Expressions expressions;
  private final Casts casts;

  Aggregates(Context context, Scope scope, Expressions expressions) {
    this.in = context.in();
    this.scope = scope;
    this.expressions = expressions;
    this.casts = new Casts(context, scope);
  }

  static boolean knows(String name) {
    return RANKS.contains(name)
        || NEIGHBOURS.contains(name)
        || TOTALS.contains(name)
        || STATISTICS.containsKey(name);
  }

  Expr call(String name) {
    if (scope.clause == Clause.AGGREGATE_ARGUMENT) {
      throw Db2Error.NESTED_AGGREGATE.with(name);
    }
    if (scope.clause == Clause.ROW) {
      throw Db2Error.MISPLACED_AGGREGATE.with(name);
    }
    boolean olap = RANKS.contains(name) || NEIGHBOURS.contains(name) || isWindowed();
    if (!olap) {
      scope.grouping.sawAggregate();
    }
    return scope.conditionally(
        olap ? scope.clause : Clause.AGGREGATE_ARGUMENT, () -> read(name, olap));
  }

  private boolean isWindowed() {
    int start = in.position();
    in.skip();
    if (in.take("WITHIN GROUP") && in.at("(")) {
      in.skip();
    }
    boolean windowed = in.at("OVER (");
    in.moveTo(start);
    return windowed;
  }

  private Expr read(String name, boolean olap) {
    in.expect("(");
    String distinct = in.choose("DISTINCT", "ALL").equals("DISTINCT") ? "DISTINCT " : "";
    boolean star = name.startsWith("COUNT") && in.take("*");
    List<Expr> values = star || in.at(")") ? List.of() : in.list(expressions::value);
    if (in.take("ON OVERFLOW TRUNCATE")) {
      // A list never overflows here.
      if (in.at(Token.Kind.STRING)) {
        in.next();
      }
      in.take("WITH COUNT", "WITHOUT COUNT");
    }
    in.take("ON OVERFLOW ERROR");
    in.expect(")");
    int least = star || (RANKS.contains(name) && !name.equals("NTILE")) ? 0 : 1;
    if (values.size() < least
        || values.size() > (NEIGHBOURS.contains(name) ? 3 : name.equals("LISTAGG") ? 2 : least)) {
      throw Db2Error.ARGUMENT_COUNT.with(name);
    }
    String within =
        in.take("WITHIN GROUP") ? " WITHIN GROUP (" + in.enclosed(expressions::ordering) + ")" : "";
    String tail =
        ")" + within + (olap ? " " + in.choose("IGNORE NULLS", "RESPECT NULLS") + window() : "");
    if (RANKS.contains(name)) {
      DataType type =
          name.equals("CUME_DIST") || name.equals("PERCENT_RANK")
              ? DataType.DECFLOAT
              : DataType.BIGINT;
      String h2 = name.replace("ROWNUMBER", "ROW_NUMBER").replace("DENSERANK", "DENSE_RANK");
      return Expr.of(
          h2
              + "("
              + Expr.join(values.stream().map(value -> casts.cast(value, DataType.BIGINT)).toList())
              + tail,
          type,
          false);
    }
    return star ? count(name, "*" + tail) : total(name, values, distinct, tail);
  }

  private Expr total(String name, List<Expr> values, String distinct, String tail) {
    Expr value = values.get(0).typed();
    return switch (name) {
      case "COUNT", "COUNT_BIG" -> count(name, distinct + value.sql() + tail);
      case "GROUPING" ->
          Expr.of(scope.grouping.isRolledUp(value) ? "1" : "0", DataType.SMALLINT, false)
              .heldAs(DataType.SMALLINT);
      case "MIN", "MAX" -> Expr.of(name + "(" + value.sql() + tail, value.type(), true).repadded();
      case "SUM", "AVG" -> sum(name, casts.number(value, name), distinct, tail);
      case "LISTAGG" -> {
        Expr separator = values.size() > 1 ? values.get(1) : Expr.string("");
        if (!(separator.constant() instanceof String)) {
          throw Db2Error.DEMO_LIMIT.with("LISTAGG with a separator that is not a constant");
        }
        Expr text = casts.text(value);
        String ordered =
            tail.contains("WITHIN GROUP") ? tail : ") WITHIN GROUP (ORDER BY NULL" + tail;
        yield Expr.of(
            "LISTAGG(" + distinct + text.sql() + ", " + separator.sql() + ordered,
            text.type().varying().withLength(Math.max(4000, text.type().length())),
            true);
      }
      case "LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE" -> {
        List<Expr> arguments = new ArrayList<>(List.of(value));
        values.stream()
            .skip(1)
            .forEach(
                more ->
                    arguments.add(
                        casts.cast(more, arguments.size() == 1 ? DataType.INTEGER : value.type())));
        yield Expr.of(name + "(" + Expr.join(arguments) + tail, value.type(), true);
      }
      default ->
          Expr.of(
                  STATISTICS.getOrDefault(name, name)
                      + "("
                      + distinct
                      + casts.number(value, name).sql()
                      + tail,
                  DataType.DOUBLE,
                  true)
              .heldAs(DataType.DOUBLE);
    };
  }

  private static Expr count(String name, String rest) {
    DataType type = name.equals("COUNT") ? DataType.INTEGER : DataType.decimal(31, 0);
    return Expr.of("COUNT(" + rest, type, false).heldAs(type);
  }

  private static Expr sum(String name, Expr number, String distinct, String tail) {
    DataType type = number.type();
    String rest = "(" + distinct + number.sql() + tail;
    if (type.isDecimal()) {
      int digits = type.length() > 31 ? 63 : 31;
      type =
          DataType.decimal(
              digits,
              name.equals("AVG")
                  ? Math.min(31, digits - type.length() + type.scale())
                  : type.scale());
    } else if (type.kind() == Kind.SMALLINT) {
      type = DataType.INTEGER;
    }
    // Db2 cuts an average to the scale of its type, where H2 would round it.
    boolean cuts = name.equals("AVG") && (type.isDecimal() || type.isInteger());
    String sql =
        cuts ? "DB2_DIVIDE(SUM" + rest + ", COUNT" + rest + ", " + type.scale() + ")" : name + rest;
    return Expr.of(sql, type, true).heldAs(type);
  }

  private String window() {
    in.expect("OVER");
    in.expect("(");
    StringBuilder sql = new StringBuilder(" OVER (");
    if (in.take("PARTITION BY")) {
      sql.append("PARTITION BY ").append(Expr.join(in.list(expressions::value)));
    }
    sql.append(expressions.ordering());
    if (in.at("ROWS", "RANGE")) {
      sql.append(' ').append(in.next().name());
      sql.append(in.take("BETWEEN") ? " BETWEEN " + bound() + " " + in.expect("AND") : "")
          .append(' ')
          .append(bound());
    }
    in.expect(")");
    return sql + ")";
  }

  private String bound() {
    if (in.take("CURRENT ROW")) {
      return "CURRENT ROW";
    }
    String distance = in.take("UNBOUNDED") ? "UNBOUNDED" : Integer.toString(in.integer());
    String unit = in.choose(Expressions.UNITS).replaceFirst("S$", "");
    return (unit.isEmpty() ? distance : "INTERVAL '" + distance + "' " + unit)
        + " "
        + in.expect("PRECEDING", "FOLLOWING");
  }
}
