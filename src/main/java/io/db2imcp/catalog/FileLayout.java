package io.db2imcp.catalog;

import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.Comparator;
import java.util.List;

/** What a file has beyond its columns: a key, and members. */
public record FileLayout(Catalog catalog, Table table) {
  private static final String PRIMARY_KEY =
      """
      SELECT K.COLUMN_NAME AS KEY_COLUMN, K.ORDINAL_POSITION AS KEY_POSITION FROM QSYS2.SYSCST C
      JOIN QSYS2.SYSKEYCST K ON K.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = C.CONSTRAINT_NAME""";

  /** The primary key of an SQL table, or the DDS key of a file. Empty if there is none. */
  public List<String> key() {
    return switch (table.kind()) {
      case TABLE -> primaryKey();
      case PHYSICAL_FILE, LOGICAL_FILE -> keyFields();
      default -> List.of();
    };
  }

  /** Whoever asks for the key wants the columns too, so one statement reads both. */
  private List<String> primaryKey() {
    BoundSql key =
        new Select(PRIMARY_KEY)
            .whereName("C.TABLE_SCHEMA", table.library().name())
            .whereName("C.TABLE_NAME", table.name())
            .where("C.CONSTRAINT_TYPE = 'PRIMARY KEY'")
            .then("");
    BoundSql sql =
        new Select(
                "SELECT KEY_POSITION, %s F LEFT JOIN (%s) P ON P.KEY_COLUMN = F.COLUMN_NAME"
                    .formatted(CatalogRows.COLUMN_FIELDS, key.text()),
                key.values().toArray())
            .whereTable(table)
            .then("ORDER BY ORDINAL_POSITION");
    return catalog.remembered(
        sql,
        () -> {
          List<Row> rows = catalog.list(sql, row -> row);
          catalog.keep(table, rows.stream().map(CatalogRows::columnOf).toList());
          return rows.stream()
              .filter(row -> row.optionalInt("KEY_POSITION") != null)
              .sorted(Comparator.comparing(row -> row.integer("KEY_POSITION")))
              .map(row -> row.text("COLUMN_NAME"))
              .toList();
        });
  }

  /** The SQL catalog reaches a logical file's key only through the physical file underneath. */
  private List<String> keyFields() {
    BoundSql sql =
        new Select("SELECT DBKFLD FROM QSYS.QADBKATR")
            .whereName("DBKLIB", Spelling.ofSystemName(table.library().systemName()))
            .whereName("DBKFIL", Spelling.ofSystemName(table.systemName()))
            .then("ORDER BY DBKPOS");
    List<Column> columns = catalog.columns(table);
    return catalog.cached(sql, row -> CatalogRows.systemName(row, "DBKFLD")).stream()
        .distinct()
        .flatMap(field -> columns.stream().filter(column -> column.systemName().equals(field)))
        .map(Column::name)
        .toList();
  }

  public Members members() {
    return new Members(catalog, table);
  }
}
