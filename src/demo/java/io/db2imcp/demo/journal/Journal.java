package io.db2imcp.demo.journal;

import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject.Table;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The entries of all journals. They are written on a connection of their own, so that they outlast
 * a rollback. Thread-safe.
 */
public final class Journal implements AutoCloseable {
  /**
   * One entry of journal code R.
   *
   * @param image empty for a delete where only after images are kept
   */
  public record Entry(
      long sequence,
      LocalDateTime time,
      String type,
      int member,
      long row,
      Author author,
      ByteBuffer image,
      String nulls) {}

  private final Connection h2;

  public Journal(Connection h2) throws SQLException {
    this.h2 = h2;
    try (Statement statement = h2.createStatement()) {
      statement.execute(
          """
          CREATE TABLE IF NOT EXISTS JOURNAL (
            NUMBER BIGINT GENERATED ALWAYS AS IDENTITY (CACHE 1000) PRIMARY KEY, FILE INTEGER,
            LIBRARY INTEGER, MEMBER INTEGER, RRN BIGINT, TYPE VARCHAR, MADE TIMESTAMP,
            AUTHOR VARCHAR, JOB VARCHAR, PROGRAM VARCHAR, IMAGE VARBINARY, INDICATORS VARCHAR)""");
      statement.execute("CREATE INDEX IF NOT EXISTS JOURNAL_BY_FILE ON JOURNAL (LIBRARY, FILE)");
    }
    h2.setAutoCommit(false);
  }

  /**
   * @param rollback whether the changes undo earlier ones
   */
  synchronized void write(
      List<RowChange> changes, boolean rollback, Author author, LocalDateTime time)
      throws SQLException {
    try (PreparedStatement insert =
        h2.prepareStatement("INSERT INTO JOURNAL VALUES (DEFAULT" + ", ?".repeat(11) + ")")) {
      for (RowChange change : changes) {
        for (String type : types(change, rollback)) {
          RecordImage image = image(change, type);
          List<Object> values =
              List.of(
                  change.table().id(),
                  change.table().library().id(),
                  change.member(),
                  change.number(),
                  type,
                  time,
                  author.user(),
                  author.job(),
                  author.program(),
                  image.bytes().array(),
                  image.nulls());
          for (int i = 0; i < values.size(); i++) {
            insert.setObject(i + 1, values.get(i));
          }
          insert.execute();
        }
      }
      h2.commit();
    } finally {
      h2.rollback();
    }
  }

  private static List<String> types(RowChange change, boolean rollback) {
    if (change.table().journalImages() == null) {
      return List.of();
    }
    if (change.after() == null) {
      return change.before() == null ? List.of() : List.of(rollback ? "DR" : "DL");
    }
    if (change.before() == null) {
      return List.of(rollback ? "UR" : "PT");
    }
    List<String> pair = rollback ? List.of("BR", "UR") : List.of("UB", "UP");
    return keepsBefore(change) ? pair : pair.subList(1, 2);
  }

  private static boolean keepsBefore(RowChange change) {
    return "*BOTH".equals(change.table().journalImages());
  }

  private static RecordImage image(RowChange change, String type) {
    boolean after = type.matches("PT|UP|UR");
    return after || keepsBefore(change)
        ? RecordImage.of(
            change.table().columns(),
            Objects.requireNonNull(after ? change.after() : change.before()))
        : new RecordImage(ByteBuffer.allocate(0), "");
  }

  /** The entries for one file, oldest first. */
  public synchronized List<Entry> entries(Table file) throws SQLException {
    List<Entry> entries = new ArrayList<>();
    try (PreparedStatement query =
        h2.prepareStatement(
            "SELECT * FROM JOURNAL WHERE LIBRARY = ? AND FILE = ? ORDER BY NUMBER")) {
      query.setInt(1, file.library().id());
      query.setInt(2, file.id());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          entries.add(
              new Entry(
                  rows.getLong("NUMBER"),
                  rows.getObject("MADE", LocalDateTime.class),
                  rows.getString("TYPE"),
                  rows.getInt("MEMBER"),
                  rows.getLong("RRN"),
                  new Author(
                      rows.getString("AUTHOR"), rows.getString("JOB"), rows.getString("PROGRAM")),
                  ByteBuffer.wrap(rows.getBytes("IMAGE")),
                  rows.getString("INDICATORS")));
        }
      }
    }
    return entries;
  }

  /** How many entries a library's journal got from one time to before another. */
  public synchronized long count(Library library, LocalDateTime from, LocalDateTime to)
      throws SQLException {
    try (PreparedStatement query =
        h2.prepareStatement(
            "SELECT COUNT(*) FROM JOURNAL WHERE LIBRARY = ? AND MADE >= ? AND MADE < ?")) {
      query.setInt(1, library.id());
      query.setObject(2, from);
      query.setObject(3, to);
      try (ResultSet count = query.executeQuery()) {
        count.next();
        return count.getLong(1);
      }
    }
  }

  @Override
  public synchronized void close() throws SQLException {
    h2.close();
  }
}
