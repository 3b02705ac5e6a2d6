package io.db2imcp.catalog.statistics;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.systems.value.Row;
import org.jspecify.annotations.Nullable;

/**
 * How a table or physical data file is journaled.
 *
 * @param images *BOTH or *AFTER
 */
public record Journaling(
    String table,
    String systemTable,
    boolean journaled,
    @Nullable String journalLibrary,
    @Nullable String journal,
    @Nullable String images,
    @Nullable String omittedEntries,
    @Nullable String start,
    boolean hasPrimaryKey) {

  private static final String FILES =
      """
      SELECT T.TABLE_NAME, T.SYSTEM_TABLE_NAME, O.JOURNALED, O.JOURNAL_LIBRARY, O.JOURNAL_NAME,
        O.JOURNAL_IMAGES, O.OMIT_JOURNAL_ENTRY, O.JOURNAL_START_TIMESTAMP, C.CONSTRAINT_NAME
      FROM QSYS2.SYSTABLES T
      JOIN TABLE(QSYS2.OBJECT_STATISTICS(CAST(? AS VARCHAR(128)), '*FILE', RTRIM(T.SYSTEM_TABLE_NAME))) O
        ON O.OBJNAME = T.SYSTEM_TABLE_NAME
      LEFT JOIN QSYS2.SYSCST C ON C.TABLE_SCHEMA = T.TABLE_SCHEMA AND C.TABLE_NAME = T.TABLE_NAME
        AND C.CONSTRAINT_TYPE = 'PRIMARY KEY'""";

  /**
   * By table name. OBJECT_STATISTICS is given each name, or it would describe the whole library.
   */
  public static Page<Journaling> read(
      Catalog catalog, Library library, NameFilter filter, Page.Request page) {
    Select select =
        new Select(FILES, Spelling.ofSystemName(library.systemName()))
            .whereName("T.TABLE_SCHEMA", library.name())
            .where(
                "T.TABLE_TYPE IN ('T', 'P', 'M') AND O.OBJATTRIBUTE = 'PF' AND T.FILE_TYPE = 'D'")
            .whereAnyMatches(filter, "T.TABLE_NAME", "T.SYSTEM_TABLE_NAME");
    return Service.OBJECT_STATISTICS.ask(
        () -> select.page(catalog, "T.TABLE_NAME", page, Journaling::of));
  }

  private static Journaling of(Row row) {
    return new Journaling(
        row.text("TABLE_NAME"),
        CatalogRows.systemName(row, "SYSTEM_TABLE_NAME"),
        row.isYes("JOURNALED"),
        row.optionalText("JOURNAL_LIBRARY"),
        row.optionalText("JOURNAL_NAME"),
        row.optionalText("JOURNAL_IMAGES"),
        row.optionalText("OMIT_JOURNAL_ENTRY"),
        row.optionalText("JOURNAL_START_TIMESTAMP"),
        row.optionalText("CONSTRAINT_NAME") != null);
  }

  /** Replication needs a journal, and a key or the before image to tell which row changed. */
  public boolean needsAttention() {
    return !journaled || (!hasPrimaryKey && !"*BOTH".equals(images));
  }
}
