package io.db2imcp.query.warning;

import static io.db2imcp.query.warning.Ledger.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A text without the blanks of a right-justified column finds nothing, and the answer says so. */
class UnpaddedTextTest {
  private static Ledger ledger;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    ledger =
        Ledger.create(
            """
            CREATE SCHEMA J~;
            CREATE PHYSICAL FILE J~.GL (UNIT CHAR(6), KIND CHAR(4), MIXED CHAR(4), AMT INTEGER);
            INSERT INTO J~.GL VALUES ('    30', 'A', 'X', 1), ('    30', 'AB', '   Y', 2), ('   400', 'A', 'X', 40), ('123456', 'B', '', 500);
            CREATE LOGICAL FILE J~.GLL1 AS SELECT * FROM J~.GL WITH KEY (UNIT);
            CREATE VIEW J~.GLV (BRANCH, AMT) AS SELECT UNIT, AMT FROM J~.GL;
            CREATE PHYSICAL FILE J~.CODES (CKEY CHAR(10), TXT CHAR(10));
            INSERT INTO J~.CODES VALUES ('         A', 'Asset'), ('        AB', 'Bank'), ('         B', 'Debt');
            CREATE PHYSICAL FILE J~.UNITS (SAME CHAR(6), WIDE CHAR(9));
            INSERT INTO J~.UNITS VALUES ('30', '30'), ('123456', '123456');
            CREATE PHYSICAL FILE J~.OPEN (UNIT CHAR(6), AMT INTEGER);
            INSERT INTO J~.OPEN VALUES ('    30', 1), ('   400', 2);
            """,
            """
            version: 1
            annotations:
              J~.GL: { lookups: { KIND: { table: J~.CODES, key: CKEY, label: TXT } } }
              J~.OPEN: { filters: [{ sql: "UNIT <> '30'", columns: [UNIT] }] }
            views:
              THIRTY: SELECT AMT FROM J~.GL WHERE UNIT = '30'
            dimensions:
              unit: { table: J~.GL, column: UNIT }
              kind: { table: J~.GL, column: KIND }
            metrics:
              total: { table: J~.GL, sql: SUM(AMT) }
              in_sql: { table: J~.GL, sql: "SUM(CASE WHEN UNIT = '30' THEN AMT ELSE 0 END)" }
              in_filter: { table: J~.OPEN, sql: SUM(AMT) }
              in_view: { table: THIRTY, sql: COUNT(*) }
            tools:
              - name: of_unit
                title: One unit
                description: The total of one unit.
                parameters: { unit: { type: string, maxLength: 6, description: The unit } }
                sql: SELECT SUM(AMT) AS T FROM J~.GL WHERE UNIT = COALESCE(NULLIF(UPPER(CAST(:unit AS VARCHAR(6))), ''), UNIT)
            """);
    app = ledger.start(Map.of("DB2I_SCHEMA", "J~"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          GL WHERE UNIT = '30' -> GL.UNIT holds its values right-justified in 6 characters, but is compared with '30', so the condition picks the wrong rows. Write '    30', with the leading blanks.
          GL G WHERE ' 30' <> G.UNIT -> Write '    30'
          GL WHERE UNIT NOT IN ('    30', '400', '123456') -> Write '   400',
          GL WHERE UNIT BETWEEN '30' AND '400' -> Write '    30', '   400'
          GL WHERE UPPER(UNIT) >= '100' -> Write '   100'
          GL WHERE UNIT LIKE '3%' -> Apply LIKE to TRIM(UNIT)
          GL WHERE CASE UNIT WHEN '30' THEN 1 END = 1 -> Write '    30'
          GL WHERE UNIT IS DISTINCT FROM '30' -> Write '    30'
          (SELECT UNIT AS U FROM GL) X WHERE U = '30' -> Write '    30'
          GL WHERE MIXED = 'Y' -> some of its values right-justified in 4 characters, but is compared with 'Y', so the condition may pick the wrong rows. Also test '   Y'
          GLL1 WHERE UNIT = '30' -> Write '    30'
          GLV WHERE BRANCH = '30' -> Write '    30'
          CODES WHERE CKEY = 'A' -> Write '         A'
          GL JOIN UNITS ON UNIT = SAME -> UNITS.SAME does not, so their comparison may miss rows
          UNITS JOIN GL ON WIDE = UNIT -> UNITS.WIDE does not
          GL JOIN CODES ON KIND = CKEY -> Compare the TRIM of both
          """)
  void theWarningGivesWhatToWrite(String from, String expected) {
    assertThat(warnings(app.client().query("SELECT COUNT(*) FROM " + from)))
        .singleElement()
        .asString()
        .contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GL WHERE UNIT = '    30'",
        "GL WHERE UNIT IN ('30', '    30', '123456') AND UNIT <> ''",
        "GL WHERE TRIM(UNIT) = '30' AND UNIT LIKE '%30'",
        "GL WHERE UNIT = 30",
        "GL JOIN GLV ON UNIT = BRANCH",
        "GL JOIN UNITS ON TRIM(UNIT) = SAME",
        "GL WHERE KIND = 'A' AND MIXED = 'X' AND AMT = 1 OR KIND = 'AB'",
        "(SELECT TRIM(UNIT) AS UNIT FROM GL) X WHERE UNIT = '30'",
        "GL JOIN CODES ON KIND = TRIM(CKEY) WHERE AMT < 3"
      })
  void aConditionThatFindsItsRowsHasNoWarning(String from) {
    JsonNode result = app.client().query("SELECT COUNT(*) AS N FROM " + from);

    assertThat(warnings(result)).isEmpty();
    assertThat(result.at("/data/0/N").asInt()).isGreaterThan(1);
  }

  @Test
  void parametersAreCheckedToo() {
    String sql = "SELECT SUM(AMT) AS T FROM GL WHERE UNIT = ?";
    JsonNode padded = app.client().call("of_unit", "{unit: '    30'}");

    assertThat(
            List.of(
                app.client().call("execute_query", Map.of("sql", sql, "params", List.of(30))),
                app.client().call("of_unit", "{unit: '30'}")))
        .allSatisfy(
            result ->
                assertThat(warnings(result)).singleElement().asString().contains("Write '    30'"));
    assertThat(padded.at("/data/0/T").asInt()).isEqualTo(3);
    assertThat(warnings(padded)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"in_sql, the metric in_sql", "in_filter, a filter of", "in_view, the view THIRTY"})
  void theOperatorsSqlIsCheckedToo(String metric, String place) {
    assertThat(warnings(app.client().call("query_metrics", Map.of("metrics", List.of(metric)))))
        .singleElement()
        .asString()
        .contains(place, "Write '    30'");
  }

  @ParameterizedTest
  @CsvSource({"=, 30, 3", ">=, 400, 540"})
  void theStatementOfAMetricIsRightAndHasNoWarning(String op, String value, int total) {
    JsonNode answer =
        app.client()
            .call(
                "query_metrics",
                "{metrics: ['total'], by: ['kind'], where: [{dimension: 'unit', op: '%s', values: ['%s']}]}"
                    .formatted(op, value));
    JsonNode again = app.client().query(answer.get("sql").asString());

    assertThat(again.get("data").valueStream().mapToInt(row -> row.get("total").asInt()).sum())
        .isEqualTo(total);
    assertThat(warnings(again)).isEmpty();
  }

  @Test
  void aSampleTellsNothingOfAMaskedColumn() {
    Path masks =
        Scratch.file("masks.yaml", ledger.own("version: 1\nmasking: { J~.GL: { UNIT: redact } }"));
    try (App masked =
        App.start(
            Map.of(
                "DB2I_SCHEMA",
                ledger.own("J~"),
                "MCP_CUSTOM_TOOLS",
                ledger.yaml() + "," + masks))) {
      for (String from :
          List.of(
              "GL WHERE UNIT = '30'", "GLV WHERE BRANCH = '30'", "GL JOIN UNITS ON UNIT = SAME")) {
        assertThat(
                masked
                    .client()
                    .error("execute_query", Map.of("sql", "SELECT COUNT(*) FROM " + from)))
            .contains("masked")
            .doesNotContain("right-justified");
      }
    }
  }

  @Test
  void aColumnIsSampledOnceForAllValues() {
    app.client().query("SELECT AMT FROM GL WHERE UNIT = '30'");
    app.prepared().clear();

    assertThat(warnings(app.client().query("SELECT AMT FROM GL WHERE UNIT = '400'"))).hasSize(1);
    assertThat(app.prepared()).hasSize(1);
  }
}
