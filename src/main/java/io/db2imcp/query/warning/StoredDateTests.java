package io.db2imcp.query.warning;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.sql.Token;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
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

  private static final Set<String> EQUALITIES = Set.of("=", "<>", "!=");
  private static final Set<String> RANGES = Set.of("<", "<=", ">", ">=");

  /** The formats that people write a date in, the most usual first. */
  private static final List<DateFormat> WRITTEN =
      Stream.concat(
              Stream.of(DateFormat.ISO, DateFormat.YYYYMMDD, DateFormat.YYYYMM),
              Stream.of(DateFormat.values()))
          .distinct()
          .toList();

  private static final LocalDate EXAMPLE = LocalDate.of(2025, 1, 31);

  private final Function<ColumnUse, Optional<Named>> columns;
  private final Map<Token, String> markerValues = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  private StoredDateTests(Function<ColumnUse, Optional<Named>> columns) {
    this.columns = columns;
  }

  /** For an expression of a definition, which has no markers. */
  public static List<String> in(
      List<Part> expression, Function<ColumnUse, Optional<Named>> columns) {
    return new StoredDateTests(columns).warnings(expression);
  }

  /**
   * @param values one for each marker among the tokens
   */
  static List<String> in(
      List<Part> statement,
      List<Token> tokens,
      List<? extends @Nullable Object> values,
      NamedColumns columns) {
    StoredDateTests finder =
        new StoredDateTests(
            use ->
                columns
                    .find(use)
                    .map(
                        found ->
                            new Named(found.name(), found.column(), found.format().orElse(null))));
    Iterator<? extends @Nullable Object> bound = values.iterator();
    tokens.stream()
        .filter(token -> token.kind() == Token.Kind.MARKER)
        .forEach(
            marker ->
                finder.markerValues.put(
                    marker, bound.hasNext() ? Objects.toString(bound.next(), "") : ""));
    return finder.warnings(statement);
  }

  private List<String> warnings(List<Part> parts) {
    read(new Group("", parts));
    return List.copyOf(warnings);
  }

  private void read(Group group) {
    List<Part> parts = group.parts();
    for (int i = 0; i < parts.size(); i++) {
      int at = i;
      if (parts.get(at) instanceof Group inner) {
        read(inner);
      } else if (parts.get(at).is("-") && at > 0 && at + 1 < parts.size()) {
        checkDifference(group, at);
      } else if (!isArithmetic(parts, at - 1) && !isArithmetic(parts, at + 1)) {
        inDigits(parts.get(at))
            .ifPresent(found -> check(group, at, found, Objects.requireNonNull(found.format())));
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
    if (word(parts, at + 2).matches("[*/]") || group.head().matches("YEAR|MONTH|DAY|SIGN")) {
      return;
    }
    if (inDigits(left).isPresent() && inDigits(right).isPresent()) {
      warnings.add(
          "%s - %s subtracts dates that are kept in digits, which does not give the days between them. Decode both, and subtract their DAYS."
              .formatted(left, right));
    } else if (isDate(right) || (isDate(left) && word(parts, at + 1).matches("CURRENT(_DATE)?"))) {
      warnings.add(
          "The subtraction with the date %s gives years, months and days as one number, so a month counts as 100. For days, write DAYS(a) - DAYS(b)."
              .formatted(isDate(right) ? right : left));
    }
  }

  private void check(Group group, int at, Named found, DateFormat format) {
    List<Part> parts = group.parts();
    int next = word(parts, at + 1).equals("NOT") ? at + 2 : at + 1;
    String operator = word(parts, next);
    String before = word(parts, at - 1);
    boolean ranges =
        RANGES.contains(operator) || operator.equals("BETWEEN") || RANGES.contains(before);
    Stream<String> compared;
    if (operator.equals("IN")
        && next + 1 < parts.size()
        && parts.get(next + 1) instanceof Group list
        && !word(list.parts(), 0).matches("SELECT|WITH")) {
      compared =
          IntStream.range(0, list.parts().size()).boxed().flatMap(i -> constant(list.parts(), i));
    } else if (operator.equals("BETWEEN")) {
      compared = Stream.concat(constant(parts, next + 1), constant(parts, next + 3));
    } else if (EQUALITIES.contains(operator) || RANGES.contains(operator)) {
      compared = constant(parts, next + 1);
    } else {
      compared =
          EQUALITIES.contains(before) || RANGES.contains(before)
              ? constant(parts, at - 2)
              : Stream.of();
    }
    List<String> dates = compared.filter(value -> !DateFormat.meansNoDate(value)).toList();
    dates.forEach(value -> checkValue(value, found, format));
    boolean extreme = parts.size() == 1 && group.head().matches("MIN|MAX");
    if (!format.sorts() && (extreme || (ranges && !dates.isEmpty()))) {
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

  /** The text of a literal or of a marker's value, if that is the whole operand. */
  private Stream<String> constant(List<Part> parts, int at) {
    if (at < 0
        || at >= parts.size()
        || !(parts.get(at) instanceof Word word)
        || isArithmetic(parts, at - 1)
        || isArithmetic(parts, at + 1)) {
      return Stream.of();
    }
    Token token = word.token();
    return switch (token.kind()) {
      case NUMBER -> Stream.of(token.text());
      case STRING -> Stream.of(StringUtils.strip(token.text(), "' "));
      case MARKER -> Stream.of(markerValues.getOrDefault(token, ""));
      default -> Stream.of();
    };
  }

  private static boolean isArithmetic(List<Part> parts, int at) {
    return Set.of("+", "-", "*", "/", "||", "CONCAT").contains(word(parts, at));
  }

  private static String word(List<Part> parts, int at) {
    return at >= 0 && at < parts.size() && parts.get(at) instanceof Word word
        ? word.token().name()
        : "";
  }
}
