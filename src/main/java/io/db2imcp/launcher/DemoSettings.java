package io.db2imcp.launcher;

import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.ProgramSettings;
import io.db2imcp.config.source.SettingSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What the demo switches on, so that a newcomer sees all of it. A setting that is given wins. */
final class DemoSettings {
  static final String NOTICE =
      "No IBM i is configured (DB2I_HOSTNAME), so this serves the demo system.";

  private DemoSettings() {}

  static Map<String, String> of(SettingSource given, Installation installation) {
    Map<String, String> settings = new HashMap<>();
    settings.put("DB2I_SCHEMA", "SALES");
    settings.put("MCP_CUSTOM_TOOLS", installation.server().resolve("business").toString());
    settings.put(
        BuiltInToolset.SETTING, String.join(",", SettingSource.wordsOf(BuiltInToolset.class)));
    settings.put(ProgramSettings.LIBRARIES, "LEGACY,SALES");
    settings.put("EXPORT_ENABLED", "true");
    settings.put(ExportSettings.FOLDER, exportFolder().toString());
    if (!Endpoints.choosesIbmTools(given)) {
      settings.put("MCP_VOCABULARY", "both");
      settings.put("IBMI_ENABLE_DEFAULT_TOOLS", "true");
      settings.put("IBMI_ENABLE_EXECUTE_SQL", "true");
    }
    if (AuthSettings.impliedMode(given).isEmpty()) {
      settings.put("MCP_AUTH_MODE", "none");
    }
    return settings;
  }

  /** Each user has one folder, the same at every start, so that links survive a restart. */
  private static Path exportFolder() {
    String user = System.getProperty("user.name").replaceAll("\\W", "_");
    return Path.of(System.getProperty("java.io.tmpdir"), "db2i-mcp-exports-" + user);
  }
}
