package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import io.db2imcp.systems.Db2Client;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * A system's catalog, unfiltered by any rights, with the look-ups that all others start from. Names
 * are exact, as the catalog holds them; a long name and a system name both work.
 */
public final class Catalog {
  /** A bare marker takes its column's length, and a long name would be cut to match another. */
  public static final String NAME = "CAST(? AS VARCHAR(128))";

  private static final int MAX_NAMES = 50_000;
  private static final int NAMES_IN_ONE_READ = 3000;

  /** Profiles can differ in their authority, so one is never given the rows of another. */
  private record Key(String system, HostIdentity.Profile profile, Object question) {}

  private record Lookup(String library, String name) {}

  record ColumnsOf(Table table) {}

  private record LibraryNamed(String name) {}

  private record LibraryOfOneName(String name) {}

  private record TableNames(String sql, String system) {}

  private final Db2Client client;
  private final Answers answers;
  private final long notBefore;
  private final @Nullable Premises premises;

  Catalog(Db2Client client, Answers answers, long notBefore, @Nullable Premises premises) {
    this.client = client;
    this.answers = answers;
    this.notBefore = notBefore;
    this.premises = premises;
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

  /**
   * The same catalog, without anything that was read before now. What it reads renews the cache.
   */
  public Catalog fresh() {
    return new Catalog(client, answers, answers.now(), premises);
  }

  /**
   * The same catalog, but it notes what it is asked about tables and routines.
   *
   * @param noted null to note nothing
   */
  public Catalog noting(@Nullable Premises noted) {
    return new Catalog(client, answers, notBefore, noted);
  }

  /** Notes that a decision depends on what a look-up found, which may be nothing. */
  public void relyOn(
      Premises.Source source,
      List<String> libraries,
      String name,
      Collection<Premises.Fact> found) {
    if (premises != null) {
      premises.add(source, libraries, name, found);
    }
  }

  /** Notes that a decision depends on this version of a table. */
  public void relyOn(Table table) {
    relyOn(table.library().name(), table.name(), List.of(table));
  }

  private void relyOn(String library, String name, List<Table> found) {
    // Every caller may read the table of one row, and nobody replaces it.
    if (!Table.isDummy(library, name)) {
      relyOn(
          Premises.Source.TABLES,
          List.of(library),
          name,
          found.stream().map(Premises.Fact::of).toList());
    }
  }

  /** Both names of a library. One that is missing or holds no table keeps the name given. */
  public Library library(String name) {
    Library asGiven = new Library(name, name);
    return answers.find(key(new LibraryOfOneName(name)), notBefore).isPresent()
        ? asGiven
        : libraryWithTables(name).orElse(asGiven);
  }

  /** Spares {@link #library} its look-up, for a library that a list has just shown. */
  void keep(Library listed) {
    if (listed.name().equals(listed.systemName())) {
      remembered(new LibraryOfOneName(listed.name()), List::of);
    }
  }

  /** Spares {@link #columns} its read, for a table whose columns have just been read with more. */
  void keep(Table table, List<Column> columns) {
    remembered(new ColumnsOf(table), () -> columns);
  }

  /** Empty for a library that is missing or holds no table. */
  public Optional<Library> libraryWithTables(String name) {
    BoundSql sql =
        inLibraries(
            List.of(name),
            () -> new Select("SELECT TABLE_SCHEMA, SYSTEM_TABLE_SCHEMA FROM QSYS2.SYSTABLES"));
    BoundSql first = new BoundSql(sql.text() + " FETCH FIRST 1 ROWS ONLY", sql.values());
    return remembered(new LibraryNamed(name), () -> list(first, CatalogRows::libraryOf)).stream()
        .findFirst();
  }

  /**
   * A query in libraries that may be given by either name. Each half of the union can use an index,
   * whereas an OR of the two columns invites a scan of every file's row. A row can come twice.
   */
  private static BoundSql inLibraries(List<String> libraries, Supplier<Select> query) {
    List<String> names = libraries.stream().flatMap(name -> Names.readings(name).stream()).toList();
    return Select.unionAll(
        Stream.of("TABLE_SCHEMA", "SYSTEM_TABLE_SCHEMA")
            .map(column -> query.get().whereAnyIn(names, column).then(""))
            .toList());
  }

  public Optional<Table> table(String library, String name) {
    Lookup lookup = new Lookup(library, name);
    List<Table> found =
        rememberedEach(List.of(lookup), this::readTables).getOrDefault(lookup, List.of());
    relyOn(found.isEmpty() ? library : found.get(0).library().name(), name, found);
    found.forEach(this::relyOn);
    return found.stream().min(Comparator.comparing(table -> !table.name().equals(name)));
  }

  /** Looks up many tables in one statement, so that {@link #table} finds them in the cache. */
  public void readAhead(String library, Collection<String> names) {
    rememberedEach(
        names.stream().map(name -> new Lookup(library, name)).toList(), this::readTables);
  }

  /** The look-ups are all in one library. */
  private Function<Lookup, List<Table>> readTables(List<Lookup> lookups) {
    List<String> names =
        lookups.stream().flatMap(lookup -> Names.readings(lookup.name()).stream()).toList();
    long askedAt = answers.now();
    List<Table> found =
        list(
                inLibraries(
                    List.of(lookups.get(0).library()),
                    () ->
                        new Select(CatalogRows.TABLES)
                            .whereAnyIn(names, "TABLE_NAME", "SYSTEM_TABLE_NAME")),
                CatalogRows::tableOf)
            .stream()
            .distinct()
            .toList();
    // Callers, masks and the catalog itself each spell a table in their own way.
    for (Table table : found) {
      for (String library : List.of(table.library().name(), table.library().systemName())) {
        answers.keep(key(new LibraryNamed(library)), askedAt, List.of(table.library()));
        answers.keep(key(new Lookup(library, table.name())), askedAt, List.of(table));
        answers.keep(key(new Lookup(library, table.systemName())), askedAt, List.of(table));
      }
    }
    return lookup -> found.stream().filter(table -> table.isNamed(lookup.name())).toList();
  }

  /** The aliases in some libraries that stand directly for a table. */
  public List<Table> aliasesOf(Table table, List<String> libraries) {
    BoundSql sql =
        inLibraries(libraries, () -> new Select(CatalogRows.TABLES).where("TABLE_TYPE = 'A'"));
    List<Table> found = new ArrayList<>();
    for (String name : new LinkedHashSet<>(List.of(table.name(), table.systemName()))) {
      List<Table> byName =
          cached(sql, CatalogRows::tableOf).stream()
              .filter(
                  alias -> alias.aliasTarget() != null && alias.aliasTarget().name().equals(name))
              .distinct()
              .toList();
      relyOn(
          Premises.Source.ALIASES,
          libraries,
          name,
          byName.stream().map(Premises.Fact::of).toList());
      byName.stream().filter(alias -> alias.standsFor(table)).forEach(found::add);
    }
    return found;
  }

  /**
   * The tables that have this long name or system name, in any library. It reads the whole catalog.
   */
  public List<Table> tablesNamed(String name) {
    return cached(
        new Select(CatalogRows.TABLES)
            .whereAnyIn(List.of(name), "TABLE_NAME", "SYSTEM_TABLE_NAME")
            .then(""),
        CatalogRows::tableOf);
  }

  /** In table order. An alias has none of its own. */
  public List<Column> columns(Table table) {
    return remembered(
        new ColumnsOf(table),
        () ->
            list(
                new Select("SELECT " + CatalogRows.COLUMN_FIELDS)
                    .whereTable(table)
                    .then("ORDER BY ORDINAL_POSITION"),
                CatalogRows::columnOf));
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

  private List<TableNames> namesIn(String library) {
    Select select = new Select("SELECT TABLE_NAME, SYSTEM_TABLE_NAME FROM QSYS2.SYSTABLES");
    select.whereName("TABLE_SCHEMA", library(library).name());
    return cached(
        select.then("ORDER BY TABLE_NAME FETCH FIRST " + MAX_NAMES + " ROWS ONLY"),
        row ->
            new TableNames(
                row.text("TABLE_NAME"), CatalogRows.systemName(row, "SYSTEM_TABLE_NAME")));
  }

  /** Runs one of our own catalog statements, past the cache. Only the catalog's packages may. */
  public <T> List<T> list(BoundSql sql, Function<Row, T> mapper) {
    return client.list(sql, mapper);
  }

  /** Like {@link #list}, with the rows of each key together and in their order. */
  public <T> Map<String, List<T>> grouped(
      BoundSql sql, Function<Row, String> key, Function<Row, T> mapper) {
    return list(sql, row -> Map.entry(key.apply(row), mapper.apply(row))).stream()
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  /** As {@link #list}, for a file that a command writes to QTEMP. */
  public <T> List<T> listBetween(
      BoundSql call, BoundSql query, BoundSql cleanUp, Function<Row, T> mapper) {
    return client.listBetween(call, query, cleanUp, mapper);
  }

  /**
   * As {@link #list}, but cached. The statement is the key, so each statement must always come with
   * the same mapper. Callers that ask at the same time share one read.
   */
  public <T> List<T> cached(BoundSql sql, Function<Row, T> mapper) {
    return remembered(sql, () -> client.list(sql, mapper));
  }

  /** Caches an answer that takes several statements. */
  public <T> List<T> remembered(Object question, Supplier<List<T>> read) {
    return rememberedEach(
            List.of(question),
            one -> {
              List<T> rows = read.get();
              return same -> rows;
            })
        .getOrDefault(question, List.of());
  }

  /**
   * Caches each answer by itself, but reads all that are missing together.
   *
   * @param read asks the host about some questions, and then gives the answer to each
   */
  public <Q, T> Map<Q, List<T>> rememberedEach(
      Collection<Q> questions, Function<List<Q>, Function<Q, List<T>>> read) {
    Map<Q, List<T>> found = new HashMap<>();
    List<Q> open = fromCache(questions, found);
    for (List<Q> part : ListUtils.partition(open, NAMES_IN_ONE_READ)) {
      List<Q> some = List.copyOf(part);
      shared(some, () -> List.of(readAndKeep(some, read))).forEach(found::putAll);
    }
    return found;
  }

  private <Q, T> Map<Q, List<T>> readAndKeep(
      List<Q> questions, Function<List<Q>, Function<Q, List<T>>> read) {
    Map<Q, List<T>> found = new HashMap<>();
    // Another call's read may have ended since this one looked.
    List<Q> open = fromCache(questions, found);
    if (!open.isEmpty()) {
      long askedAt = answers.now();
      Function<Q, List<T>> answer = read.apply(open);
      for (Q question : open) {
        List<T> rows = answer.apply(question);
        answers.keep(key(question), askedAt, rows);
        found.put(question, rows);
      }
    }
    return found;
  }

  /** Adds the cached answers to the map, and returns the other questions. */
  private <Q, T> List<Q> fromCache(Collection<Q> questions, Map<Q, List<T>> found) {
    List<Q> open = new ArrayList<>();
    for (Q question : new LinkedHashSet<>(questions)) {
      answers
          .<T>find(key(question), notBefore)
          .ifPresentOrElse(rows -> found.put(question, rows), () -> open.add(question));
    }
    return open;
  }

  /** Callers that ask at the same time share one read, which is not cached. */
  public <T> List<T> shared(Object question, Supplier<List<T>> read) {
    return answers.share(key(question), notBefore, client::await, read);
  }

  private Key key(Object question) {
    return new Key(systemName(), client.identity().profile(), question);
  }
}
