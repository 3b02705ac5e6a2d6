package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.DependencyRows.Used;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.failure.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What views, logical files, routines and other objects are built on. Every question starts from
 * the dependent, and is cached for that version of it. Where the catalog is silent, the answer is
 * {@link Base.Unknown}. IBM's own objects are not looked into.
 *
 * @param libraryList where else to look for a name that a routine writes without its library
 */
public record Dependencies(Catalog catalog, List<String> libraryList) {
  private static final int MAX_ALIAS_CHAIN = 8;
  private static final int MAX_LEVELS_READ_AHEAD = 8;
  private static final List<Base> UNKNOWN = List.of(new Base.Unknown());
  private static final Pattern FROM = Pattern.compile("(?i)\\bFROM\\b");

  private record BasesOf(Table table) {}

  /** What an object is directly built on. For a history table, see {@link #historyOf}. */
  public List<Base> of(Base object) {
    if (object instanceof Base.OfTable named) {
      return of(named.table());
    }
    if (object instanceof Base.OfRoutine routine && !Library.isIbms(routine.library().name())) {
      List<Overload> overloads =
          Functions.routinesNamed(catalog, routine.library(), routine.name());
      return overloads.isEmpty() ? UNKNOWN : ofOverloads(routine.library(), overloads);
    }
    if (object instanceof Base.OfVariable variable && !Library.isIbms(variable.library().name())) {
      return find(
          DependencyRows.linked(
              catalog, Premises.Source.VARIABLES, variable.library(), variable.name()),
          variable.library());
    }
    return List.of();
  }

  public List<Base> of(Table table) {
    Table.AliasTarget alias = table.aliasTarget();
    if (alias != null) {
      return alias.remoteDatabase() == null
          ? tableOrUnknown(alias.library(), alias.name())
          : UNKNOWN;
    }
    if (table.isSchemaCatalogView()) {
      return tableOrUnknown("QSYS2", table.name());
    }
    List<Base> bases = basesOf(List.of(table)).getOrDefault(new BasesOf(table), List.of());
    // A base can be renamed with no change to what is built on it.
    tablesAmong(bases).forEach(catalog::relyOn);
    return bases;
  }

  /** What the static SQL of any of a routine's overloads uses. */
  public List<Base> ofOverloads(Library library, List<Overload> overloads) {
    return find(DependencyRows.ofRoutines(catalog, library, overloads), library);
  }

  /** The table whose history this table holds, if there is one. */
  public List<Base> historyOf(Table table) {
    return table.kind() == TableKind.TABLE && !Library.isIbms(table.library().name())
        ? find(
            DependencyRows.linked(
                catalog, Premises.Source.HISTORY_TABLES, table.library(), table.name()),
            table.library())
        : List.of();
  }

  /**
   * A history table has the timestamps of its period, so its columns spare most tables the
   * question.
   */
  public boolean couldHoldHistory(Table table) {
    return table.kind() == TableKind.TABLE
        && catalog.columns(table).stream()
                .filter(column -> column.dataType().startsWith("TIMEST"))
                .count()
            > 1;
  }

  /**
   * An object and all that lies under it.
   *
   * @param askHistory which tables to ask {@link #historyOf} about
   */
  public Set<Base> closure(Base object, Predicate<Table> askHistory) {
    return reach(
        object,
        base ->
            base instanceof Base.OfTable named && askHistory.test(named.table())
                ? Stream.concat(of(base).stream(), historyOf(named.table()).stream()).toList()
                : of(base));
  }

  /** A routine or variable, those that it uses in turn, and the tables that any of them names. */
  public Set<Base> downToTables(Base object) {
    return reach(object, base -> base instanceof Base.OfTable ? List.of() : of(base));
  }

