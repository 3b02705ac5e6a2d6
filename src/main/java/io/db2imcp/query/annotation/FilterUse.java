package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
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
   *
   * @param own whether a column is one of the filtered table
   */
  public static List<String> testedInVain(
      SqlExpression value, SqlExpression filter, Predicate<ColumnUse> own) {
    List<Comparison> required =
        parsed(filter.sql()).stream()
            .flatMap(FilterUse::conjuncts)
            .flatMap(part -> Comparison.of(part).stream())
            .toList();
    Function<ColumnUse, String> spelling =
        use -> own.test(use) ? Names.quote(use.name()) : "NULLIF(0, 0)";
    return Stream.concat(
            Stream.of("(" + value.with(spelling) + ") IS NULL"), simpleCases(value, spelling))
        .flatMap(condition -> parsed(condition).stream())
        .flatMap(Expression::withOperands)
        .flatMap(part -> Comparison.of(part).stream())
        .filter(test -> required.stream().anyMatch(test::contradicts))
        .map(test -> test.column().last())
        .distinct()
        .toList();
  }

  /** The tests of each {@code CASE STATUS WHEN 'V'}, written as comparisons. */
  private static Stream<String> simpleCases(
      SqlExpression value, Function<ColumnUse, String> spelling) {
    List<String> tests = new ArrayList<>();
    for (Part part : SqlExpression.all(value.parts()).toList()) {
      if (part instanceof Group choice
          && choice.isCase()
          && choice.parts().get(0) instanceof ColumnUse column
          && choice.parts().get(1).is("WHEN")) {
        List<Part> parts = choice.parts();
        for (int at = 2; at + 1 < parts.size(); at++) {
          if (parts.get(at - 1).is("WHEN")
              && parts.get(at) instanceof Word word
              && parts.get(at + 1).is("THEN")) {
            tests.add(spelling.apply(column) + " = " + word.token().text());
          }
        }
      }
    }
    return tests.stream();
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
