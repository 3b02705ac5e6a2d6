package io.db2imcp.tools.db2i;

import io.db2imcp.business.Chart;
import io.db2imcp.config.Settings;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.ui.ViewPage;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The MCP App that shows rows as a grid and a chart. A tool takes part through {@link #showing},
 * {@link #withChartArgument} and {@link #charted}, none of which adds anything while the view is
 * switched off.
 */
@Dependent
public class ResultView implements Resources {
  private static final String URI = "ui://db2i/result";
  private static final String MIME_TYPE = "text/html;profile=mcp-app";
  private static final Map<String, Object> META = Map.of("ui", Map.of("prefersBorder", true));

  private final boolean on;

  @Inject
  ResultView(Settings settings) {
    on = settings.ui().resultView();
  }

  @Override
  public List<Entry> list(GrantedTools granted) {
    String description = "Shows a tool's rows as a sortable grid and a chart.";
    return on ? List.of(new Entry(URI, "result_view", description, MIME_TYPE, META)) : List.of();
  }

  @Override
  public Optional<Content> read(String uri, GrantedTools granted) {
    return on && uri.equals(URI)
        ? Optional.of(new Content(MIME_TYPE, ViewPage.HTML, META))
        : Optional.empty();
  }

  /** The traits of a tool whose results this view shows. */
  public Traits showing(Traits traits) {
    if (!on) {
      return traits;
    }
    Map<Object, Object> meta = new LinkedHashMap<>();
    if (traits.meta() instanceof Map<?, ?> own) {
      meta.putAll(own);
    }
    meta.put("ui", Map.of("resourceUri", URI));
    meta.put("ui/resourceUri", URI); // Where hosts of the first drafts look.
    return traits.withMeta(meta);
  }

  /**
   * @param arguments the schema of a record that has a {@link ChartHint} called chart
   */
  public ObjectNode withChartArgument(ObjectNode arguments) {
    if (!on) {
      arguments.withObjectProperty("properties").remove("chart");
      return arguments;
    }
    ObjectNode chart = arguments.withObject("/properties/chart").put("additionalProperties", false);
    Chart.TYPES.forEach(chart.withObject("/properties/type").putArray("enum")::add);
    chart.withObject("/properties/y").put("minItems", 1).put("maxItems", Chart.MAX_Y);
    return arguments;
  }

  /** A hint that does not fit the rows costs the chart, never the rows. */
  public Rows charted(Rows rows, @Nullable ChartHint hint) {
    if (!on || hint == null) {
      return rows;
    }
    List<String> columns = rows.columns().stream().map(Rows.Column::name).toList();
    return hint.problem(columns)
        .map(problem -> rows.withChart(null, problem))
        .orElseGet(() -> rows.withChart(hint.speltAs(columns), null));
  }
}
