package io.db2imcp.query;

import io.db2imcp.business.Mask;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.json.Json;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Masks rows on their way to another sink. A masked column is text, whatever it was. */
final class MaskingSink implements RowSink {
  private static final String REDACTED = "****";
  private static final int SHOWN = 4;

  private final ResultMasks masks;
  private final RowSink next;

  /** By column; null for one in clear. */
  private Mask.@Nullable Rule[] rules = {};

  MaskingSink(ResultMasks masks, RowSink next) {
    this.masks = masks;
    this.next = next;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    List<ResultColumn> shown = new ArrayList<>(columns);
    rules = new Mask.Rule[columns.size()];
    masks
        .placeIn(columns)
        .forEach(
            (index, rule) -> {
              ResultColumn column = columns.get(index);
              // Only the start of a large object is read, so its last four characters are unknown.
              rules[index] = column.isLob() ? Mask.Rule.REDACT : rule;
              shown.set(
                  index,
                  new ResultColumn(
                      column.name(), ValueKind.STRING, Types.VARCHAR, "VARCHAR", 0, true));
            });
    next.columns(List.copyOf(shown));
  }

  @Override
  public boolean row(List<@Nullable Object> values) {
    @Nullable Object[] shown = values.toArray();
    for (int i = 0; i < shown.length; i++) {
      Mask.Rule rule = rules[i];
      if (rule != null) {
        shown[i] = hide(shown[i], rule);
      }
    }
    return next.row(Arrays.asList(shown));
  }

  @Override
  public long room() {
    return next.room();
  }

  @Override
  public boolean masks(int column) {
    return rules[column] != null;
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
