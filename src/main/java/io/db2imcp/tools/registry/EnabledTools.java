package io.db2imcp.tools.registry;

import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.Settings;
import io.db2imcp.config.ToolSettings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.tools.request.GrantedTools;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tools that are switched on under one set of definitions, before anyone's rights. */
public record EnabledTools(
    Definitions definitions, Map<Vocabulary, Map<String, RegisteredTool<?, ?>>> byVocabulary)
    implements GrantedTools.Enabled {
  /**
   * @param tools of two with one name in one vocabulary, the later is offered
   * @throws io.db2imcp.config.source.SettingException if the selection or a role names a tool that
   *     does not exist
   */
  static EnabledTools of(
      Definitions definitions, List<RegisteredTool<?, ?>> tools, Settings settings) {
    ToolSettings selection = settings.tools();
    Set<String> known = choices(tools, RegisteredTool::selectors);
    requireKnown("MCP_TOOLS_ENABLED", selection.enabled(), known);
    requireKnown("MCP_TOOLS_DISABLED", selection.disabled(), known);
    Set<String> grantable = choices(tools, RegisteredTool::roleSelectors);
    for (Role role : definitions.policy().map(Policy::roles).orElse(List.of())) {
      role.tools().forEach(tool -> tool.requireAmong(grantable, "tool or toolset"));
    }

    Map<Vocabulary, Map<String, RegisteredTool<?, ?>>> byVocabulary =
        new EnumMap<>(Vocabulary.class);
    for (RegisteredTool<?, ?> tool : tools) {
      boolean selected =
          (selection.enabled().isEmpty() || tool.isAmong(selection.enabled()))
              && !tool.isAmong(selection.disabled())
              && tool.tool().builtInToolset().map(selection.toolsets()::contains).orElse(true);
      boolean yields =
          tool.tool().yieldsItsName()
              && tools.stream()
                  .anyMatch(
                      other -> other.isFromYaml() && other.name().equalsIgnoreCase(tool.name()));
      if (isCommand(tool) || (selected && !yields && tool.tool().isOn(settings))) {
        byVocabulary
            .computeIfAbsent(tool.tool().vocabulary(), first -> new LinkedHashMap<>())
            .put(tool.name(), tool);
      }
    }
    return new EnabledTools(definitions, byVocabulary);
  }

  private static Set<String> choices(
      List<RegisteredTool<?, ?>> tools, Function<RegisteredTool<?, ?>, List<String>> selectors) {
    Set<String> known = new TreeSet<>();
    Stream.of(BuiltInToolset.values()).forEach(set -> known.add(set.selector()));
    tools.stream().filter(tool -> !isCommand(tool)).map(selectors).forEach(known::addAll);
    return known;
  }

  private static boolean isCommand(RegisteredTool<?, ?> tool) {
    return tool.tool().vocabulary() == Vocabulary.COMMANDS;
  }

  private static void requireKnown(String setting, List<String> names, Set<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw SettingSource.invalid(
            setting, "a list of tools (" + String.join(", ", known) + ")", name);
      }
    }
  }

  @Override
  public Map<String, RegisteredTool<?, ?>> tools(Vocabulary vocabulary) {
    return byVocabulary.getOrDefault(vocabulary, Map.of());
  }
}
