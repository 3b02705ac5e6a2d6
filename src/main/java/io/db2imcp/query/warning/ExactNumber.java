package io.db2imcp.query.warning;

import io.db2imcp.catalog.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a whole or decimal number, with Db2's rules for arithmetic under its default options.
 *
 * @param integer whether it is SMALLINT, INTEGER or BIGINT, rather than a decimal
 * @param digits whether it stands for a date or a part of one, where to divide is to take digits
 */
record ExactNumber(int precision, int scale, boolean integer, boolean digits) {
  static final ExactNumber INTEGER = new ExactNumber(11, 0, true, false);
  static final ExactNumber BIGINT = new ExactNumber(19, 0, true, false);
  static final ExactNumber DIGITS = new ExactNumber(11, 0, true, true);

  private static final int USUAL_MOST = 31;
  private static final int EXTENDED_MOST = 63;

  static ExactNumber decimal(int precision, int scale) {
    return new ExactNumber(precision, scale, false, false);
  }

  /** Null for a column of any other type. */
  static @Nullable ExactNumber of(Column column) {
    return of(
        column.dataType(),
        Objects.requireNonNullElse(column.length(), 0),
        Objects.requireNonNullElse(column.scale(), 0));
  }

  static @Nullable ExactNumber of(String type, int precision, int scale) {
    return switch (type) {
      case "SMALLINT" -> new ExactNumber(5, 0, true, false);
      case "INTEGER", "INT" -> INTEGER;
      case "BIGINT" -> BIGINT;
      case "DECIMAL", "DEC", "NUMERIC", "NUM", "ZONED" -> decimal(precision, scale);
      default -> null;
    };
  }

  /** Null for a floating-point constant. */
  static @Nullable ExactNumber ofConstant(String text) {
    int point = text.indexOf('.');
    return !text.matches("[\\d.]+")
        ? null
        : point < 0
            ? new ExactNumber(text.length(), 0, true, false)
            : decimal(text.length() - 1, text.length() - 1 - point);
  }

  ExactNumber asDigits() {
    return new ExactNumber(precision, scale, integer, true);
  }

  ExactNumber apply(String operator, ExactNumber other) {
    if (integer && other.integer) {
      return new ExactNumber(
          Math.max(INTEGER.precision, Math.max(precision, other.precision)),
          0,
          true,
          digits || other.digits);
    }
    int most = Math.max(precision, other.precision) > USUAL_MOST ? EXTENDED_MOST : USUAL_MOST;
    return switch (operator) {
      case "*" ->
          decimal(
              Math.min(most, precision + other.precision),
              Math.min(USUAL_MOST, scale + other.scale));
      case "/" -> decimal(most, Math.max(0, Math.min(USUAL_MOST, most - whole() - other.scale)));
      default -> {
        ExactNumber both = or(other);
        yield decimal(Math.min(most, both.precision + 1), both.scale);
      }
    };
  }

  /** The type that holds either, as the result of a CASE does. */
  ExactNumber or(ExactNumber other) {
    int both = Math.max(scale, other.scale);
    return new ExactNumber(
        Math.max(whole(), other.whole()) + both,
        both,
        integer && other.integer,
        digits && other.digits);
  }

  ExactNumber sum() {
    return integer
        ? (precision > INTEGER.precision ? BIGINT : INTEGER)
        : decimal(Math.max(USUAL_MOST, precision), scale);
  }

  ExactNumber average() {
    return integer ? sum() : decimal(sum().precision, sum().precision - whole());
  }

  private int whole() {
    return precision - scale;
  }
}
