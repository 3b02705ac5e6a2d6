package io.db2imcp.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.MovableUptime;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FindDataTest {
  private static final Map<String, String> BUSINESS =
      Map.of("MCP_CUSTOM_TOOLS", "liberty/business");
  private static final String ROLES =
      """
      all: {groups: [all], libraries: [SHOP, SALES]}
      denied: {groups: [denied], libraries: [SHOP], deny: ["SHOP.SEC*"]}
      few: {groups: [few], libraries: [SHOP], tables: ["SHOP.OPN*"]}
      keyed: {groups: [keyed], libraries: [SHOP], tables: [SHOP.OPNFEEL1]}
      ruled: {groups: [ruled], libraries: [SALES], rows: {SALES.CUSTOMERS: "COUNTRY = 'DE'"}}
      listed: {groups: [listed], libraries: [SALES], tools: [search_tables, execute_query]}""";

  private static OwnDemo demo;

  @BeforeAll
  static void create() throws SQLException {
    demo = new OwnDemo();
    demo.execute(
        List.of(
            "CREATE SCHEMA SHOP",
            "CREATE TABLE SHOP.SECKEY (ID INTEGER NOT NULL PRIMARY KEY)",
            "CREATE TABLE SHOP.OPNREF (ID INTEGER REFERENCES SHOP.SECKEY, FEE INTEGER)"));
    demo.execute(OwnDemo.file("SHOP.OPNFEE", "Harbor fees", List.of("A Amount")));
    demo.execute(OwnDemo.file("SHOP.OPNTOL", "Bridge tolls", List.of("A Amount")));
    demo.execute(
        List.of(
            "CREATE LOGICAL FILE SHOP.OPNFEEL1 AS SELECT * FROM SHOP.OPNFEE WITH KEY (A)",
            "LABEL ON TABLE SHOP.OPNFEEL1 IS 'Moorings'"));
  }

  private static JsonNode find(McpClient client, String question) {
    return client.callStrictly("find_data", Map.of("question", question));
  }

  @Test
  void aFileComesWithWhatAQueryNeeds() {
    try (App app = demo.start(BUSINESS)) {
      JsonNode file = find(app.client(), "void invoices").at("/data/0");
      long rows = app.client().rows("SELECT COUNT(*) AS N FROM LEGACY.INVHDR").at("/0/N").asLong();

      assertThat(((ObjectNode) file).remove("row_count").asLong()).isEqualTo(rows);
      assertThat(((ObjectNode) file).remove("matching_columns").findValuesAsString("column_name"))
          .containsExactlyInAnyOrder("IHSTAT", "IHINVN", "IHAMT", "IHDATE");
      assertThat(file)
          .isEqualTo(
              McpClient.json(
                  """
          {schema_name: 'LEGACY', table_name: 'INVHDR', table_type: 'P', table_text: 'Invoice header',
           business_description: 'One row for each invoice, void ones included',
           filters: [{sql: "IHSTAT <> 'V'", columns: ['IHSTAT'], reason: 'void invoices were never owed'}], key: ['IHINVN'],
           logical_files: [
             {table: 'LEGACY.INVHDRL1', text: 'Invoices by customer and date', key: ['IHCUST', 'IHDATE'], select_omit: false},
             {table: 'LEGACY.INVHDRL2', text: 'Open invoices by date', key: ['IHDATE'], select_omit: true}],
           joins: [{table: 'SALES.CUSTOMERS', join: {IHCUST: 'CUSTNO'}, cardinality: 'many-to-one'},
             {table: 'LEGACY.PAYHST', join: {IHINVN: 'PHINVN'}, cardinality: 'one-to-many'}],
           metrics: ['invoiced', 'invoices', 'outstanding']}"""));
    }
  }

  @Test
  void constraintsGiveKeysAndJoinsAndALogicalFileLeadsToItsPhysicalFile() {
    try (App app = demo.start(Map.of())) {
      JsonNode lines = find(app.client(), "ORDER_LINES").at("/data/0");

      assertThat(lines.get("key")).isEqualTo(McpClient.json("['ORDERNO', 'LINENO']"));
      assertThat(lines.get("joins").findValuesAsString("table"))
          .containsExactly("SALES.ITEMS", "SALES.ORDERS");
      assertThat(OwnDemo.found(find(app.client(), "mooring"))).containsExactly("SHOP.OPNFEE");
      assertThat(OwnDemo.found(find(app.client(), "invhdrl2"))).first().isEqualTo("LEGACY.INVHDR");
      assertThat(find(app.client(), "amt of CUST invoices").get("data"))
          .isEqualTo(find(app.client(), "invoice customers' amount").get("data"));
    }
  }

  @Test
  void whatFindsNothingSaysWhy() {
    try (App app = demo.start(Map.of("QUERY_ALLOWED_SCHEMAS", "SALES,SALE"))) {
      McpClient client = app.client();

      assertThat(find(client, "zebras").get("warnings").toString()).contains("Try other words");
      assertThat(find(client, "zebra customers").get("unmatched_words"))
          .isEqualTo(McpClient.json("['zebra']"));
      assertThat(
              client
                  .call("find_data", "{question: 'orders', schema: 'sale'}")
                  .get("warnings")
                  .toString())
          .contains("Library SALE was not found. Did you mean SALES?");
      assertThat(client.error("find_data", "{question: 'orders', schema: 'payroll'}"))
          .contains("not in the allowed schemas");
      assertThat(client.error("find_data", "{question: 'what is *:* ?'}")).contains("needs a word");
      assertThat(find(client, "salaries").get("count").asInt()).isZero();
    }
  }

  @Test
  void aWarmSearchSendsNothingAndAnOldIndexIsRenewedBehindIt() throws SQLException {
    try (App app = demo.start(BUSINESS)) {
      Patience.await().until(() -> find(app.client(), "orders").at("/data/0").has("row_count"));
      demo.execute(OwnDemo.file("ERP.GIRAFFE", "Giraffes", List.of("A")));
      app.prepared().clear();

      assertThat(OwnDemo.found(find(app.client(), "giraffes in stock")))
          .isNotEmpty()
          .doesNotContain("ERP.GIRAFFE");
      assertThat(app.prepared()).isEmpty();

      app.bean(MovableUptime.class).skip(Duration.ofMinutes(16));
      Patience.await()
          .until(() -> OwnDemo.found(find(app.client(), "giraffes")).contains("ERP.GIRAFFE"));
    }
  }

  @Test
  void hiddenTablesChangeNothingInAnAnswer() throws SQLException {
    List<JsonNode> before = answers();
    for (int i = 0; i < 5; i++) {
      demo.execute(OwnDemo.file("SHOP.SEC" + i, "Bridge bribes", List.of("A Bribe")));
    }
    demo.execute(
        List.of(
            "CREATE LOGICAL FILE SHOP.SECL1 AS SELECT * FROM SHOP.OPNTOL",
            "LABEL ON TABLE SHOP.SECL1 IS 'Harbor bribes'",
            "CREATE VIEW SHOP.BRIBES AS SELECT * FROM SHOP.SEC0"));
    List<JsonNode> after = answers();

    assertThat(after.get(0).toString()).contains("SEC0", "SECL1", "SECKEY");
    assertThat(after.subList(1, 3))
        .isEqualTo(before.subList(1, 3))
        .allSatisfy(
            answer ->
                assertThat(answer.toString())
                    .contains("OPNFEE", "OPNTOL", "OPNREF", "\"unmatched_words\":[\"bribe\"]")
                    .doesNotContain("SEC"));
  }

  private static List<JsonNode> answers() {
    try (App app = demo.start(Policies.with(ROLES, Map.of()))) {
      return Stream.of("all", "denied", "few")
          .map(group -> Policies.as(app, "{groups: ['" + group + "']}"))
          .<JsonNode>map(
              client ->
                  client.call(
                      "find_data", "{question: 'bridge or harbor bribes and ref', limit: 25}"))
          .toList();
    }
  }

  @Test
  void rolesDecideOnTheToolOnCountsAndOnMetrics() {
    try (App app = demo.start(Policies.with(ROLES, BUSINESS))) {
      Function<String, McpClient> as = group -> Policies.as(app, "{groups: ['" + group + "']}");

      assertThat(find(as.apply("all"), "customers").at("/data/0/row_count").asInt()).isEqualTo(600);
      JsonNode ruled = find(as.apply("ruled"), "customers").at("/data/0");
      assertThat(ruled.get("table_name").asString()).isEqualTo("CUSTOMERS");
      assertThat(ruled.has("row_count")).isFalse();
      assertThat(find(as.apply("ruled"), "items").at("/data/0").has("row_count")).isTrue();
      assertThat(find(as.apply("ruled"), "customers' outstanding invoices").get("data").toString())
          .doesNotContain("LEGACY", "outstanding", "nvoice");
      assertThat(OwnDemo.found(find(as.apply("keyed"), "harbor moorings")))
          .containsExactly("SHOP.OPNFEEL1");
      assertThat(as.apply("listed").toolNames())
          .contains("search_tables")
          .doesNotContain("find_data");
    }
  }

  @Test
  void itShowsNothingThatTheOperatorHasSwitchedOff() {
    try (App app = demo.start(Map.of("MCP_TOOLS_DISABLED", "search_columns"))) {
      assertThat(app.client().toolNames()).doesNotContain("find_data");
    }
    try (App app =
        demo.start(
            Map.of(
                "MCP_TOOLS_DISABLED",
                "profile_table,list_metrics,get_table_constraints",
                "MCP_CUSTOM_TOOLS",
                "liberty/business"))) {
      JsonNode found = app.client().call("find_data", "{question: 'ref or orders', limit: 25}");

      assertThat(OwnDemo.found(found)).contains("SHOP.OPNREF");
      assertThat(found.toString()).doesNotContain("row_count", "SECKEY", "revenue");
    }
  }

  @Test
  void amongManyLibrariesOnlyTheMainOnesAreSearchedUnlessAnotherIsAskedFor() throws SQLException {
    OwnDemo large = new OwnDemo();
    large.execute(IntStream.range(0, 60).mapToObj(i -> "CREATE SCHEMA LIB" + i).toList());
    try (App app = large.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business/erp.yaml"))) {
      JsonNode found = find(app.client(), "employees");

      assertThat(found.get("searched_schemas")).isEqualTo(McpClient.json("['SALES', 'ERP']"));
      assertThat(found.get("warnings").toString()).contains("give it as schema");
      assertThat(
              OwnDemo.found(
                  app.client().call("find_data", "{question: 'employees', schema: 'payroll'}")))
          .containsExactly("PAYROLL.EMPLOYEES");
    }
  }

  @Test
  void aRoleThatNamesAYamlToolOfThisNameGainsNothing() {
    String yaml =
        """
        sources: {demo: {host: demo, user: U, password: P}}
        tools: {find_data: {source: demo, description: Ours, statement: VALUES 1}}""";
    try (App app =
        demo.start(
            Policies.with(
                "old: {groups: [old], libraries: [SALES], tools: [find_data]}",
                Map.of("TOOLS_YAML_PATH", Scratch.file("tools.yaml", yaml).toString())))) {
      assertThat(Policies.as(app, "{groups: ['old']}").toolNames()).containsExactly("whoami");
    }
  }
}
