package io.db2imcp.query.warning;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds where SQL treats a date as if it had another format, or takes a difference of dates for
 * days.
 */
public final class StoredDateTests {
  /**
   * A column that the SQL names.
   *
   * @param name with its table
   * @param format null unless it keeps dates in digits
   */
  public record Named(String name, Column column, @Nullable DateFormat format) {}

  /** The formats that people write a date in, the most usual first. */
  private static final List<DateFormat> WRITTEN =
      Stream.concat(
              Stream.of(DateFormat.ISO, DateFormat.YYYYMMDD, DateFormat.YYYYMM),
              Stream.of(DateFormat.values()))
          .distinct()
          .toList();

  private static final LocalDate EXAMPLE = LocalDate.of(2025, 1, 31);

  private final Function<ColumnUse, Optional<Named>> columns;

  private final Set<String> warnings = new LinkedHashSet<>();

  private StoredDateTests(Function<ColumnUse, Optional<Named>> columns) {
    this.columns = columns;
  }

  /** For an expression of a definition, which has no markers. */
  public static List<String> in(
      List<Part> expression, Function<ColumnUse, Optional<Named>> columns) {
    return in(expression, ValueTest.in(expression), columns);
  }

  static List<String> in(
      List<Part> parts, List<ValueTest> tests, Function<ColumnUse, Optional<Named>> columns) {
    StoredDateTests finder = new StoredDateTests(columns);
    tests.forEach(
        test -> finder.inDigits(test.column()).ifPresent(found -> finder.check(test, found)));
    finder.read(new Group("", parts));
    return List.copyOf(finder.warnings);
  }

  private void read(Group group) {
    List<Part> parts = group.parts();
    if (parts.size() == 1 && group.head().matches("MIN|MAX")) {
      inDigits(parts.get(0)).ifPresent(this::checkOrder);
    }
    for (int at = 0; at < parts.size(); at++) {
      if (parts.get(at) instanceof Group inner) {
        read(inner);
      } else if (parts.get(at).is("-") && at > 0 && at + 1 < parts.size()) {
        checkDifference(group, at);
      }
    }
  }

  private Optional<Named> inDigits(Part part) {
    return part instanceof ColumnUse use && !use.asDate()
        ? columns.apply(use).filter(found -> found.format() != null)
        : Optional.empty();
  }

  private boolean isDate(Part part) {
    return part instanceof ColumnUse use
        && (use.asDate()
            || columns
                .apply(use)
                .filter(found -> Storage.of(found.column()) == Storage.DATE)
                .isPresent());
  }

  /**
   * One date less another gives years, months and days as YYYYMMDD, so a month comes out as 100.
   */
  private void checkDifference(Group group, int at) {
    List<Part> parts = group.parts();
    Part left = parts.get(at - 1);
    Part right = parts.get(at + 1);
    if (ValueTest.word(parts, at + 2).matches("[*/]")
        || group.head().matches("YEAR|MONTH|DAY|SIGN")) {
      return;
    }
    if (inDigits(left).isPresent() && inDigits(right).isPresent()) {
      warnings.add(
          "%s - %s subtracts dates that are kept in digits, which does not give the days between them. Decode both, and subtract their DAYS."
              .formatted(left, right));
    } else if (isDate(right)
        || (isDate(left) && ValueTest.word(parts, at + 1).matches("CURRENT(_DATE)?"))) {
      warnings.add(
          "The subtraction with the date %s gives years, months and days as one number, so a month counts as 100. For days, write DAYS(a) - DAYS(b)."
              .formatted(isDate(right) ? right : left));
    }
  }

  private void check(ValueTest test, Named found) {
    List<String> dates =
        test.values().stream()
            .map(value -> value.text().strip())
            .filter(
                value ->
                    test.kind() != ValueTest.Kind.PATTERN
                        && !value.startsWith("-")
                        && !DateFormat.meansNoDate(value))
            .toList();
    dates.forEach(value -> checkValue(value, found, Objects.requireNonNull(found.format())));
    List<Named> others = test.others().stream().flatMap(other -> inDigits(other).stream()).toList();
    Optional<Named> unlike =
        others.stream().filter(other -> other.format() != found.format()).findFirst();
    if (unlike.isPresent()) {
      warnings.add(
          "%s are compared as they are stored, but their formats differ, so the condition picks the wrong rows. Compare the decoded dates."
              .formatted(
                  Stream.of(found, unlike.get())
                      .map(
                          named ->
                              "%s (%s)"
                                  .formatted(
                                      named.name(), Objects.requireNonNull(named.format()).word()))
                      .sorted()
                      .collect(Collectors.joining(" and "))));
    } else if (test.kind() == ValueTest.Kind.RANGE && !(dates.isEmpty() && others.isEmpty())) {
      checkOrder(found);
    }
  }

  private void checkOrder(Named found) {
    DateFormat format = Objects.requireNonNull(found.format());
    if (!format.sorts()) {
      warnings.add(
          "%s holds dates as %s, and those do not sort in the order of time, so a range, MIN or MAX of it is wrong. Use the date expression that describe_table gives."
              .formatted(found.name(), format.word()));
    }
  }

  /** A bound such as 1259999 is no date but is meant well, so it must look like another format. */
  private void checkValue(String value, Named found, DateFormat format) {
    boolean text = Storage.of(found.column()) == Storage.TEXT;
    // The start of a stored text, such as '2025', sorts just before the dates that it stands for.
    boolean sortsAsPrefix =
        text
            && value.matches(
                switch (format) {
                  case ISO -> "\\d{4}(-\\d\\d)?";
                  case YYYYMMDD -> "\\d{4}(\\d\\d)?";
                  default -> "";
                });
    if (sortsAsPrefix
        || format
            .decode(value, text)
            .filter(
                day ->
                    DateFormat.isLikely(day)
                        || day.equals(format.first())
                        || day.equals(format.last()))
            .isPresent()) {
      return;
    }
    Optional<LocalDate> meant =
        value.matches("(19|20)\\d\\d")
            ? Optional.of(LocalDate.of(Integer.parseInt(value), 1, 1))
            : WRITTEN.stream()
                .flatMap(other -> other.decode(value, other == DateFormat.ISO).stream())
                .filter(DateFormat::isLikely)
                .findFirst();
    if (meant.isPresent() || value.replace("-", "").length() > format.digits()) {
      LocalDate day = meant.orElse(EXAMPLE);
      warnings.add(
          "%s holds dates as %s, but is compared with %s, so the condition picks the wrong rows. Write %s for %s."
              .formatted(
                  found.name(),
                  format.word(),
                  StringUtils.abbreviate(value, 30),
                  format.literal(day, text),
                  day));
    }
  }
}
