package io.db2imcp.hostserver;

import java.sql.DataTruncation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** An open result set, read one block at a time. */
final class Cursor {
  /** The rows of one reply, and whether the result ends with them. */
  record Block(Bytes data, int rows, boolean last) {}

  static final int INDICATOR_LENGTH = 2;

  private static final int INDEX_HEADER_LENGTH = 8;
  private static final int LARGEST_BLOCK = 16 << 20;

  /**
   * Past this many bytes in a job, a cursor's next fetch ends the locators of its earlier blocks.
   */
  private static final int LOB_BUDGET = 8 << 20;

  private final ResultSet results;
  private final List<Field> columns;
  private final Lobs.Group lobs;
  private final ValueWriter writer;
  private @Nullable SQLException deferred;
  private boolean ended;

  Cursor(ResultSet results, List<Field> columns, DateTimeStyle style, Lobs.Group lobs) {
    this.results = results;
    this.columns = columns;
    this.lobs = lobs;
    writer = new ValueWriter(style, lobs);
  }

  static Bytes header(int rows, List<Field> fields) {
    return new Bytes()
        .u32(1) // Consistency token.
        .u32(rows)
        .u16(fields.size())
        .u16(INDICATOR_LENGTH)
        .u32(0)
        .u32(Field.rowLength(fields));
  }

  /**
   * Fills a block up to either limit, in the compact layout: header, indicators, an index header,
   * the rows, their offsets. An error met after the first row is kept for the next block.
   */
  Block fetch(int maxRows, int maxBytes, BooleanSupplier stopped) throws SQLException {
    if (deferred != null) {
      throw deferred;
    }
    if (lobs.bytesHeldByJob() > LOB_BUDGET) {
      lobs.release();
    }
    long lobLimit = lobs.bytesHeldByJob() + LOB_BUDGET;
    int byteLimit = Math.min(maxBytes, LARGEST_BLOCK);
    Bytes indicators = new Bytes();
    Bytes rows = new Bytes();
    Bytes offsets = new Bytes();
    int count = 0;
    while (!ended
        && count < maxRows
        && rows.size() + offsets.size() < byteLimit
        && lobs.bytesHeldByJob() <= lobLimit) {
      if (stopped.getAsBoolean()) {
        throw new SQLException("Stopped.", "57014", -952);
      }
      int start = rows.size();
      try {
        ended = !results.next();
        if (!ended) {
          writeRow(rows, indicators);
          offsets.u32(INDEX_HEADER_LENGTH + start);
          count++;
        }
      } catch (SQLException e) {
        if (count == 0 || stopped.getAsBoolean()) {
          throw e;
        }
        deferred = e;
        rows.truncate(start);
        indicators.truncate(INDICATOR_LENGTH * count * columns.size());
        break;
      }
    }
    if (count == 0) {
      return new Block(new Bytes(), 0, ended);
    }
    Bytes data =
        header(count, columns)
            .add(indicators)
            .u32(INDEX_HEADER_LENGTH + rows.size())
            .u32(count)
            .add(rows)
            .add(offsets);
    return new Block(data, count, ended);
  }

  void close() throws SQLException {
    results.close();
  }

  private void writeRow(Bytes rows, Bytes indicators) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      Object value = BackendValues.column(results, i + 1, column);
      int indicator = writer.writeCompact(rows, column, value);
      indicators.u16(value == null && failed(i + 1) ? ValueWriter.MAPPING_ERROR : indicator);
    }
  }

  /** The demo tells of a value that it could not work out as jt400 does, by a warning. */
  private boolean failed(int position) throws SQLException {
    for (SQLWarning w = results.getWarnings(); w != null; w = w.getNextWarning()) {
      if (w instanceof DataTruncation cut
          && cut.getDataSize() == -1
          && cut.getIndex() == position) {
        return true;
      }
    }
    return false;
  }
}
