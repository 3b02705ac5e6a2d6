package io.db2imcp.query.warning;

import io.db2imcp.business.Annotation;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.query.annotation.FilterUse;
import io.db2imcp.query.annotation.TableAnnotations;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The row filters that a query leaves out. Each mention of a table is judged on its own.
 *
 * @param tables each once, as {@code LIBRARY.TABLE}
 */
public record SkippedFilters(List<String> tables, List<String> warnings) {
  public static final SkippedFilters NONE = new SkippedFilters(List.of(), List.of());

  public static SkippedFilters of(List<TableReference> references, TableAnnotations annotations) {
    Set<String> tables = new LinkedHashSet<>();
    Set<String> warnings = new LinkedHashSet<>();
    for (TableReference reference : references) {
      annotations.of(reference).stream()
          .flatMap(about -> FilterUse.skipped(about, reference))
          .forEach(
              filter -> {
                tables.add(reference.table().qualifiedName());
                warnings.add(warning(filter, reference));
              });
    }
    return new SkippedFilters(List.copyOf(tables), List.copyOf(warnings));
  }

  private static String warning(Annotation.Filter filter, TableReference reference) {
    if (filter.isWithheld()) {
      return reference.table().qualifiedName()
          + " is read without its usual filter, which needs a table that you may not see. The result can have rows that most reports leave out.";
    }
    if (filter.columns().isEmpty()) {
      return "%s leaves out the usual filter %s%s of a table under it, and no condition on the view can make up for that. The result can have rows that most reports leave out."
          .formatted(
              reference.table().qualifiedName(),
              filter.sql(),
              filter.reason() == null ? "" : " (" + filter.reason() + ")");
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
