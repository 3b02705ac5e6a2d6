package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.Chart;
import io.db2imcp.business.Db2iOptions;
import io.db2imcp.business.ParameterSchema;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.DefinedTools;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.YamlArguments;
import io.db2imcp.tools.db2i.ChartHint;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.ResultView;
import io.db2imcp.tools.db2i.Rows;
import io.db2imcp.tools.registry.ToolSystems;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/** The tools of business YAML. They answer as {@code execute_query} does. */
@Dependent
record BusinessTools(Queries queries, ToolSystems systems, ResultView view)
    implements DefinedTools {
  private static final String META_KEY = "db2i-mcp/tool";

  private record Meta(String kind, @OmitIfNull @Nullable String toolset) {}

  @Inject
  BusinessTools {}

  @Override
  public List<Tool<?, ?>> of(Business business) {
    List<Tool<?, ?>> tools = new ArrayList<>();
    for (BusinessTool tool : business.tools()) {
      if (tool.options() instanceof Db2iOptions options) {
        tools.add(new Defined(tool, options, systems.of(tool, business).orElse(null)));
      }
    }
    return tools;
  }

  private final class Defined implements Db2iTool<YamlArguments, Rows> {
    private final BusinessTool tool;
    private final Db2iOptions options;
    private final @Nullable String system;

    Defined(BusinessTool tool, Db2iOptions options, @Nullable String system) {
      this.tool = tool;
      this.options = options;
      this.system = system;
    }

    @Override
    public Spec<YamlArguments, Rows> spec() {
      return new Spec<>(
          tool.name(), tool.title(), tool.description(), YamlArguments.class, Rows.class);
    }

    @Override
    public ObjectNode argumentSchema() {
      return ParameterSchema.of(tool.parameters());
    }

    @Override
    public Optional<String> statement() {
      return Optional.of(tool.statement().text());
    }

    @Override
    public Traits traits() {
      Meta meta = new Meta("business", tool.toolsets().stream().findFirst().orElse(null));
      return view.showing(
          new Traits(
              false,
              true,
              system,
              tool.toolsets(),
              Traits.READS.annotations(),
              Map.of(META_KEY, meta)));
    }

    @Override
    public Rows call(YamlArguments arguments, Call call) {
      tool.warnings(call.arguments()).forEach(call::warn);
      SubmittedSql sql = SubmittedSql.of(tool.bind(call.arguments()), Author.OPERATOR);
      int limit = call.settings().query().rowLimit(options.maxRows());
      Chart chart = options.chart();
      return view.charted(
          Rows.of(queries.collect(call.session(), sql, limit, call.space()), limit, call),
          chart == null ? null : ChartHint.of(chart));
    }
  }
}
