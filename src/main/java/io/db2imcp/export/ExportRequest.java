package io.db2imcp.export;

import io.db2imcp.query.RowSink;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The file that a caller asks for.
 *
 * @param fileName as the caller typed it
 * @param maxRows it can only lower the operator's cap
 * @param conversion what the rows pass through on their way to the file
 * @param progress told now and then how many rows are written, from another thread
 */
public record ExportRequest(
    Format format,
    @Nullable String fileName,
    @Nullable Integer maxRows,
    UnaryOperator<RowSink> conversion,
    LongConsumer progress) {}
