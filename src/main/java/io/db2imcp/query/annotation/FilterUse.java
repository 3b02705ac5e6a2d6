package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Query;
import java.util.List;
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
    try {
      return QueryParser.parse("SELECT 1 FROM T WHERE " + filter.sql()).query()
                  instanceof Query.Block block
              && block.where() != null
          ? Comparison.in(block.where())
          : List.of();
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return List.of();
    }
  }
}
