package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.Row;

/** What to select from SYSTABLES and SYSCOLUMNS, and how their rows become values. */
public final class CatalogRows {
  static final String TABLE_FIELDS_AND_SOURCE =
      """
      TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA, TABLE_NAME, SYSTEM_TABLE_NAME, TABLE_TYPE,
        TABLE_TEXT, BASE_TABLE_SCHEMA, BASE_TABLE_NAME, LAST_ALTERED_TIMESTAMP, SELECT_OMIT, SYSTEM_TABLE, FILE_TYPE,
        NULLIF(BASE_TABLE_CATALOG, CURRENT SERVER) AS REMOTE_DATABASE
      FROM QSYS2.SYSTABLES""";

  static final String COLUMN_FIELDS =
      """
      COLUMN_NAME, SYSTEM_COLUMN_NAME, ORDINAL_POSITION, DATA_TYPE, LENGTH, NUMERIC_SCALE,
      IS_NULLABLE, COLUMN_DEFAULT, COLUMN_TEXT, COLUMN_HEADING, CCSID, NUMERIC_PRECISION,
      HAS_DEFAULT, IS_IDENTITY, HIDDEN FROM QSYS2.SYSCOLUMNS""";
  static final String TABLES = "SELECT " + TABLE_FIELDS_AND_SOURCE;

  private CatalogRows() {}

  public static Library libraryOf(Row row) {
    return new Library(row.text("TABLE_SCHEMA"), systemName(row, "SYSTEM_TABLE_SCHEMA"));
  }

  static Table tableOf(Row row) {
    TableKind kind = TableKind.of(row.text("TABLE_TYPE"));
    return new Table(
        libraryOf(row),
        row.text("TABLE_NAME"),
        systemName(row, "SYSTEM_TABLE_NAME"),
        kind,
        row.optionalText("TABLE_TEXT"),
        kind == TableKind.ALIAS
            ? new Table.AliasTarget(
                row.optionalText("REMOTE_DATABASE"),
                row.text("BASE_TABLE_SCHEMA"),
                row.text("BASE_TABLE_NAME"))
            : null,
        row.text("LAST_ALTERED_TIMESTAMP"),
        selectsOrOmits(row),
        row.isYes("SYSTEM_TABLE"),
        row.text("FILE_TYPE").equals("S"));
  }

  static Column columnOf(Row row) {
    String heading = row.optionalText("COLUMN_HEADING");
    return new Column(
        row.text("COLUMN_NAME"),
        systemName(row, "SYSTEM_COLUMN_NAME"),
        row.integer("ORDINAL_POSITION"),
        row.text("DATA_TYPE"),
        row.optionalInt("LENGTH"),
        row.optionalInt("NUMERIC_SCALE"),
        row.optionalInt("NUMERIC_PRECISION"),
        row.isYes("IS_NULLABLE"),
        row.text("HAS_DEFAULT"),
        row.optionalText("COLUMN_DEFAULT"),
        row.optionalText("COLUMN_TEXT"),
        heading == null ? null : heading.replaceAll(" +", " "), // Three padded lines.
        row.optionalInt("CCSID"),
        row.text("HIDDEN").equals("P"),
        row.isYes("IS_IDENTITY"));
  }

  /** Any code but N counts, so that a file whose rules apply only as it is read is not missed. */
  public static boolean selectsOrOmits(Row row) {
    String code = row.optionalText("SELECT_OMIT");
    return code != null && !code.equals("N");
  }

  /** A system name that needs quotes is stored with them. */
  public static String systemName(Row row, String column) {
    return undelimited(row.text(column));
  }

  public static String undelimited(String name) {
    return name.length() > 2 && name.startsWith("\"") ? Names.unquote(name) : name;
  }
}
