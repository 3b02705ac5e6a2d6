package io.db2imcp.query.warning;

import static io.db2imcp.query.warning.Ledger.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A view or an alias gives the answers of the files under it, or says what is doubtful. */
class SqlViewsTest {
  private static final String SCRIPT =
      """
      CREATE SCHEMA P~;
      CREATE SCHEMA V~;
      CREATE PHYSICAL FILE P~.BILLS (BNO INTEGER, BDATE DECIMAL(7, 0), BAMT DECIMAL(9, 0), BSTAT CHAR(1));
      INSERT INTO P~.BILLS VALUES (1, 1240105, 150, 'O'), (2, 1250210, 275, 'P'), (3, 1250311, 900, 'V');
      CREATE PHYSICAL FILE P~.PAST (BNO INTEGER, BDATE DECIMAL(7, 0), BAMT DECIMAL(9, 0), BSTAT CHAR(1));
      INSERT INTO P~.PAST VALUES (8, 1230105, 1000, 'P'), (9, 1230210, 5000, 'V');
      CREATE PHYSICAL FILE P~.NOTES (BNO INTEGER, BDATE DECIMAL(7, 0), FEE DECIMAL(9, 0));
      INSERT INTO P~.NOTES VALUES (1, 250101, 7), (3, 250102, 11);
      CREATE PHYSICAL FILE P~.YEARS (QTY INTEGER) MEMBERS (YEARS, Y2020);
      CREATE LOGICAL FILE V~.YEARSL1 AS SELECT * FROM P~.YEARS WITH KEY (QTY);
      CREATE VIEW V~.OVERYEARS AS SELECT QTY FROM P~.YEARS;
      CREATE VIEW V~.OVERLOGICAL AS SELECT QTY FROM V~.YEARSL1;
      CREATE ALIAS V~.ALIASED FOR P~.BILLS;
      CREATE ALIAS V~.FEES FOR P~.NOTES;
      CREATE VIEW V~.WHOLE AS SELECT * FROM P~.BILLS;
      CREATE VIEW V~.RENAMED (AMOUNT, BILLED, STATE) AS SELECT B.BAMT, B.BDATE, B.BSTAT FROM P~.BILLS B;
      CREATE VIEW V~.NESTED AS SELECT AMOUNT AS NET, STATE FROM V~.RENAMED;
      CREATE VIEW V~.LIVE AS SELECT BAMT AS AMOUNT, BSTAT AS STATE FROM P~.BILLS WHERE BSTAT <> 'V';
      CREATE VIEW V~.NARROW AS SELECT BAMT AS AMOUNT, 'O' AS BSTAT FROM P~.BILLS;
      CREATE VIEW V~.VOIDED AS SELECT BAMT AS AMOUNT, BSTAT AS STATE FROM P~.BILLS WHERE BSTAT = 'V';
      CREATE VIEW V~.SCALED AS SELECT BAMT * 0.01 AS AMOUNT, BAMT + BAMT AS TWICE FROM P~.BILLS WHERE BSTAT IN ('O', 'P');
      CREATE VIEW V~.SUMMED AS SELECT SUM(BAMT) AS AMOUNT, MAX(BDATE) AS LATEST, COUNT(BAMT) AS N FROM P~.BILLS WHERE BSTAT <> 'V';
      CREATE VIEW V~.ALLYEARS (AMOUNT, STATE) AS SELECT BAMT, BSTAT FROM P~.BILLS UNION ALL SELECT BAMT, BSTAT FROM P~.PAST;
      CREATE VIEW V~.UNLIKE (AMOUNT, BILLED) AS SELECT BAMT, BDATE FROM P~.BILLS WHERE BSTAT <> 'V' UNION ALL SELECT FEE, BDATE FROM P~.NOTES;
      CREATE VIEW V~.JOINED AS SELECT N.FEE, B.BSTAT FROM P~.NOTES N LEFT JOIN P~.BILLS B ON B.BNO = N.BNO;
      CREATE VIEW V~.CASED AS SELECT BNO, SUM(CASE WHEN BSTAT <> 'V' THEN BAMT END) * 0.01 AS AMOUNT FROM P~.BILLS GROUP BY BNO;
      CREATE VIEW V~.STARRED AS SELECT B.*, BAMT * 0.01 AS AMOUNT, BAMT + 1 AS MORE FROM P~.BILLS B;
      CREATE VIEW V~.WINDOWED AS SELECT BSTAT, SUM(BAMT) OVER () AS AMOUNT FROM P~.BILLS;
      CREATE FUNCTION P~.AMOUNTS() RETURNS TABLE (AMOUNT DECIMAL(9, 0)) RETURN SELECT BAMT FROM P~.BILLS;
      CREATE VIEW V~.CALLED AS SELECT F.AMOUNT FROM TABLE(P~.AMOUNTS()) F;
      CREATE VIEW V~.FILTERED AS SELECT BAMT AS AMOUNT, BSTAT AS STATE FROM P~.BILLS;
      CREATE VIEW V~.BOUNDED AS SELECT CASE WHEN BNO < 100 THEN BAMT END AS AMOUNT FROM P~.BILLS WHERE BSTAT <> 'V';
      CREATE VIEW V~.DERIVED AS SELECT A AS AMOUNT, B AS MORE, C / DECIMAL(100) AS DIVIDED FROM (SELECT BAMT * 0.01 AS A, BAMT + 1 AS B, BAMT + 0 AS C FROM P~.BILLS WHERE BSTAT <> 'V' AND BNO < 100) X;
      CREATE LOGICAL FILE V~.BILLSL1 AS SELECT BNO, BAMT AS NET, BDATE AS BILLED, BSTAT FROM P~.BILLS WITH KEY (BNO);
      CREATE VIEW V~.SETTLED AS SELECT BAMT + BAMT AS TWICE FROM P~.BILLS AS "unfiltered";
      """;

