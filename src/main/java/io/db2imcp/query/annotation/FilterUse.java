package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Query;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether a query applies the filters of a table that it mentions. */
public final class FilterUse {
  private FilterUse() {}

  /** The filters that this mention of the table leaves out, unless it does so on purpose. */
  public static Stream<Annotation.Filter> skipped(Annotation about, TableReference reference) {
    return Annotation.Filter.UNFILTERED.equals(reference.correlation())
        ? Stream.of()
        : about.filters().stream().filter(filter -> !applies(filter, reference));
  }

  /** A condition tests one of the filter's columns, and does not plainly ask for the opposite. */
  private static boolean applies(Annotation.Filter filter, TableReference reference) {
    return reference.testedColumns().stream()
        .filter(column -> filter.columns().stream().anyMatch(column::isNamed))
        .anyMatch(
            column ->
                !defeated(filter, column, reference.comparisons().getOrDefault(column, List.of())));
  }

  private static boolean defeated(Annotation.Filter filter, Column column, List<Comparison> tests) {
    if (tests.isEmpty()) {
      return false;
    }
    List<Comparison> wanted =
        comparisonsOf(filter).stream()
            .filter(part -> column.isNamed(part.column().last()))
            .toList();
    return wanted.size() == 1 && tests.stream().allMatch(test -> test.defeats(wanted.get(0)));
  }

  /** None where the filter, which is free text, is not SQL. */
  private static List<Comparison> comparisonsOf(Annotation.Filter filter) {
    return parsed(filter.sql()).map(Comparison::in).orElse(List.of());
  }

  /**
   * The columns that an expression tests for values which no row has once a filter is applied, as
   * {@code STATUS = 'V'} does under {@code STATUS <> 'V'}.
   */
  public static List<String> testedInVain(SqlExpression value, SqlExpression filter) {
    List<Comparison> required =
        parsed(filter.sql()).stream()
            .flatMap(FilterUse::conjuncts)
            .flatMap(part -> Comparison.of(part).stream())
            .toList();
    return parsed("(" + value.sql() + ") IS NULL").stream()
        .flatMap(Expression::withOperands)
        .flatMap(part -> Comparison.of(part).stream())
        .filter(
            test -> !test.column().isQualified() && required.stream().anyMatch(test::contradicts))
        .map(test -> test.column().last())
        .distinct()
        .toList();
  }

  private static Stream<Expression> conjuncts(Expression condition) {
    return condition instanceof Expression.Predicate test && test.operator().equals("AND")
        ? test.operands().stream().flatMap(FilterUse::conjuncts)
        : Stream.of(condition);
  }

  private static Optional<Expression> parsed(String condition) {
    try {
      return QueryParser.parse("SELECT 1 FROM T WHERE " + condition).query()
              instanceof Query.Block block
          ? Optional.ofNullable(block.where())
          : Optional.empty();
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return Optional.empty();
    }
  }
}
