package io.db2imcp.catalog;

import io.db2imcp.config.LibrarySet;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists of libraries and tables, a page at a time. */
public record Listings(Catalog catalog) {
  private static final String LIBRARIES =
      """
      SELECT LONG_NAME, OBJNAME, ROW_NUMBER() OVER (ORDER BY LONG_NAME) AS PLACE
      FROM (SELECT COALESCE(NULLIF(TRIM(BOTH '"' FROM O.OBJLONGNAME), ''), O.OBJNAME) AS LONG_NAME, O.OBJNAME
        FROM TABLE(QSYS2.OBJECT_STATISTICS('*ALLSIMPLE', '*LIB')) O) N""";

  private static final String DESCRIBED =
      """
      SELECT P.LONG_NAME, P.OBJNAME, D.OBJTEXT, D.OBJSIZE
      FROM (SELECT LONG_NAME, OBJNAME, PLACE FROM (%s) L
        WHERE PLACE BETWEEN CAST(? AS BIGINT) AND CAST(? AS BIGINT)) P
      LEFT JOIN TABLE(QSYS2.OBJECT_STATISTICS('QSYS', '*LIB', P.OBJNAME)) D ON 1 = 1""";

  /** A library, and its description. */
  public record Schema(Library library, @Nullable String text) {}

  /** A library, and the room that it takes. */
  public record SizedSchema(Schema schema, @Nullable Long bytes) {}

  /** A table, and how many columns it has. */
  public record CountedTable(Table table, int columnCount) {}

  public Page<Schema> schemas(LibrarySet among, NameFilter filter, Page.Request page) {
    Select names =
        new Select(LIBRARIES)
            .whereAnyIn(among, "LONG_NAME", "OBJNAME")
            .whereAnyMatches(filter, "LONG_NAME", "OBJNAME");
    Page<Schema> found = described(names, page, Listings::schemaOf);
    found.rows().forEach(schema -> catalog.keep(schema.library()));
    return found;
  }

  /**
   * As {@link #schemas}, with each library's size.
   *
   * @param withSystem whether to list names that start with Q or SYS
   */
  public Page<SizedSchema> sizedSchemas(
      LibrarySet among, NameFilter filter, boolean withSystem, Page.Request page) {
    Select names =
        new Select(LIBRARIES)
            .whereAnyIn(among, "LONG_NAME", "OBJNAME")
            .whereAnyMatches(filter, "LONG_NAME");
    if (!withSystem) {
      names.where("LONG_NAME NOT LIKE 'Q%' AND LONG_NAME NOT LIKE 'SYS%'");
    }
    return described(
        names, page, row -> new SizedSchema(schemaOf(row), row.optionalLong("OBJSIZE")));
  }

  /**
   * Describes the libraries of one page. SYSSCHEMAS would describe all, and there can be thousands.
   */
  private <T> Page<T> described(Select names, Page.Request page, Function<Row, T> mapper) {
    BoundSql all = names.then("");
    long first = page.offset() + 1L;
    BoundSql sql =
        new Select(DESCRIBED.formatted(all.text()), all.values().toArray())
            .then("ORDER BY P.PLACE", first, first + page.limit());
    return Page.of(Service.OBJECT_STATISTICS.ask(() -> catalog.list(sql, mapper)), page.limit());
  }

  private static Schema schemaOf(Row row) {
    return new Schema(
        new Library(
            CatalogRows.systemName(row, "LONG_NAME"), CatalogRows.systemName(row, "OBJNAME")),
        row.optionalText("OBJTEXT"));
  }

  /** Every library's names, cached. */
  public List<Library> libraries() {
    BoundSql sql =
        BoundSql.of(
            """
        SELECT O.OBJLONGNAME, O.OBJNAME FROM TABLE(QSYS2.OBJECT_STATISTICS('*ALLSIMPLE', '*LIB')) O""");
    return Service.OBJECT_STATISTICS.ask(() -> catalog.cached(sql, Listings::libraryOf));
  }

  private static Library libraryOf(Row row) {
    String systemName = CatalogRows.systemName(row, "OBJNAME");
    String name = CatalogRows.undelimited(row.text("OBJLONGNAME"));
    return new Library(name.isEmpty() ? systemName : name, systemName);
  }

  public Page<Table> tables(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return new Select(CatalogRows.TABLES)
        .whereName("TABLE_SCHEMA", library)
        .whereKindIn(kinds)
        .whereAnyMatches(filter, "TABLE_NAME", "SYSTEM_TABLE_NAME")
        .withoutSchemaViews(filter, "SYSTEM_TABLE")
        .page(catalog, "TABLE_NAME", page, CatalogRows::tableOf);
  }

  /** As {@link #tables}, but sorted by type first, and filtered by SQL name alone. */
  public Page<CountedTable> tablesByType(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return new Select("SELECT COLUMN_COUNT, " + CatalogRows.TABLE_FIELDS_AND_SOURCE)
        .whereName("TABLE_SCHEMA", library)
        .whereKindIn(kinds)
        .whereAnyMatches(filter, "TABLE_NAME")
        .withoutSchemaViews(filter, "SYSTEM_TABLE")
        .page(
            catalog,
            "TABLE_TYPE, TABLE_NAME",
            page,
            row -> new CountedTable(CatalogRows.tableOf(row), row.integer("COLUMN_COUNT")));
  }
}
