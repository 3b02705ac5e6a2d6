package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import java.util.List;

/**
 * An alias, which a program can name in place of a file.
 *
 * @param targetLibrary by its long or its system name. The same holds for the target
 */
public record Alias(
    Library library, String name, String systemName, String targetLibrary, String target) {

  /** Those in any library whose target, in any library, has one of these names. */
  public static List<Alias> naming(Catalog catalog, List<String> targets) {
    return catalog.list(
        new Select(
                """
                SELECT TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA, TABLE_NAME, SYSTEM_TABLE_NAME,
                  BASE_TABLE_SCHEMA, BASE_TABLE_NAME FROM QSYS2.SYSTABLES""")
            .where("TABLE_TYPE = 'A'")
            .whereAnyIn(targets, "BASE_TABLE_NAME")
            .then(""),
        row ->
            new Alias(
                CatalogRows.libraryOf(row),
                row.text("TABLE_NAME"),
                CatalogRows.systemName(row, "SYSTEM_TABLE_NAME"),
                row.text("BASE_TABLE_SCHEMA"),
                row.text("BASE_TABLE_NAME")));
  }
}
