package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.sql.Names;
import java.util.Locale;

/** One figure of a metric in each group: its value, or one that compare or cumulative adds. */
record Figure(Metric metric, Kind kind) {
  /** In lower case, what is added to the metric's name. */
  enum Kind {
    VALUE,
    PRIOR,
    CHANGE_PCT,
    RUNNING
  }

  /** Its column in the result. */
  String name() {
    return named("_");
  }

  /** Its column on the way there, which can be the name of no metric. */
  String inner() {
    return Names.quote(named(":"));
  }

  private String named(String separator) {
    return metric.name()
        + (kind == Kind.VALUE ? "" : separator + kind.name().toLowerCase(Locale.ROOT));
  }
}
