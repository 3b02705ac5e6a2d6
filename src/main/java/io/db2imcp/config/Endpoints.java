package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Map;

/** The values of {@code MCP_VOCABULARY}: which paths are served, and with which tools. */
public enum Endpoints {
  DB2I(Map.of(Endpoints.MAIN, Vocabulary.DB2I)),
  IBMI(Map.of(Endpoints.MAIN, Vocabulary.IBMI, Endpoints.IBM, Vocabulary.IBMI)),
  BOTH(Map.of(Endpoints.MAIN, Vocabulary.DB2I, Endpoints.IBM, Vocabulary.IBMI));

  public static final String MAIN = "/mcp";
  public static final String IBM = "/ibmi/mcp";
  public static final String COMMANDS = "/commands/mcp";

  /** The request attribute with the address by which the caller knows this application. */
  public static final String BASE_URL_ATTRIBUTE = "io.db2imcp.baseUrl";

  private static final List<String> IBM_SWITCHES =
      List.of(
          "IBMI_ENABLE_DEFAULT_TOOLS",
          "IBMI_ENABLE_EXECUTE_SQL",
          "TOOLS_YAML_PATH",
          "SELECTED_TOOLSETS");

  private final Map<String, Vocabulary> byPath;

  Endpoints(Map<String, Vocabulary> byPath) {
    this.byPath = byPath;
  }

  public static Endpoints read(SettingSource source) {
    if (RunMode.read(source) == RunMode.VALIDATE) {
      return BOTH;
    }
    return source
        .choice("MCP_VOCABULARY", Endpoints.class)
        .orElse(choosesIbmTools(source) ? IBMI : DB2I);
  }

  /** Whoever picks among IBM's tools must not find execute_query open beside them. */
  public static boolean choosesIbmTools(SettingSource source) {
    return IBM_SWITCHES.stream().anyMatch(name -> source.raw(name).isPresent());
  }

  public Map<String, Vocabulary> byPath() {
    return byPath;
  }

  public boolean serves(Vocabulary vocabulary) {
    return byPath.containsValue(vocabulary);
  }
}
