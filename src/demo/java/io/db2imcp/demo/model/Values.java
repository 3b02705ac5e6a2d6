package io.db2imcp.demo.model;

import io.db2imcp.demo.model.DataType.Family;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts values by Db2's rules. */
public final class Values {
  /** The job's CCSID. */
  private static final Pattern ISO_DATE =
      Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[- T](.+))?");

  private static final Pattern LOCAL_DATE = Pattern.compile("(\\d\\d?)([/.])(\\d\\d?)\\2(\\d{4})");
  private static final Pattern DIGITS =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:(\\d\\d)(\\d\\d)(\\d\\d))?");
  private static final Pattern CLOCK =
      Pattern.compile("(\\d\\d?)[.:](\\d\\d)(?:[.:](\\d\\d)(?:\\.(\\d{0,12}))?)?");
  private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("HH:mm:ss");

  private Values() {}

  /** The value as its type holds it. Extra decimals are cut; a string is padded but never cut. */
  public static Object as(DataType type, Object value) {
    try {
      return switch (type.kind()) {
        case SMALLINT -> (int) scaled(value, 5, 0).shortValueExact();
        case INTEGER -> value instanceof Integer ? value : scaled(value, 10, 0).intValueExact();
        case BIGINT -> value instanceof Long ? value : scaled(value, 19, 0).longValueExact();
        case DECIMAL, NUMERIC -> scaled(value, type.length(), type.scale());
        case REAL -> number(value).floatValue();
        case DOUBLE -> number(value).doubleValue();
        case DECFLOAT -> number(value);
        case CHAR, GRAPHIC -> padded(text(value), type.length());
        case VARCHAR, VARGRAPHIC, CLOB, DBCLOB, UNKNOWN -> text(value);
        case BINARY, VARBINARY, BLOB ->
            value instanceof byte[] ? value : Ebcdic.encode(text(value));
        case DATE -> value instanceof LocalDate ? value : timestamp(value).toLocalDate();
        case TIME -> time(value);
        case TIMESTAMP -> timestamp(value);
        case BOOLEAN -> value.toString().strip().matches("(?i)true|t|yes|y|on|1");
      };
    } catch (ArithmeticException e) {
      throw Db2Error.OVERFLOW.with();
    }
  }

  public static String padded(String text, int length) {
    return text.length() >= length ? text : text + " ".repeat(length - text.length());
  }

  public static BigDecimal number(Object value) {
    if (value instanceof BigDecimal exact) {
      return exact;
    }
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    try {
      return new BigDecimal(value.toString().strip());
    } catch (NumberFormatException e) {
      throw Db2Error.BAD_NUMBER.with();
    }
  }

  private static BigDecimal scaled(Object value, int precision, int scale) {
    BigDecimal number = number(value);
    int wholeDigits = number.precision() - number.scale();
    if (number.signum() == 0 || wholeDigits < -scale) {
      return BigDecimal.valueOf(0, scale);
    }
    if (wholeDigits > precision - scale) {
      throw Db2Error.OVERFLOW.with();
    }
    return number.setScale(scale, RoundingMode.DOWN);
  }

  public static LocalDateTime timestamp(Object value) {
    if (value instanceof LocalDateTime timestamp) {
      return timestamp;
    }
    if (value instanceof Timestamp legacy) {
      return legacy.toLocalDateTime();
    }
    if (value instanceof Date legacy) {
      return legacy.toLocalDate().atStartOfDay();
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : parse(value.toString().strip());
  }

  private static LocalDateTime parse(String text) {
    Matcher iso = ISO_DATE.matcher(text);
    if (iso.matches()) {
      return date(iso, 1, 2, 3)
          .atTime(iso.group(4) == null ? LocalTime.MIDNIGHT : clock(iso.group(4)));
    }
    Matcher local = LOCAL_DATE.matcher(text);
    if (local.matches()) {
      return (local.group(2).equals("/") ? date(local, 4, 1, 3) : date(local, 4, 3, 1))
          .atStartOfDay();
    }
    if (text.matches("\\d{7}")) {
      try {
        return LocalDate.parse(text, DateTimeFormatter.ofPattern("uuuuDDD")).atStartOfDay();
      } catch (DateTimeException e) {
        throw Db2Error.DATETIME_RANGE.with();
      }
    }
    Matcher digits = DIGITS.matcher(text);
    if (digits.matches()) {
      return date(digits, 1, 2, 3).atTime(time(digits, 4, 0));
    }
    throw Db2Error.BAD_DATETIME.with();
  }

  private static LocalDate date(Matcher parts, int year, int month, int day) {
    try {
      if (part(parts, year) == 0) {
        throw Db2Error.DATETIME_RANGE.with();
      }
      return LocalDate.of(part(parts, year), part(parts, month), part(parts, day));
    } catch (DateTimeException e) {
      throw Db2Error.DATETIME_RANGE.with();
    }
  }

  public static LocalTime time(Object value) {
    if (value instanceof Time legacy) {
      return legacy.toLocalTime();
    }
    if (value instanceof String text && CLOCK.matcher(text.strip()).matches()) {
      return clock(text.strip());
    }
    return value instanceof LocalTime time ? time : timestamp(value).toLocalTime().withNano(0);
  }

  private static LocalTime clock(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      throw Db2Error.BAD_DATETIME.with();
    }
    String fraction = (clock.group(4) == null ? "" : clock.group(4)) + "000000000";
    return time(clock, 1, Integer.parseInt(fraction.substring(0, 9)));
  }

  private static LocalTime time(Matcher parts, int hour, int nanos) {
    try {
      return LocalTime.of(part(parts, hour), part(parts, hour + 1), part(parts, hour + 2), nanos);
    } catch (DateTimeException e) {
      throw Db2Error.DATETIME_RANGE.with();
    }
  }

  private static int part(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }

  /** What jt400's getString gives for a value of this type. */
  public static String display(DataType type, Object value) {
    if (type.is(Family.TIMESTAMP)) {
      LocalDateTime at = timestamp(value);
      String nanos = Integer.toString(1_000_000_000 + at.getNano()).substring(1);
      return (at.toLocalDate() + " " + SECONDS.format(at) + "." + nanos + "000")
          .substring(0, type.length());
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().withUpperCase().formatHex(bytes)
        : text(value);
  }

  public static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    if (value instanceof LocalDateTime) {
      return display(DataType.TIMESTAMP, value);
    }
    if (value instanceof byte[] bytes) {
      return Ebcdic.decode(bytes);
    }
    return value instanceof LocalTime time ? SECONDS.format(time) : value.toString();
  }
}
