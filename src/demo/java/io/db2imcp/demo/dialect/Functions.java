package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.DataType.Kind;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a function call. Here are the built-ins whose syntax or result type needs code. */
final class Functions {
  private static final Map<String, String> EXTRACTORS =
      Map.of("WEEK", "WEEK_ISO", "DOW", "DAYOFWEEK", "DOY", "DAYOFYEAR");

  private final Context context;
  private final Tokens in;
  private final Scope scope;
  private final Expressions expressions;
  private final Casts casts;

  Functions(Context context, Scope scope, Expressions expressions) {
    this.context = context;
    this.in = context.in();
    this.scope = scope;
    this.expressions = expressions;
    this.casts = new Casts(context, scope);
  }

  Expr call(Context.Name function) {
    String name = function.name();
    if (function.qualified() && !List.of("QSYS2", "SYSIBM").contains(function.library())) {
      return new Routines(context, scope).scalar(function);
    }
    if (Templates.lacks(name)) {
      throw Db2Error.DEMO_LIMIT.with("the function " + name);
    }
    if (Aggregates.knows(name) && !(in.atRow() && List.of("MIN", "MAX").contains(name))) {
      return new Aggregates(context, scope, expressions).call(name);
    }
    int start = in.position();
    in.expect("(");
    Expr result =
        Json.FUNCTIONS.contains(name)
            ? new Json(in, scope, expressions, casts).call(name)
            : builtIn(name);
    if (result == null) {
      in.moveTo(start);
      return new Routines(context, scope).scalar(function);
    }
    in.expect(")");
    return result;
  }

  private @Nullable Expr builtIn(String name) {
    return switch (name) {
      case "CAST" -> {
        Expr value = expressions.value();
        in.expect("AS");
        yield casts.cast(value, TypeNames.read(in));
      }
      case "SMALLINT" -> casts.cast(expressions.value(), DataType.SMALLINT);
      case "INT", "INTEGER" -> casts.cast(expressions.value(), DataType.INTEGER);
      case "BIGINT" -> casts.cast(expressions.value(), DataType.BIGINT);
      case "REAL" -> casts.cast(expressions.value(), DataType.number(Kind.REAL, 24, 0));
      case "DOUBLE", "FLOAT", "DOUBLE_PRECISION" ->
          casts.cast(expressions.value(), DataType.DOUBLE);
      case "DECFLOAT" ->
          casts.cast(expressions.value(), DataType.number(Kind.DECFLOAT, option(34), 0));
      case "DEC", "DECIMAL" -> decimal(Kind.DECIMAL);
      case "ZONED" -> decimal(Kind.NUMERIC);
      case "CHAR", "VARCHAR", "CLOB", "GRAPHIC", "VARGRAPHIC", "DBCLOB" ->
          string(Kind.valueOf(name));
      case "DIGITS" -> digits(casts.number(expressions.value().typed(), name));
      case "HEX" -> hex(expressions.value().typed());
      case "COALESCE", "VALUE", "IFNULL", "NVL" -> {
        List<Expr> values = casts.unified(arguments(name, 2, 99), name);
        yield Expr.of(
                "COALESCE(" + Expr.join(values) + ")",
                values.get(0).type(),
                values.stream().allMatch(Expr::nullable))
            .repadded();
      }
      case "MAX", "GREATEST" -> alike("GREATEST", arguments(name, 2, 99));
      case "MIN", "LEAST" -> alike("LEAST", arguments(name, 2, 99));
      case "MOD" ->
          alike(
              name,
              arguments(name, 2, 2).stream().map(value -> casts.number(value, name)).toList());
      case "NULLIF" -> {
        List<Expr> values = arguments(name, 2, 2);
        Expr first = values.get(0).typed();
        yield Expr.of(
            "CASE WHEN ("
                + String.join(
                    " = ", casts.comparable(values, name).stream().map(Expr::sql).toList())
                + ") THEN NULL ELSE "
                + first.sql()
                + " END",
            first.type(),
            true);
      }
      case "CONCAT" -> {
        List<Expr> values = arguments(name, 2, 2);
        yield new Arithmetic(casts).concat(values.get(0), values.get(1));
      }
      case "TRIM", "STRIP" -> trim(name);
      case "EXTRACT" -> {
        in.refuseAsLimit("EPOCH", "MILLENNIUM", "CENTURY", "DECADE", "MILLISECOND", "MICROSECOND");
        String part =
            in.expect(
                "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DOW", "DOY", "HOUR", "MINUTE",
                "SECOND");
        in.expect("FROM");
        yield Templates.call(
            EXTRACTORS.getOrDefault(part, part), List.of(expressions.value()), casts);
      }
      case "DECODE" -> decode(arguments(name, 3, 99));
      case "INTERPRET" -> interpret(expressions.value());
      case "RRN" -> rowNumber();
      default -> Templates.knows(name) ? Templates.call(name, arguments(name, 0, 99), casts) : null;
    };
  }

  private List<Expr> arguments(String name, int least, int most) {
    List<Expr> values = new ArrayList<>();
    if (!in.at(")")) {
      do {
        values.add(expressions.value());
      } while (in.take(",")
          || (name.equals("SUBSTRING") && in.take("FROM", "FOR"))
          || (name.equals("POSITION") && in.take("IN")));
    }
    if (values.size() < least || values.size() > most) {
      throw Db2Error.ARGUMENT_COUNT.with(name);
    }
    return values;
  }

