package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BusinessToolsTest {
  private static final String FILE =
      Scratch.file(
              "tools.yaml",
              """
              version: 1
              tools:
                - name: echo
                  title: Echo
                  toolset: tests
                  description: Returns its arguments.
                  parameters:
                    text: { type: string, maxLength: 20, description: Any text }
                    whole: { type: integer, default: 7 }
                    part: { type: number, required: false }
                    flag: { type: boolean, default: true }
                    day: { type: date, required: false }
                    code: { type: enum, enum: [N, no], default: N }
                  sql: |
                    SELECT CAST(:text AS VARCHAR(20)) AS T, ':text' AS ":whole", -- it's :none
                      CAST(:whole AS INTEGER) + CAST(:whole AS INTEGER) AS W,
                      CAST(:part AS DECIMAL(5, 2)) AS P, CAST(:flag AS INTEGER) AS F,
                      SUBSTR(CAST(:day AS CHAR(10)), 6, 2) AS D, CAST(:code AS VARCHAR(2)) AS C
                    FROM SYSIBM.SYSDUMMY1;
                - name: two_orders
                  title: Two orders
                  description: Pinned.
                  system: other
                  maxRows: 2
                  sql: SELECT ORDERNO FROM SALES.ORDERS
                - name: own_system
                  title: Own system
                  description: Has a parameter called system.
                  parameters: { system: { type: string } }
                  sql: SELECT CAST(:system AS VARCHAR(9)) AS S FROM SYSIBM.SYSDUMMY1
                - name: salaries
                  title: Salaries
                  description: Reads PAYROLL.
                  sql: SELECT COUNT(*) AS N FROM PAYROLL.EMPLOYEES
              """)
          .toString();
  private static final App APP =
      start(
          Map.of(
              "MCP_CUSTOM_TOOLS", FILE,
              "MCP_AUDIT_SQL", "full",
              "db2i.system.other.allowed-schemas", "SALES"));
  private static final McpClient CLIENT = APP.client();

  private static App start(Map<String, String> settings) {
    return App.start(
        settings,
        Map.of(
            "demo", new DriverDataSource(Demo.url()),
            "other", new DriverDataSource(Demo.url())));
  }

  @AfterAll
  static void stop() {
    APP.close();
  }

  @Test
  void areListedAfterTheBuiltInTools() {
    JsonNode echo = CLIENT.tool("echo");

    assertThat(CLIENT.toolNames()).endsWith("echo", "two_orders", "own_system", "salaries");
    assertThat(echo.at("/_meta/db2i-mcp~1tool"))
        .isEqualTo(json("{kind: 'business', toolset: 'tests'}"));
    assertThat(echo.get("annotations")).isEqualTo(CLIENT.tool("execute_query").get("annotations"));
    assertThat(echo.get("inputSchema"))
        .isEqualTo(
            json(
                """
                {type: 'object', required: ['text'], properties: {
                  text: {type: 'string', maxLength: 20, description: 'Any text'},
                  whole: {type: 'integer', default: 7},
                  part: {type: 'number'},
                  flag: {type: 'boolean', default: true},
                  day: {type: 'string', pattern: '^\\\\d{4}-\\\\d{2}-\\\\d{2}$'},
                  code: {type: 'string', enum: ['N', 'no'], default: 'N'},
                  system: {type: 'string', description: 'The IBM i to ask. Default: demo',
                    enum: ['demo', 'other']}}}"""));
  }

  @Test
  void bindsEachTypeAndNeverPastesAValue() {
    String given =
        "{text: \"' OR ''='\", whole: 2, part: 1.25, flag: false, day: '2026-01-31', code: 'no'}";

    assertThat(CLIENT.callStrictly("echo", given).at("/data/0"))
        .isEqualTo(
            json("{T: \"' OR ''='\", ':whole': ':text', W: 4, P: 1.25, F: 0, D: '01', C: 'no'}"));
    assertThat(APP.lastAudit().get("sql").asString()).startsWith("SELECT CAST(? AS VARCHAR(20))");
    assertThat(APP.lastAudit().get("paramCount").asInt()).isEqualTo(7);
  }

  @Test
  void anOmittedArgumentBindsItsDefaultAndANullOneBindsNull() {
    assertThat(CLIENT.call("echo", "{text: 'a', code: null}").at("/data/0"))
        .isEqualTo(json("{T: 'a', ':whole': ':text', W: 14, P: null, F: 1, D: null, C: null}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                              | required property 'text'
          {text: null}                    | required property 'text'
          {text: 'a', whole: 'five'}      | whole: string found, integer expected
          {text: 'a', day: '31.01.2026'}  | day: does not match
          {text: 'a', code: 'Y'}          | code: does not have a value in
          {text: 'a', part: 1e999999999}  | out of range
          {text: '123456789012345678901'} | text: must be at most 20
          """)
  void refusesArgumentsThatDoNotFit(String arguments, String message) {
    assertThat(CLIENT.error("echo", arguments)).contains(message);
  }

  @Test
  void aPinnedToolTakesNoSystemAndKeepsToItsRows() {
    JsonNode result = CLIENT.call("two_orders", "{system: 'demo', limit: 50}");

    assertThat(CLIENT.tool("two_orders").at("/inputSchema/properties")).isEmpty();
    assertThat(result.get("data")).hasSize(2);
    assertThat(result.get("truncated").asBoolean()).isTrue();
    assertThat(result.get("warnings").toString()).contains("2 rows").doesNotContain("raise limit");
    assertThat(APP.lastAudit().get("system").asString()).isEqualTo("other");
  }

  @Test
  void aParameterCalledSystemStaysAParameter() {
    assertThat(CLIENT.call("own_system", "{system: 'other'}").get("data"))
        .isEqualTo(json("[{S: 'other'}]"));
    assertThat(APP.lastAudit().get("system").asString()).isEqualTo("demo");
  }

  @Test
  void obeysTheAllowlistOfTheSystemUsed() {
    assertThat(CLIENT.call("salaries", "{}").get("success").asBoolean()).isTrue();
    assertThat(CLIENT.error("salaries", "{system: 'other'}"))
        .contains("not in the allowed schemas");
  }

  @Test
  void aToolsetCanBeSelected() {
    try (App app = start(Map.of("MCP_CUSTOM_TOOLS", FILE, "MCP_TOOLS_ENABLED", "toolset:tests"))) {
      assertThat(app.client().toolNames()).containsExactly("echo");
    }
  }

  @Test
  void anUnknownSystemStopsTheStart() {
    assertThatThrownBy(() -> App.start(Map.of("MCP_CUSTOM_TOOLS", FILE)))
        .hasMessage(FILE + ":20: two_orders names the system other. The systems are: demo.");
  }
}
