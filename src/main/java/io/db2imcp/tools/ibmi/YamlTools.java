package io.db2imcp.tools.ibmi;

import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.config.Settings;
import io.db2imcp.query.Queries;
import io.db2imcp.tools.DefinedTools;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.registry.ToolSystems;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Offers the tools of {@code TOOLS_YAML_PATH}. */
@Dependent
record YamlTools(Queries queries, Settings settings, ToolSystems systems) implements DefinedTools {
  @Inject
  YamlTools {}

  @Override
  public List<Tool<?, ?>> of(Business business) {
    List<Tool<?, ?>> tools = new ArrayList<>();
    for (BusinessTool tool : business.tools()) {
      if (tool.options() instanceof IbmOptions options) {
        String system = systems.of(tool, business).orElse(null);
        tools.add(new YamlTool(tool, options, system, queries, settings.ibm()));
      }
    }
    return tools;
  }
}
