package io.db2imcp.tools.db2i.business;

import io.db2imcp.query.Queries;
import io.db2imcp.semantics.Menu;
import io.db2imcp.semantics.Metrics;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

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

  record Arguments() {}

  record Result(List<MetricRow> data, int count, List<DimensionRow> dimensions) {}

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
    List<DimensionRow> dimensions = menu.dimensions().stream().map(DimensionRow::of).toList();
    menu.problems().forEach(call::warn);
    if (rows.isEmpty()) {
      call.warn("No metric is available. Metrics are defined in the business YAML.");
    }
    call.facts().rows(rows.size(), false);
    return new Result(rows, rows.size(), dimensions);
  }
}
