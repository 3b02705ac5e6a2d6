package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    UniqueKeys others = new UniqueKeys(catalog, tables);
    Map<Table, List<UniqueKeys.Key>> byTable =
        Stream.concat(orNone(others::ofFiles), orNone(others::ofIndexes))
            .collect(Collectors.groupingBy(UniqueKeys.Key::table));
    return one -> {
      List<Constraint> own = constraints.apply(one.table());
      List<List<String>> unique =
          Stream.concat(
                  uniqueAmong(own),
                  byTable.getOrDefault(one.table(), List.of()).stream()
                      .map(UniqueKeys.Key::columns))
              .distinct()
              .toList();
      return List.of(new Known(unique, foreignAmong(own)));
    };
  }

  /** A key that cannot be read counts as not unique, which makes a join slower but never wrong. */
  private static Stream<UniqueKeys.Key> orNone(Supplier<List<UniqueKeys.Key>> read) {
    try {
      return read.get().stream();
    } catch (Failure failure) {
      if (!failure.isDb2Error()) {
        throw failure;
      }
      return Stream.empty();
    }
  }

  private static Stream<List<String>> uniqueAmong(List<Constraint> constraints) {
    return constraints.stream()
        .filter(part -> part.type().matches("PRIMARY KEY|UNIQUE"))
        .collect(
            Collectors.groupingBy(
                Constraint::name,
                LinkedHashMap::new,
                Collectors.mapping(Constraint::column, Collectors.toList())))
        .values()
        .stream();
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

  static List<Foreign> foreignAmong(List<Constraint> constraints) {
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
