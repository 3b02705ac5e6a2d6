package io.db2imcp.catalog;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Files as old applications leave them: blanks in numbers, CCSID 65535 and French names. */
class OldDataTest {
  private static String suffix;
  private static Map<String, String> settings;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    suffix =
        OwnLibraries.create(
            """
        CREATE SCHEMA O~;
        CREATE PHYSICAL FILE O~.BILLS (DAY NUMERIC(8, 0) NULL AS BLANKS, AMT NUMERIC(7, 0) NULL AS BLANKS,
          CUST NUMERIC(3, 0) NULL AS BLANKS, VOID NUMERIC(1, 0) NULL AS BLANKS);
        INSERT INTO O~.BILLS VALUES (20250140, 400, 1, 0), (20250110, 440, 1, 0), (20250211, -40, 2, 0),
          (NULL, 1000, 1, 0), (20250301, NULL, 1, 0), (20250302, 7, NULL, 0), (20250303, 9000, 1, NULL);
        CREATE PHYSICAL FILE O~.LINES (DAY NUMERIC(8, 0), MADE DATE, AMT NUMERIC(7, 0) NULL AS BLANKS,
          DISC NUMERIC(1, 0) NULL AS BLANKS, VOID NUMERIC(1, 0) NULL AS BLANKS, HELD NUMERIC(1, 0) NULL AS BLANKS);
        INSERT INTO O~.LINES VALUES (1, '2025-01-10', 100, 1, 0, 0), (1, '2025-01-10', 1000, NULL, 0, NULL),
          (1, '2025-01-10', 10000, 0, NULL, 0), (1, '2025-01-10', NULL, 0, 0, 0), (1, '2025-01-10', 7, 0, 1, 0);
        CREATE VIEW O~.DOUBLED AS SELECT AMT * 2 AS TWICE FROM O~.LINES;
        CREATE PHYSICAL FILE O~.CUST (CNO NUMERIC(3, 0), CITY CHAR(10) CCSID 65535, KIND CHAR(1) CCSID 65535) WITH UNIQUE KEY (CNO);
        INSERT INTO O~.CUST VALUES (1, 'Malmö', 'A'), (2, 'Lund', 'B');
        CREATE PHYSICAL FILE O~.CLIà (NOà INTEGER, NOMà CHAR(5));
        INSERT INTO O~.CLIà VALUES (1, 'Léa'), (2, 'Zoé');
        CREATE TABLE O~."CITTÀ" ("UNITÀ" INTEGER, "ETÀ" CHAR(5));
        INSERT INTO O~."CITTÀ" VALUES (1, 'Roma'), (2, 'Bari');
        """);
    String yaml =
        """
        version: 1
        annotations:
          O~.BILLS:
            formats: { DAY: yyyymmdd }
            decimals: { AMT: 2 }
            filters: [{ sql: "VOID = 0", columns: [VOID] }]
            relations: [{ table: O~.CUST, join: { CUST: CNO } }]
          O~.LINES:
            decimals: { DISC: 1 }
            filters:
              - { sql: "CASE WHEN hex(VOID) = '40' THEN 0 ELSE VOID END = 0", columns: [VOID] }
              - { sql: "COALESCE(LINES.HELD, 0) = 0", columns: [HELD] }
              - { sql: "DAY(MADE + 1 DAY) = 11 AND DAY > 0", columns: [MADE, DAY] }
          O~.CUST: { codes: { KIND: { A: Företag, B: Privat } } }
        views:
          LIVE: SELECT * FROM O~.BILLS WHERE VOID = 0 AND BILLS.AMT > 0
          BY_CITY: SELECT C.CITY, SUM(L.AMT) AS AMT FROM LIVE L JOIN O~.CUST C ON C.CNO = L.CUST GROUP BY C.CITY
          ZEROED: SELECT AMT + CASE WHEN HEX(DISC) = '40' THEN 0 ELSE DISC END AS AMT FROM O~.LINES L
        dimensions:
          day: { table: O~.BILLS, column: DAY }
          city: { table: O~.CUST, column: CITY }
          kind: { table: O~.CUST, column: KIND }
          discount: { table: O~.LINES, sql: "CASE WHEN HEX(DISC) = '40' THEN 'blank' ELSE 'set' END" }
        metrics:
          gross: { table: O~.LINES, sql: SUM(AMT) }
          net: { table: O~.LINES, sql: SUM(AMT - DISC) }
          net_of_zero: { table: O~.LINES, sql: "SUM(AMT - COALESCE(DISC, 0))" }
          blanks: { table: O~.LINES, sql: "COUNT(CASE WHEN HEX(DISC) = '40' THEN 1 END)" }
          live: { table: LIVE, sql: SUM(AMT) }
          in_cities: { table: BY_CITY, sql: SUM(AMT) }
          zeroed: { table: ZEROED, sql: SUM(AMT) }
          doubled: { table: O~.DOUBLED, sql: SUM(TWICE) }
          billed: { table: O~.BILLS, sql: SUM(AMT) }
          customers: { table: O~.CUST, sql: COUNT(*) }
        masking:
          O~.clià: { nomà: redact }
          O~.città: { età: redact }
        """;
    settings = Map.of("MCP_CUSTOM_TOOLS", Scratch.file("old.yaml", own(yaml)).toString());
    app = App.start(settings);
    client = app.client();
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static String own(String text) {
    return text.replace("~", suffix);
  }

