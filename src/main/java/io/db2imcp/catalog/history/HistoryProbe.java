package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import java.time.LocalDateTime;
import java.util.List;

/** Tries this package's statements for the doctor. */
public final class HistoryProbe {
  private HistoryProbe() {}

  /** The read of the entries is only prepared, since they would be somebody's data. */
  public static void run(Catalog catalog, Table table) {
    LocalDateTime time = LocalDateTime.of(2000, 1, 1, 0, 0);
    FileJournal journal = new FileJournal("QGPL", "QSQJRN", true, null, time);
    SystemPeriod.of(catalog, table);
    ColumnDetails.of(catalog, table);
    FileJournal.of(catalog, table);
    Receiver.chainOf(catalog, journal);
    catalog.prepare(
        new JournalRead(journal, table, null, time, time, 1, 1)
            .statement(List.of(new JournalRead.ByteTest(0, 1, List.of("%"))), List.of(1L), 1)
            .text());
  }
}
