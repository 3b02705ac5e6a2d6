package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;

/**
 * Which tools are offered, and how they answer.
 *
 * @param enabled in lower case; empty for all
 * @param journalRate how many calls a minute may read the journals of one system
 * @param intent whether tools ask for the {@code context} of each call
 */
public record ToolSettings(
    List<String> enabled,
    List<String> disabled,
    Set<BuiltInToolset> toolsets,
    int journalRate,
    ProgramSettings programs,
    ResponseFormat format,
    boolean intent,
    String serverName) {
  public static final String JOURNAL_RATE = "QUERY_JOURNAL_RATE";

  /** How the text copy of a result is written. */
  public enum ResponseFormat {
    JSON,
    PRETTY,
    MARKDOWN
  }

  public static ToolSettings read(SettingSource source) {
    // Any other word means JSON, as in mcp-server-db2i, whose settings must carry over.
    String format = source.text("MCP_RESPONSE_FORMAT").orElse("");
    return new ToolSettings(
        names(source, "MCP_TOOLS_ENABLED"),
        names(source, "MCP_TOOLS_DISABLED"),
        BuiltInToolset.read(source),
        source.integer(JOURNAL_RATE, 30, 1, 1_000_000),
        ProgramSettings.read(source),
        EnumUtils.getEnumIgnoreCase(ResponseFormat.class, format, ResponseFormat.JSON),
        source.flag("MCP_TOOL_INTENT", false),
        source.text("MCP_SERVER_NAME").orElse(Product.NAME));
  }

  private static List<String> names(SettingSource source, String setting) {
    // The selection may name tools of files that validate-tools was not given.
    return RunMode.read(source) == RunMode.VALIDATE
        ? List.of()
        : source.list(setting).stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
