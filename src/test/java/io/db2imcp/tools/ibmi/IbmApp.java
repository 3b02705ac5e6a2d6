package io.db2imcp.tools.ibmi;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts the application with all seven tools on. */
final class IbmApp {
  private IbmApp() {}

  /**
   * @param more each {@code NAME=value}
   */
  static Map<String, String> settings(String... more) {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "MCP_VOCABULARY",
                "both",
                "IBMI_ENABLE_DEFAULT_TOOLS",
                "true",
                "IBMI_ENABLE_EXECUTE_SQL",
                "true"));
    for (String setting : more) {
      String[] sides = setting.split("=", 2);
      settings.put(sides[0], sides[1]);
    }
    return settings;
  }

  static App start(String... more) {
    return App.start(settings(more));
  }

  static ObjectNode execute(App app, String sql) {
    return app.client(Vocabulary.IBMI).callStrictly("execute_sql", Map.of("sql", sql));
  }

  /** The message of a statement that must be refused. */
  static String refusal(App app, String sql) {
    JsonNode result = execute(app, sql);
    assertThat(result.at("/error/code").asString("")).as("%s", result).isEqualTo("-32007");
    return result.at("/error/message").asString();
  }

  /** A new library, with the statements run in it: they call it ~. */
  static String library(String script) throws SQLException {
    String name = "I" + Demo.newSuffix();
    TestSystem.demo(Map.of()).execute(("CREATE SCHEMA ~; " + script).replace("~", name).split(";"));
    return name;
  }
}
