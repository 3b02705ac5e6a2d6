package io.db2imcp.query;

import io.db2imcp.business.Mask;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Masks rows on their way to another sink. A masked column is text, whatever it was. */
final class MaskingSink implements RowSink {
  private static final String REDACTED = "****";
  private static final int SHOWN = 4;

  private final ResultMasks masks;
  private final RowSink next;
  private final Map<Integer, Mask.Rule> rules = new HashMap<>();

  MaskingSink(ResultMasks masks, RowSink next) {
    this.masks = masks;
    this.next = next;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    List<ResultColumn> shown = new ArrayList<>(columns);
    masks
        .placeIn(columns)
        .forEach(
            (index, rule) -> {
              ResultColumn column = columns.get(index);
              // Only the start of a large object is read, so its last four characters are unknown.
              rules.put(index, column.isLob() ? Mask.Rule.REDACT : rule);
              shown.set(
                  index,
                  new ResultColumn(
                      column.name(), ValueKind.STRING, Types.VARCHAR, "VARCHAR", 0, true));
            });
    next.columns(List.copyOf(shown));
  }

  @Override
  public boolean row(List<@Nullable Object> values) {
    List<@Nullable Object> shown = new ArrayList<>(values);
    rules.forEach((index, rule) -> shown.set(index, hide(values.get(index), rule)));
    return next.row(shown);
  }

  @Override
  public long room() {
    return next.room();
  }

  @Override
  public boolean masks(int column) {
    return rules.containsKey(column);
  }

  private static @Nullable String hide(@Nullable Object value, Mask.Rule rule) {
    if (value == null) {
      return null;
    }
    String text = value instanceof BigDecimal number ? Json.plain(number) : value.toString();
    int hidden = text.codePointCount(0, text.length()) - SHOWN;
    return rule == Mask.Rule.REDACT || hidden <= 0
        ? REDACTED
        : "*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden));
  }
}
