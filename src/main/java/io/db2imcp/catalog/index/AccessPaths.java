package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the access paths over some tables of one library, in three queries however many. */
public final class AccessPaths {
  private record Field(String table, String systemName) {}

  private final Catalog catalog;
  private final String library;
  private final List<String> tables;

  private AccessPaths(Catalog catalog, String library, List<String> tables) {
    this.catalog = catalog;
    this.library = library;
    this.tables = tables;
  }

  /**
   * By name. A path may lie in another library than its table.
   *
   * @param tables SQL names
   */
  public static List<AccessPath> over(Catalog catalog, String library, List<String> tables) {
    if (tables.isEmpty()) {
      return List.of();
    }
    AccessPaths paths = new AccessPaths(catalog, library, tables);
    return Stream.concat(paths.indexes(), paths.others())
        .sorted(Comparator.comparing(AccessPath::name))
        .toList();
  }

  /** SQL indexes come from their own views, which alone tell an encoded vector from a radix. */
  private Stream<AccessPath> indexes() {
    String head =
        """
        SELECT I.TABLE_NAME, I.INDEX_SCHEMA, I.SYSTEM_INDEX_SCHEMA, I.INDEX_NAME, I.IS_UNIQUE,
          I.INDEX_HAS_SEARCH_CONDITION, I.INDEX_TEXT, K.COLUMN_NAME, K.COLUMN_POSITION, K.ORDERING
        FROM QSYS2.SYSINDEXES I
        JOIN QSYS2.SYSKEYS K ON K.INDEX_SCHEMA = I.INDEX_SCHEMA AND K.INDEX_NAME = I.INDEX_NAME""";
    BoundSql sql = ofTables(head).then("ORDER BY I.INDEX_SCHEMA, I.INDEX_NAME, K.ORDINAL_POSITION");
    Map<List<String>, AccessPath> indexes = new LinkedHashMap<>();
    for (AccessPath part : catalog.list(sql, AccessPaths::indexWithOneKey)) {
      indexes.merge(List.of(part.library().name(), part.name()), part, AccessPaths::joined);
    }
    return indexes.values().stream();
  }

  private static AccessPath indexWithOneKey(Row row) {
    return new AccessPath(
        row.text("TABLE_NAME"),
        libraryOf(row),
        row.text("INDEX_NAME"),
        "INDEX",
        row.text("IS_UNIQUE"),
        List.of(new KeyColumn(row.text("COLUMN_NAME"), row.text("ORDERING").equals("D"))),
        row.isYes("INDEX_HAS_SEARCH_CONDITION"),
        row.optionalInt("COLUMN_POSITION") == null,
        row.optionalText("INDEX_TEXT"));
  }

  private static AccessPath joined(AccessPath start, AccessPath next) {
    return new AccessPath(
        start.table(),
        start.library(),
        start.name(),
        start.type(),
        start.unique(),
        Stream.concat(start.keys().stream(), next.keys().stream()).toList(),
        start.sparse(),
        start.derived() || next.derived(),
        start.text());
  }

  /**
   * The view has a row for each member, and one without a library for temporary indexes. A logical
   * file with DYNSLT has select/omit rules but a full index, so SPARSE alone would miss them.
   */
  private Stream<AccessPath> others() {
    Map<Field, String> longNames = longColumnNames();
    String head =
        """
        SELECT DISTINCT I.TABLE_NAME, I.INDEX_SCHEMA, I.SYSTEM_INDEX_SCHEMA, I.INDEX_NAME, I.INDEX_TYPE,
          I."UNIQUE", I.COLUMN_NAMES, I.SPARSE, I.DERIVED_KEY, I.INDEX_TEXT, L.SELECT_OMIT
        FROM QSYS2.SYSPARTITIONINDEXES I
        LEFT JOIN QSYS2.SYSTABLES L ON L.TABLE_SCHEMA = I.INDEX_SCHEMA AND L.TABLE_NAME = I.INDEX_NAME
          AND I.INDEX_TYPE = 'LOGICAL'""";
    BoundSql sql =
        ofTables(head)
            .where("I.INDEX_TYPE <> 'INDEX' AND I.INDEX_SCHEMA IS NOT NULL")
            .then("ORDER BY I.INDEX_SCHEMA");
    return catalog.list(sql, row -> other(row, longNames)).stream();
  }

  private static AccessPath other(Row row, Map<Field, String> longNames) {
    String table = row.text("TABLE_NAME");
    List<KeyColumn> keys = new ArrayList<>();
    for (KeyColumn key : KeyColumn.parseList(row.text("COLUMN_NAMES"))) {
      String name = longNames.getOrDefault(new Field(table, key.name()), key.name());
      keys.add(new KeyColumn(name, key.descending()));
    }
    String unique =
        switch (row.text("UNIQUE")) {
          case "UNIQUE" -> "U";
          case "UNIQUE WHERE NOT NULL" -> "V";
          default -> "D";
        };
    return new AccessPath(
        table,
        libraryOf(row),
        row.text("INDEX_NAME"),
        row.text("INDEX_TYPE"),
        unique,
        keys,
        row.isYes("SPARSE") || CatalogRows.selectsOrOmits(row),
        row.isYes("DERIVED_KEY"),
        row.optionalText("INDEX_TEXT"));
  }

  /** A DDS key may be listed by system names. Everything else uses the long ones. */
  private Map<Field, String> longColumnNames() {
    BoundSql sql =
        ofTables("SELECT TABLE_NAME, SYSTEM_COLUMN_NAME, COLUMN_NAME FROM QSYS2.SYSCOLUMNS I")
            .where("COLUMN_NAME <> SYSTEM_COLUMN_NAME")
            .then("");
    Map<Field, String> longNames = new HashMap<>();
    for (Row row : catalog.list(sql, row -> row)) {
      Field field =
          new Field(row.text("TABLE_NAME"), CatalogRows.systemName(row, "SYSTEM_COLUMN_NAME"));
      longNames.putIfAbsent(field, row.text("COLUMN_NAME"));
    }
    return longNames;
  }

  /** The head calls the view that names the table I. */
  private Select ofTables(String head) {
    return new Select(head).whereName("I.TABLE_SCHEMA", library).whereAnyIn(tables, "I.TABLE_NAME");
  }

  /** A file's own key and a constraint have no system name of a library. */
  private static Library libraryOf(Row row) {
    String name = row.text("INDEX_SCHEMA");
    String systemName = CatalogRows.systemName(row, "SYSTEM_INDEX_SCHEMA");
    return new Library(name, systemName.isEmpty() ? name : systemName);
  }
}
