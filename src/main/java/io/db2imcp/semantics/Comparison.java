package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.semantics.date.DateShift;
import io.db2imcp.semantics.date.Grain;
import io.db2imcp.semantics.date.Period;
import io.db2imcp.semantics.model.Refusals;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** What {@code compare} means for one question: which date moves back, and how far. */
record Comparison(Dimension date, DateShift shift) {
  private static final int YEAR = 12;
  private static final int WEEK = 7;

  static Comparison of(String written, List<Split> splits, List<Condition> conditions) {
    String word = written.strip().toLowerCase(Locale.ROOT).replaceAll("[ -]+", "_");
    if (!word.matches("previous_(year|period)")) {
      throw Refusals.bad("compare takes previous_year or previous_period, not \"%s\".", written);
    }
    boolean byYear = word.equals("previous_year");
    List<Split> dates = splits.stream().filter(Split::isDate).toList();
    List<DateCondition> tests =
        conditions.stream()
            .filter(DateCondition.class::isInstance)
            .map(DateCondition.class::cast)
            .toList();
    List<Dimension> candidates =
        (dates.isEmpty()
                ? tests.stream().map(Condition::dimension)
                : dates.stream().map(Split::dimension))
            .distinct()
            .toList();
    if (candidates.size() != 1) {
      throw Refusals.bad(
          "compare needs one date to go back along: in by, or if by has none, in where. This question has %s.",
          candidates.isEmpty()
              ? "none"
              : candidates.stream().map(Dimension::name).collect(Collectors.joining(" and ")));
    }
    return new Comparison(
        candidates.get(0), dates.isEmpty() ? ofConditions(tests, byYear) : ofGroups(dates, byYear));
  }

  /** Each group is compared with an earlier one of the finest grain. */
  private static DateShift ofGroups(List<Split> dates, boolean byYear) {
    List<Grain> grains =
        dates.stream().map(Split::grain).map(Objects::requireNonNull).distinct().toList();
    Grain finest = Collections.min(grains, Comparator.comparing(Grain::months));
    if (grains.contains(Grain.WEEK)) {
      if (grains.size() > 1) {
        throw Refusals.bad(
            "compare cannot take weeks beside other periods, since weeks cross their ends.");
      }
      return byYear ? new DateShift.IsoYear() : new DateShift.Days(WEEK);
    }
    return byYear
        ? new DateShift.Months(YEAR, finest == Grain.DAY)
        : finest == Grain.DAY
            ? new DateShift.Days(1)
            : new DateShift.Months(finest.months(), false);
  }

  /** With no date in by, the period that where asks for is compared as a whole. */
  private static DateShift ofConditions(List<DateCondition> tests, boolean byYear) {
    Period span = Period.ALL;
    boolean unbroken = true;
    for (DateCondition test : tests) {
      List<Period> periods = test.periods();
      span =
          test.excludes()
              ? span
              : span.within(periods.get(0).first(), periods.get(periods.size() - 1).last());
      unbroken &= !test.excludes() && periods.size() == 1;
    }
    if (span.first().equals(Period.ALL.first())
        || span.last().equals(Period.ALL.last())
        || span.isEmpty()
        || !(byYear || unbroken)) {
      throw Refusals.bad(
          "With no date in by, compare needs where to give one period with a start and an end, such as = 2025-Q1.");
    }
    LocalDate next = span.last().plusDays(1);
    return byYear
        ? new DateShift.Months(YEAR, false)
        : span.isWholeMonths()
            ? new DateShift.Months(ChronoUnit.MONTHS.between(span.first(), next), false)
            : new DateShift.Days(ChronoUnit.DAYS.between(span.first(), next));
  }

  Condition back(Condition condition) {
    return condition instanceof DateCondition test && test.dimension().equals(date)
        ? test.back(shift)
        : condition;
  }

  /** A value of a dimension in an earlier row, as it counts for the later group. */
  String forward(Dimension dimension, String value) {
    return dimension.equals(date) ? shift.forward(value) : value;
  }
}
