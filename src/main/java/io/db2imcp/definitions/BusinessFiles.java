package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.FileInstructions;
import io.db2imcp.business.Formula;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Joins files of business YAML, with the checks that span them. */
final class BusinessFiles {
  private static final int MAX_INSTRUCTIONS = 4000;

  private BusinessFiles() {}

  static Business join(List<Business> files) {
    Business all = Business.join(files);
    requireUnique(all.annotations(), a -> "The annotation of " + a.table(), Annotation::origin);
    requireUnique(all.masks(), m -> "The mask of " + m.table() + "." + m.column(), Mask::origin);
    requireUnique(all.tools(), tool -> "The tool " + tool.name(), BusinessTool::origin);
    checkMetrics(all);
    int length = 0;
    for (FileInstructions instructions : all.instructions()) {
      length += instructions.text().length();
      if (length > MAX_INSTRUCTIONS) {
        throw instructions
            .origin()
            .error(
                "With these, the files' instructions have %d characters. The limit is %d."
                    .formatted(length, MAX_INSTRUCTIONS));
      }
    }
    return all;
  }

  private static void checkMetrics(Business all) {
    // Metrics and dimensions become columns of one result, so they cannot share a name.
    requireUnique(
        Stream.concat(
                all.dimensions().stream().map(d -> Map.entry(d.name(), d.origin())),
                all.metrics().stream().map(m -> Map.entry(m.name(), m.origin())))
            .toList(),
        named -> "The metric or dimension " + named.getKey(),
        Map.Entry::getValue);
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

  private static <T> void requireUnique(
      List<T> values, Function<T, String> subject, Function<T, Origin> origin) {
    Map<String, Origin> seen = new HashMap<>();
    for (T value : values) {
      Origin first = seen.putIfAbsent(subject.apply(value), origin.apply(value));
      if (first != null) {
        throw origin.apply(value).error(subject.apply(value) + " is already at " + first + ".");
      }
    }
  }
}
