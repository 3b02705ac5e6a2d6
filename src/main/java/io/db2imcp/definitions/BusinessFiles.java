package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.FileInstructions;
import io.db2imcp.business.Formula;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins files of business YAML, with the checks that span them. */
final class BusinessFiles {
  private static final int MAX_INSTRUCTIONS = 4000;

  private BusinessFiles() {}

  static Business join(List<Business> files) {
    Business all = Business.join(files);
    Map<String, Origin> seen = new HashMap<>();
    all.annotations().forEach(a -> requireNew("The annotation of " + a.table(), a.origin(), seen));
    for (Mask mask : all.masks()) {
      requireNew("The mask of " + mask.table() + "." + mask.column(), mask.origin(), seen);
    }
    all.tools().forEach(tool -> requireNew("The tool " + tool.name(), tool.origin(), seen));
    // Metrics and dimensions become columns of one result, so they cannot share a name.
    String column = "The metric or dimension ";
    all.dimensions().forEach(d -> requireNew(column + d.name(), d.origin(), seen));
    all.metrics().forEach(m -> requireNew(column + m.name(), m.origin(), seen));
    checkFilters(all);
    int length = 0;
    for (FileInstructions instructions : all.instructions()) {
      length += instructions.text().length();
      if (length > MAX_INSTRUCTIONS) {
        String cause = "With these, the files' instructions have %d characters. The limit is %d.";
        throw instructions.origin().error(cause.formatted(length, MAX_INSTRUCTIONS));
      }
    }
    return all;
  }

  private static void checkFilters(Business all) {
    // Only metrics run a filter as SQL. On other tables it is advice, and may be prose.
    for (Annotation about : all.annotations()) {
      if (all.metrics().stream().anyMatch(metric -> metric.table().equals(about.table()))) {
        String subject = "Metrics run the filters of " + about.table() + ", but one of them ";
        for (Annotation.Filter filter : about.filters()) {
          Formula.condition(filter.sql(), cause -> about.origin().error(subject + cause));
        }
      }
    }
  }

  private static void requireNew(String subject, Origin origin, Map<String, Origin> seen) {
    Origin first = seen.putIfAbsent(subject, origin);
    if (first != null) {
      throw origin.error(subject + " is already at " + first + ".");
    }
  }
}
