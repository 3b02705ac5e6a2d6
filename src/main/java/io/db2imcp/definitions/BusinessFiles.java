package io.db2imcp.definitions;

import io.db2imcp.business.Business;
import io.db2imcp.business.FileInstructions;
import io.db2imcp.business.Mask;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins files of business YAML, with the checks that span them. */
final class BusinessFiles {
  private static final int MAX_INSTRUCTIONS = 4000;

  private BusinessFiles() {}

  static Business join(List<Business> files) {
    Business all = withoutRepeats(files);
    MetricReferences.check(all);
    return all;
  }

  /** The checks that a file passes by itself, whatever the others define. */
  static Business withoutRepeats(List<Business> files) {
    Business all = Business.join(files);
    Map<String, Origin> seen = new HashMap<>();
    all.annotations().forEach(a -> requireNew("The annotation of " + a.table(), a.origin(), seen));
    for (Mask mask : all.masks()) {
      requireNew("The mask of " + mask.table() + "." + mask.column(), mask.origin(), seen);
    }
    all.tools().forEach(tool -> requireNew("The tool " + tool.name(), tool.origin(), seen));
    // Metrics and dimensions become columns of one result, so they cannot share a name.
    String column = "The metric or dimension ";
    MetricModel model = all.model();
    model.dimensions().forEach(d -> requireNew(column + d.name(), d.origin(), seen));
    model.metrics().forEach(m -> requireNew(column + m.name(), m.origin(), seen));
    model.views().forEach(v -> requireNew("The view " + v.name(), v.origin(), seen));
    model
        .viewAnnotations()
        .forEach(a -> requireNew("The annotation of " + a.table(), a.origin(), seen));
    requireAgreement(model.calendars());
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

  private static void requireAgreement(List<MetricModel.Calendar> calendars) {
    for (MetricModel.Calendar calendar : calendars) {
      if (calendar.fiscalYearStarts() != calendars.get(0).fiscalYearStarts()) {
        throw calendar
            .origin()
            .error("This calendar differs from the one at " + calendars.get(0).origin() + ".");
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
