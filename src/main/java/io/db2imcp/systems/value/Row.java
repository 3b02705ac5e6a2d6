package io.db2imcp.systems.value;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a statement that we wrote, read by column name. */
public final class Row {
  private final Map<String, Integer> positions;
  private final List<@Nullable Object> values;

  public Row(Map<String, Integer> positions, List<@Nullable Object> values) {
    this.positions = positions;
    this.values = values;
  }

  /** In the order of the select list. */
  public List<String> columns() {
    return positions.keySet().stream().sorted(Comparator.comparing(positions::get)).toList();
  }

  public @Nullable Object value(String column) {
    return values.get(Objects.requireNonNull(positions.get(column), column));
  }

  /** Trimmed, and null when empty. */
  public @Nullable String optionalText(String column) {
    Object value = value(column);
    String text = value == null ? "" : value.toString().strip();
    return text.isEmpty() ? null : text;
  }

  /** Trimmed, and empty when null. */
  public String text(String column) {
    return Objects.requireNonNullElse(optionalText(column), "");
  }

  public @Nullable Long optionalLong(String column) {
    return value(column) instanceof Number number ? number.longValue() : null;
  }

  public @Nullable Integer optionalInt(String column) {
    return value(column) instanceof Number number ? number.intValue() : null;
  }

  /** Zero when null. */
  public long count(String column) {
    return Objects.requireNonNullElse(optionalLong(column), 0L);
  }

  /** Zero when null. */
  public int integer(String column) {
    return Objects.requireNonNullElse(optionalInt(column), 0);
  }

  /** The catalog spells it Y in some views and YES in others. */
  public boolean isYes(String column) {
    return text(column).equals("Y") || text(column).equals("YES");
  }
}
