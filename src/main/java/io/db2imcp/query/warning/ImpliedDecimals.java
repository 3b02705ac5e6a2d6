package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.sql.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where SQL takes a stored amount for the true one. */
public final class ImpliedDecimals {
  private static final Pattern NOT_ZERO = Pattern.compile("-?(?=.*[1-9])\\d{1,31}(\\.\\d{0,31})?");

  /** These give a value in the unit of their argument. The empty name is a parenthesis. */
  private static final Set<String> KEEPING_THE_UNIT =
      Set.of("", "SUM", "AVG", "MIN", "MAX", "ABS", "COALESCE", "IFNULL");

  private ImpliedDecimals() {}

  /**
   * The names of the columns that reach the result unscaled, by their number of decimals.
   *
   * @param shown the columns of the result that are not decoded afterwards
   */
  static Map<Integer, List<String>> unscaled(
      List<Part> statement, List<Lineage.Output> shown, NamedColumns columns) {
    if (columns.all().stream().noneMatch(found -> found.decimals() > 0)) {
      return Map.of();
    }
    Set<NamedColumns.Found> plain = plainlySelected(statement, !shown.isEmpty(), columns);
    return columns.all().stream()
        .filter(
            found ->
                found.decimals() > 0
                    && reachesResult(found, shown)
                    && (plain.contains(found) || !scales(statement, found.decimals())))
        .collect(
            Collectors.groupingBy(
                NamedColumns.Found::decimals,
                TreeMap::new,
                Collectors.mapping(
                    NamedColumns.Found::name,
                    Collectors.collectingAndThen(
                        Collectors.toList(), names -> names.stream().distinct().toList()))));
  }

  static List<String> in(
      List<Part> statement,
      List<ValueTest> tests,
      List<Lineage.Output> shown,
      NamedColumns columns) {
    Stream<String> results =
        unscaled(statement, shown, columns).entrySet().stream()
            .map(
                group ->
                    "The stored values of %s have %d implied decimals, and this statement does not scale them. Multiply by %s for the true value."
                        .formatted(
                            String.join(", ", group.getValue()),
                            group.getKey(),
                            BigDecimal.ONE.movePointLeft(group.getKey()).toPlainString()));
    return Stream.concat(
            results, tests.stream().flatMap(test -> comparison(test, statement, columns)))
        .distinct()
        .toList();
  }

  /**
   * The columns that an item of the outermost select list only totals, adds or subtracts. Those are
   * not scaled, whatever the other items do.
   *
   * @param bareToo false if a column that is selected as it is will be decoded afterwards
   */
  private static Set<NamedColumns.Found> plainlySelected(
      List<Part> statement, boolean bareToo, NamedColumns columns) {
    Set<NamedColumns.Found> plain = new HashSet<>();
    List<Part> item = new ArrayList<>();
    boolean selecting = false;
    for (Part part : statement) {
      if (selecting && (part.is(",") || part.is("FROM"))) {
        if (keepsUnit(item) && (bareToo || item.stream().anyMatch(Group.class::isInstance))) {
          SqlExpression.columnsIn(item).stream()
              .filter(use -> !columns.isAlias(use))
              .forEach(use -> columns.find(use).ifPresent(plain::add));
        }
        item = new ArrayList<>();
        selecting = part.is(",");
      } else if (selecting) {
        item.add(part);
      } else {
        selecting = part.is("SELECT");
      }
    }
    return plain;
  }

  private static boolean keepsUnit(List<Part> item) {
    return SqlExpression.all(item)
        .allMatch(
            part ->
                part instanceof Group group
                    ? KEEPING_THE_UNIT.contains(group.head())
                    : !(part.is("*") || part.is("/") || part.is("SELECT") || part.is("OVER")));
  }

  private static boolean reachesResult(NamedColumns.Found found, List<Lineage.Output> shown) {
    Lineage.TableColumn source = new Lineage.TableColumn(found.reference().table(), found.column());
    return !Collections.disjoint(
            found.reference().columns().getOrDefault(found.column(), Set.of()),
            Set.of(Use.EXPRESSION, Use.SET_OPERATION, Use.SUBQUERY))
        || shown.stream()
            .anyMatch(
                output ->
                    output instanceof Lineage.OutputColumn column
                        && source.equals(column.source()));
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
    return scales(parts, decimals, false);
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
