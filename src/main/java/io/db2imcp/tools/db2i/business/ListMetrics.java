package io.db2imcp.tools.db2i.business;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.Menu;
import io.db2imcp.semantics.Metrics;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = ListMetrics.NAME,
    title = "List Metrics",
    description =
        "Lists the figures that the business has defined, each with the dimensions that"
            + " query_metrics can split and filter it by, and the labels of coded dimensions.")
public record ListMetrics(Queries queries)
    implements Db2iTool<ListMetrics.Arguments, ListMetrics.Result> {
  public static final String NAME = "list_metrics";

  record Arguments(
      @Doc("Only the metrics whose names or descriptions have all of these words.")
          @Bounds(max = Docs.NAME)
          @Nullable String filter,
      @Doc("The most metrics to return. Default: all.") @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging.WholeByDefault {}

  record Result(
      List<MetricRow> data,
      int count,
      @OmitIfNull @Nullable Boolean truncated,
      List<DimensionRow> dimensions) {}

  @Inject
  public ListMetrics {}

  @Override
  public Result call(Arguments arguments, Call call) {
    Menu menu = new Metrics(call.session(), queries).menu();

    List<MetricRow> rows = new ArrayList<>();
    menu.metrics()
        .forEach(
            (metric, names) ->
                rows.add(MetricRow.of(metric, menu.onlyBy(metric), menu.addsUp(metric), names)));
    SearchText words = SearchText.parse(arguments.filter()).singular();
    List<MetricRow> found =
        rows.stream().filter(row -> words.isIn(row.name(), row.description())).toList();
    Page<MetricRow> page = arguments.page(call, part -> Page.of(found, part));
    Set<String> used =
        page.rows().stream()
            .flatMap(row -> Objects.requireNonNull(row.dimensions()).stream())
            .collect(Collectors.toSet());
    List<DimensionRow> dimensions =
        menu.dimensions().stream()
            .map(DimensionRow::of)
            .filter(dimension -> page.count() == rows.size() || used.contains(dimension.name()))
            .toList();
    menu.problems().forEach(call::warn);
    if (rows.isEmpty()) {
      call.warn("No metric is available. Metrics are defined in the business YAML.");
    } else if (found.isEmpty()) {
      call.warn("No metric matched. Try fewer words, or leave out filter.");
    }
    return new Result(page.rows(), page.count(), page.truncated() ? true : null, dimensions);
  }
}
