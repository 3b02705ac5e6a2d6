package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.json.Json;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class YamlToolsTest {
  private static final String FILE = "src/test/resources/io/db2imcp/tools/ibmi/tools.yaml";
  private static final App APP =
      App.start(
          Map.of(
              "TOOLS_YAML_PATH", FILE + ",src/test/resources/io/db2imcp/definitions/ibm",
              "IBMI_PAGINATION_MAX_ROWS", "150",
              "db2i.system.other.host", "PLANT.example.com"),
          Map.of(
              "demo", new DriverDataSource(Demo.url()),
              "other", new DriverDataSource(Demo.url())));
  private static final McpClient CLIENT = APP.client(Vocabulary.IBMI);

  @AfterAll
  static void stop() {
    APP.close();
  }

  private static JsonNode rows(String tool, String arguments) {
    JsonNode result = CLIENT.callStrictly(tool, arguments);
    assertThat(result.get("success").asBoolean()).as("%s", result).isTrue();
    return result.get("data");
  }

  private static String text(String tool, String arguments) {
    return CLIENT
        .reply(tool, arguments)
        .at("/content/0/text")
        .asString()
        .replaceAll("\\d+ms", "0ms");
  }

  @Test
  void listsAToolAsIbmDoes() {
    assertThat(((ObjectNode) CLIENT.tool("rate-list")).without("outputSchema"))
        .isEqualTo(
            json(
                """
                {name: 'rate-list', title: 'Rate List', description: 'Some exchange rates.',
                 inputSchema: {type: 'object', required: ['codes'], additionalProperties: false,
                   properties: {
                     codes: {type: 'array', items: {type: 'string', enum: ['EUR', 'GBP', 'USD']},
                       maxItems: 2, description: "Currencies. Must be one of: 'EUR', 'GBP', 'USD'"},
                     below: {type: 'number', minimum: 0.5, maximum: 99, default: 12.5}}},
                 annotations: {title: 'Rates', readOnlyHint: true, idempotentHint: true,
                   openWorldHint: false, domain: 'finance', owner: 'treasury',
                   customMetadata: {tier: 2, team: 'fx'}, toolsets: ['daily', 'money']}}"""));
    assertThat(CLIENT.tool("refresh_totals").at("/annotations/readOnlyHint").asBoolean()).isFalse();
    assertThat(APP.client().toolNames()).doesNotContain("rate-list");
  }

  @Test
  void answersInIbmsEnvelope() {
    JsonNode reply = CLIENT.reply("rate-list", "{codes: ['EUR', 'GBP'], unknown: 1}");
    JsonNode result = reply.get("structuredContent");

    assertThat(reply.at("/content/0/text").asString()).startsWith("{\n  \"success\": true,\n");
    assertThat(json(reply.at("/content/0/text").asString())).isEqualTo(result);
    assertThat(((ObjectNode) result.get("metadata")).remove("executionTime").isNumber()).isTrue();
    assertThat(result)
        .isEqualTo(
            json(
                """
                {success: true, data: [{VAKOD: 'EUR'}], metadata: {rowCount: 1, truncated: false,
                  columns: [{name: 'VAKOD', type: 'CHAR', label: 'VAKOD'}],
                  parameterMode: 'parameters', parameterCount: 3,
                  processedParameters: ['codes', 'below'], toolName: 'rate-list',
                  sqlStatement: 'SELECT VAKOD FROM LEGACY.VALUTAÅ WHERE VAKOD IN (:codes) AND VAKURSÅ < :below',
                  parameters: {codes: ['EUR', 'GBP'], below: 12.5}}}"""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate-list | {}
          rate-list | {codes: 'EUR'}
          rate-list | {codes: ['SEK']}
          rate-list | {codes: ['EUR', 'GBP', 'USD']}
          rate-list | {codes: ['EUR'], below: 'five'}
          rate-list | {codes: ['EUR'], below: 0.4}
          omitted   | {plain: 'abc'}
          in_order  | {second: 'x12\\n'}
          """)
  void refusesBadArgumentsAsIbmsSdkDoes(String tool, String arguments) {
    assertThat(CLIENT.error(tool, arguments))
        .startsWith("MCP error -32602: Input validation error");
    assertThat(CLIENT.reply(tool, arguments).has("structuredContent")).isFalse();
  }

  @Test
  void anEmptyArrayGetsAClearError() {
    assertThat(CLIENT.error("rate-list", "{codes: []}")).contains("codes is an empty array");
  }

  @Test
  void anOmittedStringIsEmptyUnlessItIsTestedForNull() {
    assertThat(rows("omitted", "{}")).isEqualTo(json("[{P: '', T: 'null', D: null, N: null}]"));
  }

  @Test
  void bareMarkersKeepTheirPlacesWhenOneIsOmitted() {
    assertThat(rows("in_order", "{second: 'x12'}")).isEqualTo(json("[{A: null, B: 'x12'}]"));
  }

  @Test
  void bindsMarkersWhereIbmsOwnFilesPutThem() {
    assertThat(rows("order_page", "{}"))
        .containsExactlyElementsOf(
            rows("order_page", "{page: 1, limit: 6}").valueStream().skip(3).toList());
    assertThat(rows("old_orders", "{}")).hasSize(2);
    assertThat(rows("old_orders", "{least: 99999999}")).isEmpty();
    assertThat(rows("list_tables_in_schema", "{name: 'lines'}"))
        .isEqualTo(json("[{TABLE_NAME: 'ORDER_LINES'}]"));
    assertThat(rows("files_of", "{library: 'LEGACY', names: ['INVHDR', 5]}"))
        .isEqualTo(json("[{OBJNAME: 'INVHDR'}]"));
  }

  @ParameterizedTest
  @CsvSource({"default_rows, 100", "few_rows, 7", "all_rows, 150"})
  void flagsEachRowLimit(String tool, int count) {
    JsonNode result = CLIENT.call(tool, "{}");

    assertThat(result.get("data")).hasSize(count);
    assertThat(result.at("/metadata/truncated").asBoolean()).isTrue();
    assertThat(result.at("/metadata/parameterMode").asString()).isEqualTo("none");
  }

  @Test
  void aToolWhoseTableIsMissingFailsWhenCalled() {
    JsonNode result = CLIENT.callStrictly("missing_table", "{}");

    assertThat(result.get("data")).isEmpty();
    assertThat(result.get("errorCode").asInt()).isEqualTo(-32603);
    assertThat(result.at("/errorDetails/sqlcode").asInt()).isEqualTo(-204);
    assertThat(CLIENT.error("missing_table", "{}"))
        .isEqualTo("Error executing 'missing_table': " + result.get("error").asString());
    assertThat(CLIENT.error("pasted", "{n: 1}")).contains("Write :n.");
  }

  @Test
  void anArgumentThatIsRunHasOnlyACallersRights() {
    assertThat(rows("any_query", "{sql: \"SELECT 'PAYROLL' AS A FROM SYSIBM.SYSDUMMY1\"}"))
        .hasSize(1);
    assertThat(CLIENT.error("any_query", "{sql: 'DELETE FROM SALES.ORD#X'}"))
        .contains("Write operations detected:");
    assertThat(CLIENT.error("any_query", "{sql: 'SELECT * FROM payroll.employees'}"))
        .contains("Forbidden keywords detected: PAYROLL");
    assertThat(CLIENT.error("any_query", "{sql: 'VALUES SALES.CREDIT_SCORE(1)'}"))
        .contains("QUERY_ALLOWED_FUNCTIONS");
  }

  @Test
  void aSourceIsASystemByNameElseByHost() {
    Map.of("few_rows", "demo", "all_rows", "other", "old_orders", "demo")
        .forEach(
            (tool, system) -> {
              CLIENT.call(tool, "{system: 'nowhere'}");
              assertThat(APP.lastAudit().get("system").asString()).isEqualTo(system);
            });
    assertThatThrownBy(() -> App.start(Map.of("TOOLS_YAML_PATH", FILE)))
        .hasMessageContaining("No system is named plant or has the host plant.example.com");
  }

  @Test
  void writesMarkdown() {
    assertThat(text("as_markdown", "{most: 9}"))
        .isEqualTo(
            """
            ## as_markdown

            > [!TIP]
            > The statement ran successfully.

            Found **3 rows** in the database.

            ### SQL Statement

            ```sql
            SELECT ID, CASE ID WHEN 1 THEN 'a|b' END AS T FROM SALES.EDGE_VALUES WHERE ID <= :most ORDER BY ID
            ```

            ### Parameters

            - `most`: 9

            > [!NOTE]
            > Showing 2 of 3 rows. 1 rows omitted.

            ### Results

            | ID (INTEGER) | T (VARCHAR) |
            |--------------|-------------|
            | 1            | a\\|b        |
            | 2            | -           |

            ### Summary

            - Total rows: 3
            - Columns: 2
            - Execution time: 0ms
            - NULL values: T (2)
            - Parameters processed: 1""");
    assertThat(text("as_markdown", "{most: 0}"))
        .endsWith("### Execution Summary\n\n- Execution time: 0ms\n- Parameters processed: 1")
        .doesNotContain("### Results");
  }

  @Test
  void drawsTheOtherTables() {
    assertThat(text("as_ascii", "{most: 1}"))
        .contains("+--------------+-------------+\n| ID (INTEGER) | T (VARCHAR) |\n+---");
    assertThat(text("as_grid", "{most: 1}"))
        .contains("│ 1            │ a|b         │\n└──────────────┴─────────────┘\n\n");
    assertThat(text("as_compact", "{most: 1}"))
        .contains("\n\nID (INTEGER)  T (VARCHAR)\n1             a|b\n\n");
    assertThat(text("long_cell", "{}")).contains("| " + "x".repeat(47) + "... |");
  }

  @Test
  void describesToolsetsWithOnlyTheToolsThatTheCallerHas() {
    Map<String, String> settings =
        Map.of(
            "TOOLS_YAML_PATH", FILE,
            "db2i.system.demo.host", "plant.example.com",
            "MCP_TOOLS_ENABLED", "rate-list,few_rows");
    try (App app = App.start(settings)) {
      McpClient client = app.client(Vocabulary.IBMI);
      JsonNode content =
          client.result("resources/read", "{uri: 'toolsets://money'}").at("/contents/0");
      ObjectNode read =
          (ObjectNode)
              Json.MAPPER.readTree(Base64.getDecoder().decode(content.get("blob").asString()));

      assertThat(client.result("resources/list", "{}").get("resources"))
          .map(entry -> entry.get("name").asString() + " " + entry.get("uri").asString())
          .containsExactly(
              "toolsets-resource-all toolsets://",
              "toolsets-resource-daily toolsets://daily",
              "toolsets-resource-money toolsets://money");
      assertThat(read.remove("timestamp").asString()).endsWith("Z");
      assertThat(read)
          .isEqualTo(
              json(
                  """
                  {totalToolsets: 1, totalTools: 1, toolsets: [
                    {name: 'money', description: 'Tools for money', tools: ['rate-list'], toolCount: 1}],
                   statistics: {multiToolsetTools: ['rate-list'], toolsetCounts: {daily: 2, money: 1}}}"""));
      assertThat(client.request("resources/read", "{uri: 'toolsets://hidden'}").has("error"))
          .isTrue();
    }
  }

  @Test
  void withNoToolsetsReadingThemFails() {
    String file = Scratch.file("a.yaml", "tools: {}").toString();
    try (App app = App.start(Map.of("TOOLS_YAML_PATH", file))) {
      JsonNode response =
          app.client(Vocabulary.IBMI).request("resources/read", "{uri: 'toolsets://'}");

      assertThat(response.at("/error/code").asInt()).isEqualTo(-32009);
    }
  }
}
