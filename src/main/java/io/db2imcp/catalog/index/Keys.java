package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the catalog knows of how a table's rows relate to others, cached. */
public record Keys(Catalog catalog, Table table) {
  /**
   * A foreign key.
   *
   * @param columns this table's to the parent's
   */
  public record Foreign(Library library, String parent, Map<String, String> columns) {}

  private record Of(Table table) {}

  private record Known(List<List<String>> unique, List<Foreign> foreign) {}

  /** Reads the keys of many tables together, so that those of each are found in the cache. */
  public static void readAhead(Catalog catalog, Collection<Table> tables) {
    catalog.rememberedEach(tables.stream().map(Of::new).toList(), asked -> read(catalog, asked));
  }

  private static Function<Of, List<Known>> read(Catalog catalog, List<Of> asked) {
    List<Table> tables = asked.stream().map(Of::table).toList();
    Function<Table, List<Constraint>> constraints = Constraint.of(catalog, tables);
    Map<String, Set<List<String>>> unique = new HashMap<>();
    tables.stream()
        .collect(
            Collectors.groupingBy(
                table -> table.library().name(),
                Collectors.mapping(Table::name, Collectors.toList())))
        .forEach(
            (library, names) ->
                AccessPaths.over(catalog, library, names).stream()
                    .filter(
                        path ->
                            path.unique().matches("[UV]")
                                && !path.sparse()
                                && !path.derived()
                                && !path.keys().isEmpty())
                    .forEach(
                        path ->
                            unique
                                .computeIfAbsent(
                                    library + "." + path.table(), first -> new LinkedHashSet<>())
                                .add(path.keys().stream().map(KeyColumn::name).toList())));
    return one ->
        List.of(
            new Known(
                List.copyOf(unique.getOrDefault(one.table().qualifiedName(), Set.of())),
                foreignAmong(constraints.apply(one.table()))));
  }

  private Known known() {
    Of question = new Of(table);
    return Objects.requireNonNull(
            catalog.rememberedEach(List.of(question), asked -> read(catalog, asked)).get(question))
        .get(0);
  }

  /** Each set of columns that no two rows share: constraints, unique indexes and DDS keys. */
  public List<List<String>> unique() {
    return known().unique();
  }

  public boolean areUnique(Collection<String> columns) {
    return unique().stream().anyMatch(columns::containsAll);
  }

  public List<Foreign> foreign() {
    return known().foreign();
  }

  private static List<Foreign> foreignAmong(List<Constraint> constraints) {
    Map<String, Foreign> byName = new LinkedHashMap<>();
    for (Constraint part : constraints) {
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
