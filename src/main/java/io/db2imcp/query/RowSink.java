package io.db2imcp.query;

import io.db2imcp.systems.value.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a result as it arrives, already masked. It is called on a worker thread, outside the
 * request's CDI scope. What it throws ends the statement and reaches whoever ran it.
 */
public interface RowSink {
  /** The characters of large objects in one row, unless a sink says otherwise. */
  int LONGEST_ROW = 1 << 23;

  /** Called once, before any row; never for a statement without a result. Names may repeat. */
  void columns(List<ResultColumn> columns);

  /**
   * @param values each a String, Long, BigDecimal, Double, Boolean or null
   * @return false if there was no room for this row, which ends the statement
   */
  boolean row(List<@Nullable Object> values);

  /** Whether it gives the true values of columns with implied decimals. */
  default boolean decodes() {
    return false;
  }

  /** The characters that the next row may have. Its large objects are not read far beyond them. */
  default long room() {
    return LONGEST_ROW;
  }

  /** Whether it replaces a column's values, so that their length must have no effect. */
  default boolean masks(int column) {
    return false;
  }
}
