package io.db2imcp.demo.store;

import io.db2imcp.demo.dialect.Translator;
import io.db2imcp.demo.journal.Author;
import io.db2imcp.demo.journal.Recorder;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import org.h2.jdbc.JdbcConnection;

/** Some changes to the sample's customers, for the journal. They end where the sample rows are. */
final class SampleHistory {
  private static final Author CLERK =
      new Author("MWEBER", "204117/MWEBER/QPADEV0004", "SALES/CUS200");
  private static final Author CREDIT =
      new Author("JLINDE", "204630/JLINDE/QPADEV0011", "SALES/CRD310");
  private static final Author NIGHT = new Author("BATCH", "205002/BATCH/NIGHTRUN", "SALES/CUS900");

  private static final String UPDATE = "UPDATE SALES.CUSTOMERS SET ";

  private final Database database;
  private final JdbcConnection h2;
  private final Recorder recorder;

  private SampleHistory(Database database, JdbcConnection h2) {
    this.database = database;
    this.h2 = h2;
    recorder = database.recorder(h2);
  }

  static void write(Database database) throws SQLException {
    try (JdbcConnection h2 = database.connect()) {
      new SampleHistory(database, h2).write();
    }
  }

  private void write() throws SQLException {
    // Back to how things were, with no entries.
    run(
        UPDATE
            + "NAME = REPLACE(NAME, 'GmbH', 'KG'), CREDIT_LIMIT = CREDIT_LIMIT / 2,"
            + " EMAIL = REPLACE(EMAIL, '.com', '.org') WHERE CUSTNO = 1001");
    run(UPDATE + "DELFLG = 'N' WHERE CUSTNO = 1012");

    change(
        "2026-07-14T09:12:40",
        CLERK,
        UPDATE + "NAME = REPLACE(NAME, 'KG', 'GmbH') WHERE CUSTNO = 1001");
    change(
        "2026-09-02T14:05:11",
        CLERK,
        UPDATE + "EMAIL = REPLACE(EMAIL, '.org', '.com') WHERE CUSTNO = 1001");
    change(
        "2026-10-19T10:31:02",
        CLERK,
        "INSERT INTO SALES.CUSTOMERS VALUES (1601, 'Åberg Marine AB', 'Umeå', 'SE', 5000, NULL, NULL, 'N')");
    change("2026-10-20T02:00:07", NIGHT, "DELETE FROM SALES.CUSTOMERS WHERE CUSTNO = 1601");
    change(
        "2026-11-23T16:47:55",
        CREDIT,
        UPDATE + "CREDIT_LIMIT = CREDIT_LIMIT * 2 WHERE CUSTNO = 1001");
    change("2026-12-01T02:00:09", NIGHT, UPDATE + "DELFLG = 'Y' WHERE CUSTNO = 1012");

    h2.setAutoCommit(false);
    change("2026-12-08T11:20:30", CREDIT, UPDATE + "CREDIT_LIMIT = 0 WHERE CUSTNO = 1002");
    recorder.rollback(CREDIT, LocalDateTime.parse("2026-12-08T11:20:41"));
  }

  private void change(String time, Author author, String sql) throws SQLException {
    recorder.run(() -> run(sql), author, LocalDateTime.parse(time));
  }

  private int run(String sql) throws SQLException {
    try (Statement statement = h2.createStatement()) {
      return statement.executeUpdate(database.plan(sql, Translator.DEFAULT_SCHEMA).h2());
    }
  }
}
