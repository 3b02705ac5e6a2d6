package io.db2imcp.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DemoJournalTest {
  @AutoClose private final Jdbc demo;

  DemoJournalTest() throws SQLException {
    demo = Jdbc.demo();
    demo.execute("DROP SCHEMA IF EXISTS JRNTEST", "CREATE SCHEMA JRNTEST", "SET SCHEMA JRNTEST");
  }

  @AfterEach
  void drop() throws SQLException {
    demo.connection().setAutoCommit(true);
    demo.execute("DROP SCHEMA JRNTEST");
  }

  private List<String> entries(String columns, String library, String file) throws SQLException {
    return demo.rows(
        "SELECT "
            + columns
            + " "
            + """
             FROM TABLE(QSYS2.DISPLAY_JOURNAL(?, 'QSQJRN', STARTING_RECEIVER_NAME => '*CURCHAIN',
              OBJECT_LIBRARY => ?, OBJECT_NAME => ?, OBJECT_OBJTYPE => '*FILE',
              OBJECT_MEMBER => '*ALL')) ORDER BY SEQUENCE_NUMBER""",
        library,
        library,
        file);
  }

  @Test
  void anImageHasTheBytesThatAnIbmIStores() throws SQLException {
    demo.execute(
        "CREATE TABLE T (P DECIMAL(5,2), Z NUMERIC(3), C CHAR(3), V VARCHAR(3), S SMALLINT, D DATE,"
            + " N CHAR(1))",
        "INSERT INTO T VALUES (-12.5, -17, 'Aa', '1', 258, '2026-01-31', NULL)");

    assertThat(entries("ENTRY_DATA, NULL_VALUE_INDICATORS", "JRNTEST", "T"))
        .containsExactly(
            "01250D"
                + "F0F1D7"
                + "C18140"
                + "0001F10000"
                + "0102"
                + "F2F0F2F660F0F160F3F1"
                + "00"
                + ",0000001");
  }

  @Test
  void eachChangeAndEachRollbackHasItsEntries() throws SQLException {
    demo.execute(
        "CREATE TABLE T (ID INT)", "INSERT INTO T VALUES 1, 2", "DELETE FROM T WHERE ID = 1");
    demo.connection().setAutoCommit(false);
    demo.execute("UPDATE T SET ID = 3");
    demo.connection().rollback();

    assertThat(entries("JOURNAL_ENTRY_TYPE, COUNT_OR_RRN, ENTRY_DATA", "JRNTEST", "T"))
        .containsExactly(
            "PT,1,00000001",
            "PT,2,00000002",
            "DL,1,00000001",
            "UB,2,00000002",
            "UP,2,00000003",
            "BR,2,00000003",
            "UR,2,00000002");
  }

  @Test
  void theCustomersComeWithSomeHistory() throws SQLException {
    assertThat(entries("JOURNAL_ENTRY_TYPE, \"CURRENT_USER\", PROGRAM_NAME", "SALES", "CUSMAS"))
        .startsWith("UB,MWEBER,CUS200", "UP,MWEBER,CUS200")
        .contains("DL,BATCH,CUS900", "UR,JLINDE,CRD310");
  }

  @Test
  void aTemporalTableKeepsItsOldRows() throws SQLException {
    demo.execute(
        """
        CREATE TABLE T (ID INT, B TIMESTAMP(12) NOT NULL GENERATED ALWAYS AS ROW BEGIN,
          E TIMESTAMP(12) NOT NULL GENERATED ALWAYS AS ROW END,
          X TIMESTAMP(12) GENERATED ALWAYS AS TRANSACTION START ID, PERIOD SYSTEM_TIME (B, E))""",
        "CREATE TABLE H LIKE T",
        "ALTER TABLE T ADD VERSIONING USE HISTORY TABLE H",
        "INSERT INTO T (ID) VALUES 1",
        "UPDATE T SET ID = 2");

    assertThat(demo.rows("SELECT ID FROM H")).containsExactly("1");
    assertThat(
            demo.rows(
                "SELECT ID FROM T FOR SYSTEM_TIME FROM '2000-01-01 00:00:00' TO '9999-01-01 00:00:00'"
                    + " ORDER BY B"))
        .containsExactly("1", "2");
  }
}
