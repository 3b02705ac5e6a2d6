package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys of all the tables of a library. Each kind takes one statement, which is not cached. */
public record LibraryKeys(Catalog catalog, Library library) {
  /** The columns of each primary key, by the table's SQL name. */
  public Map<String, List<String>> primary() {
    String head =
        """
        SELECT C.TABLE_NAME, K.COLUMN_NAME FROM QSYS2.SYSCST C JOIN QSYS2.SYSKEYCST K
        ON K.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = C.CONSTRAINT_NAME""";
    Select select =
        new Select(head)
            .whereName("C.TABLE_SCHEMA", library.name())
            .where("C.CONSTRAINT_TYPE = 'PRIMARY KEY'");
    return catalog.grouped(
        select.then("ORDER BY K.ORDINAL_POSITION"),
        row -> row.text("TABLE_NAME"),
        row -> row.text("COLUMN_NAME"));
  }

  /** The key fields of each DDS file. Files and fields have their system names. */
  public Map<String, List<String>> ofFiles() {
    Select select =
        new Select("SELECT DBKFIL, DBKFLD FROM QSYS.QADBKATR")
            .whereName("DBKLIB", Spelling.ofSystemName(library.systemName()));
    return catalog.grouped(
        select.then("ORDER BY DBKPOS"),
        row -> Catalog.systemName(row, "DBKFIL"),
        row -> Catalog.systemName(row, "DBKFLD"));
  }

  /** By the table's SQL name. */
  public Map<String, List<Keys.Foreign>> foreign() {
    String head =
        """
        SELECT C.TABLE_NAME, C.CONSTRAINT_NAME, K.COLUMN_NAME, P.TABLE_SCHEMA, P.SYSTEM_TABLE_SCHEMA,
        P.TABLE_NAME AS PARENT_TABLE, P.COLUMN_NAME AS PARENT_COLUMN FROM QSYS2.SYSCST C
        JOIN QSYS2.SYSKEYCST K ON K.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = C.CONSTRAINT_NAME
        JOIN QSYS2.SYSREFCST R ON R.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND R.CONSTRAINT_NAME = C.CONSTRAINT_NAME
        JOIN QSYS2.SYSKEYCST P ON P.CONSTRAINT_SCHEMA = R.UNIQUE_CONSTRAINT_SCHEMA
        AND P.CONSTRAINT_NAME = R.UNIQUE_CONSTRAINT_NAME AND P.ORDINAL_POSITION = K.ORDINAL_POSITION""";
    BoundSql sql =
        new Select(head)
            .whereName("C.TABLE_SCHEMA", library.name())
            .then("ORDER BY C.CONSTRAINT_NAME, K.ORDINAL_POSITION");
    Map<String, List<Keys.Foreign>> keys = new HashMap<>();
    catalog
        .grouped(sql, row -> row.text("TABLE_NAME"), row -> row)
        .forEach((table, rows) -> keys.put(table, foreignKeysOf(rows)));
    return keys;
  }

  private static List<Keys.Foreign> foreignKeysOf(List<Row> rows) {
    Map<String, Keys.Foreign> byName = new LinkedHashMap<>();
    for (Row row : rows) {
      byName
          .computeIfAbsent(
              row.text("CONSTRAINT_NAME"),
              name ->
                  new Keys.Foreign(
                      Catalog.libraryOf(row), row.text("PARENT_TABLE"), new LinkedHashMap<>()))
          .columns()
          .put(row.text("COLUMN_NAME"), row.text("PARENT_COLUMN"));
    }
    return List.copyOf(byName.values());
  }
}
