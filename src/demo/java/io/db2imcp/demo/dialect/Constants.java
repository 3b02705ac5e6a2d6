package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Kind;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Ebcdic;
import io.db2imcp.demo.model.Names;
import io.db2imcp.demo.model.Values;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads constants and special registers. */
record Constants(Context context, Casts casts) {
  private static final String[] REGISTERS =
      ("DATE,TIMESTAMP,TIMEZONE,TIME ZONE,TIME,SCHEMA,SQLID,SERVER,USER,PATH,DEGREE,"
              + "DECFLOAT ROUNDING MODE,CLIENT_APPLNAME,CLIENT_USERID,CLIENT_WRKSTNNAME,CLIENT_ACCTNG,"
              + "CLIENT_PROGRAMID")
          .split(",");

  /** Gives null, and takes nothing, when something else stands here. */
  @Nullable Expr read() {
    Tokens in = context.in();
    if (in.at(Token.Kind.NUMBER)) {
      return number(in.next().text());
    }
    if (in.at(Token.Kind.STRING)) {
      String text = in.peek(0).text();
      return string(Names.fold(text.substring(0, text.indexOf('\''))), in.string());
    }
    if (in.at("DATE", "TIME", "TIMESTAMP") && in.peek(1).kind() == Token.Kind.STRING) {
      DataType type = TypeNames.read(in);
      return casts.cast(Expr.string(in.string()), type);
    }
    if (in.take("NULL")) {
      return Expr.NULL;
    }
    if (in.at("TRUE", "FALSE")) {
      return Expr.of(in.next().name(), DataType.BOOLEAN, false);
    }
    if (in.take("USER", "SESSION_USER", "SYSTEM_USER")) {
      return register("USER");
    }
    for (String register : REGISTERS) {
      if (in.take("CURRENT " + register, "CURRENT_" + register)) {
        return register(register);
      }
    }
    return null;
  }

  private static Expr number(String text) {
    BigDecimal value = Values.number(text);
    DataType type;
    if (text.contains("e") || text.contains("E")) {
      return Expr.of("CAST(" + value + " AS DOUBLE PRECISION)", DataType.DOUBLE, false);
    } else if (!text.contains(".") && value.unscaledValue().bitLength() < Long.SIZE) {
      type = value.unscaledValue().bitLength() < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT;
    } else {
      type = TypeNames.decimal(Kind.DECIMAL, text.replace(".", "").length(), value.scale());
    }
    String sql =
        type.isDecimal()
            ? "CAST(" + value.toPlainString() + " AS " + type.h2() + ")"
            : value.toPlainString();
    return new Expr(sql, type, false, "", value, false);
  }

  private static Expr string(String prefix, String content) {
    if (!prefix.endsWith("X")) {
      return Expr.string(content);
    }
    if (content.length() % 2 != 0 || !content.chars().allMatch(HexFormat::isHexDigit)) {
      throw Db2Error.BAD_TOKEN.with(prefix + "'" + content + "'", "<HEXSTRING>");
    }
    byte[] bytes = HexFormat.of().parseHex(content);
    return switch (prefix) {
      case "BX" ->
          Expr.of("X'" + content + "'", new DataType(Kind.VARBINARY, bytes.length, 0, 0), false);
      case "X" -> Expr.string(Ebcdic.decode(bytes));
      default -> Expr.string(new String(bytes, StandardCharsets.UTF_16BE), DataType.UTF8);
    };
  }

  private Expr register(String name) {
    return switch (name) {
      case "DATE" -> Expr.of("CURRENT_DATE", DataType.DATE, false);
      case "TIME" -> Expr.of("LOCALTIME(0)", DataType.TIME, false);
      case "TIMESTAMP" -> {
        DataType type = DataType.timestamp(TypeNames.size(context.in(), 6, 12));
        yield Expr.of("LOCALTIMESTAMP(9)", type, false).heldAs(type);
      }
      case "TIMEZONE", "TIME ZONE" ->
          Expr.of(
              "(EXTRACT(TIMEZONE_HOUR FROM CURRENT_TIME) * 10000 + EXTRACT(TIMEZONE_MINUTE FROM CURRENT_TIME) * 100)",
              DataType.decimal(6, 0),
              false);
      case "SCHEMA", "SQLID" -> text(Expr.string(context.schema()).sql(), 128);
      case "SERVER" -> text(Expr.string(Dictionary.SERVER).sql(), 18);
      case "PATH" ->
          text(
              Expr.string(
                      "\"QSYS\",\"QSYS2\",\"SYSPROC\",\"SYSIBMADM\","
                          + Names.quote(context.schema()))
                  .sql(),
              3483);
      case "DEGREE" -> text("'NONE'", 5);
      case "DECFLOAT ROUNDING MODE" -> text("'ROUND_HALF_EVEN'", 128);
      // The connection keeps the others in H2 variables of the same names.
      default -> text("COALESCE(@DB2_" + name + ", '')", name.equals("USER") ? 128 : 255);
    };
  }

  private static Expr text(String sql, int length) {
    return Expr.of(sql, DataType.varchar(length), false);
  }
}
