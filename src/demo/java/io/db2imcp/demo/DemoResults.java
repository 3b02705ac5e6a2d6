package io.db2imcp.demo;

import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Ebcdic;
import io.db2imcp.demo.model.Failure;
import io.db2imcp.demo.model.Values;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.DataTruncation;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Function;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** A ResultSet, behind a {@link Facade}. Each value has exactly the type of its column. */
final class DemoResults {
  private final ResultSet h2;
  private final Description description;
  private final List<Integer> fallible;
  private final Brake brake;
  private final int maxRows;
  private final @Nullable Object[] row;
  private @Nullable SQLWarning warnings;
  private long rowsRead;
  private boolean onRow;
  private boolean wasNull;

  DemoResults(
      ResultSet h2, Description description, List<Integer> fallible, Brake brake, int maxRows) {
    this.h2 = h2;
    this.description = description;
    this.fallible = fallible;
    this.brake = brake;
    this.maxRows = maxRows;
    this.row = new Object[description.getColumnCount()];
  }

  public boolean next() throws SQLException {
    if (h2.isClosed()) {
      throw Errors.closed("cursor", "24000");
    }
    warnings = null;
    onRow = (maxRows == 0 || rowsRead++ < maxRows) && brake.guard(h2::next);
    for (int i = 0; onRow && i < row.length; i++) {
      row[i] = read(i + 1);
    }
    for (int i = 0; onRow && i < fallible.size(); i++) {
      if (h2.getBoolean(row.length + i + 1)) {
        // The only sign that jt400 gives of a null that stands for bad data.
        SQLWarning warning = new DataTruncation(fallible.get(i) + 1, false, true, -1, -1);
        if (warnings == null) {
          warnings = warning;
        } else {
          warnings.setNextWarning(warning);
        }
      }
    }
    return onRow;
  }

  private @Nullable Object read(int number) throws SQLException {
    DataType type = description.column(number).type();
    Object value =
        switch (type.family()) {
          case DATE -> h2.getObject(number, LocalDate.class);
          case TIME -> h2.getObject(number, LocalTime.class);
          case TIMESTAMP -> h2.getObject(number, LocalDateTime.class);
          default -> h2.getObject(number);
        };
    if (value == null) {
      return null;
    }
    Object typed = Values.as(type, value);
    return description.isBitData(number) ? Ebcdic.encode(typed.toString()) : typed;
  }

  private <T> @Nullable T get(int number, Function<Object, T> conversion) {
    description.column(number);
    if (!onRow) {
      throw Failure.ofDriver("Cursor position not valid.", "24000");
    }
    Object value = row[number - 1];
    wasNull = value == null;
    return value == null ? null : conversion.apply(value);
  }

  private Number getNumber(int number) {
    Number value = get(number, held -> held instanceof Number own ? own : Values.number(held));
    return value == null ? 0 : value;
  }

  public @Nullable String getString(int number) {
    return get(number, value -> Values.display(description.column(number).type(), value));
  }

  public @Nullable String getNString(int number) {
    return getString(number);
  }

  public boolean getBoolean(int number) {
    return getNumber(number).intValue() != 0;
  }

  public short getShort(int number) {
    return getNumber(number).shortValue();
  }

  public int getInt(int number) {
    return getNumber(number).intValue();
  }

  public long getLong(int number) {
    return getNumber(number).longValue();
  }

  public float getFloat(int number) {
    return getNumber(number).floatValue();
  }

  public double getDouble(int number) {
    return getNumber(number).doubleValue();
  }

  public @Nullable BigDecimal getBigDecimal(int number) {
    return get(number, Values::number);
  }

  public byte @Nullable [] getBytes(int number) {
    return get(
        number, value -> value instanceof byte[] bytes ? bytes : Ebcdic.encode(Values.text(value)));
  }

  public @Nullable Date getDate(int number) {
    return get(number, value -> Date.valueOf(Values.timestamp(value).toLocalDate()));
  }

  public @Nullable Time getTime(int number) {
    return get(number, value -> Time.valueOf(Values.time(value)));
  }

  public @Nullable Timestamp getTimestamp(int number) {
    return get(number, value -> Timestamp.valueOf(Values.timestamp(value)));
  }

  public @Nullable Reader getCharacterStream(int number) {
    String text = getString(number);
    return text == null ? null : new StringReader(text);
  }

  public @Nullable InputStream getBinaryStream(int number) {
    byte[] bytes = getBytes(number);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  public @Nullable Clob getClob(int number) throws SQLException {
    String text = getString(number);
    return text == null ? null : new SerialClob(text.toCharArray());
  }

  public @Nullable Blob getBlob(int number) throws SQLException {
    byte[] bytes = getBytes(number);
    return bytes == null ? null : new SerialBlob(bytes);
  }

  public @Nullable Object getObject(int number) throws SQLException {
    return switch (description.column(number).type().kind()) {
      case DATE -> getDate(number);
      case TIME -> getTime(number);
      case TIMESTAMP -> getTimestamp(number);
      case CLOB, DBCLOB -> getClob(number);
      case BLOB -> getBlob(number);
      default -> get(number, value -> value);
    };
  }

  public <T> @Nullable T getObject(int number, Class<T> type) throws SQLException {
    Object value = get(number, held -> held);
    if (value == null || type.isInstance(value)) {
      return type.cast(value);
    }
    Object converted =
        type == String.class
            ? getString(number)
            : type == BigDecimal.class
                ? getBigDecimal(number)
                : type == Long.class
                    ? (Object) getLong(number)
                    : type == Integer.class ? (Object) getInt(number) : getObject(number);
    if (!type.isInstance(converted)) {
      throw Failure.ofDriver("Data type mismatch.", "07006");
    }
    return type.cast(converted);
  }

  public boolean wasNull() {
    return wasNull;
  }

  public int findColumn(String label) throws SQLException {
    for (int number = 1; number <= row.length; number++) {
      if (description.getColumnName(number).equalsIgnoreCase(label)) {
        return number;
      }
    }
    throw Failure.ofDriver("The result has no column " + label + ".", "42703").toSqlException();
  }

  public ResultSetMetaData getMetaData() {
    return Facade.of(ColumnDescription.class, description);
  }

  public @Nullable SQLWarning getWarnings() {
    return warnings;
  }

  public void clearWarnings() {
    warnings = null;
  }

  public boolean isClosed() throws SQLException {
    return h2.isClosed();
  }

  public void close() throws SQLException {
    onRow = false;
    h2.close();
  }
}
