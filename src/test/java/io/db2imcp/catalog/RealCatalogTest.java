package io.db2imcp.catalog;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the catalog of a real system holds, costs and refuses. */
class RealCatalogTest {
  private static String library;

  @BeforeAll
  static void create() throws SQLException {
    library =
        "R"
            + OwnLibraries.create(
                """
        CREATE SCHEMA R~;
        CREATE PHYSICAL FILE R~.QRPGSRC (SRCSEQ NUMERIC(6, 2), SRCDAT NUMERIC(6, 0), SRCDTA CHAR(80));
        CREATE PHYSICAL FILE R~.SYSCTL (TABLE_NAME CHAR(10), A INTEGER, BEE_COLUMN_NAME INTEGER, C INTEGER, D DOUBLE) WITH UNIQUE KEY (A);
        CREATE LOGICAL FILE R~.SYSCTL1 AS SELECT * FROM R~.SYSCTL WITH UNIQUE KEY (BEE_COLUMN_NAME, TABLE_NAME);
        CREATE LOGICAL FILE R~.SYSCTL2 AS SELECT * FROM R~.SYSCTL WITH KEY (TABLE_NAME);
        CREATE UNIQUE INDEX R~.BY_C ON R~.SYSCTL (C);
        CREATE PHYSICAL FILE R~.TWIN (TABLE_NAME CHAR(10), A INTEGER) WITH UNIQUE KEY (TABLE_NAME);
        CREATE LOGICAL FILE R~.TWIN1 AS SELECT * FROM R~.TWIN WITH UNIQUE KEY (TABLE_NAME);
        CREATE CATALOG VIEW R~.SYSVIEWS (TABLE_NAME VARCHAR(128));
        """);
  }

  private static String own(String text) {
    return text.replace("~", library);
  }

  @Test
  void aSchemasCatalogViewsAreListedOnlyByNameAndSourceFilesAreMarked() {
    try (App app = App.start(Map.of())) {
      McpClient client = app.client();
      JsonNode tables = client.callStrictly("list_tables", own("{schema: '~'}")).get("data");

      assertThat(tables.findValuesAsString("table_name"))
          .containsExactly("QRPGSRC", "SYSCTL", "SYSCTL1", "SYSCTL2", "TWIN", "TWIN1");
      assertThat(tables).filteredOn(row -> row.has("source_file")).containsExactly(tables.get(0));
      assertThat(client.call("list_tables", own("{schema: '~', filter: 'sysviews'}")).get("data"))
          .hasSize(1);
      assertThat(
              client
                  .call("search_columns", own("{schema: '~', filter: 'TABLE_NAME'}"))
                  .findValuesAsString("table_name"))
          .contains("SYSCTL")
          .doesNotContain("SYSVIEWS");
    }
  }

  @Test
  void keysAndLibrariesAreReadWithoutTheSlowViews() {
    try (App app = App.start(Map.of())) {
      JsonNode table = app.client().call("describe_table", own("{schema: '~', table: 'SYSCTL'}"));
      JsonNode all = app.client().call("list_schemas", "{limit: 5}").get("data");
      JsonNode page = app.client().call("list_schemas", "{limit: 2, offset: 2}");

      assertThat(table.get("key")).isEqualTo(json("['A']"));
      assertThat(table.get("unique_keys"))
          .isEqualTo(json("[['BEE_COLUMN_NAME', 'TABLE_NAME'], ['C']]"));
      assertThat(page.get("data")).containsExactly(all.get(2), all.get(3));
      assertThat(page.get("truncated").asBoolean()).isTrue();
      assertThat(app.prepared())
          .noneMatch(sql -> sql.matches("(?s).*(SYSPARTITIONINDEXES|SYSSCHEMAS).*"));
    }
  }

  @Test
  void anAgentsFirstThreeCallsNeedFourStatements() {
    try (App app = App.start(Map.of())) {
      app.client().call("list_schemas", "{filter: 'SALES'}");
      app.client().call("list_tables", "{schema: 'SALES'}");
      JsonNode lines =
          app.client().call("describe_table", "{schema: 'SALES', table: 'ORDER_LINES'}");

      assertThat(lines.get("key")).isEqualTo(json("['ORDERNO', 'LINENO']"));
      assertThat(app.prepared()).hasSize(4);
    }
  }

  @Test
  void storedStatisticsHaveNoRangeAndNoNegativeCount() {
    try (App app = App.start(Map.of())) {
      JsonNode rows =
          app.client().call("profile_table", "{schema: 'SALES', table: 'EDGE_VALUES'}").get("data");

      assertThat(rows).allMatch(row -> row.get("low").isNull() && row.get("high").isNull());
      assertThat(rows.findValues("distinct_values"))
          .anyMatch(JsonNode::isNull)
          .noneMatch(count -> count.asLong(0) < 0);
    }
  }

  /** The host answers each statement that matches with an error of Db2's. */
  private static HostServer failing(String regex, String instead) throws Exception {
    return StandIn.at("127.0.0.116").rewrite("(?s).*" + regex + ".*", instead).start();
  }

  private static App through(HostServer host, Map<String, String> settings) {
    return App.start(settings, Map.of("prod", StandIn.dataSource(host)));
  }

  @Test
  void anyErrorInAnOptionalPartIsAWarningAndAnUnreadKeyIsNotUnique() throws Exception {
    String yaml =
        """
        version: 1
        annotations: { ~.TWIN: { relations: [{ table: ~.SYSCTL, join: { A: A } }] } }
        dimensions: { c: { table: ~.SYSCTL, column: C } }
        metrics: { n: { table: ~.TWIN, sql: COUNT(*) } }
        """;
    try (HostServer host = failing("QADBKATR", "SELECT NO SUCH SYNTAX");
        App app =
            through(
                host,
                Map.of("MCP_CUSTOM_TOOLS", Scratch.file("keys.yaml", own(yaml)).toString()))) {
      JsonNode table = app.client().call("describe_table", own("{schema: '~', table: 'SYSCTL'}"));

      assertThat(table.get("data")).hasSize(5);
      assertThat(table.get("warnings").toString()).contains("key could not be read");
      assertThat(app.client().error("query_metrics", "{metrics: ['n'], by: ['c']}"))
          .contains("double count");
    }
  }

  @Test
  void missingAuthorityUnderARuleSaysWhatToGrant() throws Exception {
    String roles =
        "rep: { groups: [rep], libraries: [SALES], rows: { SALES.CUSTOMERS: \"COUNTRY = 'SE'\" } }";
    try (HostServer host = failing("RULED_ROW.*MARKED", "DELETE FROM QSYS2.SYSTABLES");
        App app = through(host, Policies.with(roles, Map.of()))) {
      assertThat(
              Policies.as(app, "{groups: ['rep']}")
                  .error("execute_query", "{sql: 'SELECT 1 FROM SALES.MAILING_LIST MARKED'}"))
          .contains("-551", "authority to the view alone is not enough")
          .doesNotContain("SYSTABLES");
    }
  }
}
