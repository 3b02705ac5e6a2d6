package io.db2imcp.catalog;

import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a whole library holds, in few statements and past the cache. It asks none of the views
 * that gather statistics, since those open every file.
 */
public record LibraryContents(Catalog catalog, Library library) {
  /** A column, with what tells its meaning. */
  public record Field(
      String name,
      String systemName,
      String dataType,
      @Nullable String text,
      @Nullable String heading) {}

  /** By name. Source files, and the catalog views that every SQL schema has, are left out. */
  public List<Listings.CountedTable> tables(int most) {
    BoundSql sql =
        new Select("SELECT COLUMN_COUNT, " + CatalogRows.TABLE_FIELDS_AND_SOURCE)
            .whereName("TABLE_SCHEMA", library.name())
            .where("COALESCE(FILE_TYPE, 'D') <> 'S'")
            .then("ORDER BY TABLE_NAME FETCH FIRST ? ROWS ONLY", most);
    return catalog
        .list(
            sql,
            row -> new Listings.CountedTable(CatalogRows.tableOf(row), row.integer("COLUMN_COUNT")))
        .stream()
        .filter(counted -> !counted.table().isSchemaCatalogView())
        .toList();
  }

  /** The columns of some tables, in table order, by the table's SQL name. */
  public Map<String, List<Field>> fields(List<Table> tables) {
    String head =
        """
        SELECT TABLE_NAME, COLUMN_NAME, SYSTEM_COLUMN_NAME, DATA_TYPE, COLUMN_TEXT, COLUMN_HEADING
        FROM QSYS2.SYSCOLUMNS""";
    Select select =
        new Select(head)
            .whereName("TABLE_SCHEMA", library.name())
            .whereAnyIn(tables.stream().map(Table::name).toList(), "TABLE_NAME");
    return catalog.grouped(
        select.then("ORDER BY TABLE_NAME, ORDINAL_POSITION"),
        row -> row.text("TABLE_NAME"),
        LibraryContents::fieldOf);
  }

  private static Field fieldOf(Row row) {
    String name = row.text("COLUMN_NAME");
    String systemName = CatalogRows.systemName(row, "SYSTEM_COLUMN_NAME");
    // A column that was given no heading has its name as one.
    String heading = StringUtils.normalizeSpace(row.text("COLUMN_HEADING"));
    return new Field(
        name,
        systemName,
        row.text("DATA_TYPE"),
        row.optionalText("COLUMN_TEXT"),
        List.of("", name, systemName).contains(heading) ? null : heading);
  }
}
