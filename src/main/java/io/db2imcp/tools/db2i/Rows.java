package io.db2imcp.tools.db2i;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.query.QueryResult;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of a query, as callers get it. */
public record Rows(
    @Doc("Rows by column name. A number of more than 15 digits comes as a string.")
        List<Map<String, @Nullable Object>> data,
    @JsonProperty("rowCount") int rowCount,
    @JsonProperty("limitApplied") int limitApplied,
    @Doc("True only if more rows exist.") boolean truncated,
    List<Column> columns,
    @Doc("Tables that were read without their usual row filter.")
        @JsonProperty("skippedFilters")
        @OmitIfNull
        @Nullable List<String> skippedFilters,
    @OmitIfNull @Nullable ChartHint chart,
    @Doc("Why the chart that was asked for is left out.") @JsonProperty("chartError") @OmitIfNull
        @Nullable String chartError) {

  public record Column(
      String name,
      String kind,
      @OmitIfNull @Nullable Boolean masked,
      @Doc("For a metric: whether the values of several rows may be added together.") @OmitIfNull
          @Nullable Boolean additive) {
    public Column(String name, String kind) {
      this(name, kind, null, null);
    }

    public static Column of(ResultColumn column) {
      return new Column(
          column.name(),
          column.kind().name().toLowerCase(Locale.ROOT),
          column.masked() ? true : null,
          null);
    }
  }

  /** The result's warnings go to the call. */
  public static Rows of(QueryResult result, int limit, Call call) {
    call.warnOf(result);
    return new Rows(
        result.json(),
        result.json().size(),
        limit,
        result.truncated(),
        result.columns().stream().map(Column::of).toList(),
        result.skippedFilters().isEmpty() ? null : result.skippedFilters(),
        null,
        null);
  }

  public Rows withAdditive(Map<String, Boolean> byColumn) {
    List<Column> marked =
        columns.stream()
            .map(c -> new Column(c.name(), c.kind(), c.masked(), byColumn.get(c.name())))
            .toList();
    return new Rows(
        data, rowCount, limitApplied, truncated, marked, skippedFilters, chart, chartError);
  }

  Rows withChart(@Nullable ChartHint hint, @Nullable String error) {
    return new Rows(data, rowCount, limitApplied, truncated, columns, skippedFilters, hint, error);
  }
}
