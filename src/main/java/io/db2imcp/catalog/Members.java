package io.db2imcp.catalog;

import io.db2imcp.systems.value.BoundSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of a physical file. A query reads only the first, unless an alias names another. */
public record Members(Catalog catalog, Table table) {
  private static final int MOST = 500;

  /**
   * One member.
   *
   * @param rows null where the count is withheld
   */
  public record Member(String name, @Nullable Long rows) {}

  /** An alias for one member, in any library. */
  public record Alias(Table alias, String member) {}

  /** By name, with today's row counts. None for anything but a physical file. */
  public Page<Member> counted(int limit) {
    if (table.kind() != TableKind.PHYSICAL_FILE) {
      return new Page<>(List.of(), false);
    }
    return new Select("SELECT TABLE_PARTITION, NUMBER_ROWS FROM QSYS2.SYSPARTITIONSTAT")
        .whereTable(table)
        .page(
            catalog,
            "TABLE_PARTITION",
            new Page.Request(0, limit),
            row -> new Member(row.text("TABLE_PARTITION"), row.count("NUMBER_ROWS")));
  }

  /** In the order in which they were added, cached. None for anything but a physical file. */
  public List<String> names() {
    if (table.kind() != TableKind.PHYSICAL_FILE) {
      return List.of();
    }
    BoundSql sql =
        new Select("SELECT TABLE_PARTITION FROM QSYS2.SYSPARTITIONSTAT")
            .whereTable(table)
            .then("ORDER BY CREATE_TIMESTAMP, PARTITION_NUMBER FETCH FIRST " + MOST + " ROWS ONLY");
    return catalog.cached(sql, row -> row.text("TABLE_PARTITION"));
  }

  /** Cached. It searches every library, so ask only about a file that has several members. */
  public List<Alias> aliases() {
    BoundSql sql =
        new Select("SELECT BASE_TABLE_MEMBER, " + CatalogRows.TABLE_FIELDS_AND_SOURCE)
            .where("TABLE_TYPE = 'A' AND BASE_TABLE_MEMBER IS NOT NULL")
            .whereAnyIn(
                List.of(table.library().name(), table.library().systemName()), "BASE_TABLE_SCHEMA")
            .whereAnyIn(List.of(table.name(), table.systemName()), "BASE_TABLE_NAME")
            .then("ORDER BY TABLE_SCHEMA, TABLE_NAME FETCH FIRST " + MOST + " ROWS ONLY");
    return catalog.cached(
        sql,
        row ->
            new Alias(CatalogRows.tableOf(row), CatalogRows.systemName(row, "BASE_TABLE_MEMBER")));
  }
}
