package io.db2imcp.export;

import io.db2imcp.query.QueryOutcome;
import io.db2imcp.systems.value.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What went into a file.
 *
 * @param sample the first rows
 */
public record Contents(
    List<ResultColumn> columns,
    List<List<@Nullable Object>> sample,
    QueryOutcome.Cut cut,
    List<String> skippedFilters,
    List<String> warnings) {}