  private int option(int absent) {
    return in.take(",") ? in.integer() : absent;
  }

  private Expr alike(String h2Function, List<Expr> arguments) {
    List<Expr> values = casts.unified(arguments, h2Function);
    return Expr.over(values, h2Function + "(" + Expr.join(values) + ")", values.get(0).type())
        .repadded();
  }

  private Expr decode(List<Expr> values) {
    List<Expr> results = new ArrayList<>();
    for (int i = 2; i < values.size(); i += 2) {
      results.add(values.get(i));
    }
    results.add(values.size() % 2 == 0 ? values.get(values.size() - 1) : Expr.NULL);
    List<Expr> alike = casts.unified(results, "DECODE");
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < alike.size() - 1; i++) {
      List<Expr> pair = casts.comparable(List.of(values.get(0), values.get(2 * i + 1)), "DECODE");
      sql.append(
          " WHEN %s IS NOT DISTINCT FROM %s THEN %s"
              .formatted(pair.get(0).sql(), pair.get(1).sql(), alike.get(i).sql()));
    }
    return Expr.over(
        alike, sql + " ELSE " + alike.get(alike.size() - 1).sql() + " END", alike.get(0).type());
  }

  private Expr interpret(Expr bytes) {
    in.expect("AS");
    DataType type = TypeNames.read(in);
    if (!bytes.is(Family.BYTES) || !type.isInteger()) {
      throw Db2Error.DEMO_LIMIT.with("INTERPRET, except of a binary string as an integer");
    }
    return bytes.heldAs(type);
  }

  private Expr decimal(Kind kind) {
    Expr value = expressions.value();
    int usual =
        switch (value.type().kind()) {
          case SMALLINT -> 5;
          case INTEGER -> 11;
          case BIGINT -> 19;
          default -> 15;
        };
    return casts.cast(value, TypeNames.decimal(kind, option(usual), option(0)));
  }

  private Expr string(Kind kind) {
    Expr value = expressions.value();
    Expr text = casts.text(value);
    if (value.type().isDatetime() && in.take(",")) {
      String style = in.expect("ISO", "JIS", "USA", "EUR");
      String format =
          value.is(Family.TIME)
              ? (style.equals("JIS")
                  ? "HH24:MI:SS"
                  : style.equals("USA") ? "HH12:MI AM" : "HH24.MI.SS")
              : style.equals("USA")
                  ? "MM/DD/YYYY"
                  : style.equals("EUR") ? "DD.MM.YYYY" : "YYYY-MM-DD";
      String moment = value.is(Family.TIME) ? "(CURRENT_DATE + " + value.sql() + ")" : value.sql();
      text = value.then("DB2_FORMAT_TIME(" + moment + ", '" + format + "')", text.type());
    }
    DataType type =
        new DataType(kind, 0, 0, text.type().ccsid()).withLength(option(text.type().length()));
    return text.heldAs(
        new DataType(
            kind, type.length(), 0, option(type.isGraphic() ? DataType.UTF16 : type.ccsid())));
  }

  private static Expr digits(Expr number) {
    DataType type = number.type();
    if (!type.isInteger() && !type.isDecimal()) {
      throw Db2Error.BAD_ARGUMENT.with("DIGITS");
    }
    DataType digits = DataType.character(type.length());
    return number
        .then(
            "DB2_DIGITS(" + number.sql() + ", " + type.length() + ", " + type.scale() + ")", digits)
        .heldAs(digits);
  }

  private static Expr hex(Expr value) {
    DataType type = value.type();
    if (type.kind() == Kind.NUMERIC) {
      return ZonedFields.hex(value);
    }
    if (!type.isString() && !type.isInteger()) {
      throw Db2Error.DEMO_LIMIT.with("HEX of a " + type.kind());
    }
    String bytes =
        value.is(Family.TEXT)
            ? "DB2_ENCODE(" + value.sql() + ", " + type.ccsid() + ")"
            : "CAST(" + value.heldAs(type).sql() + " AS VARBINARY)";
    return value.then(
        "UPPER(RAWTOHEX(" + bytes + "))",
        DataType.varchar(0).withLength(2L * Math.max(type.length(), type.storage())));
  }

  private Expr trim(String name) {
    String[] sides = {"BOTH", "LEADING", "TRAILING", "B", "L", "T"};
    String side = "";
    Expr character = Expr.string(" ");
    if (name.equals("TRIM") && in.find("FROM") >= 0) {
      side = in.peek(1).is(".") ? "" : in.choose(sides);
      character = in.at("FROM") ? character : casts.text(expressions.value());
      in.expect("FROM");
    }
    Expr text = casts.text(expressions.value());
    if (name.equals("STRIP") && in.take(",")) {
      side = in.expect(sides);
      character = in.take(",") ? casts.text(expressions.value()) : character;
    }
    String function = side.startsWith("L") ? "LTRIM" : side.startsWith("T") ? "RTRIM" : "BTRIM";
    return text.then(
        function + "(" + text.sql() + ", " + character.sql() + ")", text.type().varying());
  }

  private Expr rowNumber() {
    List<String> table = new ArrayList<>();
    do {
      table.add(in.name());
    } while (in.take(".", "/"));
    Expr number = scope.range(table).rowNumber();
    if (number == null) {
      throw Db2Error.DEMO_LIMIT.with("RRN of anything but a table");
    }
    return number;
  }
}
