package io.db2imcp.export;

import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** RFC 4180, with the byte order mark that makes Excel read it as UTF-8. */
public final class CsvFile implements RowFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** A spreadsheet takes text that starts with one of these for a formula. */
  private static final String FORMULA_STARTS = "=+-@\t\r\n\uFF1D";

  private final List<ResultColumn> columns;
  private final OutputStream out;
  private final StringBuilder line = new StringBuilder(BYTE_ORDER_MARK);

  CsvFile(List<ResultColumn> columns, OutputStream out) throws IOException {
    this.columns = columns;
    this.out = out;
    for (int i = 0; i < columns.size(); i++) {
      CSVFormat.RFC4180.print(inert(columns.get(i).name()), line, i == 0);
    }
    endLine();
  }

  @Override
  public void add(List<@Nullable Object> values) throws IOException {
    for (int i = 0; i < columns.size(); i++) {
      CSVFormat.RFC4180.print(field(values.get(i), columns.get(i).kind()), line, i == 0);
    }
    if (line.isEmpty()) {
      line.append("\"\""); // One null alone: readers would skip a blank line.
    }
    endLine();
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }

  private void endLine() throws IOException {
    CSVFormat.RFC4180.println(line);
    out.write(line.toString().getBytes(StandardCharsets.UTF_8));
    line.setLength(0);
  }

  private static @Nullable Object field(@Nullable Object value, ValueKind kind) {
    if (value instanceof String text) {
      // In a numeric column, text is NaN or an infinity.
      return kind == ValueKind.DECIMAL || kind == ValueKind.FLOAT ? text : inert(text);
    }
    return value instanceof BigDecimal number ? Json.plain(number) : value;
  }

  /** The text, in a form that no spreadsheet takes for a formula. */
  public static String inert(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }
}
