package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the catalog knows of how a table's rows relate to others, cached. */
public record Keys(Catalog catalog, Table table) {
  /**
   * A foreign key.
   *
   * @param columns this table's to the parent's
   */
  public record Foreign(Library library, String parent, Map<String, String> columns) {}

  /** Each set of columns that no two rows share: constraints, unique indexes and DDS keys. */
  public List<List<String>> unique() {
    return catalog.remembered(
        List.of("unique keys", table),
        () ->
            AccessPaths.over(catalog, table.library().name(), List.of(table.name())).stream()
                .filter(path -> path.unique().matches("[UV]") && !path.sparse() && !path.derived())
                .map(path -> path.keys().stream().map(KeyColumn::name).toList())
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList());
  }

  public boolean areUnique(Collection<String> columns) {
    return unique().stream().anyMatch(columns::containsAll);
  }

  public List<Foreign> foreign() {
    return catalog.remembered(List.of("foreign keys", table), this::readForeign);
  }

  private List<Foreign> readForeign() {
    Map<String, Foreign> byName = new LinkedHashMap<>();
    for (Constraint part : Constraint.of(catalog, table)) {
      Constraint.Parent parent = part.parent();
      if (parent != null) {
        byName
            .computeIfAbsent(
                part.name(),
                name -> new Foreign(parent.library(), parent.table(), new LinkedHashMap<>()))
            .columns()
            .put(part.column(), parent.column());
      }
    }
    return List.copyOf(byName.values());
  }
}
