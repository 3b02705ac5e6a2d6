package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The joins between the tables that one caller may see: declared relations, and foreign keys. */
final class Relations {
  private final Catalog catalog;
  private final Tables tables;
  private final List<Annotation> annotations;
  private final Map<ModelTable, List<Join>> byTable = new HashMap<>();

  Relations(Session session, Tables tables) {
    this.tables = tables;
    catalog = session.unfilteredCatalog();
    annotations =
        Stream.concat(
                session.business().annotations().stream(),
                session.business().model().viewAnnotations().stream())
            .toList();
  }

  /** Each join once, however often it is declared. */
  List<Join> from(ModelTable table) {
    return byTable.computeIfAbsent(table, this::collect);
  }

  /** The join to the labels of a column. Empty if the caller may not read them. */
  Optional<Join> toLabels(ModelTable from, Column column, Annotation.Lookup lookup) {
    if (!tables.sees(lookup.table()) || (lookup.where() != null && !tables.sees(lookup.where()))) {
      return Optional.empty();
    }
    ModelTable codes =
        tables.require(lookup.table(), "The lookup of " + from.name() + "." + column.name());
    return Optional.of(join(from, codes, Map.of(column.name(), lookup.key()), true, lookup));
  }

  private List<Join> collect(ModelTable table) {
    List<Join> found = new ArrayList<>();
    for (Keys.Foreign key : keys(table).map(Keys::foreign).orElse(List.of())) {
      tables
          .find(new TableName(key.library().name(), key.parent()))
          .ifPresent(
              parent -> found.add(new Join(table, parent, key.columns(), Join.Kind.FOREIGN_KEY)));
    }
    for (Annotation about : annotations) {
      for (Annotation.Relation relation : about.relations()) {
        String cardinality = Objects.toString(relation.cardinality(), "");
        if (table.is(about.table())) {
          tables
              .find(relation.table())
              .ifPresent(
                  to ->
                      found.add(
                          join(table, to, relation.join(), cardinality.endsWith("-one"), null)));
        }
        if (table.is(relation.table())) {
          tables
              .find(about.table())
              .ifPresent(
                  to ->
                      found.add(
                          join(
                              table,
                              to,
                              reversed(relation.join()),
                              cardinality.startsWith("one-"),
                              null)));
        }
      }
    }
    Map<List<Object>, Join> distinct = new LinkedHashMap<>();
    for (Join join : found) {
      distinct.merge(
          List.of(join.to(), join.columns()), join, (first, next) -> first.toOne() ? first : next);
    }
    return List.copyOf(distinct.values());
  }

  private Join join(
      ModelTable from,
      ModelTable to,
      Map<String, String> written,
      boolean toOne,
      Annotation.@Nullable Lookup lookup) {
    Map<String, String> columns = new LinkedHashMap<>();
    written.forEach((ours, theirs) -> columns.put(longName(from, ours), longName(to, theirs)));
    boolean unique = keys(to).filter(keys -> keys.areUnique(columns.values())).isPresent();
    return new Join(
        from,
        to,
        columns,
        unique ? Join.Kind.UNIQUE_KEY : toOne ? Join.Kind.DECLARED_TO_ONE : Join.Kind.TO_MANY,
        lookup);
  }

  static Map<String, String> reversed(Map<String, String> columns) {
    Map<String, String> back = new LinkedHashMap<>();
    columns.forEach((ours, theirs) -> back.put(theirs, ours));
    return back;
  }

  private Optional<Keys> keys(ModelTable table) {
    return table.target().map(target -> new Keys(catalog, target));
  }

  private static String longName(ModelTable table, String column) {
    return table.findColumn(column).map(Column::name).orElse(column);
  }
}
