package io.db2imcp.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the columns of many tables in one statement, however many the tables are. */
public record ManyColumns(Catalog catalog, Collection<Table> tables) {
  /** Reads them all, so that {@link Catalog#columns} finds them in the cache. */
  public void readAhead() {
    catalog.rememberedEach(
        tables.stream().map(Catalog.ColumnsOf::new).toList(),
        asked -> {
          Map<Table, List<Column>> found =
              read(asked.stream().map(Catalog.ColumnsOf::table).toList(), Set.of());
          return question -> found.getOrDefault(question.table(), List.of());
        });
  }

  /** Only the columns that have one of some names. A table that has none of them is left out. */
  public Map<Table, List<Column>> named(Collection<String> names) {
    if (tables.isEmpty() || names.isEmpty()) {
      return Map.of();
    }
    Set<String> wanted = Set.copyOf(names);
    return catalog
        .remembered(
            List.of("named columns", Set.copyOf(tables), wanted),
            () -> List.of(read(List.copyOf(tables), wanted)))
        .get(0);
  }

  /**
   * @param names none for all the columns
   */
  private Map<Table, List<Column>> read(List<Table> some, Set<String> names) {
    Map<String, Table> byName =
        some.stream()
            .collect(Collectors.toMap(Table::qualifiedName, table -> table, (one, same) -> one));
    Select select =
        new Select("SELECT TABLE_SCHEMA, TABLE_NAME, " + CatalogRows.COLUMN_FIELDS)
            .whereMostlyAmong(some, "");
    if (!names.isEmpty()) {
      select.whereMostlyIn(List.copyOf(names), "COLUMN_NAME", "SYSTEM_COLUMN_NAME");
    }
    Map<Table, List<Column>> found = new HashMap<>();
    // A long list of names is not sent, so rows are dropped here, before they can fill the memory.
    catalog.list(
        select.then("ORDER BY ORDINAL_POSITION"),
        row -> {
          Table table = byName.get(row.text("TABLE_SCHEMA") + "." + row.text("TABLE_NAME"));
          Column column = CatalogRows.columnOf(row);
          return table != null
              && (names.isEmpty()
                  || names.contains(column.name())
                  || names.contains(column.systemName()))
              && found.computeIfAbsent(table, first -> new ArrayList<>()).add(column);
        });
    return found;
  }
}
