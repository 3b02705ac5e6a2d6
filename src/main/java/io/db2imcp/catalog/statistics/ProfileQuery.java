package io.db2imcp.catalog.statistics;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.json.Json;
import io.db2imcp.sql.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One scan of a table that counts its rows, and the nulls, distinct values and extremes of some
 * columns. It is a plain query of that table, to be run like any caller's.
 *
 * @param withheld columns whose extremes must not be read
 * @param blanksAsNull for a file that has blanks in a zoned field
 */
public record ProfileQuery(
    Table table, List<Column> columns, Set<Column> withheld, boolean blanksAsNull) {
  /** Db2 cannot compare these, and a distinct type may be one of them. */
  private static final Set<String> NOT_COMPARABLE =
      Set.of("BLOB", "CLOB", "DBCLOB", "XML", "DATALINK", "ROWID", "DISTINCT");

  /** COUNT(DISTINCT) takes no longer strings on every release. */
  private static final int LONGEST_COMPARED = 1000;

  /** Forty extremes must fit one row of 32,766 bytes. Stored statistics keep as many. */
  private static final int LONGEST_EXTREME = 254;

  private static final String ROW_TOTAL = "COUNT_BIG(*) AS ROW_TOTAL";

  public ProfileQuery(Table table, List<Column> columns, Set<Column> withheld) {
    this(table, columns, withheld, false);
  }

  public ProfileQuery withBlanksAsNull() {
    return new ProfileQuery(table, columns, withheld, true);
  }

  /** A masked column can only be counted as it is. */
  private String read(Column column) {
    String name = Names.quote(column.name());
    return blanksAsNull && !withheld.contains(column) ? column.unlessBlank(name) : name;
  }

  public String sql() {
    List<String> items = new ArrayList<>(List.of(ROW_TOTAL));
    for (Column column : columns) {
      String name = read(column);
      String counted =
          column.dataType().equals("DATALINK")
              ? "CASE WHEN " + name + " IS NOT NULL THEN 1 END"
              : name;
      items.add("COUNT_BIG(" + counted + ") AS N" + column.position());
      if (isComparable(column)) {
        items.add("COUNT_BIG(DISTINCT " + name + ") AS D" + column.position());
        if (!withheld.contains(column)) {
          items.add(extreme("MIN(" + name + ")", column) + " AS L" + column.position());
          items.add(extreme("MAX(" + name + ")", column) + " AS H" + column.position());
        }
      }
    }
    return select(items);
  }

  /** Another scan, which counts the rows for each combination of values in some of the columns. */
  public String groups(List<Column> by) {
    List<String> items = new ArrayList<>(List.of(ROW_TOTAL));
    by.forEach(column -> items.add(read(column) + " AS V" + column.position()));
    return select(items)
        + by.stream().map(this::read).collect(Collectors.joining(", ", " GROUP BY ", ""));
  }

  /** A column's value in a row of {@link #groups}. */
  public @Nullable String value(Column column, Map<String, @Nullable Object> group) {
    return text(group.get("V" + column.position()));
  }

  private String select(List<String> items) {
    return "SELECT %s FROM %s.%s"
        .formatted(
            String.join(", ", items),
            Names.quote(table.library().name()),
            Names.quote(table.name()));
  }

  private static boolean isComparable(Column column) {
    return !NOT_COMPARABLE.contains(column.dataType()) && length(column) <= LONGEST_COMPARED;
  }

  private static String extreme(String value, Column column) {
    return length(column) > LONGEST_EXTREME
        ? "SUBSTR(" + value + ", 1, " + LONGEST_EXTREME + ")"
        : value;
  }

  private static int length(Column column) {
    return Objects.requireNonNullElse(column.length(), 0);
  }

  /**
   * @param result a row of either query, by column name
   */
  public long rows(Map<String, @Nullable Object> result) {
    return Objects.requireNonNull(count(result.get("ROW_TOTAL")));
  }

  /** What the query's one row says of a column. */
  public Statistics.OfColumn statistics(Column column, Map<String, @Nullable Object> result) {
    int position = column.position();
    return new Statistics.OfColumn(
        column.name(),
        count(result.get("D" + position)),
        rows(result) - Objects.requireNonNull(count(result.get("N" + position))),
        text(result.get("L" + position)),
        text(result.get("H" + position)),
        null);
  }

  private static @Nullable Long count(@Nullable Object value) {
    return value == null ? null : Long.valueOf(value.toString());
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return Json.plain(number);
    }
    return value == null ? null : value.toString().stripTrailing();
  }
}
