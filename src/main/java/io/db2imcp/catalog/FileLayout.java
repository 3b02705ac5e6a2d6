package io.db2imcp.catalog;

import io.db2imcp.systems.value.BoundSql;
import java.util.List;

/** What a file has beyond its columns: a key, and members. */
public record FileLayout(Catalog catalog, Table table) {

  /** The primary key of an SQL table, or the DDS key of a file. Empty if there is none. */
  public List<String> key() {
    return switch (table.kind()) {
      case TABLE -> primaryKey();
      case PHYSICAL_FILE, LOGICAL_FILE -> keyFields();
      default -> List.of();
    };
  }

  private List<String> primaryKey() {
    String head =
        """
        SELECT K.COLUMN_NAME FROM QSYS2.SYSCST C JOIN QSYS2.SYSKEYCST K
          ON K.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = C.CONSTRAINT_NAME""";
    BoundSql sql =
        new Select(head)
            .whereName("C.TABLE_SCHEMA", table.library().name())
            .whereName("C.TABLE_NAME", table.name())
            .where("C.CONSTRAINT_TYPE = 'PRIMARY KEY'")
            .then("ORDER BY K.ORDINAL_POSITION");
    return catalog.cached(sql, row -> row.text("COLUMN_NAME"));
  }

  /** The SQL catalog reaches a logical file's key only through the physical file underneath. */
  private List<String> keyFields() {
    BoundSql sql =
        new Select("SELECT DBKFLD FROM QSYS.QADBKATR")
            .whereName("DBKLIB", Spelling.ofSystemName(table.library().systemName()))
            .whereName("DBKFIL", Spelling.ofSystemName(table.systemName()))
            .then("ORDER BY DBKPOS");
    List<Column> columns = catalog.columns(table);
    return catalog.cached(sql, row -> Catalog.systemName(row, "DBKFLD")).stream()
        .distinct()
        .flatMap(field -> columns.stream().filter(column -> column.systemName().equals(field)))
        .map(Column::name)
        .toList();
  }

  public Members members() {
    return new Members(catalog, table);
  }
}
