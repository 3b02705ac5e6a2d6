package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The journal that a file's changes go to.
 *
 * @param library as the system spells it, with any quotes. The same holds for the name
 * @param beforeImages whether it keeps each row as it was before a change too
 * @param started when the file's journaling was last started
 * @param now the system's time
 */
public record FileJournal(
    String library,
    String name,
    boolean beforeImages,
    @Nullable LocalDateTime started,
    LocalDateTime now) {
  private static final String OF_FILE =
      """
      SELECT O.JOURNALED, O.JOURNAL_LIBRARY, O.JOURNAL_NAME, O.JOURNAL_IMAGES,
        O.JOURNAL_START_TIMESTAMP, CURRENT TIMESTAMP AS SYSTEM_NOW
      FROM TABLE(QSYS2.OBJECT_STATISTICS(CAST(? AS VARCHAR(128)), '*FILE', CAST(? AS VARCHAR(128)))) O""";

  /** Empty if the file is not journaled, or the profile has no authority to see that it is. */
  public static Optional<FileJournal> of(Catalog catalog, Table file) {
    BoundSql sql =
        BoundSql.of(
            OF_FILE,
            Spelling.ofSystemName(file.library().systemName()),
            Spelling.ofSystemName(file.systemName()));
    return Service.OBJECT_STATISTICS.ask(() -> catalog.list(sql, row -> row)).stream()
        .filter(row -> row.isYes("JOURNALED"))
        .map(FileJournal::of)
        .findFirst();
  }

  private static FileJournal of(Row row) {
    String started = row.optionalText("JOURNAL_START_TIMESTAMP");
    return new FileJournal(
        row.text("JOURNAL_LIBRARY"),
        row.text("JOURNAL_NAME"),
        row.text("JOURNAL_IMAGES").equals("*BOTH"),
        started == null ? null : HostTime.parse(started),
        HostTime.parse(row.text("SYSTEM_NOW")));
  }
}
