package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Select;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.BoundSql;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the SQL indexes of one library by name. SYSTABLES does not list them. */
public record Indexes(Catalog catalog, Library library) {
  private static final int MAX_NAMES = 10_000;

  /** The SQL name of the index with this SQL name or system name, in any letter case. */
  public Optional<String> find(String name) {
    BoundSql sql =
        names()
            .whereAnyIn(
                List.of(Names.upper(name), Names.fold(name)),
                "UPPER(INDEX_NAME)",
                "SYSTEM_INDEX_NAME")
            .then("");
    return catalog.list(sql, row -> row.text("INDEX_NAME")).stream()
        .min(Comparator.comparing(found -> !found.equals(name)));
  }

  /** Says that an index is missing, and what the caller may have meant. */
  public Failure notFound(String name) {
    BoundSql sql = names().then("FETCH FIRST " + MAX_NAMES + " ROWS ONLY");
    List<String> real = catalog.cached(sql, row -> row.text("INDEX_NAME"));
    String missing = "Index %s.%s was not found.".formatted(library.name(), name);
    return Failure.notFound(NearNames.advising(missing, name, real));
  }

  private Select names() {
    return new Select("SELECT INDEX_NAME FROM QSYS2.SYSINDEXES")
        .whereName("INDEX_SCHEMA", library.name());
  }
}
