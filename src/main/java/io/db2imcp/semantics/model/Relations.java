package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The joins between the tables that one caller may see: declared relations, and foreign keys. */
final class Relations {
  /** Which joins are wanted. */
  enum Reach {
    /**
     * Those that the YAML does not declare to-many. A customer file may have thousands of those.
     */
    LIKELY,
    /** All, since a unique key shows that a join gives one row, whatever the YAML says. */
    ALL
  }

  /** A relation of the YAML, in one of its two directions. */
  private record Declared(
      TableName from, TableName to, Map<String, String> columns, boolean toOne, boolean toMany) {}

  private final Catalog catalog;
  private final Tables tables;
  private final Business business;

  /** By the name of the table that they leave, without its library. */
  private final Map<String, List<Declared>> declared = new HashMap<>();

  private final Map<List<Object>, List<Join>> byTable = new HashMap<>();
  private boolean readAll;

  Relations(Session session, Tables tables) {
    this.tables = tables;
    catalog = session.unfilteredCatalog();
    business = session.business();
    for (Annotation about : business.annotationsWithViews()) {
      for (Annotation.Relation relation : about.relations()) {
        String cardinality = Objects.toString(relation.cardinality(), "");
        declare(
            new Declared(
                about.table(),
                relation.table(),
                relation.join(),
                cardinality.endsWith("-one"),
                cardinality.endsWith("-many")));
        declare(
            new Declared(
                relation.table(),
                about.table(),
                reversed(relation.join()),
                cardinality.startsWith("one-"),
                cardinality.startsWith("many-")));
      }
    }
  }

  private void declare(Declared relation) {
    declared.computeIfAbsent(relation.from().name(), first -> new ArrayList<>()).add(relation);
  }

  /** Each join once, however often it is declared. */
  List<Join> from(ModelTable table, Reach reach) {
    return byTable.computeIfAbsent(List.of(table, reach), first -> collect(table, reach));
  }

  /** Reads every table that a definition names, in a few statements. */
  void readAll() {
    if (!readAll) {
      readAll = true;
      tables.readAhead(
          Stream.of(
                  business.model().tables().stream(),
                  declared.values().stream().flatMap(List::stream).map(Declared::to),
                  business.annotationsWithViews().stream()
                      .flatMap(about -> about.lookups().values().stream())
                      .map(Annotation.Lookup::table))
              .flatMap(names -> names)
              .toList());
    }
  }

  /** Reads some tables together with all that their likely joins lead to. */
  void readAhead(Collection<TableName> starts) {
    Set<TableName> reached = new HashSet<>(starts);
    Collection<TableName> level = starts;
    for (int joins = 0; joins < Paths.MAX_JOINS; joins++) {
      level =
          level.stream()
              .flatMap(table -> declared.getOrDefault(table.name(), List.of()).stream())
              .filter(relation -> !relation.toMany())
              .map(Declared::to)
              .filter(reached::add)
              .toList();
    }
    tables.readAhead(reached);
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

  private List<Join> collect(ModelTable table, Reach reach) {
    List<Declared> own =
        table.names().stream()
            .flatMap(name -> declared.getOrDefault(name, List.of()).stream())
            .filter(
                relation -> table.is(relation.from()) && (reach == Reach.ALL || !relation.toMany()))
            .toList();
    List<Keys.Foreign> foreign = keys(table).map(Keys::foreign).orElse(List.of());
    if (reach == Reach.ALL) {
      readAll();
    }
    readAhead(
        Stream.concat(own.stream().map(Declared::to), foreign.stream().map(Relations::parent))
            .filter(name -> !tables.isRead(name))
            .toList());
    List<Join> found = new ArrayList<>();
    for (Keys.Foreign key : foreign) {
      tables
          .find(parent(key))
          .ifPresent(
              parent -> found.add(new Join(table, parent, key.columns(), Join.Kind.FOREIGN_KEY)));
    }
    for (Declared relation : own) {
      tables
          .find(relation.to())
          .ifPresent(to -> found.add(join(table, to, relation.columns(), relation.toOne(), null)));
    }
    Map<List<Object>, Join> distinct = new LinkedHashMap<>();
    for (Join join : found) {
      distinct.merge(
          List.of(join.to(), join.columns()), join, (first, next) -> first.toOne() ? first : next);
    }
    return List.copyOf(distinct.values());
  }

  private static TableName parent(Keys.Foreign key) {
    return new TableName(key.library().name(), key.parent());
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
    return table.keyHolder().map(target -> new Keys(catalog, target));
  }

  private static String longName(ModelTable table, String column) {
    return table.findColumn(column).map(Column::name).orElse(column);
  }
}