  private static final String YAML =
      """
      version: 1
      annotations:
        P~.BILLS:
          description: Secret ledger
          formats: { BDATE: cyymmdd }
          decimals: { BAMT: 2 }
          codes: { BSTAT: { O: open, P: paid, V: void } }
          filters: [{ sql: "BILLS.BSTAT <> 'V'", columns: [BSTAT], reason: BILLS keeps void rows }]
        P~.PAST:
          decimals: { BAMT: 2 }
          filters: [{ sql: "BSTAT <> 'V'", columns: [BSTAT], reason: BILLS keeps void rows }]
        V~.FILTERED: { filters: [{ sql: "STATE <> 'V'", columns: [STATE] }] }
        V~.FEES: { decimals: { FEE: 1 } }
        V~.SETTLED: { decimals: { TWICE: 2 } }
        P~.NOTES: { relations: [{ table: V~.WHOLE, join: { BNO: BNO }, cardinality: many-to-one }] }
        PARTLY: { decimals: { OTHER: 2 } }
      views:
        UNFILTERED_BILLS: SELECT BAMT * 0.01 AS AMOUNT FROM P~.BILLS
        PARTLY: SELECT BAMT AS AMOUNT, BAMT AS OTHER FROM P~.BILLS WHERE BSTAT <> 'V'
      dimensions:
        state: { table: V~.WHOLE, column: BSTAT }
        billed: { table: V~.RENAMED, column: BILLED, format: cyymmdd }
        stored: { table: V~.RENAMED, column: BILLED }
      metrics:
        aliased: { table: V~.ALIASED, sql: SUM(BAMT) }
        whole: { table: V~.WHOLE, sql: SUM(BAMT) }
        renamed: { table: V~.RENAMED, sql: SUM(AMOUNT) }
        nested: { table: V~.NESTED, sql: SUM(NET) }
        live: { table: V~.LIVE, sql: SUM(AMOUNT) }
        narrow: { table: V~.NARROW, sql: SUM(AMOUNT) }
        voided: { table: V~.VOIDED, sql: SUM(AMOUNT) }
        scaled: { table: V~.SCALED, sql: SUM(AMOUNT) }
        twice: { table: V~.SCALED, sql: SUM(TWICE) }
        summed: { table: V~.SUMMED, sql: SUM(AMOUNT) }
        allyears: { table: V~.ALLYEARS, sql: SUM(AMOUNT) }
        joined: { table: V~.JOINED, sql: SUM(FEE) }
        cased: { table: V~.CASED, sql: SUM(AMOUNT) }
        starred: { table: V~.STARRED, sql: SUM(AMOUNT) }
        windowed: { table: V~.WINDOWED, sql: MAX(AMOUNT) }
        of_yaml: { table: UNFILTERED_BILLS, sql: SUM(AMOUNT) }
        partly: { table: PARTLY, sql: SUM(AMOUNT) }
        fees: { table: P~.NOTES, sql: SUM(FEE) }
        voids: { table: V~.WHOLE, sql: "COUNT(CASE WHEN BSTAT = 'V' THEN 1 END)" }
        filtered: { table: V~.FILTERED, sql: SUM(AMOUNT) }
        by_hand: { table: V~.LIVE, sql: SUM(AMOUNT) / 100 }
        percent: { table: V~.ALIASED, sql: SUM(BAMT * BNO / 100) }
        bounded: { table: V~.BOUNDED, sql: SUM(AMOUNT) }
        settled: { table: V~.SETTLED, sql: SUM(TWICE) }
      """;

