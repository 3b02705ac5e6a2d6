package io.db2imcp.semantics.date;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;

/** The distance from a period to the earlier one that it is compared with. */
public sealed interface DateShift {
  /** The earlier days that are compared with these. */
  Period back(Period period);

  /** For an earlier DATE, a date in the period that it is compared with; null if there is none. */
  String forward(String date);

  /** Old files write 9999-12-31 for "never", and to add to that is an error. */
  private static String plus(String date, String unless, String duration) {
    return "(CASE WHEN YEAR(%1$s) < 9000%2$s THEN %1$s END + %3$s)"
        .formatted(date, unless, duration);
  }

  /** A number of days. */
  record Days(long count) implements DateShift {
    @Override
    public Period back(Period period) {
      return new Period(period.first().minusDays(count), period.last().minusDays(count));
    }

    @Override
    public String forward(String date) {
      return plus(date, "", count + " DAYS");
    }
  }

  /**
   * A number of months.
   *
   * @param byDay whether single days are compared, so that 29 February has no partner
   */
  record Months(long count, boolean byDay) implements DateShift {
    @Override
    public Period back(Period period) {
      LocalDate first = period.first().minusMonths(count);
      LocalDate last = period.last();
      // A whole month is compared with a whole month, though their lengths differ.
      boolean endsWithWholeMonth =
          last.plusDays(1).getDayOfMonth() == 1 && !period.first().isAfter(last.withDayOfMonth(1));
      return new Period(
          first.getDayOfMonth() < period.first().getDayOfMonth() ? first.plusDays(1) : first,
          endsWithWholeMonth
              ? last.plusDays(1).minusMonths(count).minusDays(1)
              : last.minusMonths(count));
    }

    @Override
    public String forward(String date) {
      return plus(
          date,
          byDay ? " AND MONTH(%1$s) * 100 + DAY(%1$s) <> 229".formatted(date) : "",
          count + " MONTHS");
    }
  }

  /** To the ISO week of the same number in the year before. Week 53 has no partner. */
  record IsoYear() implements DateShift {
    private static final int LAST_WEEK = 53;

    @Override
    public Period back(Period period) {
      LocalDate first = period.first();
      LocalDate last = period.last();
      return new Period(
          back(week(first) == LAST_WEEK ? first.with(DayOfWeek.SUNDAY).plusDays(1) : first),
          back(week(last) == LAST_WEEK ? last.with(DayOfWeek.MONDAY).minusDays(1) : last));
    }

    private static LocalDate back(LocalDate day) {
      return day.minusWeeks(week(day.minusWeeks(52)) == week(day) ? 52 : 53);
    }

    private static int week(LocalDate day) {
      return day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    @Override
    public String forward(String date) {
      String days =
          "(CASE WHEN WEEK_ISO(%s) = WEEK_ISO(%s) THEN 364 ELSE 371 END) DAYS"
              .formatted(plus(date, "", "364 DAYS"), date);
      return plus(date, " AND WEEK_ISO(%s) < %s".formatted(date, LAST_WEEK), days);
    }
  }
}
