package io.db2imcp.catalog.statistics;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What Db2 has recorded about a table's rows. Reading it scans nothing. */
public record Statistics(Catalog catalog, Table table) {
  /**
   * Summed over all members.
   *
   * @param dataSize in bytes
   */
  public record OfTable(
      @Nullable Long numberRows,
      @Nullable Long numberDeletedRows,
      @Nullable Long dataSize,
      @Nullable String lastChange,
      @Nullable String lastUsed) {}

  /** Only a scan gives a low and a high. They are values from the table: masks apply to them. */
  public record OfColumn(
      String column,
      @Nullable Long distinctValues,
      @Nullable Long nulls,
      @Nullable String low,
      @Nullable String high,
      @Nullable String updated) {}

  /** Empty for a view or a logical file. */
  public Optional<OfTable> ofTable() {
    String head =
        """
        SELECT NUMBER_ROWS, NUMBER_DELETED_ROWS, DATA_SIZE, LAST_CHANGE_TIMESTAMP, LAST_USED_TIMESTAMP
        FROM QSYS2.SYSTABLESTAT""";
    return catalog.list(new Select(head).whereTable(table).then(""), Statistics::tableOf).stream()
        .findFirst();
  }

  private static OfTable tableOf(Row row) {
    return new OfTable(
        row.optionalLong("NUMBER_ROWS"),
        row.optionalLong("NUMBER_DELETED_ROWS"),
        row.optionalLong("DATA_SIZE"),
        row.optionalText("LAST_CHANGE_TIMESTAMP"),
        row.optionalText("LAST_USED_TIMESTAMP"));
  }

  /**
   * The newest first. A column has none until the optimizer needs them, and then one for each
   * member.
   */
  public List<OfColumn> ofColumns() {
    String head =
        """
        SELECT COLUMN_NAME, NUMBER_DISTINCT_VALUES, NUMBER_NULLS, STATISTIC_LAST_UPDATED
        FROM QSYS2.SYSCOLUMNSTAT""";
    return catalog
        .list(
            new Select(head).whereTable(table).where("NUMBER_COLUMN_NAMES = 1").then(""),
            row ->
                new OfColumn(
                    CatalogRows.undelimited(row.text("COLUMN_NAME")),
                    known(row.optionalLong("NUMBER_DISTINCT_VALUES")),
                    known(row.optionalLong("NUMBER_NULLS")),
                    null,
                    null,
                    row.optionalText("STATISTIC_LAST_UPDATED")))
        .stream()
        .sorted(
            Comparator.comparing((OfColumn column) -> Objects.toString(column.updated(), ""))
                .reversed())
        .toList();
  }

  /** Db2 stores -1 for a count that it has not gathered. */
  private static @Nullable Long known(@Nullable Long count) {
    return count == null || count < 0 ? null : count;
  }

  /**
   * The rows of each table that Db2 gives a count for. The view reads every member of the files
   * that it is asked about, so it is given their names and not a whole library.
   *
   * @param tables of one library
   */
  public static Map<Table, Long> rowCounts(Catalog catalog, List<Table> tables) {
    if (tables.isEmpty()) {
      return Map.of();
    }
    BoundSql sql =
        new Select("SELECT TABLE_NAME, NUMBER_ROWS FROM QSYS2.SYSTABLESTAT")
            .whereName("TABLE_SCHEMA", tables.get(0).library().name())
            .whereAnyIn(tables.stream().map(Table::name).toList(), "TABLE_NAME")
            .then("");
    Map<String, Long> byName = new HashMap<>();
    catalog
        .list(sql, row -> row)
        .forEach(
            row ->
                Optional.ofNullable(known(row.optionalLong("NUMBER_ROWS")))
                    .ifPresent(rows -> byName.put(row.text("TABLE_NAME"), rows)));
    return tables.stream()
        .filter(table -> byName.containsKey(table.name()))
        .collect(Collectors.toMap(table -> table, table -> byName.get(table.name())));
  }
}
