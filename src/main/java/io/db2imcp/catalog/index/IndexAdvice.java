package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.Row;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index that the optimizer wished for, merged from the advisor's rows for each reason and
 * variant.
 *
 * @param type RADIX or ENCODED VECTOR
 * @param mtiUsed how often a maintained temporary index stood in for it
 * @param reasons the advisor's codes, sorted
 */
public record IndexAdvice(
    String library,
    String table,
    List<KeyColumn> keys,
    String type,
    long timesAdvised,
    long mtiUsed,
    long mtiCreated,
    @Nullable String lastAdvised,
    @Nullable String lastMtiUsed,
    List<String> reasons,
    int rowsMerged) {

  private static final DateTimeFormatter DB2_TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd-HH.mm.ss.SSSSSS", Locale.ROOT);

  private static final String MERGED =
      """
      SELECT TABLE_NAME, KEY_COLUMNS_ADVISED, INDEX_TYPE, COALESCE(SUM(TIMES_ADVISED), 0) AS ADVISED,
        COALESCE(SUM(MTI_USED), 0) AS USED, COALESCE(SUM(BIGINT(MTI_CREATED)), 0) AS CREATED,
        MAX(LAST_ADVISED) AS ADVISED_AT, MAX(LAST_MTI_USED) AS USED_AT,
        LISTAGG(DISTINCT REASON_ADVISED, ',') AS REASONS, COUNT(*) AS MERGED
      FROM QSYS2.SYSIXADV""";

  /**
   * The most used temporary indexes first, then the most advised.
   *
   * @param table null for the whole library
   * @param since in the system's local time; null for no limit
   */
  public static Page<IndexAdvice> read(
      Catalog catalog,
      Library library,
      @Nullable Table table,
      @Nullable LocalDateTime since,
      Page.Request page) {
    Select select =
        new Select(MERGED)
            .whereAnyIn(
                List.of(library.name(), Spelling.ofSystemName(library.systemName())),
                "TABLE_SCHEMA",
                "SYSTEM_TABLE_SCHEMA");
    if (table != null) {
      select.whereAnyIn(
          List.of(table.name(), Spelling.ofSystemName(table.systemName())),
          "TABLE_NAME",
          "SYSTEM_TABLE_NAME");
    }
    if (since != null) {
      select.where(
          "LAST_ADVISED >= TIMESTAMP(CAST(? AS VARCHAR(26)))", DB2_TIMESTAMP.format(since));
    }
    return select
        .groupBy("TABLE_NAME, KEY_COLUMNS_ADVISED, INDEX_TYPE")
        .page(
            catalog,
            "USED DESC, ADVISED DESC, TABLE_NAME, KEY_COLUMNS_ADVISED, INDEX_TYPE",
            page,
            row -> of(library, row));
  }

  private static IndexAdvice of(Library library, Row row) {
    return new IndexAdvice(
        library.name(),
        CatalogRows.undelimited(row.text("TABLE_NAME")),
        KeyColumn.parseList(row.text("KEY_COLUMNS_ADVISED")),
        row.text("INDEX_TYPE"),
        row.count("ADVISED"),
        row.count("USED"),
        row.count("CREATED"),
        row.optionalText("ADVISED_AT"),
        row.optionalText("USED_AT"),
        Stream.of(row.text("REASONS").split("[ ,]+"))
            .filter(code -> !code.isEmpty())
            .sorted()
            .toList(),
        row.integer("MERGED"));
  }

  boolean isEncodedVector() {
    return type.startsWith("E");
  }

  /** The statement that would build it. The same advice always gets the same index name. */
  public String createStatement() {
    String columns = keys.stream().map(KeyColumn::sql).collect(Collectors.joining(", "));
    String name = "%.116s_IX%08X".formatted(table, (type + columns).hashCode());
    return "CREATE %sINDEX %s ON %s (%s)"
        .formatted(
            isEncodedVector() ? "ENCODED VECTOR " : "",
            Spelling.inSql(library, name),
            Spelling.inSql(library, table),
            columns);
  }
}
