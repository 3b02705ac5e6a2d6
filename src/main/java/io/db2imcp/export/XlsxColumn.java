package io.db2imcp.export;

import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;

/** Puts one column's values into cells: typed where a spreadsheet can hold them, else as text. */
final class XlsxColumn {
  private static final int EXACT_DIGITS = 15;
  private static final long EXACT_BELOW = 1_000_000_000_000_000L;
  private static final int MAX_DECIMAL_PLACES = 30;
  private static final int MAX_TEXT = 32_767;
  private static final int MAX_WIDTH = 60;

  /** Excel believes in 29 February 1900, so its day numbers are right only from here on. */
  private static final String FIRST_DATE = "1900-03-01";

  private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
  private static final double MILLIS_A_DAY = 86_400_000;
  private static final int TIME_IN_TIMESTAMP = "yyyy-mm-dd ".length();
  private static final int FRACTION_IN_TIMESTAMP = "yyyy-mm-dd hh:mm:ss.".length();

  private final ResultColumn column;
  private final XlsxStyles styles;
  private final CellStyle style;
  private final CellStyle withMillis;
  private final Consumer<String> warnings;
  private final Set<String> warned = new HashSet<>();
  private int width;

  XlsxColumn(ResultColumn column, XlsxStyles styles, Consumer<String> warnings) {
    this.column = column;
    this.styles = styles;
    this.warnings = warnings;
    style = styles.format(format(column));
    withMillis = styles.format("yyyy-mm-dd hh:mm:ss.000");
    // The filter's button covers the end of the name.
    width = Math.max(column.name().length() + 3, column.kind() == ValueKind.TIMESTAMP ? 23 : 10);
  }

  private static String format(ResultColumn column) {
    return switch (column.kind()) {
      case INT, BIGINT -> "0";
      case DECIMAL -> {
        if (column.typeName().equals("DECFLOAT")) {
          yield "General";
        }
        yield column.scale() <= 0
            ? "0"
            : "0." + "0".repeat(Math.min(column.scale(), MAX_DECIMAL_PLACES));
      }
      case DATE -> "yyyy-mm-dd";
      case TIME -> "hh:mm:ss";
      case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss";
      default -> "General";
    };
  }

  void makeRoomFor(int characters) {
    width = Math.max(width, characters);
  }

  /** In characters, with room for capitals and for later values that are a little longer. */
  int width() {
    return Math.min(width + width / 5 + 1, MAX_WIDTH);
  }

  void writeName(Cell cell) {
    text(column.name(), cell);
    cell.setCellStyle(styles.header());
  }

  void write(Object value, Cell cell) {
    if (value instanceof String text) {
      switch (column.kind()) {
        case DATE -> date(text, cell);
        case TIME -> time(text, cell);
        case TIMESTAMP -> timestamp(text, cell);
        default -> text(text, cell);
      }
    } else if (value instanceof Boolean truth) {
      cell.setCellValue(truth);
    } else if (isExact((Number) value)) {
      number(((Number) value).doubleValue(), style, cell);
    } else {
      warn(
          "Column %s has numbers too long for a spreadsheet. They are written as text, so that no"
              + " digit is lost, and SUM skips them.");
      cell.setCellValue(
          value instanceof BigDecimal decimal ? Json.plain(decimal) : value.toString());
    }
  }

  private static boolean isExact(Number value) {
    if (value instanceof BigDecimal decimal) {
      // Zeros that only fill the scale are not digits to lose: the number format shows them.
      return fits(decimal) || fits(decimal.stripTrailingZeros());
    }
    return !(value instanceof Long whole) || (whole > -EXACT_BELOW && whole < EXACT_BELOW);
  }

  private static boolean fits(BigDecimal decimal) {
    return decimal.precision() - Math.min(decimal.scale(), 0) <= EXACT_DIGITS
        && decimal.scale() <= MAX_DECIMAL_PLACES;
  }

  private void date(String text, Cell cell) {
    if (text.compareTo(FIRST_DATE) < 0) {
      cell.setCellValue(text);
    } else {
      number(day(text), style, cell);
    }
  }

  private void time(String text, Cell cell) {
    if (isEndOfDay(text, 0)) {
      cell.setCellValue(text);
    } else {
      number(millisOfDay(text, 0) / MILLIS_A_DAY, style, cell);
    }
  }

  private void timestamp(String text, Cell cell) {
    if (text.compareTo(FIRST_DATE) < 0 || isEndOfDay(text, TIME_IN_TIMESTAMP)) {
      cell.setCellValue(text);
      return;
    }
    int millis = 0;
    for (int i = FRACTION_IN_TIMESTAMP; i < FRACTION_IN_TIMESTAMP + 3; i++) {
      millis = millis * 10 + (i < text.length() ? text.charAt(i) - '0' : 0);
    }
    for (int i = FRACTION_IN_TIMESTAMP + 3; i < text.length(); i++) {
      if (text.charAt(i) != '0') {
        warn(
            "Column %s is cut to milliseconds, which is all that a spreadsheet holds. CSV keeps"
                + " every digit.");
      }
    }
    double fraction = (millisOfDay(text, TIME_IN_TIMESTAMP) + millis) / MILLIS_A_DAY;
    number(day(text) + fraction, millis == 0 ? style : withMillis, cell);
  }

  /** Db2 allows 24:00:00, which a cell would show as 00:00:00. */
  private static boolean isEndOfDay(String text, int at) {
    return text.startsWith("24", at);
  }

  private static long day(String iso) {
    return LocalDate.of(digits(iso, 0, 4), digits(iso, 5, 2), digits(iso, 8, 2)).toEpochDay()
        - DAY_ZERO;
  }

  private static int millisOfDay(String text, int at) {
    return (digits(text, at, 2) * 3600 + digits(text, at + 3, 2) * 60 + digits(text, at + 6, 2))
        * 1000;
  }

  private static int digits(String text, int at, int count) {
    return Integer.parseInt(text, at, at + count, 10);
  }

  private static void number(double value, CellStyle style, Cell cell) {
    cell.setCellValue(value);
    cell.setCellStyle(style);
  }

  private void text(String given, Cell cell) {
    String text = legal(given);
    if (text.length() > MAX_TEXT) {
      warn("Values of column %s were cut at 32,767 characters, which is all that a cell holds.");
      text =
          text.substring(
              0, Character.isHighSurrogate(text.charAt(MAX_TEXT - 1)) ? MAX_TEXT - 1 : MAX_TEXT);
    }
    cell.setCellValue(text);
    if (!text.isEmpty() && "=+-@".indexOf(text.charAt(0)) >= 0) {
      cell.setCellStyle(styles.quoted());
    }
  }

  private String legal(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (!isLegalInXml(text.codePointAt(i))) {
        warn("Column %s had control characters that a workbook cannot hold. They were dropped.");
        int[] kept = text.codePoints().filter(XlsxColumn::isLegalInXml).toArray();
        return new String(kept, 0, kept.length);
      }
    }
    return text;
  }

  private static boolean isLegalInXml(int c) {
    return c < ' '
        ? c == '\t' || c == '\n' || c == '\r'
        : c < 0xD800 || (c > 0xDFFF && c != 0xFFFE && c != 0xFFFF);
  }

  private void warn(String template) {
    if (warned.add(template)) {
      warnings.accept(template.formatted(column.name()));
    }
  }
}
