package io.db2imcp.guard.dependents;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
  protected final Dependencies dependencies;
  private final boolean idle;
  private final T nothing;

  /** Null while a table is being visited. */
  private final Map<Table, @Nullable T> visited = new HashMap<>();

  /**
   * @param idle whether there is nothing to look for, so that the catalog need not be asked
   * @param nothing the result for an object on which nothing bears
   */
  protected DependencyWalk(Dependencies dependencies, boolean idle, T nothing) {
    this.catalog = dependencies.catalog();
    this.dependencies = dependencies;
    this.idle = idle;
    this.nothing = nothing;
  }

  /** What is declared on the table itself, together with {@link #inherited}. */
  protected abstract T visit(Table table);

  /** What a view or a materialized query table inherits from the objects that it uses. */
  protected abstract T throughQuery(Table view, List<Base> bases);

  /** What a logical file or a history table inherits from the tables that it mirrors. */
  protected abstract T throughFields(Table table, List<Table> bases);

  /** The result for an object whose bases are not known, or that is met again under itself. */
  protected abstract T unknown();

  public final T of(Table table) {
    if (idle) {
      return nothing;
    }
    if (!visited.containsKey(table)) {
      visited.put(table, null);
      visited.put(table, visit(table));
    }
    T result = visited.get(table);
    return result == null ? unknown() : result;
  }

  protected final T inherited(Table table) {
    if (Library.isIbms(table.library().name()) || table.isSchemaCatalogView()) {
      return nothing; // IBM's views are judged by name, in guard.allow.
    }
    List<Base> bases =
        dependencies.couldHoldHistory(table)
            ? dependencies.historyOf(table)
            : dependencies.of(table);
    if (bases.contains(new Base.Unknown())) {
      return unknown();
    }
    if (bases.isEmpty()) {
      return nothing;
    }
    return table.hasQuery()
        ? throughQuery(table, bases)
        : throughFields(table, Dependencies.tablesAmong(bases).toList());
  }

  /** Whether a function or a variable uses something that the catalog does not name. */
  public final boolean readsUnknown(Base object) {
    return !idle && dependencies.downToTables(object).contains(new Base.Unknown());
  }

  /** Whether anything bears on a table, or on what a function or a variable reads. */
  public final boolean isProtected(Base object) {
    return !idle
        && (readsUnknown(object)
            || Dependencies.tablesAmong(dependencies.downToTables(object))
                .anyMatch(
                    table ->
                        dependencies
                            .behindAliases(table)
                            .map(target -> !of(target).equals(nothing))
                            .orElse(true)));
  }

  protected final List<Table> protectedAmong(List<Table> tables) {
    return tables.stream().filter(table -> !of(table).equals(nothing)).toList();
  }

  /** Empty if the catalog does not hold the view's query. */
  protected final Optional<ViewQuery> queryOf(Table view, List<Base> bases) {
    // An unqualified name in a view is beyond doubt only if all that it uses is in one library.
    List<String> libraries =
        bases.stream()
            .flatMap(
                base ->
                    base instanceof Base.Named named
                        ? Stream.of(named.library().name())
                        : Stream.empty())
            .filter(library -> !Library.isIbms(library))
            .distinct()
            .toList();
    return StoredSql.queryOf(catalog, view)
        .map(sql -> new ViewQuery(view, sql, libraries.size() == 1 ? libraries.get(0) : null));
  }

  /** The fields of the base files that have this column's name, type and length. */
  protected final List<TableColumn> sameFields(Column column, List<Table> bases) {
    return bases.stream()
        .flatMap(
            base ->
                catalog.columns(base).stream()
                    .filter(field -> isSameField(field, column))
                    .map(field -> new TableColumn(base, field)))
        .toList();
  }

  protected static boolean isSameField(Column base, Column column) {
    return base.isNamed(column.name())
        && base.dataType().equals(column.dataType())
        && Objects.equals(base.length(), column.length());
  }
}
