package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.systems.value.ResultColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where masked columns stand in a statement's result. {@code query.MaskingSink} hides their values.
 *
 * @param touchesProtectedTable whether the statement names a table with masked columns, even if it
 *     returns none of them
 * @param columnCount of the result; null if that is unknown
 */
public record ResultMasks(
    boolean touchesProtectedTable, List<Masked> masked, @Nullable Integer columnCount) {
  public static final ResultMasks NONE = new ResultMasks(false, List.of(), null);

  /**
   * @param index from 0; if negative, from the end, past columns of unknown number
   * @param names the names that Db2 may give the column
   */
  public record Masked(int index, Set<String> names, Mask.Rule rule) {}

  public boolean isEmpty() {
    return masked.isEmpty();
  }

  /** The rules by index, from 0, in the result that Db2 described. Refuses an unexpected one. */
  public Map<Integer, Mask.Rule> placeIn(List<ResultColumn> columns) {
    Map<Integer, Mask.Rule> rules = new HashMap<>();
    for (Masked column : masked) {
      int index = column.index() < 0 ? columns.size() + column.index() : column.index();
      if ((columnCount != null && columnCount != columns.size())
          || index < 0
          || index >= columns.size()
          || !column.names().contains(columns.get(index).name())) {
        throw Findings.of(
                Findings.Rule.MASKING,
                "The result's columns are not those in the catalog, so masks cannot be placed."
                    + " Name the columns")
            .refusal();
      }
      rules.put(index, column.rule());
    }
    return rules;
  }
}
