package io.db2imcp.semantics;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.TableName;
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

/** The joins between the tables that one caller may see: declared relations, and foreign keys. */
final class Relations {
  private final Session session;
  private final List<Annotation> annotations;
  private final Map<String, List<Join>> bySource = new HashMap<>();

  Relations(Session session) {
    this.session = session;
    annotations = session.catalog().annotations().all();
  }

  /** Each join once, however often it is declared. */
  List<Join> from(ModelTable source) {
    return bySource.computeIfAbsent(source.name(), name -> collect(source));
  }

  private List<Join> collect(ModelTable source) {
    List<Join> found = new ArrayList<>();
    for (Keys.Foreign key : new Keys(session.unfilteredCatalog(), source.table()).foreign()) {
      ModelTable.find(new TableName(key.library().name(), key.parent()), session)
          .ifPresent(parent -> found.add(new Join(source, parent, key.columns(), true, true)));
    }
    for (Annotation about : annotations) {
      for (Annotation.Relation relation : about.relations()) {
        String cardinality = Objects.toString(relation.cardinality(), "");
        if (source.is(about.table())) {
          declared(source, relation.table(), relation.join(), cardinality.endsWith("-one"))
              .ifPresent(found::add);
        }
        if (source.is(relation.table())) {
          Map<String, String> back = new LinkedHashMap<>();
          relation.join().forEach((theirs, ours) -> back.put(ours, theirs));
          declared(source, about.table(), back, cardinality.startsWith("one-"))
              .ifPresent(found::add);
        }
      }
    }
    Map<List<Object>, Join> distinct = new LinkedHashMap<>();
    for (Join join : found) {
      distinct.merge(
          List.of(join.to().name(), join.columns()),
          join,
          (first, next) -> first.toOne() ? first : next);
    }
    return List.copyOf(distinct.values());
  }

  private Optional<Join> declared(
      ModelTable from, TableName other, Map<String, String> written, boolean toOne) {
    return ModelTable.find(other, session)
        .map(
            to -> {
              Map<String, String> columns = new LinkedHashMap<>();
              written.forEach(
                  (ours, theirs) -> columns.put(longName(from, ours), longName(to, theirs)));
              boolean unique =
                  new Keys(session.unfilteredCatalog(), to.table()).areUnique(columns.values());
              return new Join(from, to, columns, toOne || unique, unique);
            });
  }

  private static String longName(ModelTable source, String column) {
    return source.findColumn(column).map(Column::name).orElse(column);
  }
}
