package io.db2imcp.semantics.date;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The days from one to another, both included. It is empty if the first is the later. */
public record Period(LocalDate first, LocalDate last) {
  public static final Period ALL = new Period(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));

  private static final Pattern FORM =
      Pattern.compile("(?i)(\\d{4})(?:-(\\d\\d)(?:-(\\d\\d))?|-Q([1-4])|-W\\d\\d)?");
  private static final Pattern FISCAL = Pattern.compile("(?i)(FY ?)?(\\d{4})(?:-Q([1-4]))?");

  /**
   * Reads a day, or a longer period as {@link Grain} writes it.
   *
   * @param fiscalByDefault whether a year or quarter without FY is a fiscal one
   */
  public static Optional<Period> parse(String text, FiscalYear fiscal, boolean fiscalByDefault) {
    Matcher named = FISCAL.matcher(text);
    if (named.matches() && (named.group(1) != null || fiscalByDefault)) {
      LocalDate start = fiscal.firstDay(Integer.parseInt(named.group(2)));
      return Optional.of(
          named.group(3) == null
              ? Grain.FISCAL_YEAR.around(start, fiscal)
              : Grain.FISCAL_QUARTER.around(
                  start.plusMonths(3L * (Integer.parseInt(named.group(3)) - 1)), fiscal));
    }
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || text.startsWith("0000")) {
      return Optional.empty();
    }
    try {
      LocalDate newYear = LocalDate.of(Integer.parseInt(parts.group(1)), 1, 1);
      if (parts.group(3) != null) {
        return Optional.of(Grain.DAY.around(LocalDate.parse(text), fiscal));
      }
      if (parts.group(2) != null) {
        return Optional.of(Grain.MONTH.around(YearMonth.parse(text).atDay(1), fiscal));
      }
      if (parts.group(4) != null) {
        return Optional.of(
            Grain.QUARTER.around(newYear.withMonth(3 * Integer.parseInt(parts.group(4))), fiscal));
      }
      return Optional.of(
          text.contains("-")
              ? Grain.WEEK.around(
                  LocalDate.parse(text + "-1", DateTimeFormatter.ISO_WEEK_DATE), fiscal)
              : Grain.YEAR.around(newYear, fiscal));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** The same days as the fewest periods, in order. */
  public static List<Period> merged(List<Period> periods) {
    List<Period> merged = new ArrayList<>();
    for (Period next : periods.stream().sorted(Comparator.comparing(Period::first)).toList()) {
      Period earlier = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (earlier == null || next.first.isAfter(earlier.last.plusDays(1))) {
        merged.add(next);
      } else if (next.last.isAfter(earlier.last)) {
        merged.set(merged.size() - 1, new Period(earlier.first, next.last));
      }
    }
    return merged;
  }

  public Period within(LocalDate earliest, LocalDate latest) {
    return new Period(
        first.isBefore(earliest) ? earliest : first, last.isAfter(latest) ? latest : last);
  }

  public boolean isEmpty() {
    return first.isAfter(last);
  }

  public boolean isWholeMonths() {
    return first.getDayOfMonth() == 1 && last.plusDays(1).getDayOfMonth() == 1;
  }
}
