package io.db2imcp.demo.store;

import io.db2imcp.demo.catalog.Catalog;
import io.db2imcp.demo.dialect.Definition;
import io.db2imcp.demo.dialect.Plan;
import io.db2imcp.demo.dialect.Translator;
import io.db2imcp.demo.journal.Journal;
import io.db2imcp.demo.journal.Recorder;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.jdbc.JdbcConnection;

/**
 * One open H2 database and its dictionary. Thread-safe.
 *
 * <p>The dictionary is stored as the statements that made it, which are read again on opening.
 */
public final class Database implements AutoCloseable {
  private static final int MOST_PLANS = 2000;

  private record Request(String sql, String schema) {}

  private final String url;
  private final JdbcConnection owner;
  private final Dictionary dictionary = new Dictionary();
  private final Journal journal;
  private final Catalog catalog;
  private volatile Map<Request, Plan> plans = new ConcurrentHashMap<>();
  private int lastId;

  /** Opens the database whose file is this path with H2's suffix, or makes an empty one. */
  Database(Path path) throws SQLException {
    // With "retry", interrupting a thread does not close the file for everyone.
    // H2's shutdown hook would close the file under running calls. Without the hook nothing flushes
    // at exit, so each commit is written at once.
    // Once H2 has written over unused parts of a file, it recovers an older state of that file if
    // it
    // was not closed. So the file only grows, and DatabaseFile shrinks it before it is opened.
    url =
        "jdbc:h2:retry:"
            + path
            + ";DB_CLOSE_ON_EXIT=FALSE;WRITE_DELAY=0;REUSE_SPACE=FALSE;MAX_COMPACT_TIME=0"
            + ";DEFAULT_NULL_ORDERING=HIGH;TRACE_LEVEL_FILE=0;QUERY_CACHE_SIZE=64;MAX_MEMORY_ROWS=20000;LOCK_TIMEOUT=10000";
    owner = connect(url, "OWNER");
    try (Statement statement = owner.createStatement()) {
      statement.execute(
          "CREATE TABLE IF NOT EXISTS DEFINITIONS (ID INTEGER PRIMARY KEY, TEXT VARCHAR, SCHEMA_NAME VARCHAR, MADE TIMESTAMP)");
      try (ResultSet rows = statement.executeQuery("SELECT * FROM DEFINITIONS ORDER BY ID")) {
        while (rows.next()) {
          lastId = rows.getInt(1);
          Translator.definition(
                  rows.getString(2),
                  dictionary,
                  rows.getString(3),
                  lastId,
                  rows.getObject(4, LocalDateTime.class))
              .record()
              .run();
        }
      }
    }
    journal = new Journal(connect(url, "OWNER"));
    catalog = new Catalog(dictionary, journal, connect(url, "OWNER"));
  }

  private static JdbcConnection connect(String url, String user) throws SQLException {
    return new JdbcConnection(url, new Properties(), user, "", false);
  }

  /** A connection for a caller's statements, as a user who has none of H2's own powers. */
  public JdbcConnection connect() throws SQLException {
    return connect(url.substring(0, url.indexOf(';')) + ";LOCK_TIMEOUT=10000", "CALLER");
  }

  Connection owner() {
    return owner;
  }

  /** What runs the changes of one connection. */
  public Recorder recorder(JdbcConnection connection) {
    return new Recorder(connection, dictionary, journal);
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Plan plan(String sql, String schema) {
    Map<Request, Plan> known = plans;
    Request request = new Request(sql, schema);
    Plan plan = known.get(request);
    if (plan == null) {
      plan = Translator.plan(sql, dictionary, schema);
      Table target = plan.target();
      // Users of a real system may prune the index advice, too.
      if (target != null && target.library().isSystem() && !target.name().equals("SYSIXADV")) {
        throw Db2Error.NOT_AUTHORIZED.with(target.name(), target.library().name());
      }
      if (known.size() >= MOST_PLANS) {
        known.clear();
      }
      known.put(request, plan);
    }
    return plan;
  }

  /** Runs a caller's statement of data definition. It is committed at once. */
  public synchronized void define(String sql, String schema) throws SQLException {
    LocalDateTime now = LocalDateTime.now().truncatedTo(ChronoUnit.MICROS);
    Definition definition = Translator.definition(sql, dictionary, schema, lastId + 1, now);
    if (definition.library().isSystem()) {
      throw Db2Error.NOT_AUTHORIZED.with("*N", definition.library().name());
    }
    apply(definition, sql, schema, now);
  }

  /** Runs a statement of the scripts that fill the demo, in any library. */
  synchronized void load(String sql, LocalDateTime time) throws SQLException {
    String schema = Translator.DEFAULT_SCHEMA;
    if (sql.startsWith("INSERT")) {
      execute(Translator.plan(sql, dictionary, schema).h2());
    } else {
      apply(Translator.definition(sql, dictionary, schema, lastId + 1, time), sql, schema, time);
    }
  }

  private void apply(Definition definition, String sql, String schema, LocalDateTime time)
      throws SQLException {
    for (String h2 : definition.h2()) {
      execute(h2);
    }
    try (PreparedStatement insert =
        owner.prepareStatement("INSERT INTO DEFINITIONS VALUES (?, ?, ?, ?)")) {
      insert.setInt(1, ++lastId);
      insert.setString(2, sql);
      insert.setString(3, schema);
      insert.setObject(4, time);
      insert.execute();
    }
    definition.record().run();
    plans = new ConcurrentHashMap<>();
    catalog.definitionsChanged();
  }

  void execute(String h2) throws SQLException {
    try (Statement statement = owner.createStatement()) {
      statement.execute(h2);
    }
  }

  @Override
  public void close() throws SQLException {
    catalog.close();
    journal.close();
    owner.close();
  }
}