  @Test
  void blanksInAZonedFieldDoNotFailAMetricAndAreToldFirst() {
    JsonNode result =
        client.call(
            "query_metrics",
            "{metrics: ['billed'], by: ['city'], where: [{dimension: 'day', op: 'eq', values: ['2025']}]}");

    assertThat(result.get("data"))
        .as("%s", result)
        .extracting(
            row ->
                row.get("city").asString("-")
                    + " "
                    + row.get("billed").decimalValue().stripTrailingZeros())
        .containsExactlyInAnyOrder("Malmö 4.4", "Lund -0.4", "- 0.07");
    assertThat(result.at("/warnings/0").asString()).isEqualTo(Column.BLANKS_READ_AS_NULL);
  }

  @Test
  void theSecondRunKeepsTheMeaningOfTheOperatorsOwnSql() {
    JsonNode result =
        client.call("query_metrics", "{metrics: ['gross', 'blanks', 'net', 'net_of_zero']}");

    assertThat(result.path("data"))
        .as("%s", result)
        .isEqualTo(json("[{gross: 11100, blanks: 1, net: 10099.9, net_of_zero: 11099.9}]"));
    assertThat(result.at("/warnings/0").asString())
        .contains("not as zero", "left out of every figure");
    assertThat(
            client
                .call("query_metrics", "{metrics: ['gross', 'blanks'], by: ['discount']}")
                .get("data"))
        .containsExactlyInAnyOrder(
            json("{discount: 'blank', gross: 1000, blanks: 1}"),
            json("{discount: 'set', gross: 10100, blanks: 0}"));
  }

  @Test
  void theSecondRunCoversTheViewsOfTheYaml() {
    JsonNode result = client.call("query_metrics", "{metrics: ['live', 'in_cities', 'zeroed']}");

    assertThat(result.path("data"))
        .as("%s", result)
        .isEqualTo(json("[{live: 1847, in_cities: 1840, zeroed: 11108}]"));
    assertThat(result.at("/warnings/0").asString()).isEqualTo(Column.BLANKS_READ_AS_NULL);
    assertThat(result.get("warnings").toString()).doesNotContain("could not be checked");
  }

  @Test
  void blanksInsideAnSqlViewAreNamedAsTheCause() {
    assertThat(client.error("query_metrics", "{metrics: ['doubled']}"))
        .contains("SQL0802", "blank zoned fields", "inside an SQL view");
  }

