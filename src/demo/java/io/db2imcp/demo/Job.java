package io.db2imcp.demo;

import io.db2imcp.demo.dialect.LateralRows;
import io.db2imcp.demo.dialect.Plan;
import io.db2imcp.demo.dialect.Translator;
import io.db2imcp.demo.journal.Author;
import io.db2imcp.demo.journal.Recorder;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.UserProfile;
import io.db2imcp.demo.store.Database;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.ValueVarchar;

/** What the host keeps for one connection: its H2 session, its registers and its transaction. */
final class Job {
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private final Database database;
  private final UserProfile profile;
  private final JdbcConnection h2;
  private final Recorder recorder;
  private final String name =
      String.format(Locale.ROOT, "%06d/QUSER/QZDASOINIT", NUMBERS.incrementAndGet() % 1_000_000);
  private final List<Table> uncommitted = new ArrayList<>();
  private volatile String schema = Translator.DEFAULT_SCHEMA;

  Job(Database database, UserProfile profile) throws SQLException {
    this.profile = profile;
    database.catalog().signedOn(profile);
    this.database = database;
    this.h2 = database.connect();
    this.recorder = database.recorder(h2);
  }

  Database database() {
    return database;
  }

  JdbcConnection h2() {
    return h2;
  }

  SessionLocal session() {
    return (SessionLocal) h2.getSession();
  }

  String schema() {
    return schema;
  }

  void setSchema(String name) {
    schema = name;
  }

  void setRegister(String name, String value) {
    session().setVariable("DB2_" + name, ValueVarchar.get(value));
  }

  Plan plan(String sql) {
    Plan plan = database.plan(sql, schema);
    for (Table table : plan.tables()) {
      if (!profile.mayUse(table)) {
        throw Db2Error.NOT_AUTHORIZED.with(table.name(), table.library().name());
      }
    }
    return plan;
  }

  /** Readies the session to run a statement. */
  void begin(Plan plan) throws SQLException {
    database.catalog().refresh(plan.tables());
    LateralRows.begin(session(), plan);
    session().setLazyQueryExecution(plan.streams());
  }

  /** Runs a statement that changes a table. */
  int change(Table table, Recorder.Change statement) throws SQLException {
    int count = recorder.run(statement, author(), now());
    changed(table);
    return count;
  }

  private Author author() {
    return new Author(session().getVariable("DB2_USER").getString(), name, "QSYS/QZDASOINIT");
  }

  private static LocalDateTime now() {
    return LocalDateTime.now().truncatedTo(ChronoUnit.MICROS);
  }

  private synchronized void changed(Table table) throws SQLException {
    if (h2.getAutoCommit()) {
      database.catalog().rowsChanged(table);
    } else if (!uncommitted.contains(table)) {
      uncommitted.add(table);
    }
  }

  synchronized void commit() throws SQLException {
    recorder.commit();
    uncommitted.forEach(database.catalog()::rowsChanged);
    uncommitted.clear();
  }

  synchronized void rollback() throws SQLException {
    recorder.rollback(author(), now());
    uncommitted.clear();
  }
}
