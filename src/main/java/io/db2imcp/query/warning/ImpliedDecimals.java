package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.query.arithmetic.Scale.Amount;
import io.db2imcp.query.arithmetic.Scale.Percentage;
import io.db2imcp.query.arithmetic.Scale.Term;
import io.db2imcp.sql.Token;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where SQL takes a stored amount for the true one. */
public final class ImpliedDecimals {
  private static final Pattern NOT_ZERO = Pattern.compile("-?(?=.*[1-9])\\d{1,31}(\\.\\d{0,31})?");

  private ImpliedDecimals() {}

  /** The warnings for the terms of a result in which implied decimals are left. */
  static List<String> ofResult(List<Term> unscaled) {
    Stream<String> simple =
        unscaled.stream()
            .filter(Term::simple)
            .flatMap(term -> term.amounts().stream())
            .distinct()
            .collect(Collectors.groupingBy(Amount::decimals, TreeMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(
                group ->
                    "The stored values of %s have %d implied decimals, and this statement does not scale them. Multiply by %s for the true value."
                        .formatted(
                            names(group.getValue()), group.getKey(), factor(group.getKey())));
    return Stream.concat(
            simple, unscaled.stream().filter(term -> !term.simple()).map(ImpliedDecimals::notAll))
        .distinct()
        .toList();
  }

  private static String notAll(Term term) {
    return "A value is computed from stored amounts, and their implied decimals do not cancel out.%s Scale each column by itself: %s."
        .formatted(
            term.percentage() == Percentage.DIVIDED
                ? " One division by 100 seems to belong to a percentage."
                : "",
            term.amounts().stream()
                .map(amount -> amount.column() + " * " + factor(amount.decimals()))
                .collect(Collectors.joining(", ")));
  }

  static String names(List<Amount> amounts) {
    return amounts.stream()
        .map(amount -> amount.column().toString())
        .collect(Collectors.joining(", "));
  }

  private static String factor(int decimals) {
    return BigDecimal.ONE.movePointLeft(decimals).toPlainString();
  }

  static List<String> ofTests(List<Part> statement, List<ValueTest> tests, NamedColumns columns) {
    return tests.stream().flatMap(test -> comparison(test, statement, columns)).distinct().toList();
  }

  /** A statement that scales the column has an author who knows how it is stored. */
  private static Stream<String> comparison(
      ValueTest test, List<Part> statement, NamedColumns columns) {
    NamedColumns.Found found = columns.stored(test.column()).orElse(null);
    if (found == null || found.decimals() == 0) {
      return Stream.of();
    }
    Stream<String> values =
        test.values().stream()
            .map(ValueTest.Value::text)
            .filter(NOT_ZERO.asMatchPredicate())
            .limit(scales(statement, found.decimals()) ? 0 : 1)
            .map(
                bound ->
                    "%s has %d implied decimals, so the %s that it is compared with means %s."
                        .formatted(
                            found.name(),
                            found.decimals(),
                            bound,
                            new BigDecimal(bound).movePointLeft(found.decimals()).toPlainString()));
    // A column with no annotation may have the same implied decimals, so only what is declared
    // counts.
    Stream<String> others =
        test.others().stream()
            .flatMap(use -> columns.stored(use).stream())
            .filter(other -> other.decimals() > found.decimals())
            .map(
                other ->
                    "%s has %d implied decimals and %s has %d, so their stored values cannot be compared. Scale both."
                        .formatted(found.name(), found.decimals(), other.name(), other.decimals()));
    return Stream.concat(values, others);
  }

  /**
   * Whether the SQL anywhere divides by 100 or holds 0.01, for two decimals. A 100 elsewhere is a
   * row limit, a bound or the factor of a percentage.
   */
  public static boolean scales(List<Part> parts, int decimals) {
    return decimals > 0 && scales(parts, decimals, false);
  }

  private static boolean scales(List<Part> parts, int decimals, boolean inDivisor) {
    for (int at = 0; at < parts.size(); at++) {
      boolean divisor = inDivisor || text(parts, at - 1).equals("/");
      boolean found =
          parts.get(at) instanceof Group group
              ? scales(group.parts(), decimals, divisor)
              : text(parts, at)
                  .matches(
                      divisor
                          ? "10{%1$d}(\\.0*)?|1[eE]\\+?%1$d".formatted(decimals)
                          : "0?\\.0{%d}10*|1[eE]-%d".formatted(decimals - 1, decimals));
      if (found) {
        return true;
      }
    }
    return false;
  }

  private static String text(List<Part> parts, int at) {
    if (at < 0 || at >= parts.size() || !(parts.get(at) instanceof Word word)) {
      return "";
    }
    return word.token().kind() == Token.Kind.WORD ? word.token().name() : word.token().text();
  }
}
