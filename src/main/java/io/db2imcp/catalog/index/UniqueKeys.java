package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.FileName;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The unique keys that indexes and DDS files give to some tables. SYSPARTITIONINDEXES lists them
 * all, but gathers statistics for each index and member, which can take minutes.
 */
public record UniqueKeys(Catalog catalog, List<Table> tables) {
  /** Columns that no two rows of the table share, by their SQL names. */
  public record Key(Table table, List<String> columns) {}

  private static final String INDEXES =
      """
      SELECT I.TABLE_SCHEMA, I.TABLE_NAME, I.INDEX_SCHEMA, I.INDEX_NAME, I.INDEX_HAS_SEARCH_CONDITION,
        K.COLUMN_NAME, K.COLUMN_POSITION FROM QSYS2.SYSINDEXES I
      JOIN QSYS2.SYSKEYS K ON K.INDEX_SCHEMA = I.INDEX_SCHEMA AND K.INDEX_NAME = I.INDEX_NAME""";

  private static final String KEY_FIELDS =
      """
      SELECT DISTINCT K.DBKLIB, K.DBKFIL, K.DBKFLD, K.DBKPOS, T.TABLE_TYPE, T.SELECT_OMIT FROM QSYS.QADBKATR F
      JOIN QSYS.QADBKATR K ON K.DBKLIB = F.DBKLIB AND K.DBKFIL = F.DBKFIL
      JOIN QSYS2.SYSTABLES T ON T.SYSTEM_TABLE_SCHEMA = F.DBKLIB AND T.SYSTEM_TABLE_NAME = F.DBKFIL
      JOIN (%s) OWN ON OWN.SYSTEM_COLUMN_NAME = F.DBKFLD""";

  /** An index on an expression, or on only some rows, gives no key. */
  public List<Key> ofIndexes() {
    BoundSql sql =
        new Select(INDEXES)
            .whereMostlyAmong(tables, "I.")
            .where("I.IS_UNIQUE IN ('U', 'V')")
            .then("ORDER BY I.INDEX_NAME, K.ORDINAL_POSITION");
    Map<List<String>, List<Row>> byIndex =
        catalog.list(sql, row -> row).stream()
            .collect(
                Collectors.groupingBy(
                    row -> List.of(row.text("INDEX_SCHEMA"), row.text("INDEX_NAME")),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Map<String, Table> byName =
        tables.stream()
            .collect(Collectors.toMap(Table::qualifiedName, table -> table, (one, same) -> one));
    List<Key> keys = new ArrayList<>();
    for (List<Row> parts : byIndex.values()) {
      Row first = parts.get(0);
      Table table = byName.get(first.text("TABLE_SCHEMA") + "." + first.text("TABLE_NAME"));
      if (table != null
          && !first.isYes("INDEX_HAS_SEARCH_CONDITION")
          && parts.stream().allMatch(part -> part.optionalInt("COLUMN_POSITION") != null)) {
        keys.add(new Key(table, parts.stream().map(part -> part.text("COLUMN_NAME")).toList()));
      }
    }
    return keys;
  }

  /** A physical file's own key, and that of a logical file, in any library, over all its rows. */
  public List<Key> ofFiles() {
    Map<FileName, Table> own =
        tables.stream().collect(Collectors.toMap(FileName::of, table -> table, (one, same) -> one));
    Map<FileName, List<String>> candidates = candidates(own.keySet());
    if (candidates.isEmpty()) {
      return List.of();
    }
    List<Key> bySystemNames = new ArrayList<>();
    Map<FileName, List<FileName>> unique = uniqueAmong(catalog, candidates.keySet());
    candidates.forEach(
        (file, fields) -> {
          List<FileName> holders =
              own.containsKey(file) ? List.of(file) : unique.getOrDefault(file, List.of());
          Table table = holders.size() == 1 ? own.get(holders.get(0)) : null;
          if (table != null && unique.containsKey(file)) {
            bySystemNames.add(new Key(table, fields));
          }
        });
    return bySystemNames.isEmpty() ? List.of() : withSqlNames(bySystemNames);
  }

  /**
   * The key fields of each file that may give a key, since its key starts with a field of one of
   * the tables. The cross-reference answers this without describing any file.
   */
  private Map<FileName, List<String>> candidates(Set<FileName> own) {
    BoundSql fields =
        new Select("SELECT DISTINCT C.SYSTEM_COLUMN_NAME FROM QSYS2.SYSCOLUMNS C")
            .whereMostlyAmong(tables, "C.")
            .then("");
    BoundSql sql =
        new Select(KEY_FIELDS.formatted(fields.text()), fields.values().toArray())
            .where("F.DBKPOS = 1")
            .then("ORDER BY K.DBKFIL, K.DBKPOS");
    Map<FileName, List<String>> found = new LinkedHashMap<>();
    for (Row row : catalog.list(sql, row -> row)) {
      FileName file =
          new FileName(
              CatalogRows.systemName(row, "DBKLIB"), CatalogRows.systemName(row, "DBKFIL"));
      if (own.contains(file)
          || (row.text("TABLE_TYPE").equals("L") && !CatalogRows.selectsOrOmits(row))) {
        found
            .computeIfAbsent(file, first -> new ArrayList<>())
            .add(CatalogRows.systemName(row, "DBKFLD"));
      }
    }
    return found;
  }

  /** Those files whose key is unique, each with the files that it is built on. */
  public static Map<FileName, List<FileName>> uniqueAmong(
      Catalog catalog, Collection<FileName> files) {
    BoundSql sql =
        new Select(
                "SELECT SYSTEM_TABLE_SCHEMA, SYSTEM_TABLE_NAME, %s AS BASED_ON FROM QSYS2.SYSFILES"
                    .formatted(StoredSql.whole("BASED_ON_FILES")))
            .whereAnyIn(
                files.stream()
                    .map(file -> Spelling.ofSystemName(file.library()))
                    .distinct()
                    .toList(),
                "SYSTEM_TABLE_SCHEMA")
            .whereMostlyIn(
                files.stream().map(file -> Spelling.ofSystemName(file.file())).distinct().toList(),
                "SYSTEM_TABLE_NAME")
            .where("ACCESS_PATH_TYPE = 'KEYED UNIQUE'")
            .then("");
    return Service.SYSFILES.ask(() -> catalog.list(sql, row -> row)).stream()
        .collect(
            Collectors.toMap(
                row ->
                    new FileName(
                        CatalogRows.systemName(row, "SYSTEM_TABLE_SCHEMA"),
                        CatalogRows.systemName(row, "SYSTEM_TABLE_NAME")),
                row -> FileName.basedOn(row.text("BASED_ON")),
                (one, same) -> one));
  }

  /** A key with a field that the table lacks is a logical file's own, and is left out. */
  private List<Key> withSqlNames(List<Key> keys) {
    Map<Table, List<Column>> columns =
        new ManyColumns(catalog, keys.stream().map(Key::table).collect(Collectors.toSet()))
            .named(
                keys.stream().flatMap(key -> key.columns().stream()).collect(Collectors.toSet()));
    List<Key> named = new ArrayList<>();
    for (Key key : keys) {
      List<String> names =
          key.columns().stream()
              .flatMap(
                  field ->
                      columns.getOrDefault(key.table(), List.of()).stream()
                          .filter(column -> column.systemName().equals(field)))
              .map(Column::name)
              .toList();
      if (names.size() == key.columns().size()) {
        named.add(new Key(key.table(), names));
      }
    }
    return named;
  }
}
