package io.db2imcp.catalog;

import io.db2imcp.config.LibrarySet;

/**
 * Finds tables and columns by name or description, across libraries.
 *
 * @param includeSystem whether "every library" takes in IBM's, which start with Q or SYS
 */
public record Search(Catalog catalog, LibrarySet libraries, boolean includeSystem) {
  private static final String BY_SYSTEM =
      """
      (SELECT MAX(T.SYSTEM_TABLE) FROM QSYS2.SYSTABLES T
      WHERE T.TABLE_SCHEMA = C.TABLE_SCHEMA AND T.TABLE_NAME = C.TABLE_NAME)""";

  /** A column, and where it is. */
  public record Hit(Library library, String table, String systemTable, Column column) {
    /** Whether {@link Search#columns} finds it by these words. */
    public boolean has(SearchText words) {
      return words.isIn(column.name(), column.systemName(), column.text());
    }
  }

  /** Whether {@link #tables} finds the table by these words. */
  public static boolean has(Table table, SearchText words) {
    return words.isIn(table.name(), table.systemName(), table.text());
  }

  public Page<Table> tables(SearchText filter, Page.Request page) {
    return within(new Select(CatalogRows.TABLES))
        .whereEachWordIn(filter, "TABLE_NAME", "SYSTEM_TABLE_NAME", "TABLE_TEXT")
        .withoutSchemaViews(filter.words().get(0), "SYSTEM_TABLE")
        .page(catalog, "TABLE_SCHEMA, TABLE_NAME", page, CatalogRows::tableOf);
  }

  public Page<Hit> columns(SearchText filter, Page.Request page) {
    String head = "SELECT TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA, TABLE_NAME, SYSTEM_TABLE_NAME, ";
    return within(new Select(head + CatalogRows.COLUMN_FIELDS + " C"))
        .whereEachWordIn(filter, "COLUMN_NAME", "SYSTEM_COLUMN_NAME", "COLUMN_TEXT")
        .withoutSchemaViews(NameFilter.parse(null), BY_SYSTEM)
        .page(
            catalog,
            "TABLE_SCHEMA, TABLE_NAME, ORDINAL_POSITION",
            page,
            row ->
                new Hit(
                    CatalogRows.libraryOf(row),
                    row.text("TABLE_NAME"),
                    CatalogRows.systemName(row, "SYSTEM_TABLE_NAME"),
                    CatalogRows.columnOf(row)));
  }

  /** By long name alone: SYSCOLUMNS can have millions of rows, and an OR invites a scan of them. */
  private Select within(Select select) {
    if (libraries.isAll()) {
      return includeSystem
          ? select
          : select.where("TABLE_SCHEMA NOT LIKE 'Q%' AND TABLE_SCHEMA NOT LIKE 'SYS%'");
    }
    return select.whereAnyIn(
        libraries.listed().stream().map(name -> catalog.library(name).name()).toList(),
        "TABLE_SCHEMA");
  }
}
