package io.db2imcp.query.warning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.db2imcp.testing.App;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Each stored amount needs its own factor, wherever the statement or a view puts it. */
class ImpliedDecimalsTest {
  private static final String SCRIPT =
      """
      CREATE SCHEMA L~;
      CREATE PHYSICAL FILE L~.LINES (NO INTEGER, QTY DECIMAL(7, 0), PRICE DECIMAL(9, 0), AMT DECIMAL(9, 0), COST DECIMAL(9, 0), DISPCT DECIMAL(3, 0));
      INSERT INTO L~.LINES VALUES (1, 250, 41000, 1025, 730, 5);
      CREATE PHYSICAL FILE L~.PLAIN (NO INTEGER, AMT DECIMAL(11, 2));
      INSERT INTO L~.PLAIN VALUES (1, 3.5);
      CREATE VIEW L~.WORKED AS SELECT AMT * DISPCT / 100 AS DISCOUNT, QTY * PRICE / 10000 AS HALF, QTY * PRICE / 1000000 AS WHOLE, DOUBLE(COST) / AMT AS RATIO, NO / DOUBLE(AMT) AS INVERSE FROM L~.LINES;
      """;

  private static final String YAML =
      """
      version: 1
      annotations:
        L~.LINES: { decimals: { QTY: 2, PRICE: 4, AMT: 2, COST: 2 } }
        MISDECLARED: { decimals: { WORTH: 2 } }
        DECLARED: { decimals: { WORTH: 6 } }
      views:
        HALVED: SELECT QTY * PRICE / 100 AS WORTH, AMT * 0.01 AS AMOUNT FROM L~.LINES
        MISDECLARED: SELECT QTY * PRICE AS WORTH FROM L~.LINES
        DECLARED: SELECT QTY * PRICE AS WORTH FROM L~.LINES
        STORED: SELECT AMT, COST FROM L~.LINES
      metrics:
        partly: { table: STORED, sql: SUM(AMT) / 100 - SUM(COST) }
        wholly: { table: STORED, sql: SUM(AMT - COST) / 100 }
        ratio: { table: HALVED, sql: SUM(WORTH) / MAX(WORTH) }
        halved: { table: HALVED, sql: SUM(WORTH) }
        amount: { table: HALVED, sql: SUM(AMOUNT) }
        misdeclared: { table: MISDECLARED, sql: SUM(WORTH) }
        declared: { table: DECLARED, sql: SUM(WORTH) }
      """;

  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    app = Ledger.create(SCRIPT, YAML).start(Map.of("DB2I_SCHEMA", "L~"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static List<String> warnings(JsonNode result) {
    return Ledger.warnings(result).stream().filter(text -> text.contains("implied")).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT SUM(QTY * AMT) / 100 FROM LINES -> do not cancel out
          SELECT QTY * PRICE * 0.0001 * 0.5 FROM LINES -> LINES.QTY * 0.01, L
          SELECT SUM(AMT * DISPCT) / 100 FROM LINES -> belong to a percentage
          SELECT AMT * (100 - DISPCT) / 100 FROM LINES -> belong to a percentage
          SELECT AMT * 19 / 100 FROM LINES -> belong to a percentage
          SELECT AMT * (1 - DISPCT / 100.0) FROM LINES -> Multiply by 0.01
          SELECT SUM(AMT) / 100 - SUM(COST) FROM LINES -> LINES.COST have 2
          SELECT (AMT / 100 - COST) / 100 FROM LINES -> LINES.COST * 0.01
          SELECT SUM(AMT) / 100, SUM(CASE WHEN NO = 1 THEN COST END) FROM LINES -> LINES.COST have 2
          SELECT SUM(AMT) / 100, ROUND(SUM(COST) * 1.1, 2) FROM LINES -> LINES.COST have 2
          SELECT AMT * 0.01 / COST FROM LINES -> LINES.COST * 0.01
          SELECT DOUBLE(AMT) / QTY / 100 FROM LINES -> do not cancel out
          SELECT 100.0 * AMT / PRICE FROM LINES -> LINES.PRICE * 0.0001
          SELECT AMT / 1000000 FROM LINES -> Scale each column by itself
          SELECT VARIANCE(AMT) / 100 FROM LINES -> do not cancel out
          SELECT AMT * 0.01 FROM LINES UNION ALL SELECT COST FROM LINES -> LINES.COST have 2
          (SELECT AMT * 0.01 FROM LINES) UNION ALL (SELECT COST FROM LINES) ORDER BY 1 -> LINES.COST have 2
          SELECT * FROM (SELECT AMT * 0.01 AS A, COST + 0 AS C FROM LINES) X -> LINES.COST have 2
          WITH T (A, C) AS (SELECT AMT * 0.01, COST FROM LINES) SELECT T.* FROM T -> LINES.COST have 2
          SELECT L.AMT FROM (SELECT AMT * 0.01 AS AMT FROM LINES) X, LINES L -> LINES.AMT have 2
          SELECT (SELECT MAX(AMT) FROM LINES) FROM (SELECT AMT * 0.01 AS AMT FROM LINES) X -> LINES.AMT have 2
          VALUES ((SELECT MAX(AMT) FROM LINES), 0.01) -> LINES.AMT have 2
          WITH T AS (SELECT AMT FROM LINES) SELECT P.AMT AS A, T.AMT FROM PLAIN P, T LIMIT 1 -> LINES.AMT have 2
          WITH T AS (SELECT AMT FROM LINES) SELECT P.AMT AS A, T.AMT FROM PLAIN P, T FETCH FIRST 1 ROW ONLY -> LINES.AMT have 2
          WITH T AS (SELECT AMT FROM LINES) ((SELECT AMT FROM T) ORDER BY 1) -> LINES.AMT have 2
          WITH START AS (SELECT AMT FROM LINES) SELECT AMT FROM START -> LINES.AMT have 2
          SELECT NO AS CASE, AMT FROM LINES -> LINES.AMT have 2
          WITH T (N, A, B) AS (SELECT * FROM (SELECT 1 AS X, NO FROM PLAIN) P JOIN (SELECT NO, AMT FROM LINES) L USING (NO)) SELECT B FROM T -> LINES.AMT have 2
          SELECT (L.AMT - P.AMT) / 100 FROM LINES L, PLAIN P -> LINES.AMT * 0.01
          SELECT SUM(AMT) / 100 FROM (SELECT AMT FROM LINES UNION ALL SELECT AMT FROM PLAIN) X -> LINES.AMT * 0.01
          SELECT POWER(AMT, 2) / 100 FROM LINES -> do not cancel out
          SELECT MULTIPLY_ALT(AMT, QTY) / 100 FROM LINES -> do not cancel out
          SELECT AMT / (1 + 100 * NO) FROM LINES -> LINES.AMT have 2
          SELECT AMT * (DISPCT * 0.01) FROM LINES -> LINES.AMT have 2
          SELECT AMT * 0.10 FROM LINES -> LINES.AMT * 0.01
          SELECT DISCOUNT FROM WORKED -> WORKED.DISCOUNT from values with 2
          SELECT HALF FROM WORKED -> multiplied by 0.01
          SELECT INVERSE FROM WORKED -> multiplied by 100
          SELECT HALF, DISCOUNT * 0.01 FROM WORKED -> WORKED.HALF
          """)
  void aFactorThatIsMissingIsWarnedOf(String sql, String expected) {
    assertThat(warnings(app.client().query(sql))).singleElement().asString().contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT SUM(QTY * PRICE) / 1000000, 0.01 * 0.0001 * QTY * PRICE FROM LINES GROUP BY QTY, PRICE",
        "SELECT QTY / 100 * PRICE / 10000, AMT * 0.01 / 1000, AMT * 1.19 / 100 FROM LINES",
        "SELECT AMT * DISPCT / 10000, AMT * (1 - DISPCT / 100.0) / 100, AMT / 100 * DISPCT / 100 FROM LINES",
        "SELECT 100 * DOUBLE(SUM(AMT - COST)) / NULLIF(SUM(AMT), 0), SUM(AMT * DISPCT) / SUM(AMT) FROM LINES",
        "SELECT SUM(CASE WHEN AMT > COST THEN 1 ELSE 0 END), COUNT(DISTINCT AMT) FROM LINES",
        "SELECT NO, RANK() OVER (ORDER BY AMT) FROM LINES ORDER BY COST",
        "SELECT A FROM (SELECT AMT * 0.01 AS A, COST AS C FROM LINES) X",
        "WITH T AS (SELECT SUM(AMT) S FROM LINES) SELECT S * 0.01 FROM T",
        "SELECT P.AMT FROM PLAIN P JOIN LINES L ON L.NO = P.NO AND L.AMT > 0",
        "SELECT WHOLE, RATIO, HALF * 0.01 FROM WORKED"
      })
  void aTrueValueHasNoWarning(String sql) {
    assertThat(warnings(app.client().query(sql))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          SELECT DOUBLE(SUM(AMT)) / (100.0 * COUNT(*)) AS V FROM LINES -> 10.25
          SELECT DOUBLE(SUM(AMT)) / NULLIF(COUNT(*) * 100.0, 0) AS V FROM LINES -> 10.25
          SELECT DOUBLE(QTY * PRICE) / (100 * 10000) AS V FROM LINES -> 10.25
          SELECT DOUBLE(QTY * PRICE) / (QTY * 10000) AS V FROM LINES -> 4.1
          SELECT AMT / POWER(10, 2) AS V FROM LINES -> 10.25
          SELECT MULTIPLY_ALT(AMT, 0.01) AS V FROM LINES -> 10.25
          SELECT SQRT(POWER(AMT, 2)) / 100 AS V FROM LINES -> 10.25
          SELECT AMT * CASE WHEN NO = 1 THEN -0.01 ELSE 0.01 END AS V FROM LINES -> -10.25
          SELECT DOUBLE(AMT) * 0.10 / 100 AS V FROM LINES -> 1.025
          SELECT DOUBLE(PRICE) / QTY * 100 / 10000 AS V FROM LINES -> 1.64
          SELECT FIRST_VALUE(AMT) IGNORE NULLS OVER (ORDER BY COST) / 100.0 AS V FROM LINES -> 10.25
          SELECT (L.AMT - P.AMT * 100) / 100 AS V FROM LINES L, PLAIN P -> 6.75
          SELECT L.AMT * P.AMT / 100 - P.AMT AS V FROM LINES L, PLAIN P -> 32.375
          """)
  void aFactorCountsHoweverItIsWritten(String sql, double expected) {
    JsonNode result = app.client().query(sql);

    assertThat(result.at("/data/0/V").asDouble()).isCloseTo(expected, within(1e-9));
    assertThat(warnings(result)).isEmpty();
  }

  @Test
  void eachStepOfARecursiveProductNeedsItsFactor() {
    String sql =
        "WITH R (N, Q) AS (SELECT 1, DOUBLE(QTY) FROM LINES UNION ALL SELECT N + 1, Q * QTY %s FROM R, LINES WHERE N < 2) SELECT Q / 100 AS V FROM R WHERE N = 2";
    JsonNode right = app.client().query(sql.formatted("/ 100"));

    assertThat(warnings(app.client().query(sql.formatted("")))).isNotEmpty();
    assertThat(right.at("/data/0/V").asDouble()).isEqualTo(6.25);
    assertThat(warnings(right)).isEmpty();
  }

  @Test
  void aQuotientOfARecursiveQuerysColumnIsWarnedOf() {
    String sql =
        "WITH R (N, M) AS (SELECT 1, 0 FROM LINES UNION ALL SELECT N + 1, N FROM R WHERE N < 3) SELECT N / 2 FROM R";

    assertThat(Ledger.warnings(app.client().query(sql))).singleElement().asString().contains("cut");
  }

  @ParameterizedTest
  @CsvSource({
    "partly, -719.75, 1",
    "wholly, 2.95, 0",
    "ratio, 1, 0",
    "halved, 102500, 1",
    "misdeclared, 102500, 1",
    "declared, 10.25, 0",
    "amount, 10.25, 0"
  })
  void aViewInTheYamlIsJudgedByTheColumnThatIsRead(String metric, String total, int warned) {
    JsonNode answer = app.client().call("query_metrics", Map.of("metrics", List.of(metric)));

    assertThat(new BigDecimal(answer.at("/data/0/" + metric).asString()))
        .isEqualByComparingTo(total);
    assertThat(warnings(answer)).hasSize(warned);
  }

  /** Whether the demo's stack can hold it depends on how much Java has compiled. */
  @Test
  void aProductOfHundredsOfSumsIsAnsweredOrCalledTooComplex() {
    String sql = "SELECT DOUBLE(NO)" + " * (NO - 0)".repeat(900) + " * AMT FROM LINES";

    assertThat(app.client().query(sql).toString()).containsAnyOf("SQL0101", "LINES.AMT have 2");
  }

  /** SQL over the stored values, and what it means in true amounts. */
  private record Value(String sql, double meant, boolean scaled) {}

  @Test
  void aRandomFigureIsTrueOrHasAWarning() {
    Random random = new Random(7);
    int silent = 0;
    for (int round = 0; round < 300; round++) {
      Value value = value(random, 1 + random.nextInt(3));
      String sql =
          List.of(
                  "SELECT %s AS V FROM LINES",
                  "SELECT SUM(W) AS V FROM (SELECT %s W, AMT * 0.01 A FROM LINES) X",
                  "WITH T (V) AS (SELECT %s FROM LINES) SELECT * FROM T")
              .get(random.nextInt(3))
              .formatted(value.sql());
      JsonNode result = app.client().query(sql);

      if (warnings(result).isEmpty()) {
        silent++;
        assertThat(result.at("/data/0/V").asDouble() / value.meant())
            .as(sql)
            .isCloseTo(1, within(1e-9));
      } else {
        assertThat(value.scaled()).as(sql).isFalse();
      }
    }
    assertThat(silent).isBetween(50, 250);
  }

  private static Value value(Random random, int depth) {
    if (depth == 0) {
      int at = random.nextInt(4);
      String column = "DOUBLE(%s)".formatted(List.of("QTY", "PRICE", "AMT", "COST").get(at));
      String scaled =
          random.nextBoolean()
              ? "(%s / %s)".formatted(column, at == 1 ? "10000" : "100")
              : "(%s * %s)".formatted(at == 1 ? "0.0001" : "0.01", column);
      boolean scales = random.nextInt(4) > 0;
      return new Value(scales ? scaled : column, List.of(2.5, 4.1, 10.25, 7.3).get(at), scales);
    }
    Value left = value(random, depth - 1);
    Value right = value(random, depth - 1);
    int form = random.nextInt(5);
    return new Value(
        List.of(
                "(%s + %s)",
                "(%s * %s)",
                "(%s / %s)",
                "COALESCE(%s, %s)",
                "CASE WHEN NO = 1 THEN %s ELSE %s END")
            .get(form)
            .formatted(left.sql(), right.sql()),
        switch (form) {
          case 0 -> left.meant() + right.meant();
          case 1 -> left.meant() * right.meant();
          case 2 -> left.meant() / right.meant();
          default -> left.meant();
        },
        left.scaled() && right.scaled());
  }
}
