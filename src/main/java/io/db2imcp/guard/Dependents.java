package io.db2imcp.guard;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.Dependencies.Base;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what an object is built on, among tables that are protected by masks or by row rules. */
final class Dependents {
  private final Catalog catalog;
  private final Supplier<List<Table>> declared;
  private final Predicate<Table> isProtected;

  /**
   * @param declared the tables that the operator's files name
   * @param isProtected true of those, and of whatever is built on them
   */
  Dependents(Catalog catalog, Supplier<List<Table>> declared, Predicate<Table> isProtected) {
    this.catalog = catalog;
    this.declared = declared;
    this.isProtected = isProtected;
  }

  /** Whether a routine, or one that it calls, reads a protected table. */
  boolean routineReadsProtected(ObjectName routine) {
    return routineReadsProtected(routine, new HashSet<>());
  }

  /** Whether a global variable takes its default from a protected table. */
  boolean variableReadsProtected(ObjectName variable) {
    return !basesOf(catalog.library(variable.library()), variable.name(), "VARIABLE").isEmpty();
  }

  private boolean routineReadsProtected(ObjectName routine, Set<ObjectName> seen) {
    return seen.add(routine)
        && !IbmNames.isLibrary(routine.library())
        && anyProtected(
            Dependencies.ofRoutine(catalog, catalog.library(routine.library()), routine.name()),
            routine.library(),
            seen);
  }

  /** Whether a view uses a protected table. */
  boolean viewReadsProtected(Table view) {
    List<Base> bases = Dependencies.ofView(catalog, view);
    // Few views are built on nothing, so the catalog's silence gets a second opinion.
    return bases.isEmpty()
        ? !basesOf(view.library(), view.name(), "VIEW").isEmpty()
        : anyProtected(bases, view.library().name(), new HashSet<>());
  }

  boolean summarisesProtected(Table table) {
    return anyProtected(
            Dependencies.ofView(catalog, table), table.library().name(), new HashSet<>())
        || !basesOf(table.library(), table.name(), "MATERIALIZED QUERY TABLE").isEmpty();
  }

  /** The declared files under a logical file. */
  List<Table> physicalFilesOf(Table file) {
    return basesOf(file.library(), file.name(), "LOGICAL FILE");
  }

  /**
   * The declared tables whose history this one holds. It then has their columns, which spares most
   * tables the costly question.
   */
  List<Table> tablesWithHistoryIn(Table table) {
    return declared.get().stream()
        .filter(base -> !base.equals(table) && columnNames(base).equals(columnNames(table)))
        .filter(base -> isRelated(base, table.library(), table.name(), "HISTORY TABLE"))
        .toList();
  }

  /** Each base is tried as a table and as a routine, since the catalog's type codes vary. */
  private boolean anyProtected(List<Base> bases, String ownLibrary, Set<ObjectName> seen) {
    return bases.stream()
        .flatMap(base -> meanings(base, ownLibrary))
        .anyMatch(
            name ->
                TableRules.behindAliases(catalog, name.library(), name.name())
                        .filter(isProtected)
                        .isPresent()
                    || routineReadsProtected(name, seen));
  }

  private Stream<ObjectName> meanings(Base base, String ownLibrary) {
    String known = base.library();
    Stream<String> libraries =
        known != null
            ? Stream.of(known)
            : Stream.concat(
                Stream.of(ownLibrary), declared.get().stream().map(t -> t.library().name()));
    return libraries.distinct().map(library -> new ObjectName(library, base.name()));
  }

  /** An unqualified name in a view is beyond doubt only if all that it uses is in one library. */
  static @Nullable String onlyLibrary(List<Base> bases) {
    List<String> libraries =
        bases.stream()
            .flatMap(base -> Stream.ofNullable(base.library()))
            .filter(library -> !IbmNames.isLibrary(library))
            .distinct()
            .toList();
    return libraries.size() == 1 ? libraries.get(0) : null;
  }

  static boolean isSameField(Column base, Column column) {
    return base.isNamed(column.name())
        && base.dataType().equals(column.dataType())
        && Objects.equals(base.length(), column.length());
  }

  private List<String> columnNames(Table table) {
    return catalog.columns(table).stream().map(Column::name).toList();
  }

  private List<Table> basesOf(Library library, String name, String relation) {
    return declared.get().stream()
        .filter(base -> isRelated(base, library, name, relation))
        .toList();
  }

  private boolean isRelated(Table base, Library library, String name, String relation) {
    return Dependencies.relations(catalog, base, library, name).stream()
        .anyMatch(type -> type.endsWith(relation));
  }
}
