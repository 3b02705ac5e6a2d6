package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import java.util.List;

/** Finds the SQL indexes of a table by a column of their key. */
public final class KeyedIndexes {
  private KeyedIndexes() {}

  /**
   * @param column its long and its system name
   * @return each as its library and its name
   */
  public static List<List<String>> withKey(Catalog catalog, Table table, List<String> column) {
    return catalog.list(
        new Select(
                """
                SELECT I.INDEX_SCHEMA, I.INDEX_NAME FROM QSYS2.SYSINDEXES I JOIN QSYS2.SYSKEYS K
                  ON K.INDEX_SCHEMA = I.INDEX_SCHEMA AND K.INDEX_NAME = I.INDEX_NAME""")
            .whereTable(table)
            .whereAnyIn(column, "K.COLUMN_NAME")
            .then(""),
        row -> List.of(row.text("INDEX_SCHEMA"), row.text("INDEX_NAME")));
  }
}
