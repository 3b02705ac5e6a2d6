package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A logical file gives the answers of its physical file, or says why not. */
class LogicalFilesTest {
  private static String suffix;
  private static Path yaml;

  @BeforeAll
  static void create() throws SQLException {
    suffix =
        OwnLibraries.create(
            """
        CREATE SCHEMA P~;
        CREATE SCHEMA L~;
        CREATE PHYSICAL FILE P~.BILLS (NO INTEGER, AMT DECIMAL(9, 0), VOID CHAR(1)) MEMBERS (BILLS, OLD);
        INSERT INTO P~.BILLS VALUES (1, 150, 'N'), (2, 275, 'N'), (3, 900, 'Y');
        CREATE LOGICAL FILE L~.WHOLE AS SELECT * FROM P~.BILLS WITH UNIQUE KEY (NO);
        CREATE LOGICAL FILE L~.NARROW AS SELECT NO, AMT FROM P~.BILLS WITH KEY (AMT);
        CREATE LOGICAL FILE L~.LATER AS SELECT * FROM P~.BILLS WITH KEY (VOID);
        CREATE LOGICAL FILE L~.VOIDED AS SELECT * FROM P~.BILLS WITH KEY (VOID, NO);
        CREATE TABLE P~.PAID (BILL INTEGER, AMT INTEGER);
        INSERT INTO P~.PAID VALUES (1, 5), (3, 7);
        CREATE VIEW P~.PLAIN AS SELECT NO FROM P~.BILLS;
        """);
    yaml =
        Scratch.file(
            "bills.yaml",
            own(
                """
        version: 1
        annotations:
          P~.BILLS: { description: Secret ledger, decimals: { AMT: 2 }, filters: [{ sql: "BILLS.VOID = 'N'", columns: [VOID] }] }
          L~.WHOLE: { columns: { NO: Its own text } }
          L~.LATER: { filters: [{ sql: "LATER.NO > 1", columns: [NO] }] }
          L~.VOIDED: { filters: [{ sql: "VOID = 'Y'", columns: [VOID] }] }
          P~.PAID: { relations: [{ table: L~.WHOLE, join: { BILL: NO }, cardinality: many-to-one }] }
        dimensions:
          voided_flag: { table: P~.BILLS, column: VOID }
        metrics:
          whole: { table: L~.WHOLE, sql: SUM(AMT) }
          narrow: { table: L~.NARROW, sql: SUM(AMT) }
          later: { table: L~.LATER, sql: SUM(AMT) }
          voided: { table: L~.VOIDED, sql: SUM(AMT) }
          voids: { table: L~.WHOLE, sql: "COUNT(CASE WHEN VOID = 'Y' THEN 1 END)" }
          others: { table: P~.BILLS, sql: "COUNT(CASE WHEN NO > 0 AND VOID <> 'N' THEN 1 END)" }
          kept: { table: P~.BILLS, sql: "COUNT(CASE WHEN VOID IN ('N', 'Y') OR NO = 1 THEN 1 END)" }
          simple: { table: P~.BILLS, sql: "COUNT(CASE VOID WHEN 'Y' THEN 1 END)" }
          qualified: { table: P~.BILLS, sql: "COUNT(CASE WHEN BILLS.VOID = 'Y' THEN 1 END)" }
          settled: { table: P~.PAID, sql: SUM(AMT) }
          through: { table: ERP.ORDDTLL1, sql: SUM(ODAMT) }
        """));
  }

  private static String own(String text) {
    return text.replace("~", suffix);
  }

  private static App start(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(more);
    settings.put("MCP_CUSTOM_TOOLS", "liberty/business," + yaml);
    return App.start(settings);
  }

  @Test
  void metricsHaveThePhysicalFilesDecimalsFiltersAndDimensions() {
    try (App app = start(Map.of())) {
      McpClient client = app.client();
      JsonNode narrow = client.call("query_metrics", "{metrics: ['narrow']}");

      assertThat(
              client
                  .call("query_metrics", "{metrics: ['whole']}")
                  .at("/data/0/whole")
                  .decimalValue())
          .isEqualByComparingTo("4.25");
      assertThat(narrow.at("/data/0/narrow").decimalValue()).isEqualByComparingTo("13.25");
      assertThat(narrow.get("warnings").toString())
          .contains("lacks a column of its physical file's filter BILLS.VOID = 'N'");
      assertThat(Totals.asked(client, "{metrics: ['through'], by: ['date:year', 'region']}"))
          .hasSize(12)
          .isEqualTo(Totals.asked(client, "{metrics: ['sales'], by: ['date:year', 'region']}"));
    }
  }

  @Test
  void aFilterOfItsOwnReplacesOnlyThatOnTheSameColumn() {
    try (App app = start(Map.of())) {
      JsonNode answer = app.client().call("query_metrics", "{metrics: ['later', 'voided']}");

      assertThat(answer.at("/data/0/later").decimalValue()).isEqualByComparingTo("2.75");
      assertThat(answer.at("/data/0/voided").decimalValue()).isEqualByComparingTo("9");
      assertThat(answer.get("warnings").toString())
          .contains("only the members that it was built on");
    }
  }

