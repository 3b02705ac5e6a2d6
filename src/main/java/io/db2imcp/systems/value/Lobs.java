package io.db2imcp.systems.value;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Reads the start of a large object, so that a 2 GB value costs no more than the cap. */
final class Lobs {
  private Lobs() {}

  static @Nullable String read(
      ResultSet results, int index, ResultColumn column, int cap, Runnable onCut)
      throws SQLException {
    try {
      return column.jdbcType() == Types.BLOB
          ? hex(results, index, cap, onCut)
          : text(results, index, cap, onCut);
    } catch (IOException e) {
      throw new SQLException(
          "Column " + column.name() + " could not be read: " + e.getMessage(), e);
    }
  }

  private static @Nullable String hex(ResultSet results, int index, int cap, Runnable onCut)
      throws SQLException, IOException {
    try (InputStream stream = results.getBinaryStream(index)) {
      if (stream == null) {
        return null;
      }
      byte[] bytes = stream.readNBytes(cap + 1);
      if (bytes.length > cap) {
        onCut.run();
      }
      return ExactValues.HEX.formatHex(bytes, 0, Math.min(bytes.length, cap));
    }
  }

  private static @Nullable String text(ResultSet results, int index, int cap, Runnable onCut)
      throws SQLException, IOException {
    try (Reader reader = results.getCharacterStream(index)) {
      if (reader == null) {
        return null;
      }
      StringBuilder text = new StringBuilder();
      char[] buffer = new char[8192];
      for (int count = 0; count >= 0 && text.length() <= cap; count = reader.read(buffer)) {
        text.append(buffer, 0, count);
      }
      if (text.length() > cap) {
        onCut.run();
        text.setLength(Character.isHighSurrogate(text.charAt(cap - 1)) ? cap - 1 : cap);
      }
      return text.toString();
    }
  }
}
