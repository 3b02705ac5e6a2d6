package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table's constraint.
 *
 * @param column empty, with position 0, for a constraint that has no key
 * @param parent what a foreign key's column refers to
 * @param check the condition of a check constraint
 */
public record Constraint(
    String name,
    String type,
    String column,
    int position,
    @Nullable Parent parent,
    @Nullable String check) {

  /** A column of the key that a foreign key refers to. */
  public record Parent(Library library, String table, String column) {}

  private static final String OF_TABLE =
      """
      SELECT C.TABLE_SCHEMA AS OWN_SCHEMA, C.TABLE_NAME AS OWN_TABLE,
        C.CONSTRAINT_NAME, C.CONSTRAINT_TYPE, K.COLUMN_NAME, K.ORDINAL_POSITION, P.TABLE_SCHEMA,
        P.SYSTEM_TABLE_SCHEMA, P.TABLE_NAME, P.COLUMN_NAME AS PARENT_COLUMN, H.CHECK_CLAUSE
      FROM QSYS2.SYSCST C
      LEFT JOIN QSYS2.SYSKEYCST K
        ON K.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = C.CONSTRAINT_NAME
      LEFT JOIN QSYS2.SYSREFCST R
        ON R.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND R.CONSTRAINT_NAME = C.CONSTRAINT_NAME
      LEFT JOIN QSYS2.SYSKEYCST P ON P.CONSTRAINT_SCHEMA = R.UNIQUE_CONSTRAINT_SCHEMA
        AND P.CONSTRAINT_NAME = R.UNIQUE_CONSTRAINT_NAME AND P.ORDINAL_POSITION = K.ORDINAL_POSITION
      LEFT JOIN QSYS2.SYSCHKCST H
        ON H.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND H.CONSTRAINT_NAME = C.CONSTRAINT_NAME""";

  /** By name, then position. Db2 allows a table 300 constraints. */
  public static List<Constraint> of(Catalog catalog, Table table) {
    return of(catalog, List.of(table)).apply(table);
  }

  /** The same for several tables, in one statement. */
  static Function<Table, List<Constraint>> of(Catalog catalog, List<Table> tables) {
    BoundSql sql =
        new Select(OF_TABLE)
            .whereMostlyAmong(tables, "C.")
            .then("ORDER BY C.CONSTRAINT_NAME, K.ORDINAL_POSITION");
    Map<String, List<Constraint>> found =
        catalog.grouped(
            sql, row -> row.text("OWN_SCHEMA") + "." + row.text("OWN_TABLE"), Constraint::of);
    return table -> found.getOrDefault(table.qualifiedName(), List.of());
  }

  /** The primary and foreign keys of a library's tables, by the table's SQL name. */
  static Map<String, List<Constraint>> keysIn(Catalog catalog, Library library) {
    BoundSql sql =
        new Select(OF_TABLE)
            .whereName("C.TABLE_SCHEMA", library.name())
            .where("C.CONSTRAINT_TYPE IN ('PRIMARY KEY', 'FOREIGN KEY')")
            .then("ORDER BY C.CONSTRAINT_NAME, K.ORDINAL_POSITION");
    return catalog.grouped(sql, row -> row.text("OWN_TABLE"), Constraint::of);
  }

  public Constraint withoutParent() {
    return new Constraint(name, type, column, position, null, check);
  }

  private static Constraint of(Row row) {
    String parent = row.optionalText("TABLE_NAME");
    return new Constraint(
        row.text("CONSTRAINT_NAME"),
        row.text("CONSTRAINT_TYPE"),
        row.text("COLUMN_NAME"),
        row.integer("ORDINAL_POSITION"),
        parent == null
            ? null
            : new Parent(CatalogRows.libraryOf(row), parent, row.text("PARENT_COLUMN")),
        row.optionalText("CHECK_CLAUSE"));
  }
}
