package io.db2imcp.semantics.date;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How finely dates are grouped, the finest first. Each group's name sorts as the dates do. */
public enum Grain {
  DAY(0),
  WEEK(0),
  MONTH(1),
  QUARTER(3),
  YEAR(12),
  FISCAL_QUARTER(3),
  FISCAL_YEAR(12);

  private final int months;

  Grain(int months) {
    this.months = months;
  }

  public static List<String> words() {
    return Stream.of(values()).map(grain -> grain.name().toLowerCase(Locale.ROOT)).toList();
  }

  /** The length of a period; 0 for one that is counted in days. */
  public int months() {
    return months;
  }

  public boolean isFiscal() {
    return this == FISCAL_QUARTER || this == FISCAL_YEAR;
  }

  /** The name of the group that a DATE expression falls in. */
  public String sql(String date, FiscalYear fiscal) {
    return switch (this) {
      case DAY -> date;
      // An ISO week belongs to the year of its Thursday.
      case WEEK ->
          ("SUBSTR(CHAR(%1$s + (4 - DAYOFWEEK_ISO(%1$s)) DAYS, ISO), 1, 4) CONCAT '-W'"
                  + " CONCAT SUBSTR(DIGITS(WEEK_ISO(%1$s)), 9, 2)")
              .formatted(date);
      case MONTH -> "SUBSTR(CHAR(%s, ISO), 1, 7)".formatted(date);
      case QUARTER ->
          "SUBSTR(CHAR(%1$s, ISO), 1, 4) CONCAT '-Q' CONCAT VARCHAR(QUARTER(%1$s))".formatted(date);
      case YEAR -> "YEAR(%s)".formatted(date);
      case FISCAL_QUARTER ->
          fiscal.nameSql(date) + " CONCAT '-Q' CONCAT " + fiscal.quarterSql(date);
      case FISCAL_YEAR -> fiscal.nameSql(date);
    };
  }

  /** The period that a day falls in. */
  public Period around(LocalDate day, FiscalYear fiscal) {
    if (months == 0) {
      return this == DAY
          ? new Period(day, day)
          : new Period(day.with(DayOfWeek.MONDAY), day.with(DayOfWeek.SUNDAY));
    }
    int monthsIn =
        Math.floorMod(day.getMonthValue() - (isFiscal() ? fiscal.firstMonth() : 1), months);
    LocalDate first = day.withDayOfMonth(1).minusMonths(monthsIn);
    return new Period(first, first.plusMonths(months).minusDays(1));
  }
}
