package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.semantics.date.DateShift;
import io.db2imcp.semantics.date.FiscalYear;
import io.db2imcp.semantics.date.Grain;
import io.db2imcp.semantics.date.Period;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.semantics.model.RowSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;

/**
 * A condition on a date, as the periods that it asks for.
 *
 * @param excludes whether it passes the rows outside those periods, the ones with no date too
 */
record DateCondition(
    Dimension dimension, List<Period> periods, boolean excludes, boolean fixesOneValue)
    implements Condition {
  static DateCondition of(
      Split subject, Operator operator, List<String> values, FiscalYear fiscal) {
    String name = subject.dimension().name();
    if (operator == Operator.CONTAINS) {
      throw Refusals.bad(
          "%s is a date, and contains is for text. Give a period, such as 2025-01.", name);
    }
    List<Period> given = values.stream().map(value -> period(value, subject, fiscal)).toList();
    LocalDate earliest = Period.ALL.first();
    LocalDate latest = Period.ALL.last();
    List<Period> periods =
        switch (operator) {
          case IN, NOT_IN -> Period.merged(given);
          case BELOW -> List.of(new Period(earliest, given.get(0).first().minusDays(1)));
          case AT_MOST -> List.of(new Period(earliest, given.get(0).last()));
          case ABOVE -> List.of(new Period(given.get(0).last().plusDays(1), latest));
          case AT_LEAST -> List.of(new Period(given.get(0).first(), latest));
          case BETWEEN -> List.of(new Period(given.get(0).first(), given.get(1).last()));
          default -> List.of(Period.ALL);
        };
    if (operator == Operator.BETWEEN && periods.get(0).isEmpty()) {
      throw Refusals.bad("between takes the earlier date of %s first.", name);
    }
    if (subject.monthly() && !periods.stream().allMatch(Period::isWholeMonths)) {
      throw Refusals.bad(
          "%s holds only months, so a condition must take whole ones, such as 2025-01.", name);
    }
    Period only = periods.get(0);
    boolean oneValue =
        operator == Operator.IN
            && periods.size() == 1
            && (subject.monthly() ? Grain.MONTH : Grain.DAY)
                .around(only.first(), fiscal)
                .equals(only);
    return new DateCondition(
        subject.dimension(),
        periods,
        operator == Operator.NOT_IN || operator == Operator.IS_NULL,
        oneValue);
  }

  /** Where the condition names a grain, a day stands for the period round it. */
  private static Period period(String value, Split subject, FiscalYear fiscal) {
    Grain grain =
        subject.name().contains(":") ? Objects.requireNonNull(subject.grain()) : Grain.DAY;
    Period period =
        Period.parse(value.strip(), fiscal, grain.isFiscal())
            .orElseThrow(
                () ->
                    Refusals.bad(
                        "\"%s\" is not a date for %s. Write 2025-01-31, or a whole period as 2025-W05, 2025-01, 2025-Q1, 2025, FY2025-Q1 or FY2025.",
                        value, subject.dimension().name()));
    return period.first().equals(period.last()) ? grain.around(period.first(), fiscal) : period;
  }

  /** The same condition, for the earlier periods that these are compared with. */
  DateCondition back(DateShift shift) {
    return new DateCondition(
        dimension,
        periods.stream()
            .map(period -> period.equals(Period.ALL) ? period : shift.back(period))
            .toList(),
        excludes,
        fixesOneValue);
  }

  @Override
  public String sql(Field field, RowSource rows) {
    String test = field.date(rows).within(periods);
    // NOT would leave out the null group, and the two halves would not add up to the whole.
    return excludes ? "CASE WHEN " + test + " THEN 1 ELSE 0 END = 0" : test;
  }
}
