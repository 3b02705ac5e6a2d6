package io.db2imcp.systems.value;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cell without losing a digit. Dates and times are read as text, since the java.sql types
 * go through the JVM's zone and cannot hold 24:00:00 or twelve fraction digits.
 */
final class ExactValues {
  static final HexFormat HEX = HexFormat.of().withUpperCase();

  private ExactValues() {}

  static @Nullable Object read(ResultSet results, int index, ResultColumn column)
      throws SQLException {
    return switch (column.kind()) {
      case INT, BIGINT -> {
        long value = results.getLong(index);
        yield value == 0 && results.wasNull() ? null : value;
      }
      case DECIMAL, FLOAT -> number(results.getObject(index));
      case BINARY -> {
        byte[] bytes = results.getBytes(index);
        yield bytes == null ? null : HEX.formatHex(bytes);
      }
      case OTHER ->
          column.jdbcType() == Types.BOOLEAN ? results.getObject(index) : results.getString(index);
      case STRING, DATE, TIME, TIMESTAMP -> {
        String text = results.getString(index);
        yield text == null ? null : text(text, results, index, column);
      }
    };
  }

  /** NaN and the infinities, which JSON lacks, stay text. */
  private static @Nullable Object number(@Nullable Object value) {
    if (value == null || value instanceof BigDecimal) {
      return value;
    }
    // Through its text, so that a REAL 1.1 does not become 1.100000023841858.
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? Double.valueOf(number.toString())
        : value.toString();
  }

  /** A data source that sets no formats gets the job's, such as 12/31/25 and 10.30.00. */
  private static String text(String text, ResultSet results, int index, ResultColumn column)
      throws SQLException {
    return switch (column.jdbcType()) {
      case Types.CHAR, Types.NCHAR -> withoutPadding(text);
      case Types.DATE ->
          text.length() == 10 && text.charAt(4) == '-' ? text : results.getDate(index).toString();
      case Types.TIME ->
          text.endsWith("M") ? results.getTime(index).toString() : text.replaceAll("\\D", ":");
      case Types.TIMESTAMP ->
          text.substring(0, 10)
              + ' '
              + text.substring(11, 19).replace('.', ':')
              + text.substring(19);
      default -> text;
    };
  }

  private static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\u3000')) {
      end--;
    }
    return text.substring(0, end);
  }
}
