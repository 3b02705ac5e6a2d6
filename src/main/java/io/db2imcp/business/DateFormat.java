package io.db2imcp.business;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How an old file keeps a date in digits. In lower case, it is the word in the YAML. */
public enum DateFormat {
  /** C counts centuries from 1900. */
  CYYMMDD(7, 1900, 2899),
  YYYYMMDD(8, 1000, 9999),
  /** This and the next two use IBM i's window for two-digit years. */
  YYMMDD(6, 1940, 2039),
  MMDDYY(6, 1940, 2039),
  DDMMYY(6, 1940, 2039),
  /** CYYDDD, where DDD is the day of the year. */
  JULIAN(6, 1900, 2899),
  YYYYDDD(7, 1000, 9999),
  MMDDYYYY(8, 1000, 9999),
  DDMMYYYY(8, 1000, 9999),
  /** A month, which stands for its first day. */
  YYYYMM(6, 1000, 9999),
  /** Text such as 2025-01-31. Its digits are those of YYYYMMDD. */
  ISO(8, 1000, 9999);

  private static final Pattern NO_DATE = Pattern.compile("[0-]*|9+|9+-?12-?31|0001-01-01");

  private final int digits;
  private final int firstYear;
  private final int lastYear;

  DateFormat(int digits, int firstYear, int lastYear) {
    this.digits = digits;
    this.firstYear = firstYear;
    this.lastYear = lastYear;
  }

  /** Whether a stored value is one of those that files use for "no date", such as zero. */
  public static boolean meansNoDate(String stored) {
    return NO_DATE.matcher(stored.strip()).matches();
  }

  /**
   * Whether business data is likely to hold the date, so that it is no misreading of the digits.
   */
  public static boolean isLikely(LocalDate date) {
    return date.getYear() >= 1950 && date.getYear() < 2080;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int digits() {
    return digits;
  }

  public LocalDate first() {
    return LocalDate.of(firstYear, 1, 1);
  }

  public LocalDate last() {
    return LocalDate.of(lastYear, 12, 31);
  }

  /** Whether stored values sort as their dates do. Those of YYMMDD do so within a century. */
  public boolean sorts() {
    return !List.of(MMDDYY, DDMMYY, MMDDYYYY, DDMMYYYY).contains(this);
  }

  /**
   * @param date from {@link #first} to {@link #last}
   */
  public int encode(LocalDate date) {
    int year = date.getYear();
    int month = date.getMonthValue();
    int day = date.getDayOfMonth();
    return switch (this) {
      case CYYMMDD -> (year - 1900) * 10000 + month * 100 + day;
      case YYYYMMDD, ISO -> year * 10000 + month * 100 + day;
      case YYMMDD -> year % 100 * 10000 + month * 100 + day;
      case MMDDYY -> month * 10000 + day * 100 + year % 100;
      case DDMMYY -> day * 10000 + month * 100 + year % 100;
      case JULIAN -> (year - 1900) * 1000 + date.getDayOfYear();
      case YYYYDDD -> year * 1000 + date.getDayOfYear();
      case MMDDYYYY -> month * 1_000_000 + day * 10000 + year;
      case DDMMYYYY -> day * 1_000_000 + month * 10000 + year;
      case YYYYMM -> year * 100 + month;
    };
  }

  /** The SQL constant that equals the date in a column of numbers, or of text. */
  public String literal(LocalDate date, boolean text) {
    String stored = String.valueOf(encode(date));
    if (this == ISO) {
      return "'" + date + "'";
    }
    return text ? "'" + StringUtils.leftPad(stored, digits, '0') + "'" : stored;
  }

  /**
   * Reads a value as the generated SQL does.
   *
   * @param text whether the column holds text, which must have all the format's digits
   */
  public Optional<LocalDate> decode(String stored, boolean text) {
    String shape = this == ISO ? "\\d{4}-\\d\\d-\\d\\d" : text ? "\\d{" + digits + "}" : "\\d{1,8}";
    String value = text ? stored.stripTrailing() : stored.replaceFirst("\\.\\d*$", "");
    return value.matches(shape)
        ? decode(Integer.parseInt(value.replace("-", "")))
        : Optional.empty();
  }

  /** Empty for zero, and for any other number that is no date. */
  public Optional<LocalDate> decode(int stored) {
    int left = stored / 10000;
    int middle = stored / 100 % 100;
    int right = stored % 100;
    try {
      LocalDate date =
          switch (this) {
            case CYYMMDD -> LocalDate.of(left + 1900, middle, right);
            case YYYYMMDD, ISO -> LocalDate.of(left, middle, right);
            case YYMMDD -> LocalDate.of(inWindow(left), middle, right);
            case MMDDYY -> LocalDate.of(inWindow(right), left, middle);
            case DDMMYY -> LocalDate.of(inWindow(right), middle, left);
            case JULIAN -> LocalDate.ofYearDay(stored / 1000 + 1900, stored % 1000);
            case YYYYDDD -> LocalDate.ofYearDay(stored / 1000, stored % 1000);
            case MMDDYYYY -> LocalDate.of(stored % 10000, left / 100, left % 100);
            case DDMMYYYY -> LocalDate.of(stored % 10000, left % 100, left / 100);
            case YYYYMM -> LocalDate.of(stored / 100, right, 1);
          };
      return Optional.of(date)
          .filter(d -> !d.isBefore(first()) && !d.isAfter(last()) && encode(d) == stored);
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private int inWindow(int twoDigitYear) {
    return firstYear + Math.floorMod(twoDigitYear - firstYear, 100);
  }
}
