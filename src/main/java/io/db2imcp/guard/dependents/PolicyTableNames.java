package io.db2imcp.guard.dependents;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the table names of masks and row rules mean on one system. For one statement.
 *
 * <p>A name that the system lacks may be misspelt, which must not leave open the table that was
 * meant. It may as well be another system's table, which must do no harm here.
 */
public final class PolicyTableNames {
  private final Catalog catalog;
  private final Map<TableName, Optional<Table>> found = new HashMap<>();
  private final Map<TableName, List<Table>> nearby = new HashMap<>();

  public PolicyTableNames(Catalog catalog) {
    this.catalog = catalog;
  }

  /** The table of that name, or the one that an alias of that name stands for. */
  public Optional<Table> find(TableName name) {
    return found.computeIfAbsent(
        name, key -> DependencyWalk.behindAliases(catalog, key.library(), key.name()));
  }

  public boolean means(TableName name, Table table) {
    return name.names(table)
        || find(name).filter(t -> t.qualifiedName().equals(table.qualifiedName())).isPresent();
  }

  /** The tables with names near one that the system lacks. None for a name that it has. */
  public List<Table> nearMissing(TableName name) {
    return find(name).isPresent() ? List.of() : nearby.computeIfAbsent(name, this::near);
  }

  private List<Table> near(TableName name) {
    return catalog.tablesNear(name.library(), name.name()).stream()
        .flatMap(near -> find(new TableName(near.library().name(), near.name())).stream())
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
