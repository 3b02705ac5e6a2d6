package io.db2imcp.semantics.model;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Writes values as SQL constants. Markers would be simpler, but the statement is handed to the
 * caller to export as it is, and Db2 cannot group by an expression that holds a marker.
 */
public final class Literals {
  private static final int MAX_DIGITS = 31;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?\\d{1,31}(\\.\\d{1,31})?([eE][-+]?\\d{1,2})?");
  private static final Pattern PLAIN_ASCII = Pattern.compile("[ -~]*");

  private Literals() {}

  /** For comparing with the column. Empty if that holds numbers, and the value is not one. */
  public static Optional<String> of(String value, Column column) {
    return Storage.of(column) == Storage.NUMBER
        ? number(value.strip())
        : Optional.of(text(value, column));
  }

  /**
   * The constants that a value may be stored as. In a column of fixed width those are the text at
   * the left and at the right, so that a test of the bare column finds both and can use an index.
   */
  public static List<String> forms(String value, Column column) {
    if (column.fixedWidth() == 0 || value.isBlank()) {
      return of(value, column).stream().toList();
    }
    return Stream.of(value.stripTrailing(), value.strip(), rightJustified(value, column))
        .distinct()
        .map(form -> text(form, column))
        .toList();
  }

  public static String rightJustified(String value, Column column) {
    return StringUtils.leftPad(value.strip(), column.fixedWidth());
  }

  /** A plain constant takes the job's CCSID, which may lack a character. Hex UTF-16 does not. */
  public static String text(String value) {
    return PLAIN_ASCII.matcher(value).matches()
        ? "'" + value.replace("'", "''") + "'"
        : "UX'"
            + HexFormat.of().withUpperCase().formatHex(value.getBytes(StandardCharsets.UTF_16BE))
            + "'";
  }

  /**
   * To stand beside a column. Db2 cannot compare Unicode with CCSID 65535, so that gets the job's.
   */
  public static String text(String value, Column column) {
    return column.isBitData() && !PLAIN_ASCII.matcher(value).matches()
        // A double-byte character takes up to four bytes, with its shifts.
        ? "CAST(%s AS VARCHAR(%d))".formatted(text(value), 4 * value.length())
        : text(value);
  }

  public static Optional<String> number(String value) {
    return Optional.of(value)
        .filter(NUMBER.asMatchPredicate())
        .map(digits -> new BigDecimal(digits).toPlainString())
        .filter(plain -> plain.replaceAll("\\D", "").length() <= MAX_DIGITS);
  }

  /** Always quoted, since a column may be named as a keyword is. */
  public static String name(Column column) {
    return Names.quote(column.name());
  }

  /** A column as it is stored, which Db2 gives even where that is no valid number. */
  static String bytes(Column column) {
    return "HEX(" + name(column) + ")";
  }

  public static String name(Table table) {
    return Names.quote(table.library().name()) + "." + Names.quote(table.name());
  }
}
