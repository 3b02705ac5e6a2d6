package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What only row history needs to know of a column.
 *
 * @param fractionDigits of a timestamp
 * @param encoded whether a field procedure changes its values before they are stored
 * @param expression what Db2 generates its values from; empty if nothing
 */
public record ColumnDetails(int fractionDigits, boolean encoded, String expression) {
  /** By the column's SQL name. */
  public static Map<String, ColumnDetails> of(Catalog catalog, Table table) {
    BoundSql sql =
        new Select(
                """
                SELECT COLUMN_NAME, DATETIME_PRECISION, HAS_FLDPROC, COLUMN_EXPRESSION
                FROM QSYS2.SYSCOLUMNS""")
            .whereTable(table)
            .then("");
    return catalog
        .list(
            sql,
            row ->
                Map.entry(
                    row.text("COLUMN_NAME"),
                    new ColumnDetails(
                        row.integer("DATETIME_PRECISION"),
                        row.isYes("HAS_FLDPROC"),
                        row.text("COLUMN_EXPRESSION"))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
