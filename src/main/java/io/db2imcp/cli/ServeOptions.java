package io.db2imcp.cli;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.launcher.Transport;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of IBM's ibmi-mcp-server. Each stands for a setting, and overrides it. */
final class ServeOptions {
  @Option(
      names = {"-t", "--transport"},
      paramLabel = "http|stdio|both",
      description = "How clients connect (MCP_TRANSPORT). Default: http.")
  @Nullable Transport transport;

  @Option(
      names = "--builtin-tools",
      description = "Offer IBM's discovery tools (IBMI_ENABLE_DEFAULT_TOOLS).")
  boolean builtinTools;

  @Option(names = "--execute-sql", description = "Offer execute_sql (IBMI_ENABLE_EXECUTE_SQL).")
  boolean executeSql;

  @Option(
      names = "--tools",
      paramLabel = "PATH",
      description = "A file, folder or glob of tools in IBM's YAML format (TOOLS_YAML_PATH).")
  @Nullable String tools;

  @Option(
      names = {"-ts", "--toolsets"},
      paramLabel = "NAMES",
      description = "Offer only these toolsets, separated by commas (SELECTED_TOOLSETS).")
  @Nullable String toolsets;

  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    if (transport != null) {
      settings.put(Transport.SETTING, transport.name());
    }
    if (builtinTools) {
      settings.put("IBMI_ENABLE_DEFAULT_TOOLS", "true");
    }
    if (executeSql) {
      settings.put("IBMI_ENABLE_EXECUTE_SQL", "true");
    }
    if (tools != null) {
      settings.put("TOOLS_YAML_PATH", filled("--tools", tools));
    }
    if (toolsets != null) {
      settings.put("SELECTED_TOOLSETS", filled("--toolsets", toolsets));
    }
    return settings;
  }

  /** A blank, as from a shell variable that is not set, would offer more tools than were meant. */
  private static String filled(String flag, String value) {
    if (value.isBlank()) {
      throw new SettingException(flag, "is empty. Give it a value, or leave it out.");
    }
    return value;
  }
}
