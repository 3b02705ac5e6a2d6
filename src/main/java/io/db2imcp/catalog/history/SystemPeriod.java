package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import java.util.Optional;

/**
 * The columns in which a temporal table keeps when each version of a row was valid, and the table
 * that holds its old versions.
 *
 * @param recordsDeletes whether a delete adds a row of its own to that table
 */
public record SystemPeriod(
    String begin, String end, String historyLibrary, String historyTable, boolean recordsDeletes) {
  /** Empty unless the table keeps its old versions. */
  public static Optional<SystemPeriod> of(Catalog catalog, Table table) {
    BoundSql sql =
        new Select(
                """
                SELECT BEGIN_COLUMN_NAME, END_COLUMN_NAME, HISTORY_TABLE_SCHEMA, HISTORY_TABLE_NAME,
                  ON_DELETE_ADD_EXTRA_ROW FROM QSYS2.SYSPERIODS""")
            .whereTable(table)
            .where("HISTORY_TABLE_NAME IS NOT NULL")
            .then("");
    return catalog
        .list(
            sql,
            row ->
                new SystemPeriod(
                    row.text("BEGIN_COLUMN_NAME"),
                    row.text("END_COLUMN_NAME"),
                    row.text("HISTORY_TABLE_SCHEMA"),
                    row.text("HISTORY_TABLE_NAME"),
                    row.isYes("ON_DELETE_ADD_EXTRA_ROW")))
        .stream()
        .findFirst();
  }
}
