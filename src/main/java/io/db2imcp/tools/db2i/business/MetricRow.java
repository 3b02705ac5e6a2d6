package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Metric;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A metric, as callers get it. */
record MetricRow(
    String name,
    @OmitIfNull @Nullable String description,
    String table,
    String sql,
    @Doc("What it can be split and filtered by.") @OmitIfNull @Nullable List<String> dimensions) {
  static MetricRow of(Metric metric, @Nullable List<String> dimensions) {
    return new MetricRow(
        metric.name(),
        metric.description(),
        metric.table().toString(),
        metric.formula().sql(),
        dimensions);
  }
}
