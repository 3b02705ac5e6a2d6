package io.db2imcp.query;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.CurrentDefinitions;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The policy file, and the systems, tools and libraries that its roles grant. */
class RolesTest {
  private static final Map<String, String> BUSINESS =
      Map.of("MCP_CUSTOM_TOOLS", "liberty/business");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          row: {SALES.CUSTOMERS: "1 = 1"}                          | Unknown key "row"
          systems: [prod]                                          | Unknown system "prod"
          systems: []                                              | at least one item
          tools: [run_query]                                       | Unknown tool or toolset "run_query"
          tools: ["toolset:none"]                                  | Unknown tool or toolset
          tools:                                                   | tools has no value
          rows:                                                    | rows has no value
          unmask: [SALES.CUSTOMERS.CITY]                           | No mask names SALES.CUSTOMERS.CITY
          unmask: [TAX_ID]                                         | LIBRARY.TABLE.COLUMN
          rows: {CUSTOMERS: "1 = 1"}                               | LIBRARY.TABLE
          rows: {SALES.CUSTOMERS: }                                | must be text
          rows: {SALES.CUSTOMERS: "COUNTRY ="}                     | could not be parsed
          rows: {SALES.CUSTOMERS: "1 = 0) OR (1 = 1"}              | could not be parsed
          rows: {SALES.CUSTOMERS: "1 = 0 UNION VALUES 1"}          | could not be parsed
          rows: {SALES.CUSTOMERS: "COUNTRY = :country"}            | :claim.NAME
          rows: {SALES.CUSTOMERS: "COUNTRY = ?"}                   | :claim.NAME
          rows: {SALES.CUSTOMERS: "COUNTRY <> ':claim.country'"}   | In quotes
          rows: {SALES.CUSTOMERS: "1 = 0", sales.customers: "1=1"} | already has a rule
          """)
  void aMistakeIsRefusedWithItsFileAndLine(String entry, String cause) {
    Map<String, String> settings =
        Policies.with("rep:\n  groups: [g]\n  libraries: [SALES]\n  " + entry, BUSINESS);

    assertThatThrownBy(() -> App.start(settings).close())
        .isInstanceOf(SettingException.class)
        .hasMessageContainingAll("policy.yaml:6", cause)
        .hasMessageNotContaining("at line 1");
  }

  @Test
  void aPolicyNeedsEveryCallerToBringAToken() {
    Map<String, String> settings =
        Policies.with("rep: {groups: [g], libraries: [SALES]}", Map.of());
    settings.putAll(Map.of(PrivateAccess.TOKEN, "t", PrivateAccess.MODE, "stdio"));
    assertThatThrownBy(() -> Settings.read(SettingSource.of(settings)))
        .hasMessageContaining("stdio");

    settings.put("MCP_AUTH_MODE", "none");
    settings.put(PrivateAccess.MODE, "command");
    assertThat(Settings.read(SettingSource.of(settings)).definitions().policy()).isPresent();

    settings.remove(PrivateAccess.MODE);
    assertThatThrownBy(() -> Settings.read(SettingSource.of(settings)))
        .hasMessageContaining("needs MCP_AUTH_MODE=jwt");
  }

  @Test
  void aChangeIsLoadedAndAnInvalidOneIsNot() throws Exception {
    Map<String, String> settings =
        Policies.with("rep: {groups: [g], libraries: [SALES]}", Map.of());
    Path file = Path.of(settings.get("DB2I_POLICY"));
    String good = Scratch.read(file);
    List<String> logged = new CopyOnWriteArrayList<>();
    Logger log = Logger.getLogger(CurrentDefinitions.class.getName());
    log.setFilter(record -> !logged.add(record.getMessage()));
    try (App app = App.start(settings)) {
      McpClient client = Policies.as(app, "{groups: ['g']}");
      assertThat(libraries(client)).containsExactly("SALES");

      Files.writeString(file, good.replace("[SALES]", "[PAYROLL], systems: [gone]"));
      await().until(() -> logged.stream().anyMatch(line -> line.contains("policy.yaml:3")));
      assertThat(libraries(client)).containsExactly("SALES");

      Files.writeString(file, good.replace("SALES", "PAYROLL"));
      await().untilAsserted(() -> assertThat(libraries(client)).containsExactly("PAYROLL"));
    } finally {
      log.setFilter(null);
    }
  }

  @Test
  void rolesDecideSystemsAndNeverWidenTheirAllowlists() {
    String roles =
        """
        tester: {groups: [t], systems: [test], libraries: [SALES, PAYROLL]}
        reader: {groups: [r], systems: [demo], libraries: "*", tools: [describe_table]}
        payer: {groups: [p], systems: [test], libraries: [PAYROLL]}
        """;
    Map<String, String> settings =
        Policies.with(
            roles,
            Map.of(
                "MCP_AUTH_GROUPS_CLAIM",
                "realm_access.roles",
                "db2i.system.test.allowed-schemas",
                "SALES,LEGACY"));
    DriverDataSource demo = new DriverDataSource(Demo.url());
    try (App app = App.start(settings, Map.of("demo", demo, "test", demo))) {
      McpClient both = Policies.as(app, "{realm_access: {roles: ['t', 'r']}}");
      assertThat(both.tool("describe_table").at("/inputSchema/properties/system/enum")).hasSize(2);
      assertThat(both.tool("execute_query").at("/inputSchema/properties").has("system")).isFalse();
      assertThat(both.error("execute_query", "{sql: 'VALUES 1', system: 'demo'}"))
          .endsWith("The systems are: test.");
      assertThat(both.error("execute_query", "{sql: 'SELECT * FROM PAYROLL.EMPLOYEES'}"))
          .endsWith("allowed schemas (SALES)");
      assertThat(app.lastAudit().get("roles")).isEqualTo(McpClient.json("['tester']"));

      assertThat(Policies.as(app, "{realm_access: {roles: ['p']}}").error("list_schemas", "{}"))
          .startsWith("None of the libraries");
      assertThat(Policies.as(app, "{realm_access: {roles: 'r'}}").toolNames())
          .containsExactly("describe_table", "whoami");
      assertThat(Policies.as(app, "{groups: ['t']}").toolNames()).isEmpty();
    }
  }

  @Test
  void nothingSpeaksOfAHiddenLibraryAndNoCacheCarriesOneOver() {
    String roles =
        "rep: {groups: [s], libraries: [SALES]}\nclerk: {groups: [l], libraries: [LEGACY]}";
    try (App app = App.start(Policies.with(roles, BUSINESS))) {
      McpClient rep = Policies.as(app, "{groups: ['s']}");
      McpClient clerk = Policies.as(app, "{groups: ['l']}");

      assertThat(everything(rep))
          .contains("SALES.CUSTOMERS", "find_customers")
          .doesNotContain("LEGACY", "INVHDR");
      assertThat(everything(clerk))
          .contains("LEGACY.INVHDR")
          .doesNotContain("SALES", "find_customers");
      assertThat(
              clerk
                  .request("tools/call", "{name: 'find_customers'}")
                  .at("/error/message")
                  .asString())
          .startsWith("Unknown tool");
    }
  }

  private static String everything(McpClient client) {
    return List.of(
            client.result(
                "initialize",
                "{protocolVersion: '2025-11-25', capabilities: {}, clientInfo: {name: 't', version: '1'}}"),
            client.toolNames(),
            client.result("resources/list", "{}"),
            client.result("resources/read", "{uri: 'db2i://business-context'}"),
            client.call("get_business_context", "{entity: 'nothing', table: 'X'}"),
            client.call("search_tables", "{filter: 'HDR'}"),
            client.call("list_metrics", "{}"),
            client.call("whoami", "{}"),
            libraries(client))
        .toString();
  }

  private static List<String> libraries(McpClient client) {
    return client
        .result(
            "completion/complete",
            "{ref: {type: 'ref/prompt', name: 'explore_library'}, argument: {name: 'schema', value: ''}}")
        .at("/completion/values")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }
}
