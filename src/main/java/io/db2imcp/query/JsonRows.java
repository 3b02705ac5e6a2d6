package io.db2imcp.query;

import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonGeneratorBase;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * Rows as both vocabularies put them in JSON: by column name, and with no digit lost. Each is kept
 * as its JSON text, which takes a tenth of the memory of a map, and is parsed at each {@link #get}.
 */
@JsonSerialize(using = JsonRows.Serializer.class)
public final class JsonRows extends AbstractList<Map<String, @Nullable Object>>
    implements RandomAccess {
  /** What a JavaScript client can hold without rounding. */
  private static final int EXACT_DIGITS = 15;

  private static final int SMALLEST_EXPONENT = 300;
  private static final long EXACT_BELOW = 1_000_000_000_000_000L;

  private final List<ResultColumn> columns;
  private final List<String> rows;

  JsonRows(List<ResultColumn> columns, List<String> rows) {
    this.columns = columns;
    this.rows = rows;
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

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public Map<String, @Nullable Object> get(int index) {
    return keyed(columns, values(index));
  }

  @Override
  public JsonRows subList(int from, int to) {
    return new JsonRows(columns, rows.subList(from, to));
  }

  /** A row as its sink was given it. */
  List<@Nullable Object> values(int index) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    try (JsonParser row = Json.MAPPER.createParser(rows.get(index))) {
      row.nextToken();
      for (ResultColumn column : columns) {
        JsonToken token = row.nextValue();
        values.add(
            switch (token) {
              case VALUE_NULL -> null;
              case VALUE_TRUE, VALUE_FALSE -> row.getBooleanValue();
              default -> typed(row.getString(), column.kind());
            });
      }
    }
    return values;
  }

  private static Object typed(String text, ValueKind kind) {
    // NaN and the infinities stay text.
    boolean digits = !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
    return switch (digits ? kind : ValueKind.STRING) {
      case INT, BIGINT -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case FLOAT -> Double.valueOf(text);
      default -> text;
    };
  }

  static final class Serializer extends ValueSerializer<JsonRows> {
    @Override
    public void serialize(JsonRows value, JsonGenerator out, SerializationContext context) {
      boolean asItIs = out instanceof JsonGeneratorBase && out.getPrettyPrinter() == null;
      out.writeStartArray();
      for (int i = 0; i < value.size(); i++) {
        if (asItIs) {
          out.writeRawValue(value.rows.get(i));
        } else {
          context.writeValue(out, value.get(i));
        }
      }
      out.writeEndArray();
    }
  }
}
