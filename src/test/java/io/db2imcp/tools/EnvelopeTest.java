package io.db2imcp.tools;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EnvelopeTest {
  private static final Map<String, Object> QUERY =
      Map.of(
          "sql",
          "SELECT CAST(? AS VARCHAR(9)) AS T, CAST(NULL AS INT) AS N, 72.50 AS P FROM SYSIBM.SYSDUMMY1",
          "params",
          new String[] {"a|b\\\nc"});

  private static String text(String format) {
    try (App app = App.start(Map.of("MCP_RESPONSE_FORMAT", format))) {
      return app.client().reply("execute_query", QUERY).at("/content/0/text").asString();
    }
  }

  @Test
  void theTextCopyFollowsTheResponseFormat() {
    assertThat(text("json"))
        .startsWith("{\"success\":true,\"truncated\":false,")
        .endsWith("\"data\":[{\"T\":\"a|b\\\\\\nc\",\"N\":null,\"P\":72.50}]}");
    assertThat(text("PRETTY"))
        .startsWith("{\n  \"success\": true,\n")
        .contains("\"P\": 72.50\n", "\n  \"data\": [\n    {\n      \"T\":");
    assertThat(text("markdown"))
        .startsWith("truncated: false, rowCount: 1, limitApplied: 1000")
        .endsWith("\n\n| T | N | P |\n| --- | --- | --- |\n| a\\|b\\\\<br>c | NULL | 72.50 |");
  }

  @Test
  void aFailedStatementFitsTheSchemaAndGivesCauseAndRecovery() {
    try (App app = App.start(Map.of())) {
      String arguments = "{sql: 'SELECT * FROM ORDRES'}";
      JsonNode failed = app.client().callStrictly("execute_query", arguments);
      assertThat(failed.propertyNames())
          .containsExactly("success", "error", "sqlstate", "sqlcode", "cause", "recovery");
      assertThat(app.client().error("execute_query", arguments))
          .startsWith("[42704] [SQL0204]")
          .contains("\n\nCause: ", "\n\nRecovery: ", "Did you mean ORDERS");
    }
  }

  @Test
  void badArgumentsAreNamedAndUnknownOnesPointedOut() {
    try (App app = App.start(Map.of())) {
      McpClient client = app.client();
      assertThat(client.error("execute_query", "{}")).contains("'sql'");
      assertThat(client.error("execute_query", "{sql: 'VALUES 1', limit: 0}")).contains("limit:");
      assertThat(client.error("execute_query", "{sql: 'VALUES 1', limit: 1e30}"))
          .contains("limit:");
      assertThat(client.error("execute_query", "{sql: 'VALUES 1', params: [[1]]}"))
          .contains("params/0");
      assertThat(
              client
                  .call("execute_query", "{sql: 'VALUES 1', limit: null, limt: 5}")
                  .get("warnings"))
          .singleElement()
          .asString()
          .contains("limt");
    }
  }

  @Test
  void aDecimalArgumentKeepsEveryDigit() {
    try (App app = App.start(Map.of())) {
      assertThat(
              app.client()
                  .call(
                      "execute_query",
                      """
     {sql: 'SELECT AMOUNT FROM EDGE_VALUES WHERE AMOUNT = ?', params: [-12345678901234567890123456.78901]}""")
                  .get("data"))
          .isEqualTo(json("[{AMOUNT: '-12345678901234567890123456.78901'}]"));
    }
  }

  @Test
  void theSystemArgumentAppearsWithASecondSystem() {
    DriverDataSource prod = new DriverDataSource(Demo.url());
    try (App one = App.start(Map.of());
        App two =
            App.start(
                Map.of("db2i.system.prod.schema", "LEGACY"),
                Map.of("demo", new DriverDataSource(Demo.url()), "prod", prod))) {
      assertThat(one.client().tool("list_tables").at("/inputSchema/properties").has("system"))
          .isFalse();
      assertThat(two.client().tool("list_tables").at("/inputSchema/properties/system/enum"))
          .isEqualTo(json("['demo', 'prod']"));
      assertThat(
              two.client().call("list_tables", "{system: 'prod'}").findValuesAsString("table_name"))
          .contains("INVHDR");
      assertThat(two.prepared()).isEmpty();
      assertThat(two.client().error("list_tables", "{system: 'test'}"))
          .isEqualTo("Unknown system \"test\". The systems are: demo, prod.");
    }
  }

  @Test
  void inputSchemasKeepToWhatEveryClientTakes() {
    try (App app = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"))) {
      for (JsonNode tool : app.client().tools()) {
        JsonNode schema = tool.get("inputSchema");
        assertThat(tool.get("name").asString()).matches("[a-z0-9_]{1,64}");
        assertThat(schema.toString())
            .doesNotContain("$ref", "$schema", "\"type\":[", "exclusiveMinimum");
        assertThat(schema.get("properties").values())
            .allSatisfy(
                property -> {
                  assertThat(property.has("type")).as("a type in %s", property).isTrue();
                  assertThat(property.has("items"))
                      .isEqualTo(property.get("type").asString().equals("array"));
                });
      }
    }
  }
}
