package io.db2imcp.semantics.model;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes a metric so that its divisions and averages keep their decimals. Db2 gives the quotient of
 * two sums no decimals at all, and cuts that of two integers, so each is made DECFLOAT.
 */
public final class Quotients {
  private static final String ONE = "CAST(1 AS DECFLOAT(34))";

  /** Functions whose result has the type of their argument. */
  private static final Set<String> KEEP_TYPE =
      Set.of(
          "",
          "CASE",
          "SUM",
          "AVG",
          "MIN",
          "MAX",
          "COALESCE",
          "IFNULL",
          "VALUE",
          "NVL",
          "NULLIF",
          "ABS");

  /** Here, to divide by 100 or 10000 is to take digits from a stored date or key. */
  private static final Set<String> TAKE_DIGITS =
      Set.of("MOD", "COUNT", "COUNT_BIG", "DIGITS", "CHAR", "VARCHAR");

  /**
   * Where in the expression a part stands.
   *
   * @param inResult whether its type becomes that of the whole
   * @param perRow whether it is inside an aggregate
   */
  private record Place(boolean inResult, boolean takesDigits, boolean perRow) {}

  private final Function<ColumnUse, String> columns;
  private final Predicate<ColumnUse> quotientColumn;
  private boolean resultIsQuotient;

  private Quotients(Function<ColumnUse, String> columns, Predicate<ColumnUse> quotientColumn) {
    this.columns = columns;
    this.quotientColumn = quotientColumn;
  }

  public static String sql(SqlExpression expression, Function<ColumnUse, String> columns) {
    return new Quotients(columns, column -> false).whole(expression);
  }

  /** Whether the result has the 34 digits of a quotient, because its author did not cast it. */
  public static boolean isQuotient(SqlExpression expression, Predicate<ColumnUse> isQuotient) {
    Quotients writer = new Quotients(ColumnUse::name, isQuotient);
    writer.whole(expression);
    return writer.resultIsQuotient;
  }

  /** Eight decimals, or sixteen for a value so small that eight would show little of it. */
  public static String rounded(String quotient) {
    return "CASE WHEN ABS(%1$s) < 0.001 THEN ROUND(%1$s, 16) ELSE ROUND(%1$s, 8) END"
        .formatted(quotient);
  }

  public static String divide(String dividend, String divisor) {
    return "%s * %s / NULLIF(%s, 0)".formatted(dividend, ONE, divisor);
  }

  private String whole(SqlExpression expression) {
    return write(expression.parts(), new Place(true, false, false), false);
  }

  private String write(List<Part> parts, Place outer, boolean isCase) {
    List<String> sql = new ArrayList<>();
    Place condition = new Place(false, true, outer.perRow());
    Place place = isCase ? condition : outer;
    for (int at = 0; at < parts.size(); at++) {
      Part part = parts.get(at);
      place =
          !isCase
              ? place
              : part.is("WHEN") ? condition : part.is("THEN") || part.is("ELSE") ? outer : place;
      if (!part.is("/") || (place.takesDigits() && isPowerOfTen(parts.get(at + 1)))) {
        sql.add(write(part, place));
        continue;
      }
      int end = endOfOperand(parts, at + 1);
      String divisor = write(parts.subList(at + 1, end), place, false);
      // A row with a zero divisor must not drop out of a sum unseen, so that stays an error.
      boolean guard =
          !place.perRow()
              && !(parts.get(at + 1) instanceof Group group
                  && group.head().equals("NULLIF")
                  && divisor.endsWith(", 0)"));
      sql.add("* %s / %s".formatted(ONE, guard ? "NULLIF(" + divisor + ", 0)" : divisor));
      resultIsQuotient |= place.inResult();
      at = end - 1;
    }
    return SqlExpression.joined(sql);
  }

  private String write(Part part, Place place) {
    if (part instanceof ColumnUse column) {
      resultIsQuotient |= place.inResult() && quotientColumn.test(column);
      return columns.apply(column);
    }
    if (!(part instanceof Group group)) {
      return ((Word) part).token().text();
    }
    boolean keepsType = KEEP_TYPE.contains(group.head());
    Place inner =
        new Place(
            place.inResult() && keepsType,
            TAKE_DIGITS.contains(group.head()) || (place.takesDigits() && keepsType),
            place.perRow() || group.isAggregate());
    if (!group.head().equals("AVG")) {
      return group.around(write(group.parts(), inner, group.isCase()));
    }
    resultIsQuotient |= place.inResult();
    Part first = group.parts().get(0);
    int start = first.is("DISTINCT") || first.is("ALL") ? 1 : 0;
    return "AVG(%s%s * (%s))"
        .formatted(
            first.is("DISTINCT") ? "DISTINCT " : "",
            ONE,
            write(group.parts().subList(start, group.parts().size()), inner, false));
  }

  private static boolean isPowerOfTen(Part part) {
    return part instanceof Word word && word.token().text().matches("10+");
  }

  /**
   * The index after an operand, with its sign, its WITHIN GROUP and OVER clauses, and its power.
   */
  private static int endOfOperand(List<Part> parts, int start) {
    int at = start;
    while (parts.get(at).is("-") || parts.get(at).is("+")) {
      at++;
    }
    at++;
    while (at < parts.size()
        && Stream.of("WITHIN", "OVER", "IGNORE", "RESPECT").anyMatch(parts.get(at)::is)) {
      at += parts.get(at).is("WITHIN") ? 3 : 2;
    }
    return at < parts.size() && parts.get(at).is("**") ? endOfOperand(parts, at + 1) : at;
  }
}
