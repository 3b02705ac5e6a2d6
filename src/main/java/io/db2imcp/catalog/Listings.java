package io.db2imcp.catalog;

import io.db2imcp.config.LibrarySet;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists of libraries and tables, a page at a time. */
public record Listings(Catalog catalog) {
  /** A row of SYSSCHEMAS. */
  public record Schema(Library library, @Nullable String text) {}

  /** A library, and the room that it takes. */
  public record SizedSchema(Schema schema, @Nullable Long bytes) {}

  /** A table, and how many columns it has. */
  public record CountedTable(Table table, int columnCount) {}

  public Page<Schema> schemas(LibrarySet among, NameFilter filter, Page.Request page) {
    return new Select("SELECT SCHEMA_NAME, SYSTEM_SCHEMA_NAME, SCHEMA_TEXT FROM QSYS2.SYSSCHEMAS")
        .whereAnyIn(among, "SCHEMA_NAME", "SYSTEM_SCHEMA_NAME")
        .whereAnyMatches(filter, "SCHEMA_NAME", "SYSTEM_SCHEMA_NAME")
        .page(catalog, "SCHEMA_NAME", page, Listings::schemaOf);
  }

  /**
   * As {@link #schemas}, with each library's size, which takes the host longer.
   *
   * @param withSystem whether to list names that start with Q or SYS
   */
  public Page<SizedSchema> sizedSchemas(
      LibrarySet among, NameFilter filter, boolean withSystem, Page.Request page) {
    Select select =
        new Select(
                "SELECT SCHEMA_NAME, SYSTEM_SCHEMA_NAME, SCHEMA_TEXT, SCHEMA_SIZE FROM QSYS2.SYSSCHEMAS")
            .whereAnyIn(among, "SCHEMA_NAME", "SYSTEM_SCHEMA_NAME")
            .whereAnyMatches(filter, "SCHEMA_NAME");
    if (!withSystem) {
      select.where("SCHEMA_NAME NOT LIKE 'Q%' AND SCHEMA_NAME NOT LIKE 'SYS%'");
    }
    return select.page(
        catalog,
        "SCHEMA_NAME",
        page,
        row -> new SizedSchema(schemaOf(row), row.optionalLong("SCHEMA_SIZE")));
  }

  private static Schema schemaOf(Row row) {
    return new Schema(
        new Library(row.text("SCHEMA_NAME"), Catalog.systemName(row, "SYSTEM_SCHEMA_NAME")),
        row.optionalText("SCHEMA_TEXT"));
  }

  /** Every library's names, cached. SYSSCHEMAS would describe each one, which is slow. */
  public List<Library> libraries() {
    BoundSql sql =
        BoundSql.of(
            """
        SELECT O.OBJLONGNAME, O.OBJNAME FROM TABLE(QSYS2.OBJECT_STATISTICS('*ALLSIMPLE', '*LIB')) O""");
    return Service.OBJECT_STATISTICS.ask(() -> catalog.cached(sql, Listings::libraryOf));
  }

  private static Library libraryOf(Row row) {
    String systemName = Catalog.systemName(row, "OBJNAME");
    String name = Catalog.undelimited(row.text("OBJLONGNAME"));
    return new Library(name.isEmpty() ? systemName : name, systemName);
  }

  public Page<Table> tables(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return new Select(Catalog.TABLES)
        .whereName("TABLE_SCHEMA", library)
        .whereKindIn(kinds)
        .whereAnyMatches(filter, "TABLE_NAME", "SYSTEM_TABLE_NAME")
        .page(catalog, "TABLE_NAME", page, Catalog::tableOf);
  }

  /** As {@link #tables}, but sorted by type first, and filtered by SQL name alone. */
  public Page<CountedTable> tablesByType(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return new Select("SELECT COLUMN_COUNT, " + Catalog.TABLE_FIELDS_AND_SOURCE)
        .whereName("TABLE_SCHEMA", library)
        .whereKindIn(kinds)
        .whereAnyMatches(filter, "TABLE_NAME")
        .page(
            catalog,
            "TABLE_TYPE, TABLE_NAME",
            page,
            row -> new CountedTable(Catalog.tableOf(row), row.integer("COLUMN_COUNT")));
  }
}
