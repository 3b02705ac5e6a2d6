package io.db2imcp.query.warning;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A statement that runs well but gives a wrong figure says so, and a sound one says nothing. */
class StatementWarningsTest {
  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business", "DB2I_SCHEMA", "LEGACY"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static List<String> warnings(JsonNode result) {
    assertThat(result.has("data")).as("%s", result).isTrue();
    return result
        .path("warnings")
        .valueStream()
        .map(JsonNode::asString)
        .filter(text -> !text.matches(".*(usual filter|cut at the limit).*"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      SELECT SUM(CASE WHEN IHSTAT = 'P' THEN IHAMT ELSE 0 END) / NULLIF(SUM(IHAMT), 0) FROM INVHDR -> keeps none, and does not round. To keep them, cast the dividend, as in CAST(x AS DECFLOAT) / y
      SELECT DECIMAL(100 * (SUM(IHAMT) / SUM(IHAMT * 3)), 9, 4) FROM INVHDR -> SUM(IHAMT) / SUM(IHAMT * 3) were cut
      SELECT SUM(IHAMT) * 1.0 / SUM(IHAMT * 3) FROM INVHDR -> keeps only 1
      SELECT CAST(COUNT(IHAMT) / COUNT(*) AS DECFLOAT) FROM INVHDR -> COUNT(IHAMT) / COUNT(*) were cut
      SELECT SUM(IHAMT) / SUM(SUM(IHAMT)) OVER () FROM INVHDR GROUP BY IHSTAT -> keeps none
      SELECT SUM(IHAMT) / (SELECT SUM(IHAMT) FROM INVHDR) FROM INVHDR -> keeps none
      WITH T (A, B) AS (SELECT SUM(IHAMT), SUM(IHAMT) FROM INVHDR) SELECT T.A / B FROM T -> T.A / B were cut
      SELECT IHAMT / N FROM (SELECT * FROM (SELECT SUM(IHAMT) AS IHAMT, SUM(IHAMT) N FROM INVHDR) X) Y -> IHAMT / N were cut
      SELECT IHSTAT FROM INVHDR GROUP BY IHSTAT HAVING COUNT(*) / 7 > 1 -> COUNT(*) / 7 were cut
      VALUES 7 / 2 -> 7 / 2 were cut
      SELECT AVG(ODLINE) FROM ERP.ORDDTL -> AVG(CAST(x AS DECFLOAT))
      SELECT SUM(ODAMT) / 100 FROM ERP.ORDDTL -> keeps none
      SELECT SUM(ODAMT) FROM ERP.ORDDTL -> ERP.ORDDTL.ODAMT have 2 implied decimals, and this statement does not scale them. Multiply by 0.01
      SELECT IMCOST FROM ERP.ITMMST -> Multiply by 0.0001
      SELECT ODAMT FROM ERP.ORDDTL FETCH FIRST 100 ROWS ONLY -> Multiply by 0.01
      SELECT SUM(ODAMT), 100 * DOUBLE(SUM(ODCOST)) / SUM(ODAMT) FROM ERP.ORDDTL -> Multiply by 0.01
      SELECT COUNT(*) FROM ERP.ORDDTL WHERE ODAMT > 5000 -> the 5000 that it is compared with means 50.00
      SELECT SUM(ODAMT) * 0.01, SUM(ODCOST) AS COST FROM ERP.ORDDTL -> The stored values of ERP.ORDDTL.ODCOST have 2
      SELECT COUNT(*) FROM ERP.ORDDTL WHERE ODAMT < -500 -> the -500 that it is compared with means -5.00
      SELECT COUNT(*) FROM ERP.ORDDTL WHERE 5000 < ODAMT -> means 50.00
      SELECT COUNT(*) FROM ERP.ORDDTL WHERE ODAMT BETWEEN 0 AND 5000 -> means 50.00
      SELECT COUNT(*) FROM ERP.ORDDTL JOIN ERP.ITMMST ON IMITEM = ODITEM WHERE IMCOST > ODAMT -> ODAMT has 2 implied decimals and ERP.ITMMST.IMCOST has 4
      SELECT COUNT(*) FROM ERP.RECVBL WHERE RVPAID > RVDUE -> RVDUE (mmddyyyy) and ERP.RECVBL.RVPAID (yyyyddd) are compared as they are stored
      SELECT * FROM (SELECT IHDATE AS BILLED FROM INVHDR) X WHERE BILLED > 20250101 -> Write 1250101
      SELECT SUM(RVPAID - RVDATE) FROM ERP.RECVBL -> does not give the days between them
      SELECT MAX(CURRENT DATE - ORDER_DATE) FROM SALES.ORDERS -> write DAYS(a) - DAYS(b)
      SELECT * FROM INVHDR WHERE IHDATE >= 20250101 -> holds dates as cyymmdd, but is compared with 20250101, so the condition picks the wrong rows. Write 1250101 for 2025-01-01.
      SELECT * FROM INVHDR H WHERE 250630 > H.IHDATE -> Write 1250630 for 2025-06-30
      SELECT * FROM INVHDR WHERE IHDATE NOT BETWEEN 1250101 AND 20251231 -> Write 1251231
      SELECT * FROM (SELECT * FROM INVHDR) X WHERE IHDATE IN (0, 2025) -> Write 1250101
      SELECT * FROM INVHDR WHERE IHDATE < 20259999 -> Write 1250131 for 2025-01-31
      SELECT SUM(CASE WHEN ODDATE >= 1250201 THEN 1 END) FROM ERP.ORDDTL -> Write 125032 for 2025-02-01
      SELECT RVDOC FROM ERP.RECVBL WHERE RVDUE >= 1012025 -> do not sort in the order of time
      SELECT MAX(RVDUE) FROM ERP.RECVBL -> do not sort in the order of time
      SELECT SUM(PHAMT) FROM PAYHST -> only PAYHST was read. The rows of these members are not in the result: Y2023 (alias LEGACY.PAYHST2023), Y2022.
      SELECT PHAMT FROM PAYHST UNION ALL SELECT PHAMT FROM PAYHST2023 -> only PAYHST, Y2023 was read. The rows of these members are not in the result: Y2022.
      """)
  void theOneWarningNamesTheCauseAndTheRemedy(String sql, String expected) {
    assertThat(warnings(app.client().query(sql))).singleElement().asString().contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CAST(SUM(IHAMT) AS DECFLOAT) / SUM(IHAMT * 3) FROM INVHDR",
        "SELECT DECIMAL(SUM(IHAMT), 15, 2) / SUM(IHAMT * 3), CAST(SUM(IHAMT) AS DEC(15, 2)) / SUM(IHAMT) FROM INVHDR",
        "SELECT IHAMT / 3, IHAMT / IHINVN FROM LEGACY/INVHDR",
        "SELECT SUM(IHAMT) / COUNT(*), AVG(IHAMT), COUNT(IHAMT) * 100.0 / COUNT(*) FROM INVHDR",
        "SELECT INTEGER(IHDATE) / 10000, INT(COUNT(*) / 7), (MONTH(CURRENT DATE) - 1) / 3 FROM INVHDR GROUP BY IHDATE",
        "SELECT SUM(ODAMT) * 0.01, SUM(ODCOST / 100) FROM ERP.ORDDTL WHERE ODDATE BETWEEN 125000 AND 125999",
        "SELECT COUNT(*) FROM ERP.ORDDTL WHERE ODAMT > 0",
        "SELECT SUM(ODAMT) / CAST(100 AS DECFLOAT) FROM ERP.ORDDTL WHERE ODAMT > 5000",
        "SELECT MAX(YEAR(CURRENT DATE - ORDER_DATE)), MIN(ORDER_DATE - 30 DAYS) FROM SALES.ORDERS",
        "SELECT * FROM INVHDR WHERE IHDATE BETWEEN 1250000 AND 1259999 OR IHDATE IN (0, 990704, 9999999)",
        "SELECT * FROM INVHDR WHERE IHDATE + 19000000 >= 20250101 AND IHDATE >= 20250101 - 19000000",
        "SELECT RVDOC FROM ERP.RECVBL WHERE RVDUE > 0 AND RVDUE <> 1312025",
        "SELECT SUM(ODAMT) FROM (SELECT ODAMT * 0.01 AS ODAMT FROM ERP.ORDDTL WHERE ODAMT > ODCOST) X",
        "SELECT COUNT(*) FROM ERP.RECVBL WHERE RVPAID > RVDATE",
        "SELECT PHAMT FROM PAYHST2023"
      })
  void aSoundStatementHasNoWarning(String sql) {
    assertThat(warnings(app.client().query(sql))).isEmpty();
  }

  @Test
  void aDateThatIsBoundToAMarkerIsCheckedToo() {
    assertThat(
            warnings(
                app.client()
                    .call(
                        "execute_query",
                        "{sql: 'SELECT * FROM INVHDR WHERE IHAMT > ? AND IHDATE >= ?', params: [1, 250101]}")))
        .singleElement()
        .asString()
        .contains("Write 1250101");
  }

  @Test
  void aMetricOverOneMemberNamesTheOthers() {
    assertThat(
            warnings(
                app.client()
                    .call("query_metrics", "{metrics: ['received'], by: ['payment_date:year']}")))
        .singleElement()
        .asString()
        .contains("Y2023 (alias LEGACY.PAYHST2023)");
  }

  @Test
  void aMemberInParenthesesIsExplained() {
    assertThat(app.client().error("execute_query", "{sql: 'SELECT * FROM PAYHST(Y2023)'}"))
        .contains("cannot name a member", "alias")
        .doesNotContain("table function");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      sales_by_country -> {} -> {include_held: null} -> include_held was given as null
      find_customers -> {name: 'a'} -> {name: 'a', country: ''} -> country was given as an empty text
      """)
  void aBlankArgumentIsWarnedOfAndTheExampleToolsTakeItAsOmitted(
      String tool, String omitted, String blank, String expected) {
    JsonNode answer = app.client().call(tool, blank);

    assertThat(answer.get("data"))
        .isNotEmpty()
        .isEqualTo(app.client().call(tool, omitted).get("data"));
    assertThat(answer.get("warnings").toString()).contains(expected);
  }
}
