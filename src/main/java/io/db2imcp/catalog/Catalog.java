package io.db2imcp.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.Db2Client;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A system's catalog, unfiltered by any rights, with the look-ups that all others start from. Names
 * are exact, as the catalog holds them; a long name and a system name both work.
 */
public final class Catalog {
  /** A bare marker takes its column's length, and a long name would be cut to match another. */
  public static final String NAME = "CAST(? AS VARCHAR(128))";

  static final String TABLE_FIELDS_AND_SOURCE =
      """
      TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA, TABLE_NAME, SYSTEM_TABLE_NAME, TABLE_TYPE,
        TABLE_TEXT, BASE_TABLE_SCHEMA, BASE_TABLE_NAME,
        NULLIF(BASE_TABLE_CATALOG, CURRENT SERVER) AS REMOTE_DATABASE
      FROM QSYS2.SYSTABLES""";

  static final String COLUMN_FIELDS =
      """
      COLUMN_NAME, SYSTEM_COLUMN_NAME, ORDINAL_POSITION, DATA_TYPE, LENGTH, NUMERIC_SCALE,
      IS_NULLABLE, COLUMN_DEFAULT, COLUMN_TEXT, COLUMN_HEADING, CCSID, NUMERIC_PRECISION,
      HAS_DEFAULT, IS_IDENTITY, HIDDEN FROM QSYS2.SYSCOLUMNS""";
  static final String TABLES = "SELECT " + TABLE_FIELDS_AND_SOURCE;

  private static final int MAX_NAMES = 50_000;

  /** Profiles can differ in their authority, so one is never given the rows of another. */
  private record Key(String system, HostIdentity.Profile profile, Object question) {}

  private record Near(String library, String name) {}

  private record TableNames(String sql, String system) {}

  private final Db2Client client;
  private final Cache<Object, Object> cache;
  private final boolean fresh;

  Catalog(Db2Client client, Cache<Object, Object> cache, boolean fresh) {
    this.client = client;
    this.cache = cache;
    this.fresh = fresh;
  }

  public String systemName() {
    return client.system().name();
  }

  /** The library of a table that is named without one. */
  public @Nullable String defaultLibrary() {
    return client.system().settings().defaultLibrary();
  }

  /** The columns that a query would give, cached. The query is not run. */
  public List<Column> describe(String sql) {
    return remembered(List.of("columns of", sql), () -> client.describe(sql, Column::ofResult));
  }

  /** Has Db2 check a statement without running it. */
  public void prepare(String sql) {
    client.prepare(sql);
  }

  /** The same catalog, but every look-up asks the host and renews the cache. */
  public Catalog fresh() {
    return new Catalog(client, cache, true);
  }

  /** Both names of a library. One that is missing or holds no table keeps the name given. */
  public Library library(String name) {
    return libraryWithTables(name).orElse(new Library(name, name));
  }

  /** Empty for a library that is missing or holds no table. */
  public Optional<Library> libraryWithTables(String name) {
    return libraryBy("TABLE_SCHEMA", name).or(() -> libraryBy("SYSTEM_TABLE_SCHEMA", name));
  }

  /** One equality can use an index. An OR of two columns invites a scan of every file's row. */
  private Optional<Library> libraryBy(String column, String name) {
    BoundSql sql =
        new Select("SELECT TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA FROM QSYS2.SYSTABLES")
            .whereName(column, name)
            .then("FETCH FIRST 1 ROWS ONLY");
    return cached(sql, Catalog::libraryOf).stream().findFirst();
  }

  public Optional<Table> table(String library, String name) {
    Optional<Table> found = tableIn(library, name);
    if (found.isPresent()) {
      return found;
    }
    String longName = library(library).name();
    return longName.equals(library) ? Optional.empty() : tableIn(longName, name);
  }

  private Optional<Table> tableIn(String library, String name) {
    String sql =
        "%1$s WHERE TABLE_SCHEMA = %2$s AND (TABLE_NAME = %2$s OR SYSTEM_TABLE_NAME = %2$s)"
            .formatted(TABLES, NAME);
    return cached(BoundSql.of(sql, library, name, name), Catalog::tableOf).stream()
        .min(Comparator.comparing(table -> !table.name().equals(name)));
  }

  /** In table order. An alias has none of its own. */
  public List<Column> columns(Table table) {
    Select select = new Select("SELECT " + COLUMN_FIELDS).whereTable(table);
    return cached(select.then("ORDER BY ORDINAL_POSITION"), Catalog::columnOf);
  }

  /** The SQL names of a library's tables, sorted. */
  public List<String> tableNames(String library) {
    return namesIn(library).stream().map(TableNames::sql).toList();
  }

  /** The SQL names and system names of a library's tables, since a slip can be near either. */
  public List<String> tableSpellings(String library) {
    return namesIn(library).stream()
        .flatMap(names -> Stream.of(names.sql(), names.system()).distinct())
        .toList();
  }

  /** The tables that a qualified name, with a slip in either part, may have meant. */
  public List<Table> tablesNear(String library, String name) {
    return remembered(new Near(library, name), () -> findNear(library, name));
  }

  private List<Table> findNear(String library, String name) {
    List<String> libraries =
        new Listings(this)
            .libraries().stream().flatMap(l -> Stream.of(l.name(), l.systemName())).toList();
    Map<String, Near> spellings = new HashMap<>();
    for (String near : NearNames.of(library, libraries)) {
      tableSpellings(near).forEach(t -> spellings.put(near + "." + t, new Near(near, t)));
    }
    return NearNames.of(library + "." + name, spellings.keySet()).stream()
        .flatMap(spelling -> Stream.ofNullable(spellings.get(spelling)))
        .flatMap(near -> table(near.library(), near.name()).stream())
        .distinct()
        .toList();
  }

  private List<TableNames> namesIn(String library) {
    Select select = new Select("SELECT TABLE_NAME, SYSTEM_TABLE_NAME FROM QSYS2.SYSTABLES");
    select.whereName("TABLE_SCHEMA", library(library).name());
    return cached(
        select.then("ORDER BY TABLE_NAME FETCH FIRST " + MAX_NAMES + " ROWS ONLY"),
        row -> new TableNames(row.text("TABLE_NAME"), systemName(row, "SYSTEM_TABLE_NAME")));
  }

  /** Runs one of our own catalog statements, past the cache. Only the catalog's packages may. */
  public <T> List<T> list(BoundSql sql, Function<Row, T> mapper) {
    return client.list(sql, mapper);
  }

  /**
   * As {@link #list}, but cached. The statement is the key, so each statement must always come with
   * the same mapper. Callers do not wait for each other's reads: one's deadline or cancellation
   * must not fail the other.
   */
  public <T> List<T> cached(BoundSql sql, Function<Row, T> mapper) {
    return remembered(sql, () -> client.list(sql, mapper));
  }

  /** Caches an answer that takes several statements. */
  public <T> List<T> remembered(Object question, Supplier<List<T>> read) {
    Key key = new Key(systemName(), client.identity().profile(), question);
    @SuppressWarnings("unchecked")
    List<T> rows = fresh ? null : (List<T>) cache.getIfPresent(key);
    if (rows == null) {
      rows = read.get();
      cache.put(key, rows);
    }
    return rows;
  }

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
            : null);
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
