package io.db2imcp.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DataTruncation;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoDialectTest {
  private static final String TABLES =
      "WITH L (K, V) AS (VALUES (1, 10), (1, 20), (2, 5)), R (K, W) AS (VALUES (2, 'b'), (3, 'c')) ";

  @AutoClose private final Jdbc demo;

  DemoDialectTest() throws SQLException {
    demo = Jdbc.demo();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
          7 / 2 -> 3
          CAST(-2.99 AS INTEGER) -> -2
          DECIMAL(2.00 / 3, 5, 3) -> 0.666
          DIGITS(DECIMAL(-4.5, 5, 2)) -> 00450
          VARCHAR(0.5) CONCAT '/' || CHAR('a', 2) || '/' -> .5/a /
          CASE WHEN 'a ' = 'a' THEN 'same' END -> same
          CASE WHEN CHAR('a', 3) IN ('a', 'b') AND CHAR('b', 3) IN ('a', 'b    ') THEN 'in' END -> in
          CASE WHEN COALESCE(CHAR('a', 3), CHAR('b', 3)) IN ('a', 'b') THEN 'in' END -> in
          COALESCE(CHAR('a', 3), CHAR('b', 3)) || MAX(CHAR('c', 2)) || CASE WHEN 1 = 1 THEN CHAR('d', 2) END || '/' -> a  c d /
          DECODE(2, 1, 'a', 2, 'b', 'c') -> b
          HEX('A1') -> C1F1
          DATE('2024-01-31') + 1 MONTH - 1 DAY -> 2024-02-28
          DATE('2000-03-15') - DATE('1999-12-31') -> 215
          DATE(TIMESTAMP_FORMAT(CHAR(1240229 + 19000000), 'YYYYMMDD')) -> 2024-02-29
          DATE(DIGITS(DECIMAL(990704 + 19000000, 8, 0)) CONCAT '000000') -> 1999-07-04
          VARCHAR_FORMAT(DATE('2021-01-03'), 'IYYY-IW Mon') -> 2020-53 Jan
          WEEK_ISO('2024-12-30') -> 1
          EXTRACT(DOY FROM 3 DAYS + DATE('2024-01-31')) -> 34
          DATE(TRUNC_TIMESTAMP(TIMESTAMP('2024-05-17-10.00.00'), 'Q')) -> 2024-04-01
          MONTHS_BETWEEN('2024-03-31', '2024-02-29') -> 1.000000000000000
          CASE WHEN REGEXP_LIKE('Müller', '^m', 'i') THEN 1 ELSE RAISE_ERROR('70001', 'no') END -> 1
          JSON_OBJECT('a' : JSON_ARRAY(1, 'ü')) -> {"a":[1,"ü"]}
          SALES.NET_PRICE(10, PERCENT => 25) /* a /* nested */ comment */ -> 7.50
          """)
  void expressionsFollowDb2(String expression, String expected) throws SQLException {
    assertThat(demo.rows("SELECT " + expression + " FROM SYSIBM/SYSDUMMY1"))
        .containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT AVG(V) FROM L -> 11
          SELECT K, SUM(V), GROUPING(K) FROM L GROUP BY ROLLUP (K) ORDER BY K -> 1,30,0 2,5,0 null,35,1
          SELECT 20 / V, COUNT(*) FROM L GROUP BY 20 / V ORDER BY 1 -> 1,1 2,1 4,1
          SELECT COUNT(*) FROM L GROUP BY MOD(K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K+K, 2) ORDER BY 1 -> 1 2
          , S AS (SELECT K, SUM(V) AS V FROM L GROUP BY K), T AS (SELECT MAX(V) AS V FROM S) SELECT K, W FROM S LEFT JOIN R USING (K) WHERE V NOT IN (SELECT V FROM T) -> 2,b
          VALUES DATE('2024060') -> 2024-02-29
          SELECT V, W FROM L FULL JOIN R ON L.K = R.K ORDER BY V -> 5,b 10,null 20,null null,c
          SELECT SUM(V) OVER (ORDER BY DATE(V) RANGE 5 DAYS PRECEDING) FROM L ORDER BY V -> 5 15 20
          SELECT W FROM R EXCEPTION JOIN L ON L.K = R.K -> c
          SELECT SUM(V) OVER (ORDER BY V) FROM L ORDER BY V -> 5 15 35
          SELECT LISTAGG(V, '+') WITHIN GROUP (ORDER BY V DESC) FROM L -> 20+10+5
          , N (I) AS (VALUES 1 UNION ALL SELECT I * 2 FROM N WHERE I < 4) SELECT I FROM N -> 1 2 4
          SELECT W, V FROM R, LATERAL (SELECT V FROM L WHERE L.K < R.K ORDER BY V LIMIT 1) X -> b,10 c,5
          SELECT W, V FROM R LEFT JOIN LATERAL (SELECT V FROM L WHERE L.K = R.K) X ON 1 = 1 -> b,5 c,null
          SELECT (SELECT MAX(V) FROM (SELECT V FROM L WHERE L.K >= R.K) X) FROM R -> 5 null
          """)
  void queriesFollowDb2(String query, String expected) throws SQLException {
    assertThat(String.join(" ", demo.rows(TABLES + query))).isEqualTo(expected);
  }

  @Test
  void aTableFunctionTakesColumnsAndMarkers() throws SQLException {
    assertThat(
            demo.rows(
                "SELECT T.ORDERNO FROM CUSMAS C, TABLE(OPEN_ORDERS(C.CUSTNO + ?)) T"
                    + " WHERE C.CUSTNO = 1001 ORDER BY 1",
                1))
        .isNotEmpty()
        .isEqualTo(
            demo.rows(
                "SELECT ORDERNO FROM ORDERS WHERE CUSTNO = 1002 AND STATUS = 'O' ORDER BY 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT CASE WHEN EXISTS (SELECT 1 FROM ITEMS) THEN 1 END FROM ITEMS -> -104
          SELECT CASE WHEN 1 IN (SELECT 1 FROM ITEMS) THEN 1 END FROM ITEMS -> -115
          SELECT 1 FROM ORDERS WHERE (ORDERNO, CUSTNO) IN ((1, 2), (3, 4)) -> -104
          SELECT 1 FROM ORDERS WHERE (ORDERNO, CUSTNO) > (1, 2) -> -115
          SELECT STATUS FROM ORDERS GROUP BY 1 -> -122
          SELECT STATUS AS S FROM ORDERS GROUP BY S -> -206
          SELECT TOTAL + ? FROM ORDERS GROUP BY TOTAL + ? -> -122
          SELECT PRICE FROM ITEMS UNION SELECT PRICE FROM ITEMS ORDER BY PRICE + 1 -> -214
          SELECT 1 FROM ITEMS EXCEPT ALL SELECT 1 FROM ITEMS -> -104
          SELECT ? FROM ITEMS -> -418
          SELECT 1 FROM ITEMS; -> -104
          SELECT 1 FROM ITEMS /* -> -104
          SELECT X.PRICE FROM ITEMS -> -5001
          SELECT 1 FROM ORDERS WHERE 1 / (ORDERNO - 1) > 0 -> -802
          SELECT 1 FROM ORDERS WHERE DECIMAL(TOTAL, 2, 0) > 0 -> -802
          VALUES INT(RAISE_ERROR('70001', 'no')) -> -438
          VALUES FILE_READ('pom.xml') -> -204
          DELETE FROM SYSIBM.SYSDUMMY1 -> -551
          """)
  void refusesWhatDb2Refuses(String sql, int sqlcode) {
    assertThat(demo.failure(sql).getErrorCode()).isEqualTo(sqlcode);
  }

  @Test
  void anErrorHasBothLevelsOfText() {
    SQLException failure = demo.failure("SELECT * FROM NOPE");
    assertThat(failure.getSQLState()).isEqualTo("42704");
    assertThat(failure.getMessage())
        .startsWith("[SQL0204] NOPE in SALES type *FILE not found. Cause . . . . . :   ")
        .contains(" Recovery  . . . :   ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VALUES XMLTEXT('a')",
        "SELECT 1 FROM ORDERS START WITH ORDERNO = 1 CONNECT BY PRIOR ORDERNO = CUSTNO",
        "VALUES CREDIT_SCORE(1001)"
      })
  void ownsUpToItsLimits(String sql) {
    assertThat(demo.failure(sql).getMessage()).contains("a limit of the demo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 / (ORDERNO - 1)", "INT(STATUS)", "DATE(STATUS)", "DEC(TOTAL, 2)"})
  void badDataInTheSelectListIsNullWithAWarning(String expression) throws SQLException {
    try (PreparedStatement statement =
        demo.connection()
            .prepareStatement("SELECT ORDERNO, " + expression + " FROM ORDERS WHERE ORDERNO = 1")) {
      ResultSet row = statement.executeQuery();
      row.next();
      assertThat(row.getObject(2)).isNull();
      assertThat((Throwable) row.getWarnings())
          .isInstanceOfSatisfying(
              DataTruncation.class, warning -> assertThat(warning.getIndex()).isEqualTo(2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "COUNT(*), INTEGER 10 0",
    "SUM(PRICE), DECIMAL 31 2",
    "AVG(PRICE), DECIMAL 31 24",
    "MAX(QTY * PRICE), DECIMAL 20 2",
    "MAX(ITEMNO CONCAT 'x'), VARCHAR 9 0"
  })
  void resultsHaveDb2sTypes(String expression, String expected) throws SQLException {
    try (PreparedStatement statement =
        demo.connection().prepareStatement("SELECT " + expression + " FROM ORDER_LINES")) {
      ResultSetMetaData column = statement.getMetaData();
      assertThat(
              column.getColumnTypeName(1) + " " + column.getPrecision(1) + " " + column.getScale(1))
          .isEqualTo(expected);
    }
  }
}
