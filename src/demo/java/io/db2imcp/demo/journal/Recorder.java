package io.db2imcp.demo.journal;

import io.db2imcp.demo.model.Dictionary;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** Runs the changes of one connection, and records them in the journal and in history tables. */
public final class Recorder {
  /** A statement that changes rows, and gives their number. */
  public interface Change {
    int run() throws SQLException;
  }

  private final JdbcConnection h2;
  private final Dictionary dictionary;
  private final Journal journal;

  /** Newest first. */
  private final Deque<RowChange> uncommitted = new ConcurrentLinkedDeque<>();

  public Recorder(JdbcConnection h2, Dictionary dictionary, Journal journal) {
    this.h2 = h2;
    this.dictionary = dictionary;
    this.journal = journal;
  }

  public int run(Change statement, Author author, LocalDateTime time) throws SQLException {
    SessionLocal session = (SessionLocal) h2.getSession();
    boolean commits = session.getAutoCommit();
    // A commit would empty the undo log, and free the rows before their entries are written.
    session.setAutoCommit(false);
    try {
      long start = session.getTransaction().setSavepoint();
      int count = statement.run();
      List<RowChange> changes = RowChange.since(start, session, dictionary);
      if (new Versions(h2, dictionary, author, time).keep(changes)) {
        changes = RowChange.since(start, session, dictionary);
      }
      journal.write(changes, false, author, time);
      if (commits) {
        commit();
      } else {
        changes.forEach(uncommitted::addFirst);
      }
      return count;
    } finally {
      if (commits) {
        h2.rollback();
        session.setAutoCommit(true);
      }
    }
  }

  public void commit() throws SQLException {
    h2.commit();
    uncommitted.clear();
  }

  public void rollback(Author author, LocalDateTime time) throws SQLException {
    if (!uncommitted.isEmpty()) {
      journal.write(uncommitted.stream().map(RowChange::undone).toList(), true, author, time);
    }
    h2.rollback();
    uncommitted.clear();
  }
}
