package io.db2imcp.tools.budget;

import io.db2imcp.json.Records;
import io.db2imcp.query.JsonRows;
import io.db2imcp.tools.CountsRows;
import io.db2imcp.tools.schema.ToolJson;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies a result with each of its lists, maps and texts cut to one length, so that the large parts
 * give way and the small ones stay whole. It takes records, and JSON that was read into maps. The
 * list called {@code data} is the result's rows.
 */
final class Shortener {
  /** Ends a text that was cut. It also keeps a cut SQL statement from running. */
  static final String MARK = " [... cut]";

  private static final String ROWS = "data";
  private static final Set<String> COUNTS = Set.of("count", "rowCount");

  /** Names, paths and links are of no use in part. */
  private static final int SHORTEST_TEXT = 300;

  /** A map of no more entries may stand for a record, which must keep every field. */
  private static final int FEWEST_ENTRIES = 20;

  private final int length;
  private final Set<String> incomplete = new LinkedHashSet<>();
  private @Nullable List<?> keptRows;

  Shortener(int length) {
    this.length = length;
  }

  @SuppressWarnings("unchecked")
  <T> T shorten(T result) {
    return (T) part("result", result, true);
  }

  /** Null unless rows were left out. */
  @Nullable List<?> keptRows() {
    return keptRows;
  }

  /** The names of the other parts that were cut. */
  Set<String> incomplete() {
    return incomplete;
  }

  /**
   * @param outer whether this is outside all lists, where the rows may be
   * @return the same object if nothing in it was cut
   */
  private Object part(String name, Object value, boolean outer) {
    if (value instanceof String text && text.length() > Math.max(length, SHORTEST_TEXT)) {
      incomplete.add(name);
      return cut(text, Math.max(length, SHORTEST_TEXT));
    }
    if (value instanceof List<?> items) {
      return list(name, items, outer && name.equals(ROWS));
    }
    if (value instanceof Map<?, ?> entries) {
      Map<String, @Nullable Object> kept = firstEntries(name, entries);
      return fields(kept, outer) || kept.size() < entries.size() ? kept : value;
    }
    if (value instanceof Record record) {
      Map<String, @Nullable Object> fields = Records.fieldsOf(record);
      if (!fields(fields, outer)) {
        return record;
      }
      boolean hasRows = outer && fields.containsKey(ROWS);
      if (hasRows && keptRows != null && record instanceof CountsRows counts) {
        // The uncut record is asked, since its figures may need the rows that are left out.
        fields = Records.fieldsOf(counts.cutTo(keptRows.size()));
        fields(fields, outer);
      }
      return rebuilt(record, fields);
    }
    return value;
  }

  /** A text that is longer than this, cut to at most that length with its mark. */
  static String cut(String text, int most) {
    int end = most - MARK.length();
    return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end)
        + MARK;
  }

  private List<?> list(String name, List<?> items, boolean isRows) {
    int count = 0;
    for (long size = 0; count < items.size(); count++) {
      size += sizeOf(items.subList(count, count + 1));
      if (size > length) {
        break;
      }
    }
    if (count == items.size()) {
      return items;
    }
    // A paged list must advance, so its first item is shown in part. A query's values never are.
    List<?> kept =
        count == 0 && items.get(0) != null && !(items instanceof JsonRows)
            ? List.of(part(name, items.get(0), false))
            : items.subList(0, count);
    if (kept.size() < items.size() && isRows) {
      keptRows = kept;
    } else if (kept.size() < items.size()) {
      incomplete.add(name);
    }
    return kept;
  }

  private Map<String, @Nullable Object> firstEntries(String name, Map<?, ?> entries) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>();
    long size = 0;
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      size += entries.size() > FEWEST_ENTRIES ? sizeOf(entry) : 0;
      if (size > length && kept.size() >= FEWEST_ENTRIES) {
        incomplete.add(name);
        break;
      }
      kept.put(String.valueOf(entry.getKey()), entry.getValue());
    }
    return kept;
  }

  /** Shortens them in place, and returns whether any changed. */
  private boolean fields(Map<String, @Nullable Object> fields, boolean outer) {
    boolean changed = false;
    for (Map.Entry<String, @Nullable Object> field : fields.entrySet()) {
      Object whole = field.getValue();
      if (whole != null) {
        field.setValue(part(field.getKey(), whole, outer));
        changed |= field.getValue() != whole;
      }
    }
    if (outer && keptRows != null && fields.containsKey(ROWS)) {
      int rows = keptRows.size();
      fields.replaceAll((name, value) -> recounted(name, value, rows));
    }
    return changed;
  }

  private static @Nullable Object recounted(String name, @Nullable Object value, int rows) {
    if (COUNTS.contains(name) && value instanceof Integer) {
      return rows;
    }
    if (name.equals("truncated") && (value == null || value instanceof Boolean)) {
      return true;
    }
    return value instanceof CountsRows counts ? counts.cutTo(rows) : value;
  }

  private static int sizeOf(Object value) {
    return ToolJson.MAPPER.writeValueAsString(value).length() - 1;
  }

  private static Record rebuilt(Record record, Map<String, @Nullable Object> fields) {
    Class<?>[] types =
        Arrays.stream(record.getClass().getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<? extends Record> constructor = record.getClass().getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor.newInstance(fields.values().toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
