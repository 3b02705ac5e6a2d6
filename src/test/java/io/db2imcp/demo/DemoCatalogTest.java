package io.db2imcp.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoCatalogTest {
  private static final String PARSE =
      "SELECT NAME_TYPE, SCHEMA, NAME, COLUMN_NAME, USAGE_TYPE"
          + " FROM TABLE(QSYS2.PARSE_STATEMENT(SQL_STATEMENT => ?, NAMING => '*SQL'))";

  @AutoClose private final Jdbc demo;

  DemoCatalogTest() throws SQLException {
    demo = Jdbc.demo();
  }

  @Test
  void theBusinessAddsUp() throws SQLException {
    assertThat(
            demo.rows(
                """
                VALUES (SELECT COUNT(*) FROM CUSTOMERS
                    WHERE REGEXP_LIKE(TAX_ID, '^TX-[0-9]{9}$') AND EMAIL LIKE '%@example.com'),
                  (SELECT COUNT(*) FROM ORDERS O WHERE TOTAL =
                    (SELECT SUM(QTY * PRICE) FROM ORDER_LINES L WHERE L.ORDERNO = O.ORDERNO)),
                  (SELECT COUNT(*) FROM ORDER_LINES),
                  (SELECT COUNT(*) FROM LEGACY.INVHDR JOIN CUSTOMERS ON CUSTNO = IHCUST),
                  (SELECT COUNT(*) FROM STAFF)"""))
        .containsExactly("600", "10000", "45000", "5000", "60");
  }

  @Test
  void everyCatalogViewHasRows() throws SQLException {
    List<String> views =
        demo.rows(
            "SELECT TABLE_SCHEMA || '.' || TABLE_NAME FROM QSYS2.SYSTABLES WHERE SYSTEM_TABLE = 'Y'");
    assertThat(views).contains("QSYS2.SYSCOLUMNS", "QSYS2.SYSPARMS");
    // The sample data has no materialized query table, temporal table, global variable or SQL
    // trigger, and a model file has no rows.
    List<String> empty =
        List.of(
            "QSYS2.SYSTABLEDEP",
            "QSYS2.SYSPERIODS",
            "QSYS2.SYSVARIABLEDEP",
            "QSYS2.SYSTRIGCOL",
            "QSYS.QADSPPGM");
    for (String view : views.stream().filter(view -> !empty.contains(view)).toList()) {
      assertThat(demo.rows("SELECT * FROM " + view + " LIMIT 1")).as(view).hasSize(1);
    }
  }

  @Test
  void theCatalogFollowsEachChange() throws SQLException {
    demo.execute(
        "DROP SCHEMA IF EXISTS DEMOTEST",
        "CREATE SCHEMA DEMOTEST",
        "SET SCHEMA DEMOTEST",
        "CREATE TABLE STOCK_LEVELS (ID INT NOT NULL PRIMARY KEY, H INT IMPLICITLY HIDDEN)",
        "INSERT INTO STOCK_LEVELS VALUES 1, 2",
        "ALTER TABLE STOCK_LEVELS ADD COLUMN QTY INT DEFAULT 5",
        "CREATE OR REPLACE VIEW LOW AS SELECT * FROM STOCK00001 WHERE QTY < 9",
        "UPDATE STOCK_LEVELS SET QTY = 9 WHERE ID = 2",
        "MERGE INTO STOCK_LEVELS T USING (VALUES 3) S (ID) ON T.ID = S.ID"
            + " WHEN NOT MATCHED THEN INSERT (ID) VALUES (S.ID)");
    String ours = " WHERE TABLE_SCHEMA = 'DEMOTEST'";
    String columns = "SELECT TABLE_NAME, COLUMN_NAME, HIDDEN FROM QSYS2.SYSCOLUMNS" + ours;

    assertThat(demo.rows("SELECT * FROM LOW")).containsExactly("1,5", "3,5");
    assertThat(demo.rows("SELECT NUMBER_ROWS FROM QSYS2.SYSTABLESTAT" + ours)).containsExactly("3");
    assertThat(demo.rows(columns))
        .containsExactlyInAnyOrder(
            "STOCK_LEVELS,ID,N", "STOCK_LEVELS,H,P", "STOCK_LEVELS,QTY,N", "LOW,ID,N", "LOW,QTY,N");

    demo.execute("DROP TABLE STOCK_LEVELS");
    assertThat(demo.rows(columns)).isEmpty();
    demo.execute("DROP SCHEMA DEMOTEST");
  }

  @Test
  void generatedSqlMakesTheSameTableAgain() throws SQLException {
    String call = "CALL QSYS2.GENERATE_SQL('ORDER_LINES', ?, 'TABLE', HEADER_OPTION => '0')";
    String original = source(demo.rows(call, "SALES"));
    String copy = original.replace("SALES.ORDER_LINES", "DEMOCOPY.ORDER_LINES");
    demo.execute("DROP SCHEMA IF EXISTS DEMOCOPY", "CREATE SCHEMA DEMOCOPY");
    try {
      demo.execute(copy.split(";"));
      assertThat(source(demo.rows(call, "DEMOCOPY")))
          .isEqualTo(copy)
          .contains("REFERENCES SALES.ORDERS ( ORDERNO ) ON DELETE CASCADE", "'Quantity'");
    } finally {
      demo.execute("DROP SCHEMA DEMOCOPY");
    }
  }

  private static String source(List<String> records) {
    return String.join("\n", records).replaceAll("(?m)^[\\d.]+,", "");
  }

  @Test
  void relatedObjectsGoThroughViewsAndWantSystemNames() throws SQLException {
    String sql =
        "SELECT SQL_OBJECT_TYPE, SQL_NAME FROM TABLE(SYSTOOLS.RELATED_OBJECTS('SALES', ?))";
    assertThat(demo.rows(sql, "CUSMAS"))
        .contains("VIEW,MAILING_LIST", "FUNCTION,CUSTOMER_EMAIL", "FOREIGN KEY,ORDERS");
    assertThat(demo.rows(sql, "CUSTOMERS")).isEmpty();
  }

  @Test
  void objectStatisticsShowJournaling() throws SQLException {
    assertThat(
            demo.rows(
                "SELECT OBJNAME, OBJATTRIBUTE, JOURNALED, JOURNAL_IMAGES"
                    + " FROM TABLE(QSYS2.OBJECT_STATISTICS('LEGACY', '*FILE', 'INV*'))"))
        .containsExactly("INVHDR,PF,YES,*AFTER", "INVHDRL1,LF,NO,null", "INVHDRL2,LF,NO,null");
  }

  @Test
  void parseStatementResolvesNothing() throws SQLException {
    assertThat(demo.rows(PARSE, "WITH W AS (SELECT T.A FROM NO.SUCH T) SELECT L.F(B) FROM W"))
        .containsExactly(
            "COLUMN,NO,SUCH,A,QUERY",
            "TABLE,NO,SUCH,null,QUERY",
            "FUNCTION,L,F,null,QUERY",
            "COLUMN,null,null,B,QUERY");
    assertThat(demo.rows(PARSE, "SELECT * FROM FINAL TABLE (INSERT INTO T VALUES 1)"))
        .containsExactly("TABLE,null,T,null,TARGET TABLE");
    assertThat(
            demo.rows(PARSE, "SELECT * FROM T FOR SYSTEM_TIME FROM '2020-01-01 00:00:00' TO ?, U"))
        .containsExactly("TABLE,null,T,null,QUERY", "TABLE,null,U,null,QUERY");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "VALUES 1", "SELECT A FROM T;", "SELECT A FROM T WHERE", "SELEKT A"})
  void parseStatementIsSilent(String statement) throws SQLException {
    assertThat(demo.rows(PARSE, statement)).isEmpty();
  }
}
