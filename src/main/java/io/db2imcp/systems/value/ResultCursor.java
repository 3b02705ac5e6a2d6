package io.db2imcp.systems.value;

import java.sql.DataTruncation;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of a running statement. Valid only inside the reader that it is given to. */
public final class ResultCursor {
  /** What jt400 throws for a cell whose bytes are not valid packed or zoned decimal. */
  private static final String INVALID_CELL = "HY000";

  /**
   * Something that the rows do not show faithfully.
   *
   * @param column from 0
   */
  public record Loss(int column, String sentence) {}

  private final ResultSet results;
  private final BooleanSupplier stopped;
  private final List<ResultColumn> columns;
  private final BitSet bitData;
  private final int maxLobLength;
  private final Set<Loss> losses = new LinkedHashSet<>();

  public ResultCursor(ResultSet results, int maxLobLength, BooleanSupplier stopped)
      throws SQLException {
    this.results = results;
    this.maxLobLength = maxLobLength;
    this.stopped = stopped;
    ResultSetMetaData meta = results.getMetaData();
    this.columns = describe(meta);
    this.bitData = BitData.columns(meta, columns);
  }

  /** What Db2 itself says of a cancelled statement. */
  public static SQLException cancelled() {
    return new SQLException("The statement was cancelled.", "57014", -952);
  }

  private static List<ResultColumn> describe(ResultSetMetaData meta) throws SQLException {
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 1; i <= meta.getColumnCount(); i++) {
      int type = meta.getColumnType(i);
      String typeName = meta.getColumnTypeName(i);
      // Not getColumnLabel: with extended metadata, that is the column's heading.
      String name = meta.getColumnName(i);
      columns.add(
          new ResultColumn(name, ValueKind.of(type, typeName), type, typeName, meta.getScale(i)));
    }
    return List.copyOf(columns);
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /** Moves to the next row, if there is one. */
  public boolean next() throws SQLException {
    if (stopped.getAsBoolean()) {
      throw cancelled();
    }
    return results.next();
  }

  /** The current row, each value a String, Long, BigDecimal, Double, Boolean or null. */
  public List<@Nullable Object> row() throws SQLException {
    return Objects.requireNonNull(rowWithin(Long.MAX_VALUE, column -> false));
  }

  /**
   * The current row, or null if its large objects pass a number of characters before all are read.
   * Db2 itself limits the rest of a row.
   *
   * @param unwanted columns, from 0, whose large objects are read only far enough to tell them from
   *     null
   */
  public @Nullable List<@Nullable Object> rowWithin(long characters, IntPredicate unwanted)
      throws SQLException {
    @Nullable Object[] values = new Object[columns.size()];
    long left = characters;
    for (int i = 0; i < values.length; i++) {
      ResultColumn column = columns.get(i);
      if (!column.isLob()) {
        values[i] = value(i + 1, column);
      } else if (left < 0) {
        return null;
      } else {
        int position = i;
        String text =
            Lobs.read(
                results,
                i + 1,
                column,
                unwanted.test(i) ? 1 : maxLobLength,
                () -> noteCut(position));
        left -= text == null || unwanted.test(i) ? 0 : text.length();
        values[i] = text;
      }
    }
    for (SQLWarning w = results.getWarnings(); w != null; w = w.getNextWarning()) {
      // The only sign that Db2 put a null in place of a value that it could not compute.
      if (w instanceof DataTruncation truncation && truncation.getDataSize() == -1) {
        noteNull(truncation.getIndex() - 1);
      }
    }
    return Arrays.asList(values);
  }

  private @Nullable Object value(int index, ResultColumn column) throws SQLException {
    try {
      Object value = ExactValues.read(results, index, column);
      if (bitData.get(index - 1) && value instanceof String text && !BitData.isText(text)) {
        noteHex(index - 1);
        return ExactValues.HEX.formatHex(results.getBytes(index));
      }
      return value;
    } catch (SQLException e) {
      if (column.kind() != ValueKind.DECIMAL || !INVALID_CELL.equals(e.getSQLState())) {
        throw e;
      }
      noteNull(index - 1);
      return null;
    }
  }

  private void noteNull(int column) {
    losses.add(
        new Loss(
            column,
            ("Column %s shows null for values that Db2 could not give: invalid data, a failed"
                    + " conversion or a division by zero.")
                .formatted(columns.get(column).name())));
  }

  private void noteHex(int column) {
    losses.add(
        new Loss(
            column,
            "Column %1$s has CCSID 65535. Its values that hold control bytes are shown in hexadecimal, and the others as text. Select HEX(%1$s) to get all in hexadecimal."
                .formatted(columns.get(column).name())));
  }

  private void noteCut(int column) {
    losses.add(
        new Loss(
            column,
            ("Values of column %s were cut at a length of %d (QUERY_MAX_LOB_LENGTH). Use SUBSTR to"
                    + " read further.")
                .formatted(columns.get(column).name(), maxLobLength)));
  }

  /** What the rows read so far do not show faithfully. */
  public List<Loss> losses() {
    return List.copyOf(losses);
  }
}
