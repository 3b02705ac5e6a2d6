package io.db2imcp.guard;

import io.db2imcp.business.Mask;
import io.db2imcp.systems.value.ResultColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where masked columns stand in a statement's result. */
public final class ResultMasks {
  static final ResultMasks NONE = new ResultMasks(false, List.of(), null);

  /**
   * @param index from 0; if negative, from the end, past columns of unknown number
   * @param names those that Db2 may give it
   */
  record Masked(int index, Set<String> names, Mask.Rule rule) {}

  private final boolean protectedTable;
  private final List<Masked> masked;
  private final @Nullable Integer columnCount;

  ResultMasks(boolean protectedTable, List<Masked> masked, @Nullable Integer columnCount) {
    this.protectedTable = protectedTable;
    this.masked = masked;
    this.columnCount = columnCount;
  }

  /** Whether the statement names a table with masked columns, even if it returns none of them. */
  public boolean touchesProtectedTable() {
    return protectedTable;
  }

  public boolean isEmpty() {
    return masked.isEmpty();
  }

  /**
   * The rules by index, from 0, in the result that Db2 described.
   *
   * @throws Refusal if that is not the result that the guard expected
   */
  public Map<Integer, Mask.Rule> placeIn(List<ResultColumn> columns) {
    Map<Integer, Mask.Rule> rules = new HashMap<>();
    for (Masked column : masked) {
      int index = column.index() < 0 ? columns.size() + column.index() : column.index();
      if ((columnCount != null && columnCount != columns.size())
          || index < 0
          || index >= columns.size()
          || !column.names().contains(columns.get(index).name())) {
        throw new Refusal(
            Findings.Rule.MASKING,
            List.of(
                "The result's columns are not those in the catalog, so masks cannot be placed."
                    + " Name the columns, or try again in a minute if a table has just changed"));
      }
      rules.put(index, column.rule());
    }
    return rules;
  }
}
