package io.db2imcp.guard.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.guard.resolve.Resolution;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Where a claim stands in a row rule. A value that would have to be cut, rounded or converted by
 * Db2 to stand there is never sent.
 *
 * @param column what the claim is compared with, if that is a column of a type known here
 * @param inList whether it is a member of an IN list
 * @param nearPattern whether the rule has a LIKE or a regular expression that it could be part of
 * @param read every column that the rule reads
 */
record ClaimMarker(
    @Nullable Column column, boolean inList, boolean nearPattern, List<Column> read) {
  private static final int MAX_TEXT = 256;
  private static final int MAX_DIGITS = 63;
  private static final int UTF_8 = 1208;
  private static final Set<Integer> UNICODE = Set.of(1200, UTF_8, 13_488);
  private static final Set<String> DECIMAL_TYPES = Set.of("DECIMAL", "NUMERIC");
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of("SMALLINT", 16, "INTEGER", 32, "BIGINT", 64);

  static ClaimMarker at(Resolution.Marker marker, boolean nearPattern, List<Column> read) {
    Column column = marker.comparedWith();
    return new ClaimMarker(
        column != null && knowsTypeOf(column) ? column : null, marker.inList(), nearPattern, read);
  }

  private static boolean knowsTypeOf(Column column) {
    String type = column.dataType();
    return Storage.of(column) == Storage.TEXT
        || DECIMAL_TYPES.contains(type)
        || INTEGER_BITS.containsKey(type)
        || type.equals("DATE");
  }

  /** Db2 takes a bare marker only where a column gives it a type. */
  String spelling() {
    if (column != null) {
      return "?";
    }
    return inJobCcsid()
        ? "CAST(? AS VARCHAR(%d))".formatted(MAX_TEXT)
        : "CAST(? AS VARCHAR(%d) CCSID %d)".formatted(MAX_TEXT, UTF_8);
  }

  /**
   * Db2 converts nothing for CCSID 65535. Unicode would equal no value, so that NOT would show all.
   */
  private boolean inJobCcsid() {
    return read.stream().anyMatch(Column::isBitData);
  }

  /** The job's CCSID may lack a character that a Unicode column of the same rule holds. */
  private boolean mayLoseCharacters(String text) {
    return inJobCcsid()
        && !text.matches("[ -~]*")
        && read.stream()
            .anyMatch(other -> other.ccsid() != null && UNICODE.contains(other.ccsid()));
  }

  /**
   * The values to bind; none if the rule is to match no row. A list's member that does not fit
   * becomes null, which under NOT IN too lets no row through.
   */
  List<@Nullable Object> bind(List<JsonNode> claim) {
    List<@Nullable Object> values = new ArrayList<>();
    claim.forEach(value -> values.add(fit(value)));
    return (inList || values.size() == 1) && values.stream().anyMatch(Objects::nonNull)
        ? values
        : List.of();
  }

  private @Nullable Object fit(JsonNode value) {
    // A blank would match every row whose column was never filled in.
    if (!value.isValueNode() || value.isNull() || value.asString().isBlank()) {
      return null;
    }
    String text = value.asString();
    if (column == null) {
      return bytes(text) <= MAX_TEXT
              && !mayLoseCharacters(text)
              && (!nearPattern || text.matches("[\\p{L}\\p{N} @-]+"))
          ? text
          : null;
    }
    if (Storage.of(column) == Storage.TEXT) {
      int length = Objects.equals(column.ccsid(), UTF_8) ? bytes(text) : text.length();
      return value.isString() && length <= Objects.requireNonNullElse(column.length(), 0)
          ? text
          : null;
    }
    return column.dataType().equals("DATE") ? date(text) : number(text, column);
  }

  private static int bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static @Nullable String date(String text) {
    try {
      return text.matches("\\d{4}-.*") && LocalDate.parse(text).getYear() > 0 ? text : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Identity providers send most attributes as text, so digits in a string count. */
  private static @Nullable BigDecimal number(String text, Column column) {
    if (!text.matches("-?\\d{1,%1$d}(\\.\\d{1,%1$d})?".formatted(MAX_DIGITS))) {
      return null;
    }
    BigDecimal number = new BigDecimal(text);
    int scale = Objects.requireNonNullElse(column.scale(), 0);
    if (number.stripTrailingZeros().scale() > scale) {
      return null;
    }
    BigDecimal scaled = number.setScale(scale);
    Integer bits = INTEGER_BITS.get(column.dataType());
    boolean fits =
        bits == null
            ? scaled.precision() <= Objects.requireNonNullElse(column.length(), 0)
            : scaled.unscaledValue().bitLength() < bits;
    return fits ? scaled : null;
  }
}
