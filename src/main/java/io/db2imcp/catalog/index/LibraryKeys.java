package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keys of all the tables of a library. Each kind takes one statement, which is not cached. */
public record LibraryKeys(Catalog catalog, Library library) {
  /** What a table's constraints declare. */
  public record Declared(List<String> primary, List<Keys.Foreign> foreign) {
    public static final Declared NONE = new Declared(List.of(), List.of());

    private static Declared by(List<Constraint> parts) {
      return new Declared(
          parts.stream()
              .filter(part -> part.type().equals("PRIMARY KEY"))
              .map(Constraint::column)
              .toList(),
          Keys.foreignAmong(parts));
    }
  }

  /** By the table's SQL name. */
  public Map<String, Declared> declared() {
    Map<String, Declared> keys = new HashMap<>();
    Constraint.keysIn(catalog, library)
        .forEach((table, parts) -> keys.put(table, Declared.by(parts)));
    return keys;
  }

  /** The key fields of each DDS file. Files and fields have their system names. */
  public Map<String, List<String>> ofFiles() {
    Select select =
        new Select("SELECT DBKFIL, DBKFLD FROM QSYS.QADBKATR")
            .whereName("DBKLIB", Spelling.ofSystemName(library.systemName()));
    return catalog.grouped(
        select.then("ORDER BY DBKPOS"),
        row -> CatalogRows.systemName(row, "DBKFIL"),
        row -> CatalogRows.systemName(row, "DBKFLD"));
  }
}
