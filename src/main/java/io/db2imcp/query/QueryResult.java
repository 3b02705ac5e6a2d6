package io.db2imcp.query;

import io.db2imcp.systems.value.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows for a caller.
 *
 * @param columns with distinct names; none for a statement without a result
 * @param truncated whether the statement had more rows
 * @param updateCount null if the statement had a result
 * @param skippedFilters the tables, as {@code LIBRARY.TABLE}, read without their row filters
 * @param warnings about a cut, those filters, and whatever the rows do not show faithfully
 */
public record QueryResult(
    List<ResultColumn> columns,
    List<List<@Nullable Object>> rows,
    boolean truncated,
    @Nullable Long updateCount,
    List<String> skippedFilters,
    List<String> warnings) {}
