package io.db2imcp.guard.dependents;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the table names of masks and row rules mean on one system. For one statement. The questions
 * start from a table that the statement reads, so their cost does not grow with the policy.
 *
 * <p>A name that the system lacks may be misspelt, or have the wrong library, which must not leave
 * open the table that was meant. It may as well be another system's table, which must do no harm
 * here.
 */
public final class PolicyTableNames {
  private record Nearest(TableName name, Library library) {}

  private final Catalog catalog;
  private final List<String> libraries;

  /** A neighbour that comes or goes reveals nothing, so no statement waits to have it confirmed. */
  private final Dependencies unnoted;

  private final Set<Table> followed = new HashSet<>();
  private final Map<Table, Set<Table>> spellings = new HashMap<>();

  /**
   * @param libraries those that the masks and rules name, in which their aliases would be
   */
  public PolicyTableNames(Catalog catalog, List<String> libraries) {
    this.catalog = catalog;
    this.libraries = libraries;
    this.unnoted = new Dependencies(catalog.noting(null), List.of());
  }

  /** A pattern such as {@code *.STAFF} can match an alias in a library that is not searched. */
  public void noteAlias(Table alias) {
    if (followed.add(alias)) {
      spellings.clear();
    }
  }

  /** Whether a name or pattern matches the table, or an alias that stands for it. */
  public boolean means(TableName name, Table table) {
    return withAliases(table).stream().anyMatch(name::matches);
  }

  private Set<Table> withAliases(Table table) {
    return spellings.computeIfAbsent(
        table,
        first -> {
          Set<Table> all = new LinkedHashSet<>();
          addWithAliases(table, all);
          return all;
        });
  }

  private void addWithAliases(Table table, Set<Table> all) {
    if (all.add(table) && !Table.isDummy(table.library().name(), table.name())) {
      Stream.concat(
              followed.stream().filter(alias -> alias.standsFor(table)),
              libraries.isEmpty() ? Stream.empty() : catalog.aliasesOf(table, libraries).stream())
          .forEach(alias -> addWithAliases(alias, all));
    }
  }

  /**
   * The table of that name, or the one that an alias of that name stands for. None for a pattern.
   */
  public Optional<Table> find(TableName name) {
    return name.isPattern()
        ? Optional.empty()
        : unnoted.catalog().table(name.library(), name.name()).flatMap(unnoted::behindAliases);
  }

  /** Has {@link #find} answer for all these names from one statement for each library. */
  public void readAhead(Collection<TableName> names) {
    TableName.readAhead(names.stream().filter(name -> !name.isPattern()).toList(), catalog);
  }

  /** Those of the names that the system lacks, and that may have been meant for this table. */
  public Set<TableName> mayMean(Collection<TableName> names, Table table) {
    List<TableName> close =
        names.stream()
            .distinct()
            .filter(name -> !name.isPattern() && !means(name, table))
            .filter(
                name ->
                    withAliases(table).stream().anyMatch(known -> isClose(name, known, List.of())))
            .toList();
    readAhead(close);
    return close.stream()
        .filter(name -> find(name).isEmpty())
        .filter(
            name ->
                withAliases(table).stream()
                    .anyMatch(
                        known ->
                            known.isNamed(name.name())
                                || isClose(name, known, nearest(name, known.library()))))
        .collect(Collectors.toSet());
  }

  /**
   * Whether the table has that name in another library, or is among the nearest beside its rivals.
   */
  private static boolean isClose(TableName name, Table table, List<String> rivals) {
    List<String> libraryNames = List.of(table.library().name(), table.library().systemName());
    List<String> own = qualified(libraryNames, List.of(table.name(), table.systemName())).toList();
    return table.isNamed(name.name())
        || (!NearNames.of(name.library(), libraryNames).isEmpty()
            && !Collections.disjoint(
                own,
                NearNames.of(
                    name.toString(), Stream.concat(own.stream(), rivals.stream()).toList())));
  }

  /** The spellings that are nearest to a missing name, in its own library and in one other. */
  private List<String> nearest(TableName name, Library library) {
    return catalog.remembered(
        new Nearest(name, library),
        () ->
            NearNames.of(
                name.toString(),
                Stream.concat(
                        qualified(
                            List.of(library.name(), library.systemName()),
                            catalog.tableSpellings(library.name())),
                        qualified(List.of(name.library()), catalog.tableSpellings(name.library())))
                    .toList()));
  }

  private static Stream<String> qualified(List<String> libraries, List<String> tables) {
    return libraries.stream()
        .distinct()
        .flatMap(library -> tables.stream().map(table -> library + "." + table));
  }

  /** The tables to try {@link #mayMean} on, for a message to the operator. It reads a lot. */
  public List<Table> candidatesFor(TableName name) {
    List<String> known =
        new Listings(catalog)
            .libraries().stream()
                .flatMap(library -> Stream.of(library.name(), library.systemName()))
                .toList();
    Stream<Table> near =
        NearNames.of(name.library(), known).stream()
            .flatMap(
                library ->
                    NearNames.of(
                            name.toString(),
                            qualified(List.of(library), catalog.tableSpellings(library)).toList())
                        .stream()
                        .flatMap(
                            spelling ->
                                catalog
                                    .table(library, spelling.substring(library.length() + 1))
                                    .stream()));
    return Stream.concat(catalog.tablesNamed(name.name()).stream(), near)
        .flatMap(table -> unnoted.behindAliases(table).stream())
        .distinct()
        .toList();
  }

  /** Why a table near a missing name is refused. It omits that name, which may be hidden. */
  public static String mayBeMeantBy(String maskOrRule) {
    return "may be the table meant by a %s whose table name is close to it, but not on this system,"
            .formatted(maskOrRule)
        + " and cannot be used until the operator corrects that";
  }
}
