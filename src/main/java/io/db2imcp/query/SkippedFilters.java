package io.db2imcp.query;

import io.db2imcp.business.Annotation;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.session.TableAnnotations;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Query;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The row filters that a query leaves out. Each mention of a table is judged on its own.
 *
 * @param tables each once, as {@code LIBRARY.TABLE}
 */
record SkippedFilters(List<String> tables, List<String> warnings) {
  static final SkippedFilters NONE = new SkippedFilters(List.of(), List.of());

  static SkippedFilters of(List<TableReference> references, TableAnnotations annotations) {
    Set<String> tables = new LinkedHashSet<>();
    Set<String> warnings = new LinkedHashSet<>();
    for (TableReference reference : references) {
      for (Annotation.Filter filter :
          annotations.of(reference.table()).map(Annotation::filters).orElse(List.of())) {
        if (!Annotation.Filter.UNFILTERED.equals(reference.correlation())
            && !applies(filter, reference)) {
          tables.add(reference.table().qualifiedName());
          warnings.add(warning(filter, reference));
        }
      }
    }
    return new SkippedFilters(List.copyOf(tables), List.copyOf(warnings));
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

  private static String warning(Annotation.Filter filter, TableReference reference) {
    if (filter.isWithheld()) {
      return reference.table().qualifiedName()
          + " is read without its usual filter, which needs a table that you may not see. The result can have rows that most reports leave out.";
    }
    return ("%s%s is read without its usual filter %s%s. Add that condition on %s, unless those"
            + " rows are wanted.")
        .formatted(
            reference.table().qualifiedName(),
            reference.correlation() == null ? "" : " (as " + reference.correlation() + ")",
            filter.sql(),
            filter.reason() == null ? "" : " (" + filter.reason() + ")",
            String.join(", ", filter.columns()));
  }
}
