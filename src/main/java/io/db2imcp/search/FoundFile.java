package io.db2imcp.search;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Metric;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that a question may be about, with only what the caller may see.
 *
 * @param rows over all members, when the library was last read; null if unknown or withheld
 * @param columns those that match the question, the best first
 * @param metrics those that match the question come first
 */
public record FoundFile(
    Table table,
    @Nullable Annotation annotation,
    @Nullable Long rows,
    List<String> key,
    List<LibraryContents.Field> columns,
    List<LogicalFile> logicalFiles,
    List<Keys.Foreign> foreignKeys,
    List<Metric> metrics) {
  /** A logical file over the file. */
  public record LogicalFile(Table table, List<String> key) {}
}
