package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Ebcdic;
import io.db2imcp.demo.model.Failure;
import io.db2imcp.demo.model.Names;
import io.db2imcp.demo.model.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.h2.util.JSR310Utils;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Functions on numbers and strings that H2 calls: {@code toNumber} as DB2_TO_NUMBER, and so on. */
public final class BuiltIns {
  private BuiltIns() {}

  /** The number in an exact type. Extra decimals are cut, where H2 would round them. */
  public static @Nullable BigDecimal fit(
      @Nullable BigDecimal number, String kind, int precision, int scale) {
    DataType type = DataType.number(DataType.Kind.valueOf(kind), precision, scale);
    return number == null ? null : Values.number(Values.as(type, number));
  }

  public static boolean overflows(
      @Nullable BigDecimal number, String kind, int precision, int scale) {
    try {
      fit(number, kind, precision, scale);
      return false;
    } catch (Failure e) {
      return true;
    }
  }

  public static @Nullable Long matches(@Nullable String text, @Nullable String pattern) {
    return text == null || pattern == null
        ? null
        : Pattern.compile(pattern).matcher(text).results().count();
  }

  public static @Nullable BigDecimal divide(
      @Nullable BigDecimal a, @Nullable BigDecimal b, int scale) {
    if (a == null || b == null) {
      return null;
    }
    if (b.signum() == 0) {
      throw Db2Error.DIVISION_BY_ZERO.with();
    }
    return a.divide(b, scale, RoundingMode.DOWN);
  }

  public static @Nullable BigDecimal toNumber(@Nullable String text) {
    return text == null ? null : Values.number(text);
  }

  /** Whether the text cannot be converted to a type of this kind. */
  public static boolean isBad(@Nullable String text, String kind) {
    try {
      if (text != null) {
        Values.as(new DataType(DataType.Kind.valueOf(kind), 0, 0, 0), text);
      }
      return false;
    } catch (Failure e) {
      return true;
    }
  }

  public static @Nullable String digits(@Nullable BigDecimal number, int precision, int scale) {
    if (number == null) {
      return null;
    }
    String digits = number.abs().setScale(scale, RoundingMode.DOWN).unscaledValue().toString();
    return "0".repeat(Math.max(0, precision - digits.length())) + digits;
  }

  /** The value of a zoned field whose nulls stand for blanks. */
  public static BigDecimal zoned(@Nullable BigDecimal stored) {
    if (stored == null) {
      throw Db2Error.INVALID_NUMBER.with();
    }
    return stored;
  }

  /** Each digit has the zone F, but for the last of a negative number, which has D. */
  public static @Nullable String zonedHex(@Nullable BigDecimal number, int precision, int scale) {
    String digits = digits(number, precision, scale);
    if (number == null || digits == null) {
      return null;
    }
    String hex = digits.replaceAll(".", "F$0");
    return number.signum() < 0 ? hex.replaceFirst("F(.)$", "D$1") : hex;
  }

  /** As VARCHAR writes a value. A negative scale leaves a number as it is. */
  public static @Nullable String text(Value value, int scale) {
    return switch (value.getValueType()) {
      case Value.NULL -> null;
      case Value.TIMESTAMP ->
          Values.display(DataType.timestamp(scale), JSR310Utils.valueToLocalDateTime(value, null))
              .replace(' ', '-')
              .replace(':', '.');
      case Value.VARBINARY, Value.BINARY -> Values.text(value.getBytes());
      // Db2 writes no zero before the point.
      case Value.NUMERIC ->
          (scale < 0
                  ? value.getBigDecimal()
                  : value.getBigDecimal().setScale(scale, RoundingMode.DOWN))
              .toPlainString()
              .replaceFirst("^(-?)0\\.", "$1.");
      case Value.DECFLOAT -> value.getBigDecimal().toPlainString();
      default -> value.getString();
    };
  }

  public static byte @Nullable [] encode(@Nullable String text, int ccsid) {
    return text == null
        ? null
        : ccsid == DataType.UTF8 || ccsid == DataType.UTF16
            ? text.getBytes(
                ccsid == DataType.UTF8 ? StandardCharsets.UTF_8 : StandardCharsets.UTF_16BE)
            : Ebcdic.encode(text);
  }

  public static @Nullable String upper(@Nullable String text) {
    return text == null ? null : Names.upper(text);
  }

  public static @Nullable String substr(@Nullable String text, int start, int length) {
    if (start < 1
        || length < 0
        || (long) start + length > Short.MAX_VALUE + (text == null ? 0L : text.length())) {
      throw Db2Error.BAD_SUBSTRING.with();
    }
    return text == null
        ? null
        : Values.padded(text, start - 1 + length).substring(start - 1, start - 1 + length);
  }

  public static String raise(String state, String message) {
    throw String.valueOf(state).matches("\\w{5}")
        ? Db2Error.RAISED.inState(state, String.valueOf(message))
        : Db2Error.BAD_ARGUMENT.with("RAISE_ERROR");
  }
}
