package io.db2imcp.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.BoundSql;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The column values by which a caller names a row. */
record RowKey(List<Part> parts) {
  static final int BIT_DATA = 65_535;

  private static final int MOST_PARTS = 30;
  private static final int LONGEST_NUMBER = 80;
  private static final int SECONDS_END = 19;
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of("SMALLINT", Short.SIZE, "INTEGER", Integer.SIZE, "BIGINT", Long.SIZE);

  /** A value that was given in hexadecimal. */
  record Bytes(String hex) {}

  /**
   * @param value a BigDecimal, {@link Bytes}, or a String as results spell it
   */
  record Part(Column column, Object value) {
    /** Compares as Db2 does: trailing blanks and trailing zeros of a fraction do not count. */
    boolean matches(@Nullable Object stored) {
      if (value instanceof BigDecimal number) {
        return stored instanceof Number && number.compareTo(new BigDecimal(stored.toString())) == 0;
      }
      return stored instanceof String text
          && value.equals(column.dataType().equals("TIMESTMP") ? timestamp(text) : unpadded(text));
    }

    /** Bytes are written into the text, since a driver may take a bound string for characters. */
    private String condition() {
      String name = Names.quote(column.name());
      return value instanceof Bytes bytes
          ? "%s = %sX'%s'"
              .formatted(name, column.dataType().contains("BIN") ? "B" : "", bytes.hex())
          : name + " = ?";
    }
  }

  /**
   * @param given by column name, in any spelling
   */
  static RowKey of(Map<String, @Nullable Object> given, Table table, List<Column> columns) {
    if (given.isEmpty() || given.size() > MOST_PARTS) {
      throw Failure.badParams(
          "key must name from 1 to %d columns with their values, such as {\"CUSTNO\": 1001}."
              .formatted(MOST_PARTS));
    }
    List<Part> parts = new ArrayList<>();
    given.forEach(
        (typed, value) -> {
          Column column = table.columnNamed(VisibleCatalog.catalogName(typed), columns);
          if (parts.stream().anyMatch(part -> part.column().equals(column))) {
            throw Failure.badParams("key names the column " + column.name() + " twice.");
          }
          if (!(value instanceof String || value instanceof Number)) {
            throw Failure.badParams("key needs a text or a number for " + column.name() + ".");
          }
          parts.add(new Part(column, read(column, value.toString())));
        });
    return new RowKey(List.copyOf(parts));
  }

  private static Object read(Column column, String text) {
    Optional<?> value;
    try {
      value =
          switch (column.dataType()) {
            case "SMALLINT", "INTEGER", "BIGINT", "DECIMAL", "NUMERIC" ->
                number(column, text.strip());
            case "CHAR", "VARCHAR", "GRAPHIC", "VARG" -> string(column, unpadded(text));
            case "BINARY", "VARBIN" ->
                bytes(text).filter(any -> text.length() / 2 <= column.width());
            case "DATE" -> Optional.of(LocalDate.parse(text).toString());
            case "TIME" ->
                Optional.of(text)
                    .filter(any -> text.matches("([01]\\d|2[0-3])(:[0-5]\\d){2}|24:00:00"));
            case "TIMESTMP" ->
                Optional.of(text)
                    .filter(any -> text.matches(".{10}[ T].{8}(\\.\\d{1,12})?"))
                    .filter(
                        any ->
                            LocalDateTime.parse(text.substring(0, SECONDS_END).replace(' ', 'T'))
                                    .getYear()
                                > 0)
                    .map(RowKey::timestamp);
            default ->
                throw Failure.badParams(
                    "%s cannot be part of key, because its type is %s."
                        .formatted(column.name(), column.dataType()));
          };
    } catch (DateTimeParseException | NumberFormatException e) {
      value = Optional.empty();
    }
    return value.orElseThrow(
        () ->
            Failure.badParams(
                "The value of %s in key must be %s.".formatted(column.name(), wanted(column))));
  }

  private static String wanted(Column column) {
    return switch (column.dataType()) {
      case "CHAR", "VARCHAR", "GRAPHIC", "VARG" ->
          "a text of at most %d characters".formatted(column.width());
      case "BINARY", "VARBIN" -> "at most %d bytes in hexadecimal".formatted(column.width());
      case "DATE" -> "a date as YYYY-MM-DD";
      case "TIME" -> "a time as HH:MM:SS";
      case "TIMESTMP" -> "a timestamp as YYYY-MM-DD HH:MM:SS.ffffff";
      default ->
          "a number of at most %d digits, with %d of them after the point"
              .formatted(column.width(), Objects.requireNonNullElse(column.scale(), 0));
    };
  }

  private static Optional<BigDecimal> number(Column column, String text) {
    int scale = Objects.requireNonNullElse(column.scale(), 0);
    return Optional.of(text)
        .filter(any -> text.length() <= LONGEST_NUMBER)
        .map(any -> new BigDecimal(text).stripTrailingZeros())
        .filter(number -> number.scale() <= scale)
        .filter(
            number ->
                number.signum() == 0
                    || (long) number.precision() - number.scale() <= column.width() - scale)
        .map(number -> number.setScale(scale))
        .filter(
            number ->
                number.unscaledValue().bitLength()
                    < INTEGER_BITS.getOrDefault(column.dataType(), Integer.MAX_VALUE));
  }

  /** Results show bit data in hexadecimal, which is twice as long as the column. */
  private static Optional<?> string(Column column, String text) {
    if (text.length() <= column.width()) {
      return Optional.of(text);
    }
    return bytes(text).filter(any -> column.isBitData() && text.length() / 2 <= column.width());
  }

  private static Optional<Bytes> bytes(String text) {
    return text.length() % 2 == 0 && text.matches("\\p{XDigit}*")
        ? Optional.of(new Bytes(text.toUpperCase(Locale.ROOT)))
        : Optional.empty();
  }

  private static String unpadded(String text) {
    return StringUtils.stripEnd(text, " ");
  }

  private static String timestamp(String text) {
    return text.substring(0, SECONDS_END).replace('T', ' ')
        + StringUtils.stripEnd(text.substring(SECONDS_END), "0.");
  }

  List<Column> columns() {
    return parts.stream().map(Part::column).toList();
  }

  /** A query whose WHERE clause starts with the key. */
  BoundSql select(String head, String tail, Object... tailValues) {
    List<Object> values = new ArrayList<>();
    parts.stream().map(Part::value).filter(value -> !(value instanceof Bytes)).forEach(values::add);
    values.addAll(List.of(tailValues));
    String condition = parts.stream().map(Part::condition).collect(Collectors.joining(" AND "));
    return new BoundSql((head + " WHERE " + condition + " " + tail).strip(), values);
  }
}
