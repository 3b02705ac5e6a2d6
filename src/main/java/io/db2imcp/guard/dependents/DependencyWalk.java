package io.db2imcp.guard.dependents;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.Dependencies.Base;
import io.db2imcp.guard.allow.AllowedTables;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.statement.IndirectRead;
import io.db2imcp.guard.statement.ObjectName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks from an object that a statement names down to the tables under it, visiting each once. A
 * subclass says what the object inherits at each step: masks, row rules or audited columns. For one
 * statement.
 *
 * @param <T> what is found for one table, view or file
 */
public abstract class DependencyWalk<T> {
  /** The query of a view, with the library of its unqualified names unless that is in doubt. */
  public record ViewQuery(Table view, String sql, @Nullable String library) {}

  protected final Catalog catalog;
  private final boolean idle;
  private final Supplier<List<Table>> declared;
  private final T nothing;
  private final T circular;
  private final T summary;
  private final Map<Table, T> visited = new HashMap<>();

  /**
   * @param idle whether there is nothing to look for, so that the catalog need not be asked
   * @param declared the tables that the operator's files protect
   * @param nothing the result for an object on which nothing bears
   * @param circular the result for an object that is met again under itself
   * @param summary the result for a materialized query table over a protected table
   */
  protected DependencyWalk(
      Catalog catalog,
      boolean idle,
      Supplier<List<Table>> declared,
      T nothing,
      T circular,
      T summary) {
    this.catalog = catalog;
    this.idle = idle;
    this.declared = declared;
    this.nothing = nothing;
    this.circular = circular;
    this.summary = summary;
  }

  /** What is declared on the table itself, together with {@link #inherited}. */
  protected abstract T visit(Table table);

  /** What a view inherits from the objects that the catalog says it uses. */
  protected abstract T throughView(Table view, List<Base> bases);

  /** What a logical file or a history table inherits from the declared tables that it mirrors. */
  protected abstract T throughFields(Table table, List<Table> bases);

  public final T of(Table table) {
    T result = idle ? nothing : visited.putIfAbsent(table, circular);
    if (result == null) {
      result = visit(table);
      visited.put(table, result);
    }
    return result;
  }

  protected final T inherited(Table table) {
    if (IbmNames.isLibrary(table.library().name())) {
      return nothing; // IBM's views are judged by name, in AllowedServices.
    }
    return switch (table.kind()) {
      case VIEW -> throughView(table, Dependencies.ofView(catalog, table));
      case LOGICAL_FILE ->
          throughFields(table, declaredUnder(table.library(), table.name(), "LOGICAL FILE"));
      case MATERIALIZED_QUERY_TABLE -> summarisesProtected(table) ? summary : nothing;
      case TABLE, PHYSICAL_FILE, ALIAS -> throughFields(table, tablesWithHistoryIn(table));
    };
  }

  /** Whether a function, one that it calls, or a variable's default reads a protected table. */
  public final boolean readsProtected(IndirectRead read) {
    if (read.kind() == IndirectRead.Kind.VARIABLE) {
      return !idle && !declaredUnder(read.library(), read.name(), "VARIABLE").isEmpty();
    }
    return !idle && routineReadsProtected(read.library().name(), read.name(), new HashSet<>());
  }

  private boolean routineReadsProtected(String library, String name, Set<ObjectName> seen) {
    return seen.add(new ObjectName(library, name))
        && !IbmNames.isLibrary(library)
        && anyProtected(
            Dependencies.ofRoutine(catalog, catalog.library(library), name), library, seen);
  }

  protected final boolean viewReadsProtected(Table view, List<Base> bases) {
    // Few views are built on nothing, so an empty list is checked from the tables' side.
    return bases.isEmpty()
        ? !declaredUnder(view.library(), view.name(), "VIEW").isEmpty()
        : anyProtected(bases, view.library().name(), new HashSet<>());
  }

  private boolean summarisesProtected(Table table) {
    return anyProtected(
            Dependencies.ofView(catalog, table), table.library().name(), new HashSet<>())
        || !declaredUnder(table.library(), table.name(), "MATERIALIZED QUERY TABLE").isEmpty();
  }

  /**
   * The declared tables whose history this table holds. A history table has the columns of its
   * base, and comparing those first spares most tables a costly catalog query.
   */
  private List<Table> tablesWithHistoryIn(Table table) {
    return declared.get().stream()
        .filter(base -> !base.equals(table) && columnNames(base).equals(columnNames(table)))
        .filter(base -> isRelated(base, table.library(), table.name(), "HISTORY TABLE"))
        .toList();
  }

  /** Empty if the catalog does not hold the view's query. */
  protected final Optional<ViewQuery> queryOf(Table view, List<Base> bases) {
    // An unqualified name in a view is beyond doubt only if all that it uses is in one library.
    List<String> libraries =
        bases.stream()
            .flatMap(base -> Stream.ofNullable(base.library()))
            .filter(library -> !IbmNames.isLibrary(library))
            .distinct()
            .toList();
    return Dependencies.viewDefinition(catalog, view)
        .map(sql -> new ViewQuery(view, sql, libraries.size() == 1 ? libraries.get(0) : null));
  }

  /** The fields of the base files that have this column's name, type and length. */
  protected final List<TableColumn> sameFields(Column column, List<Table> bases) {
    return bases.stream()
        .flatMap(base -> catalog.columns(base).stream().map(field -> new TableColumn(base, field)))
        .filter(field -> isSameField(field.column(), column))
        .toList();
  }

  protected static boolean isSameField(Column base, Column column) {
    return base.isNamed(column.name())
        && base.dataType().equals(column.dataType())
        && Objects.equals(base.length(), column.length());
  }

  /** The table of that name, or the one on this system that it is an alias for, whoever asks. */
  static Optional<Table> behindAliases(Catalog catalog, String library, String name) {
    Optional<Table> table = catalog.table(library, name);
    for (int i = 0; i < AllowedTables.MAX_ALIAS_CHAIN; i++) {
      Table.AliasTarget alias = table.map(Table::aliasTarget).orElse(null);
      if (alias != null && alias.remoteDatabase() == null) {
        table = catalog.table(alias.library(), alias.name());
      }
    }
    return table.filter(found -> found.aliasTarget() == null);
  }

  /** Each base is tried as a table and as a routine, since the catalog's type codes vary. */
  private boolean anyProtected(List<Base> bases, String ownLibrary, Set<ObjectName> seen) {
    for (Base base : bases) {
      for (String library : librariesOf(base, ownLibrary)) {
        Table table = behindAliases(catalog, library, base.name()).orElse(null);
        if ((table != null && !of(table).equals(nothing))
            || routineReadsProtected(library, base.name(), seen)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A base without a library may be in its dependent's, or in that of any declared table. */
  private List<String> librariesOf(Base base, String ownLibrary) {
    if (base.library() != null) {
      return List.of(base.library());
    }
    Stream<String> others = declared.get().stream().map(table -> table.library().name());
    return Stream.concat(Stream.of(ownLibrary), others).distinct().toList();
  }

  private List<String> columnNames(Table table) {
    return catalog.columns(table).stream().map(Column::name).toList();
  }

  private List<Table> declaredUnder(Library library, String name, String relation) {
    return declared.get().stream()
        .filter(base -> isRelated(base, library, name, relation))
        .toList();
  }

  private boolean isRelated(Table base, Library library, String name, String relation) {
    return Dependencies.relations(catalog, base, library, name).stream()
        .anyMatch(type -> type.endsWith(relation));
  }
}