  private static Set<Base> reach(Base start, Function<Base, List<Base>> step) {
    Set<Base> reached = new LinkedHashSet<>(List.of(start));
    Deque<Base> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      step.apply(open.remove()).stream().filter(reached::add).forEach(open::add);
    }
    return reached;
  }

  /** The table itself, or the one on this system that it is an alias for. */
  public Optional<Table> behindAliases(Table table) {
    Optional<Table> reached = Optional.of(table);
    for (int i = 0; i < MAX_ALIAS_CHAIN && reached.map(Table::aliasTarget).isPresent(); i++) {
      reached = tablesAmong(of(reached.get())).findFirst();
    }
    return reached.filter(found -> found.aliasTarget() == null);
  }

  /**
   * Reads what lies under many tables in a few statements, so that {@link #of} finds it in the
   * cache.
   */
  public void readAhead(Collection<Table> tables) {
    Collection<Table> level = tables;
    for (int i = 0; i < MAX_LEVELS_READ_AHEAD && !level.isEmpty(); i++) {
      lookUp(
          level.stream()
              .flatMap(table -> Stream.ofNullable(table.aliasTarget()))
              .map(target -> new Used(target.library(), target.name(), "TABLE"))
              .toList());
      basesOf(level);
      level = level.stream().flatMap(table -> tablesAmong(of(table))).distinct().toList();
    }
  }

  /**
   * Whoever reads a logical file needs the columns of its physical files too, so one statement
   * reads them all. An error is left for the read that needs the answer.
   */
  public void readColumnsAhead(Table table) {
    if (table.kind() != TableKind.LOGICAL_FILE) {
      return;
    }
    try {
      List<Base> bases = basesOf(List.of(table)).getOrDefault(new BasesOf(table), List.of());
      new ManyColumns(catalog, Stream.concat(Stream.of(table), tablesAmong(bases)).toList())
          .readAhead();
    } catch (Failure failure) {
      if (!failure.isDb2Error()) {
        throw failure;
      }
    }
  }

  /** As {@link #readAhead}, for the routines that have these names in one library. */
  public void readRoutinesAhead(Library library, List<String> names) {
    if (!Library.isIbms(library.name())) {
      List<Overload> overloads =
          Functions.readAhead(catalog, library, names).stream().flatMap(List::stream).toList();
      readAhead(tablesAmong(ofOverloads(library, overloads)).toList());
    }
  }

  public static Stream<Table> tablesAmong(Collection<Base> bases) {
    return bases.stream()
        .flatMap(
            base -> base instanceof Base.OfTable named ? Stream.of(named.table()) : Stream.empty());
  }

  private Map<BasesOf, List<Base>> basesOf(Collection<Table> tables) {
    Map<BasesOf, List<Base>> bases = new HashMap<>();
    Dependencies unnoted = new Dependencies(catalog.noting(null), List.of());
    tables.stream()
        .filter(
            table ->
                table.kind().isViewOrLogicalFile()
                    || table.kind() == TableKind.MATERIALIZED_QUERY_TABLE)
        .filter(table -> !Library.isIbms(table.library().name()) && !table.isSchemaCatalogView())
        .collect(
            Collectors.groupingBy(
                table -> List.of(table.library(), table.kind()),
                Collectors.mapping(BasesOf::new, Collectors.toList())))
        .values()
        .forEach(alike -> bases.putAll(catalog.rememberedEach(alike, unnoted::readBases)));
    return bases;
  }

  private Function<BasesOf, List<Base>> readBases(List<BasesOf> questions) {
    Map<String, List<Used>> used =
        DependencyRows.byTableName(catalog, questions.stream().map(BasesOf::table).toList());
    lookUp(used.values().stream().flatMap(List::stream).toList());
    Dependencies fresh = new Dependencies(catalog.fresh(), libraryList);
    return question -> {
      Table table = question.table();
      List<Used> own = used.get(table.name());
      if (own == null) {
        return readsNoTable(table) ? List.of() : UNKNOWN;
      }
      List<Base> bases = find(own, table.library());
      // A base that the cache says is missing may have been created since.
      return bases.containsAll(UNKNOWN) ? fresh.find(own, table.library()) : bases;
    };
  }

  /** Only a view such as {@code VALUES 1} is built on nothing. */
  private boolean readsNoTable(Table table) {
    return table.kind() == TableKind.VIEW
        && StoredSql.queryOf(catalog, table).filter(sql -> !FROM.matcher(sql).find()).isPresent();
  }

  private void lookUp(List<Used> used) {
    Map<String, List<String>> byLibrary = new HashMap<>();
    for (Used one : used) {
      if (one.library() != null && mayBeTable(one)) {
        byLibrary.computeIfAbsent(one.library(), first -> new ArrayList<>()).add(one.name());
      }
    }
    byLibrary.forEach(catalog::readAhead);
  }

  private List<Base> find(List<Used> used, Library own) {
    lookUp(used);
    Set<Base> bases = new LinkedHashSet<>();
    for (Used one : used) {
      if (!one.type().matches(".*TYPE|SEQUENCE|SCHEMA|INDEX|XSR.*")) {
        Stream<String> libraries =
            one.library() != null
                ? Stream.of(one.library())
                : Stream.concat(Stream.of(own.name()), libraryList.stream()).distinct();
        List<Base> found = libraries.flatMap(library -> find(one, library).stream()).toList();
        bases.addAll(found.isEmpty() ? UNKNOWN : found);
      }
    }
    return List.copyOf(bases);
  }

  /** A name whose type is not one of those known here is tried as a table and as a routine. */
  private List<Base> find(Used used, String library) {
    if (used.type().contains("VARIABLE")) {
      return List.of(new Base.OfVariable(catalog.library(library), used.name()));
    }
    List<Base> found = new ArrayList<>();
    if (mayBeTable(used)) {
      catalog.table(library, used.name()).map(Base.OfTable::new).ifPresent(found::add);
    }
    if (!used.type().matches(".*TABLE|VIEW|ALIAS")) {
      Library holder =
          Library.isIbms(library) ? new Library(library, library) : catalog.library(library);
      if (Library.isIbms(library)
          || !Functions.routinesNamed(catalog, holder, used.name()).isEmpty()) {
        found.add(new Base.OfRoutine(holder, used.name()));
      }
    }
    return found;
  }

  private static boolean mayBeTable(Used used) {
    return !used.type().matches("FUNCTION|PROCEDURE|.*VARIABLE|.*TYPE|SEQUENCE");
  }

  private List<Base> tableOrUnknown(String library, String name) {
    return catalog
        .table(library, name)
        .<List<Base>>map(table -> List.of(new Base.OfTable(table)))
        .orElse(UNKNOWN);
  }
}
