package io.db2imcp.query;

import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows as both vocabularies put them in JSON: by column name, and with no digit lost. */
public final class JsonRows {
  /** What a JavaScript client can hold without rounding. */
  private static final int EXACT_DIGITS = 15;

  private static final int SMALLEST_EXPONENT = 300;
  private static final long EXACT_BELOW = 1_000_000_000_000_000L;

  private JsonRows() {}

  public static List<Map<String, @Nullable Object>> of(QueryResult result) {
    return result.rows().stream().map(row -> keyed(result.columns(), row)).toList();
  }

  public static Map<String, @Nullable Object> keyed(
      List<ResultColumn> columns, List<@Nullable Object> row) {
    Map<String, @Nullable Object> keyed = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      keyed.put(columns.get(i).name(), exact(row.get(i)));
    }
    return keyed;
  }

  /** The value itself, or its text if it is a number of more than 15 digits. */
  public static @Nullable Object exact(@Nullable Object value) {
    if (value instanceof Long whole && (whole <= -EXACT_BELOW || whole >= EXACT_BELOW)) {
      return whole.toString();
    }
    if (value instanceof BigDecimal decimal
        && (decimal.precision() - Math.min(decimal.scale(), 0) > EXACT_DIGITS
            || decimal.scale() > SMALLEST_EXPONENT)) {
      return Json.plain(decimal);
    }
    return value;
  }
}
