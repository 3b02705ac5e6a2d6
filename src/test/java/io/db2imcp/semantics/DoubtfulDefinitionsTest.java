package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A definition that does not fit the data gives a warning or a refusal, never a silent figure. */
class DoubtfulDefinitionsTest {
  private static final String YAML =
      """
      version: 1
      annotations:
        ERP.ORDDTL:
          formats: { ODDATE: yymmdd }
          relations: [{ table: ERP.ITMMST, join: { ODORD: IMITEM } }]
        ERP.CUSMST:
          lookups: { CMREG: { table: ERP.CODES, key: CDKEY, label: CDTXT, where: "CDTYP = 'XX'" } }
        ERP.STKBAL: { formats: { SBDATE: yyyymmdd } }
      dimensions:
        day: { columns: { ERP.ORDDTL: ODDATE, ERP.STKBAL: SBDATE } }
        month: { table: ERP.STKBAL, sql: INTEGER(SBDATE / 100), format: yyyymm }
        article: { table: ERP.ITMMST, column: IMDESC }
        region: { table: ERP.CUSMST, column: CMREG }
      metrics:
        lines: { table: ERP.ORDDTL, sql: COUNT(*) }
        valued: { table: ERP.ORDDTL, sql: SUM(ODQTY * ITMMST.IMCOST) }
        so_far: { table: ERP.ORDDTL, sql: SUM(COUNT(*)) OVER () }
        mean: { table: ERP.STKBAL, sql: AVG(SBQTY) }
        counted: { table: ERP.STKBAL, sql: COUNT(*) }
        accounts: { table: ERP.CUSMST, sql: COUNT(*) }
        paid: { table: LEGACY.INVHDR, sql: "SUM(CASE WHEN IHSTAT = 'P' THEN IHAMT ELSE 0 END) / NULLIF(SUM(IHAMT), 0)" }
      """;

  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("doubtful.yaml", YAML).toString()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      {metrics: ['lines'], by: ['day:year']} -> warnings -> The values fit julian
      {metrics: ['lines'], where: [{dimension: 'day', op: '=', values: ['2025']}]} -> warnings -> declared in the format yymmdd
      {metrics: ['lines'], by: ['article']} -> warnings -> The join from ERP.ORDDTL (ODORD) to ERP.ITMMST (IMITEM) finds no match
      {metrics: ['valued']} -> warnings -> a figure that uses one leaves them out
      {metrics: ['accounts'], by: ['region']} -> warnings -> Check the lookup's key and where
      {metrics: ['so_far']} -> warnings -> use cumulative
      {metrics: ['lines'], filters: []} -> error -> Did you mean where
      {metrics: ['mean'], by: ['day:month'], cumulative: true} -> error -> does not add up
      {metrics: ['counted'], by: ['month:week']} -> error -> holds only months
      {metrics: ['counted'], by: ['day:fiscal_year']} -> error -> no calendar
      {metrics: ['counted'], compare: 'previous_year'} -> error -> needs one date
      """)
  void theAnswerNamesTheCause(String question, String field, String expected) {
    JsonNode answer = app.client().call("query_metrics", question);

    assertThat(answer.path(field).toString()).as("%s", answer).contains(expected);
  }

  @Test
  void aMonthKeptAsYyyymmGivesTheFiguresOfItsDays() {
    assertThat(Totals.asked(app.client(), "{metrics: ['counted'], by: ['month:quarter']}"))
        .hasSizeGreaterThan(3)
        .isEqualTo(Totals.asked(app.client(), "{metrics: ['counted'], by: ['day:quarter']}"));
  }

  @Test
  void oneSumDividedByAnotherKeepsItsDecimals() {
    JsonNode sums =
        app.client()
            .rows(
                "SELECT SUM(CASE WHEN IHSTAT = 'P' THEN IHAMT END) AS P, SUM(IHAMT) AS A FROM LEGACY.INVHDR")
            .get(0);

    assertThat(
            app.client()
                .call("query_metrics", "{metrics: ['paid']}")
                .at("/data/0/paid")
                .decimalValue())
        .isEqualByComparingTo(
            sums.get("P")
                .decimalValue()
                .divide(sums.get("A").decimalValue(), 8, RoundingMode.HALF_UP));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      metrics: { a: { formula: b + 1 }, b: { formula: a + 1 } } -> itself
      metrics: { a: { formula: nothing + 1 } } -> nothing
      metrics: { a: { table: NOWHERE, sql: COUNT(*) } } -> NOWHERE
      metrics: { a: { table: L.T, sql: COUNT(*), balance: when } } -> when
      metrics: { a: { table: L.T, sql: "MAX(DATE_OF(A + 1))" } } -> DATE_OF one column
      views: { V: DELETE FROM L.T } -> V
      calendar: { fiscal_year_starts: 13 } -> fiscal_year_starts
      annotations: { L.T: { decimals: { A: -1 } } } -> from 0 to 15
      """)
  void aDefinitionThatCannotWorkStopsTheStart(String yaml, String expected) {
    Path file = Scratch.file("bad.yaml", "version: 1\n" + yaml);

    assertThatThrownBy(() -> App.start(Map.of("MCP_CUSTOM_TOOLS", file.toString())).close())
        .hasMessageContainingAll("bad.yaml", expected);
  }
}
