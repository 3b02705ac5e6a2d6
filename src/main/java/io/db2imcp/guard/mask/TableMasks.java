package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Column;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The masks on one table, view or logical file, for one caller.
 *
 * @param refusal why it cannot be used at all, as the rest of a sentence that starts with its name
 */
public record TableMasks(Map<Column, Mask.Rule> masked, @Nullable String refusal) {
  static final TableMasks NONE = new TableMasks(Map.of(), null);

  static TableMasks refusing(String reason) {
    return new TableMasks(Map.of(), reason);
  }

  public boolean hidesAnything() {
    return refusal != null || !masked.isEmpty();
  }

  TableMasks masking(Column column, Mask.@Nullable Rule rule) {
    return rule == null ? this : and(new TableMasks(Map.of(column, rule), null));
  }

  /** The masks of both. A column that they mask in different ways is redacted. */
  TableMasks and(TableMasks other) {
    Map<Column, Mask.Rule> both = new HashMap<>(masked);
    other.masked.forEach(
        (column, rule) -> both.merge(column, rule, (a, b) -> a == b ? a : Mask.Rule.REDACT));
    return new TableMasks(both, refusal == null ? other.refusal : refusal);
  }
}
