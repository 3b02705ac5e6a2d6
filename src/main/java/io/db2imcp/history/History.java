package io.db2imcp.history;

import io.db2imcp.catalog.Table;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The changes to one row, newest first, as one caller may see them.
 *
 * @param searchedFrom null if the search went back as far as versions are kept
 * @param availableFrom how far back the journal reaches; null for a temporal table
 * @param cut whether older changes in the period were not read
 */
public record History(
    Table table,
    Source source,
    @Nullable LocalDateTime searchedFrom,
    @Nullable LocalDateTime availableFrom,
    List<Change> changes,
    boolean cut,
    List<String> warnings) {

  /** Where a table's past is kept. */
  public enum Source {
    JOURNAL,
    TEMPORAL
  }

  History with(List<Change> others, boolean nowCut, List<String> allWarnings) {
    return new History(table, source, searchedFrom, availableFrom, others, nowCut, allWarnings);
  }
}