  private static Ledger ledger;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    ledger = Ledger.create(SCRIPT, YAML);
    app = ledger.start(Map.of("DB2I_SCHEMA", "V~"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static JsonNode ask(App app, String metric) {
    return app.client().call("query_metrics", Map.of("metrics", List.of(metric)));
  }

  @ParameterizedTest
  @CsvSource({
    "aliased, 4.25,",
    "filtered, 4.25,",
    "percent, 0.07,",
    "voids, 1, is not applied to the view",
    "by_hand, 0.0425, may be scaled twice",
    "bounded, 425, may need to be multiplied by 0.01",
    "whole, 13.25, is not applied to the view",
    "renamed, 13.25, is not applied to the view",
    "nested, 13.25, is not applied to the view",
    "live, 4.25,",
    "scaled, 4.25,",
    "summed, 4.25,",
    "allyears, 73.25, is not applied to the view",
    "settled, 26.5,",
    "cased, 4.25,",
    "starred, 13.25, is not applied to the view",
    "windowed, 13.25, cannot be applied to the view",
    "of_yaml, 13.25, without its usual filter",
    "partly, 425, 2 implied decimals",
    "narrow, 13.25, cannot be applied to the view",
    "voided, 9, is not applied to the view",
    "joined, 18, is not applied to the view",
    "twice, 850, may need to be multiplied by 0.01"
  })
  void aMetricIsRightOrSaysWhatIsDoubtful(String metric, String total, String doubt) {
    JsonNode answer = ask(app, metric);

    assertThat(warnings(answer))
        .hasSize(doubt == null ? 0 : 1)
        .allSatisfy(warning -> assertThat(warning).contains(doubt));
    assertThat(answer.at("/data/0/" + metric).decimalValue()).isEqualByComparingTo(total);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT COUNT(*) FROM ALIASED -> usual filter BILLS.BSTAT <> 'V'
          SELECT SUM(FEE) FROM FEES -> Multiply by 0.1
          SELECT COUNT(*) FROM WHOLE -> usual filter "BSTAT" <> 'V'
          SELECT COUNT(*) FROM NESTED -> usual filter "STATE" <> 'V'
          SELECT COUNT(*) FROM NARROW WHERE BSTAT <> 'V' -> no condition on the view can make up
          SELECT SUM(AMOUNT) FROM LIVE -> LIVE.AMOUNT have 2 implied decimals
          SELECT SUM(NET) FROM NESTED WHERE STATE <> 'V' -> Multiply by 0.01
          SELECT AMOUNT FROM SUMMED -> Multiply by 0.01
          SELECT N FROM SUMMED WHERE LATEST > 20250101 -> Write 1250101
          SELECT COUNT(*) FROM RENAMED WHERE STATE = 'P' AND BILLED > 20250101 -> Write 1250101
          SELECT SUM(TWICE) FROM SCALED -> SCALED.TWICE from values with 2 implied decimals
          SELECT SUM(AMOUNT) FROM UNLIKE -> UNLIKE.AMOUNT from values with 2 implied decimals
          SELECT MAX(BILLED) FROM UNLIKE -> from dates that are stored as cyymmdd
          SELECT SUM(MORE) FROM DERIVED -> DERIVED.MORE from values with 2 implied decimals
          SELECT SUM(NET) FROM BILLSL1 WHERE BSTAT <> 'V' -> new name for one that has 2 implied decimals
          SELECT MAX(BILLED) FROM BILLSL1 WHERE BSTAT <> 'V' -> new name for one that holds dates as cyymmdd
          SELECT SUM(AMOUNT) FROM CALLED -> could not be followed to the tables under it
          SELECT SUM(QTY) FROM YEARSL1 -> over a file that has several members
          SELECT SUM(QTY) FROM OVERYEARS -> not in the result: Y2020
          SELECT SUM(QTY) FROM OVERLOGICAL -> built on a file that has several members
          """)
  void aQueryIsWarnedAsOnTheFileItself(String sql, String expected) {
    assertThat(warnings(app.client().query(sql))).singleElement().asString().contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SUM(AMOUNT) * 0.01 AS T FROM LIVE",
        "SUM(AMOUNT) AS T FROM SCALED",
        "SUM(AMOUNT) AS T FROM DERIVED",
        "SUM(DIVIDED) AS T FROM DERIVED",
        "SUM(NET) * 0.01 AS T FROM BILLSL1 WHERE BSTAT <> 'V'",
        "SUM(BAMT) AS T FROM (SELECT BAMT * 0.01 BAMT FROM ALIASED WHERE BSTAT <> 'V') X",
        "SUM(BAMT) AS T FROM (SELECT BAMT * 0.01 FROM ALIASED WHERE BSTAT <> 'V') X (BAMT)",
        "SUM(TWICE) * 0.01 * 0.5 AS T FROM SCALED",
        "SUM(NET) * 0.01 AS T FROM NESTED WHERE STATE <> 'V'",
        "SUM(BAMT) * 0.01 AS T FROM ALIASED WHERE BSTAT <> 'V'"
      })
  void aRightQueryHasNoWarning(String query) {
    JsonNode result = app.client().query("SELECT " + query);

    assertThat(warnings(result)).isEmpty();
    assertThat(new BigDecimal(result.at("/data/0/T").asString())).isEqualByComparingTo("4.25");
  }

  @Test
  void aViewHasTheFormatsAndCodesUnderItsOwnNames() {
    JsonNode view = app.client().callStrictly("describe_table", "{table: 'RENAMED'}");
    JsonNode years =
        app.client().call("query_metrics", "{metrics: ['renamed'], by: ['billed:year']}");

    assertThat(view.at("/data/0/decimals").asInt()).isEqualTo(2);
    assertThat(view.at("/data/1/date/format").asString()).isEqualTo("cyymmdd");
    assertThat(view.at("/data/2/codes/V").asString()).isEqualTo("void");
    assertThat(view.at("/filters/0/columns/0").asString()).isEqualTo("STATE");
    assertThat(years.get("data"))
        .extracting(row -> row.get("billed:year").asString() + " " + row.get("renamed").asDouble())
        .containsExactly("2024 1.5", "2025 11.75");
    assertThat(warnings(app.client().call("describe_table", "{table: 'SCALED'}")))
        .singleElement()
        .asString()
        .contains("SCALED.TWICE");
  }

  @Test
  void aDimensionKeepsTheStoredValuesThatTheReleaseGaveAndSaysSo() {
    JsonNode days = app.client().call("query_metrics", "{metrics: ['renamed'], by: ['stored']}");
    JsonNode states = app.client().call("query_metrics", "{metrics: ['whole'], by: ['state']}");

    assertThat(days.get("data")).isNotEmpty().allMatch(row -> row.get("stored").asInt() > 1240000);
    assertThat(days.get("warnings").toString()).contains("give the dimension format: cyymmdd");
    assertThat(states.get("warnings").toString()).contains("state shows codes");
  }

  @Test
  void aJoinToAViewKeepsTheRowsThatItsTablesFilterExcludes() {
    assertThat(app.client().call("query_metrics", "{metrics: ['fees'], by: ['state']}").get("data"))
        .isEqualTo(McpClient.json("[{state: 'O', fees: 7}, {state: 'V', fees: 11}]"));
  }

  @Test
  void hiddenFilesStillGiveRightFiguresAndAreNeverNamed() {
    try (App limited = ledger.start(Map.of("DB2I_SCHEMA", "V~", "QUERY_ALLOWED_SCHEMAS", "V~"))) {
      JsonNode nested = ask(limited, "nested");
      assertThat(nested.at("/data/0/nested").decimalValue()).isEqualByComparingTo("13.25");
      assertThat(warnings(nested))
          .singleElement()
          .asString()
          .contains("STATE")
          .doesNotContain("BILLS", "BSTAT");
      for (String view :
          List.of("RENAMED", "NESTED", "NARROW", "VOIDED", "UNLIKE", "OVERYEARS", "YEARSL1")) {
        JsonNode rows = limited.client().query("SELECT * FROM " + view);
        JsonNode described = limited.client().call("describe_table", Map.of("table", view));

        assertThat(warnings(rows)).isNotEmpty();
        assertThat(
                rows.get("warnings").toString()
                    + described.path("filters")
                    + described.path("warnings"))
            .doesNotContain(ledger.own("P~"), "BILLS", "BSTAT", "BAMT", "Y2020");
        assertThat(described.toString()).doesNotContain("Secret", "BILLS");
      }
    }
  }

  @Test
  void anExportIsDecodedByTheAnnotationOfItsAlias() {
    try (App exporting =
        ledger.start(
            Map.of(
                "DB2I_SCHEMA",
                "V~",
                "EXPORT_ENABLED",
                "true",
                "EXPORT_DIR",
                Scratch.folder().toString()))) {
      Function<String, JsonNode> export =
          sql ->
              exporting
                  .client()
                  .call("export_query", Map.of("sql", ledger.own(sql), "decode", true));
      JsonNode both =
          export.apply("SELECT F.FEE, N.FEE AS PLAIN FROM FEES F JOIN P~.NOTES N ON N.BNO = F.BNO");

      assertThat(
              export.apply("SELECT FEE FROM FEES WHERE BNO = 1").at("/sample/0/FEE").decimalValue())
          .isEqualByComparingTo("0.7");
      assertThat(both.get("warnings").toString()).contains("names whose annotations differ");
    }
  }

  @Test
  void aWarmQueryOfAViewIsOneStatement() {
    app.client().query("SELECT * FROM NESTED");
    app.prepared().clear();
    app.client().query("SELECT * FROM NESTED");

    assertThat(app.prepared()).hasSize(1);
  }
}
