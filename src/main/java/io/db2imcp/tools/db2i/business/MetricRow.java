package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Metric;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A metric, as callers get it. */
record MetricRow(
    String name,
    @OmitIfNull @Nullable String description,
    @Doc("Empty for a formula.") String table,
    @Doc("The aggregate, or for a formula, arithmetic over other metrics.") String sql,
    @Doc("A date over which it is not added: each period has the value of its last date.")
        @OmitIfNull
        @Nullable String balance,
    @Doc("Dimensions that must be in by, or have one value in where.") @OmitIfNull
        @Nullable List<String> onlyBy,
    @Doc("Whether the figures of several groups may be added together.") @OmitIfNull
        @Nullable Boolean additive,
    @Doc("What it can be split and filtered by.") @OmitIfNull @Nullable List<String> dimensions) {
  static MetricRow of(Metric metric) {
    return of(metric, metric.onlyBy(), null, null);
  }

  static MetricRow of(
      Metric metric,
      List<String> onlyBy,
      @Nullable Boolean additive,
      @Nullable List<String> dimensions) {
    return new MetricRow(
        metric.name(),
        metric.description(),
        Objects.toString(metric.table(), ""),
        metric.sql().sql(),
        metric.balance(),
        onlyBy.isEmpty() ? null : onlyBy,
        additive,
        dimensions);
  }
}
