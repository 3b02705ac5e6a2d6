package io.db2imcp.query;

import io.db2imcp.systems.value.ResultColumn;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows for a caller.
 *
 * @param columns with distinct names; none for a statement without a result
 * @param truncated whether the statement had more rows
 * @param updateCount null if the statement had a result
 * @param skippedFilters the tables, as {@code LIBRARY.TABLE}, read without their row filters
 * @param warnings first about a cut, then about those filters, and whatever the rows do not show
 *     faithfully
 */
public record QueryResult(
    List<ResultColumn> columns,
    JsonRows json,
    boolean truncated,
    @Nullable Long updateCount,
    List<String> skippedFilters,
    List<String> warnings) {
  /**
   * The rows as values, each a String, Long, BigDecimal, Double, Boolean or null. Each call parses
   * them.
   */
  public List<List<@Nullable Object>> rows() {
    return IntStream.range(0, json.size()).mapToObj(json::values).toList();
  }
}
