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
    QueryOutcome outcome,
    List<String> warnings) {}
