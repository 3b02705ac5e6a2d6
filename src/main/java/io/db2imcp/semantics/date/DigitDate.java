package io.db2imcp.semantics.date;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The SQL for a date that is kept in digits, as a number or as text.
 *
 * <p>Db2 may work out an expression before the predicate that was meant to protect it, so nothing
 * here relies on order. The tests are integer arithmetic that cannot fail, and each conversion is
 * applied to a CASE that has already made a bad value null.
 */
public final class DigitDate {
  /** The digits that an INTEGER is sure to hold. */
  private static final int INTEGER_DIGITS = 9;

  private final DateFormat format;
  private final String raw;
  private final boolean text;
  private final String number;

  private DigitDate(DateFormat format, String raw, boolean text, String number) {
    this.format = format;
    this.raw = raw;
    this.text = text;
    this.number = number;
  }

  /**
   * For the column that such a format usually has: text for ISO, else a number just wide enough.
   */
  public static DigitDate ofUsualColumn(DateFormat format, String raw) {
    return format == DateFormat.ISO
        ? ofText(format, raw)
        : new DigitDate(format, raw, false, "INTEGER(" + raw + ")");
  }

  private static DigitDate ofText(DateFormat format, String raw) {
    boolean iso = format == DateFormat.ISO;
    String number =
        "INTEGER(CASE WHEN TRANSLATE(%s, '999999999', '012345678') = '%s' THEN %s END)"
            .formatted(
                raw,
                iso ? "9999-99-99" : "9".repeat(format.digits()),
                iso ? "REPLACE(" + raw + ", '-', '')" : raw);
    return new DigitDate(format, raw, true, number);
  }

  /**
   * @param raw how the statement refers to the column
   * @return empty if the column cannot hold this format
   */
  public static Optional<DigitDate> of(DateFormat format, Column column, String raw) {
    Storage storage = Storage.of(column);
    if (storage == Storage.TEXT) {
      return Optional.of(ofText(format, raw));
    }
    if (storage != Storage.NUMBER || format == DateFormat.ISO) {
      return Optional.empty();
    }
    if (column.dataType().matches("DECIMAL|NUMERIC")
        && Objects.requireNonNullElse(column.length(), 0) <= INTEGER_DIGITS) {
      return Optional.of(ofUsualColumn(format, raw));
    }
    String bounded = "INTEGER(CASE WHEN %1$s BETWEEN 0 AND 99999999 THEN %1$s END)".formatted(raw);
    return Optional.of(new DigitDate(format, raw, false, bounded));
  }

  /** A DATE, which is null for zero, blanks and any other value that is no date. */
  public String decoded() {
    return countsDays()
        ? "DATE(CASE WHEN %s THEN VARCHAR(%s%s) END)"
            .formatted(valid(), number, format == DateFormat.JULIAN ? " + 1900000" : "")
        : "DATE(TIMESTAMP(CASE WHEN %s THEN VARCHAR(%s) CONCAT '000000' END))"
            .formatted(valid(), yyyymmdd());
  }

  /** True for a real date in one of the periods. For YYYYMM they must be whole months. */
  public String within(List<Period> periods) {
    List<String> ranges =
        periods.stream()
            .flatMap(this::sortedParts)
            .filter(part -> !part.isEmpty())
            .map(this::range)
            .toList();
    return ranges.isEmpty() ? "1 = 0" : "(" + String.join(" OR ", ranges) + ") AND " + valid();
  }

  /** YYMMDD sorts within each century. */
  private Stream<Period> sortedParts(Period period) {
    LocalDate millennium = LocalDate.of(2000, 1, 1);
    return format == DateFormat.YYMMDD
        ? Stream.of(
            period.within(format.first(), millennium.minusDays(1)),
            period.within(millennium, format.last()))
        : Stream.of(period.within(format.first(), format.last()));
  }

  /** On the raw column wherever its order is that of the dates, so that an index can serve. */
  private String range(Period period) {
    boolean sorts = format.sorts();
    Function<LocalDate, String> bound =
        day -> sorts ? format.literal(day, text) : String.valueOf(DateFormat.YYYYMMDD.encode(day));
    return (sorts ? raw : yyyymmdd())
        + " BETWEEN "
        + bound.apply(period.first())
        + " AND "
        + bound.apply(period.last());
  }

  private boolean countsDays() {
    return format == DateFormat.JULIAN || format == DateFormat.YYYYDDD;
  }

  private String valid() {
    boolean fourDigitYear = format.first().getYear() == 1000;
    int lowest = fourDigitYear && format.sorts() ? format.encode(format.first()) : 1;
    String inRange = number + " BETWEEN " + lowest + " AND " + "9".repeat(format.digits());
    if (fourDigitYear && !format.sorts()) {
      inRange += " AND " + year() + " >= 1000";
    }
    if (format == DateFormat.YYYYMM) {
      return "%s AND MOD(%s, 100) BETWEEN 1 AND 12".formatted(inRange, number);
    }
    if (countsDays()) {
      return "%s AND MOD(%s, 1000) BETWEEN 1 AND CASE WHEN %s THEN 366 ELSE 365 END"
          .formatted(inRange, number, leapYear());
    }
    return ("%1$s AND %2$s BETWEEN 101 AND 1231 AND MOD(%2$s, 100) BETWEEN 1 AND 31"
            + " AND %2$s NOT IN (230, 231, 431, 631, 931, 1131) AND (%2$s <> 229 OR %3$s)")
        .formatted(inRange, monthAndDay(), leapYear());
  }

  private String leapYear() {
    return format.last().getYear() < 2100
        ? "MOD(%s, 4) = 0".formatted(year())
        : "MOD(%1$s, CASE WHEN MOD(%1$s, 100) = 0 THEN 400 ELSE 4 END) = 0".formatted(year());
  }

  private String yyyymmdd() {
    return switch (format) {
      case YYYYMMDD, ISO -> number;
      case YYYYMM -> number + " * 100 + 1";
      case CYYMMDD -> number + " + 19000000";
      default -> "(" + year() + ") * 10000 + " + monthAndDay();
    };
  }

  private String year() {
    String template =
        switch (format) {
          case YYYYMMDD, ISO -> "%s / 10000";
          case YYYYDDD -> "%s / 1000";
          case YYYYMM -> "%s / 100";
          case MMDDYYYY, DDMMYYYY -> "MOD(%s, 10000)";
          case CYYMMDD -> "%s / 10000 + 1900";
          case JULIAN -> "%s / 1000 + 1900";
          case YYMMDD -> "MOD(%s / 10000 + 60, 100) + 1940";
          case MMDDYY, DDMMYY -> "MOD(%s + 60, 100) + 1940";
        };
    return template.formatted(number);
  }

  /** As the number MMDD. */
  private String monthAndDay() {
    String template =
        switch (format) {
          case MMDDYY -> "%s / 100";
          case DDMMYY -> "MOD(%1$s / 100, 100) * 100 + %1$s / 10000";
          case MMDDYYYY -> "%s / 10000";
          case DDMMYYYY -> "MOD(%1$s / 10000, 100) * 100 + %1$s / 1000000";
          default -> "MOD(%s, 10000)";
        };
    return template.formatted(number);
  }
}
