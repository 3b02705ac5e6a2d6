package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.sql.Token;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where SQL takes a stored amount for the true one. */
final class ImpliedDecimals {
  private static final Set<String> COMPARISONS =
      Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "BETWEEN");

  private ImpliedDecimals() {}

  /**
   * The names of the columns that reach the result unscaled, by their number of decimals.
   *
   * @param shown the columns of the result that are not decoded afterwards
   */
  static Map<Integer, List<String>> unscaled(
      List<Part> statement, List<Lineage.Output> shown, NamedColumns columns) {
    return columns.all().stream()
        .filter(
            found ->
                found.decimals() > 0
                    && reachesResult(found, shown)
                    && !scales(statement, found.decimals()))
        .collect(
            Collectors.groupingBy(
                NamedColumns.Found::decimals,
                TreeMap::new,
                Collectors.mapping(
                    NamedColumns.Found::name,
                    Collectors.collectingAndThen(
                        Collectors.toList(), names -> names.stream().distinct().toList()))));
  }

  static List<String> in(List<Part> statement, List<Lineage.Output> shown, NamedColumns columns) {
    Stream<String> results =
        unscaled(statement, shown, columns).entrySet().stream()
            .map(
                group ->
                    "The stored values of %s have %d implied decimals, and this statement does not scale them. Multiply by %s for the true value."
                        .formatted(
                            String.join(", ", group.getValue()),
                            group.getKey(),
                            BigDecimal.ONE.movePointLeft(group.getKey()).toPlainString()));
    return Stream.concat(results, comparisons(statement, statement, columns)).distinct().toList();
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
  private static Stream<String> comparisons(
      List<Part> parts, List<Part> statement, NamedColumns columns) {
    Stream.Builder<String> warnings = Stream.builder();
    for (int at = 0; at < parts.size(); at++) {
      if (parts.get(at) instanceof Group group) {
        comparisons(group.parts(), statement, columns).forEach(warnings);
      } else if (parts.get(at) instanceof ColumnUse use
          && !text(parts, at - 1).matches("[*/]")
          && COMPARISONS.contains(text(parts, at + 1))
          && text(parts, at + 2).matches("\\d*[1-9]\\d*(\\.\\d*)?")
          && !text(parts, at + 3).matches("[*/]")) {
        String bound = text(parts, at + 2);
        columns
            .find(use)
            .filter(found -> found.decimals() > 0 && !scales(statement, found.decimals()))
            .ifPresent(
                found ->
                    warnings.add(
                        "%s has %d implied decimals, so the %s that it is compared with means %s."
                            .formatted(
                                found.name(),
                                found.decimals(),
                                bound,
                                new BigDecimal(bound)
                                    .movePointLeft(found.decimals())
                                    .toPlainString())));
      }
    }
    return warnings.build();
  }

  /**
   * Whether the SQL anywhere divides by 100 or holds 0.01, for two decimals. A 100 elsewhere is a
   * row limit, a bound or the factor of a percentage.
   */
  static boolean scales(List<Part> parts, int decimals) {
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
