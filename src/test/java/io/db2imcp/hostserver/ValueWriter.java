package io.db2imcp.hostserver;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Appends values to a row. Each write returns the value's indicator. */
record ValueWriter(DateTimeStyle style, Lobs.Group lobs) {
  private static final int PRESENT = 0;
  private static final int NULL = -1;
  static final int MAPPING_ERROR = -2;
  private static final int LONGEST_VARYING = 0xFFFF;

  /** For a fixed-layout row, where every field takes its full length. */
  int writePadded(Bytes row, Field field, @Nullable Object value) throws SQLException {
    int start = row.size();
    int indicator = write(row, field, value);
    int unused = field.type().length() - (row.size() - start);
    if (unused < 0) {
      throw tooLong(field);
    }
    row.zeros(unused);
    return indicator;
  }

  /** For a compact row, where a varying field takes only what it needs. */
  int writeCompact(Bytes row, Field field, @Nullable Object value) throws SQLException {
    return field.type().isVarying() ? write(row, field, value) : writePadded(row, field, value);
  }

  private int write(Bytes row, Field field, @Nullable Object value) throws SQLException {
    if (value == null) {
      switch (field.type().kind()) {
        // jt400 decodes a decimal's bytes even behind a null indicator.
        case DECIMAL, NUMERIC -> encode(row, field, BigDecimal.ZERO);
        default -> row.zeros(field.type().isVarying() ? WireType.LENGTH_PREFIX : 0);
      }
      return NULL;
    }
    if (value instanceof LocalDate date && !style.dateFormat().holds(date.getYear())) {
      return MAPPING_ERROR;
    }
    try {
      encode(row, field, value);
    } catch (ArithmeticException e) {
      throw new SQLException(
          "Value of " + field.name() + " does not fit its type: " + e.getMessage(), "22003", -304);
    }
    return PRESENT;
  }

  private void encode(Bytes row, Field field, Object value) throws SQLException {
    WireType type = field.type();
    switch (type.kind()) {
      case SMALLINT -> row.u16(((Long) value).intValue());
      case INTEGER -> row.u32(((Long) value).intValue());
      case BIGINT -> row.u64((Long) value);
      case BOOLEAN -> row.u8(Ccsid.EBCDIC_ZERO + ((Long) value == 0 ? 0 : 1));
      case FLOAT -> {
        if (type.length() == Float.BYTES) {
          row.u32(Float.floatToIntBits(((Double) value).floatValue()));
        } else {
          row.u64(Double.doubleToLongBits((Double) value));
        }
      }
      case DECIMAL -> Decimals.writePacked(row, (BigDecimal) value, type.precision(), type.scale());
      case NUMERIC -> Decimals.writeZoned(row, (BigDecimal) value, type.precision(), type.scale());
      case DECFLOAT -> DecimalFloat.ofLength(type.length()).write(row, (String) value);
      case DATE -> row.add(type.charset().encode(style.date((LocalDate) value)));
      case TIME -> row.add(type.charset().encode(style.time((LocalTime) value)));
      case TIMESTAMP ->
          row.add(
              type.charset().encode(DateTimeStyle.timestamp((LocalDateTime) value), type.length()));
      case BLOB_LOCATOR, CLOB_LOCATOR -> row.u32(lobs.hold(type.ccsid(), bytes(type, value)));
      case CHAR, GRAPHIC, BINARY ->
          row.add(
              value instanceof String text && text.length() < type.precision()
                  ? type.charset().encode(text, type.precision())
                  : bytes(type, value));
      case VARCHAR, VARGRAPHIC, VARBINARY -> {
        byte[] bytes = bytes(type, value);
        if (bytes.length > LONGEST_VARYING) {
          throw tooLong(field);
        }
        row.u16(bytes.length / type.unitLength()).add(bytes);
      }
    }
  }

  private static byte[] bytes(WireType type, Object value) {
    return value instanceof byte[] bytes ? bytes : type.charset().encode((String) value);
  }

  private static SQLException tooLong(Field field) {
    return new SQLException("Value of " + field.name() + " is too long to send.", "22001", -404);
  }
}