  @Test
  void aQueryThatMeetsBlanksGetsAdviceThatWorks() {
    assertThat(
            client.error(
                "execute_query", Map.of("sql", own("SELECT COUNT(*) FROM O~.BILLS WHERE AMT > 0"))))
        .contains("SQL0802", "CASE WHEN HEX(field) NOT LIKE '%40%' THEN field END");
    assertThat(
            client.rows(
                own(
                    "SELECT COUNT(CASE WHEN HEX(AMT) NOT LIKE '%40%' THEN AMT END) AS N FROM O~.BILLS")))
        .isEqualTo(json("[{N: 6}]"));
    assertThat(
            client.error(
                "execute_query",
                Map.of("sql", own("SELECT 1 FROM O~.CUST WHERE 1 / (CNO - 1) > 0"))))
        .contains("SQL0802")
        .doesNotContain("blanks");
  }

  @Test
  void aProfileCountsBlanksAsNulls() {
    JsonNode result =
        client.callStrictly(
            "profile_table",
            own("{schema: 'O~', table: 'BILLS', columns: ['AMT'], compute: true}"));

    assertThat(result.at("/data/0/null_count").asInt()).isOne();
    assertThat(result.at("/data/0/low").asString()).isEqualTo("-40");
    assertThat(result.get("warnings").toString()).contains("holds blanks");
  }

  @Test
  void aCodeWithBlanksHasItsFrequentValues() {
    JsonNode result =
        client.callStrictly(
            "profile_table",
            own("{schema: 'O~', table: 'BILLS', columns: ['CUST'], compute: true}"));

    assertThat(result.at("/data/0/frequent_values"))
        .isEqualTo(json("[{value: '1', count: 5}, {value: '2', count: 1}]"));
  }

  @Test
  void nationalTextIsComparedWithCcsid65535InTheColumnsTerms() {
    assertThat(
            client.error(
                "execute_query", Map.of("sql", own("SELECT 1 FROM O~.CUST WHERE CITY = UX'00F6'"))))
        .contains("SQL0332");
    for (String test :
        new String[] {"op: 'eq', values: ['Malmö']", "op: 'contains', values: ['mö']"}) {
      assertThat(
              client
                  .call(
                      "query_metrics",
                      "{metrics: ['customers'], by: ['kind'], where: [{dimension: 'city', %s}]}"
                          .formatted(test))
                  .get("data"))
          .isEqualTo(json("[{kind: 'Företag', customers: 1}]"));
    }
  }

  @Test
  void rulesHoldOnCcsid65535AndOnEitherReadingOfAName() {
    String roles =
        """
        clerk:
          groups: [clerk]
          libraries: [O~]
          rows:
            O~.CUST: "UPPER(CITY) <> UPPER(:claim.city)"
            O~.clià: noà = 1
            O~.città: '"UNITÀ" = 1'
        """;
    try (App ruled = App.start(Policies.with(own(roles), settings))) {
      McpClient clerk = Policies.as(ruled, "{groups: ['clerk'], city: 'malmö'}");

      assertThat(clerk.rows(own("SELECT CNO FROM O~.CUST"))).isEqualTo(json("[{CNO: 2}]"));
      for (String table : new String[] {"clià", "\"CLIà\"", "\"CITTÀ\""}) {
        assertThat(clerk.rows(own("SELECT * FROM O~.") + table).toString())
            .as(table)
            .contains(":1")
            .doesNotContain(":2", "Léa", "Roma");
      }
    }
  }

  @Test
  void theAtSignOfCcsid297IsFoundInEitherCase() {
    for (String typed : new String[] {"clià", "CLIà", "CLIÀ"}) {
      assertThat(
              client
                  .call("describe_table", own("{schema: 'O~', table: '%s'}").formatted(typed))
                  .at("/data/0/column_name")
                  .asString())
          .isEqualTo("NOà");
      assertThat(
              client
                  .call("list_tables", own("{schema: 'O~', filter: '%s'}").formatted(typed))
                  .get("data"))
          .hasSize(1);
    }
  }
}