  @Test
  void aMetricThatLooksForTheRowsThatAFilterExcludesIsWarnedOf() {
    try (App app = start(Map.of())) {
      JsonNode answer =
          app.client().call("query_metrics", "{metrics: ['voids', 'others', 'kept']}");

      assertThat(answer.get("data")).isEqualTo(McpClient.json("[{voids: 0, others: 0, kept: 2}]"));
      assertThat(answer.get("warnings").toString())
          .contains("voids tests VOID for values that the filter", "others tests VOID")
          .doesNotContain("kept tests");
    }
  }

  @Test
  void suchATestIsAlsoFoundInASimpleCaseAndUnderTheTablesName() {
    try (App app = start(Map.of())) {
      JsonNode answer = app.client().call("query_metrics", "{metrics: ['simple', 'qualified']}");

      assertThat(answer.get("data")).isEqualTo(McpClient.json("[{simple: 0, qualified: 0}]"));
      assertThat(answer.get("warnings").toString())
          .contains("simple tests VOID", "qualified tests VOID");
    }
  }

  @Test
  void aJoinToALogicalFileReachesThePhysicalFilesDimensions() {
    try (App app = start(Map.of())) {
      // Only the cardinality says that the join gives one row, so the void bill is filtered out.
      assertThat(Totals.asked(app.client(), "{metrics: ['settled'], by: ['voided_flag']}"))
          .isEqualTo(Map.of("N", "5", "null", "7"));
    }
  }

  @Test
  void aFilterOnAHiddenFieldIsWarnedOfAndNotShown() {
    try (App app = start(Map.of("QUERY_ALLOWED_SCHEMAS", own("L~,SALES")))) {
      JsonNode metric = app.client().call("query_metrics", "{metrics: ['narrow']}");
      JsonNode query = app.client().query(own("SELECT COUNT(*) FROM L~.NARROW"));

      assertThat(metric.get("warnings").toString()).contains("rows that the filter would exclude");
      assertThat(query.get("warnings").toString()).contains("without its usual filter");
      assertThat(metric.toString() + query).doesNotContain("BILLS", "VOID");
    }
  }

  @Test
  void aQueryIsWarnedAsThroughThePhysicalFile() {
    try (App app = start(Map.of())) {
      McpClient client = app.client();

      assertThat(
              client
                  .query("SELECT SUM(IHAMT) FROM LEGACY.INVHDRL1 WHERE IHDATE > 20250101")
                  .get("warnings")
                  .toString())
          .contains("usual filter IHSTAT <> 'V'", "Write 1250101");
      assertThat(
              client
                  .query("SELECT SUM(IHAMT) FROM LEGACY.INVHDRL1 WHERE IHSTAT <> 'V'")
                  .has("warnings"))
          .isFalse();
      assertThat(client.query("SELECT SUM(IHAMT) FROM LEGACY.INVHDRL2").get("warnings").toString())
          .contains("omits some rows");
      assertThat(client.query(own("SELECT COUNT(*) FROM P~.PLAIN")).get("warnings").toString())
          .contains("not in the result: OLD");
    }
  }

  @Test
  void describeTableNamesThePhysicalFileAndFindsTheKey() {
    try (App app = start(Map.of())) {
      JsonNode open =
          app.client().callStrictly("describe_table", "{schema: 'LEGACY', table: 'INVHDRL2'}");
      JsonNode whole = app.client().call("describe_table", own("{schema: 'L~', table: 'WHOLE'}"));

      assertThat(open.get("physical_files")).isEqualTo(McpClient.json("['LEGACY.INVHDR']"));
      assertThat(open.get("omits_rows").asBoolean()).isTrue();
      assertThat(open.at("/data/2/date/format").asString()).isEqualTo("cyymmdd");
      assertThat(open.at("/data/3/codes/V").asString()).isEqualTo("void");
      assertThat(whole.at("/data/0/business_description").asString()).isEqualTo("Its own text");
      assertThat(whole.at("/data/1/decimals").asInt()).isEqualTo(2);
      assertThat(
              app.client().call("describe_table", own("{schema: 'P~', table: 'BILLS'}")).get("key"))
          .isEqualTo(McpClient.json("['NO']"));
    }
  }

  @Test
  void aHiddenPhysicalFileStillGivesRightFiguresAndIsNeverNamed() {
    try (App app = start(Map.of("QUERY_ALLOWED_SCHEMAS", own("L~,SALES")))) {
      JsonNode answer = app.client().call("query_metrics", "{metrics: ['whole']}");

      assertThat(answer.at("/data/0/whole").decimalValue()).isEqualByComparingTo("4.25");
      assertThat(
              List.of(
                      answer,
                      app.client().call("describe_table", own("{schema: 'L~', table: 'WHOLE'}")),
                      app.client().query(own("SELECT * FROM L~.NARROW")))
                  .toString())
          .doesNotContain("BILLS", "Secret");
    }
  }

  @Test
  void aTableOfAnotherLibraryIsSuggestedOnlyToThoseWhoMaySeeIt() {
    try (App app = start(Map.of());
        App limited = start(Map.of("QUERY_ALLOWED_SCHEMAS", "SALES"))) {
      assertThat(app.client().error("execute_query", "{sql: 'SELECT COUNT(*) FROM INVHDR'}"))
          .contains("LEGACY.INVHDR");
      assertThat(app.client().call("describe_table", "{table: 'invhdr'}").toString())
          .contains("LEGACY.INVHDR");
      assertThat(limited.client().error("execute_query", "{sql: 'SELECT COUNT(*) FROM INVHDR'}"))
          .doesNotContain("LEGACY");
    }
  }
}
