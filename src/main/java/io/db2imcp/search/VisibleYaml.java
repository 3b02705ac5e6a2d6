package io.db2imcp.search;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the business YAML says of each table, as far as one caller may see it. */
final class VisibleYaml {
  private final Map<TableName, Annotation> annotations = new LinkedHashMap<>();
  private final Map<TableName, List<Metric>> metrics = new LinkedHashMap<>();
  private final List<BusinessIndex.Place> places = new ArrayList<>();

  /**
   * @param model null for a caller who has no metrics
   */
  VisibleYaml(Session session, @Nullable Model model) {
    session
        .catalog()
        .annotations()
        .all()
        .forEach(annotation -> annotations.put(annotation.table(), annotation));
    if (model != null) {
      for (Metric metric : model.metrics()) {
        model.definitions().aggregatesOf(metric).stream()
            .flatMap(
                aggregate ->
                    tablesUnder(Objects.requireNonNull(aggregate.table()), model.definitions()))
            .distinct()
            .forEach(
                table -> metrics.computeIfAbsent(table, first -> new ArrayList<>()).add(metric));
      }
      for (Dimension dimension : model.dimensions()) {
        model
            .sources(dimension)
            .forEach(source -> places.add(new BusinessIndex.Place(dimension, source)));
      }
    }
  }

  private static Stream<TableName> tablesUnder(TableName name, MetricModel model) {
    return name.isView()
        ? model.view(name.name()).stream().flatMap(view -> view.qualifiedTables().stream())
        : Stream.of(name);
  }

  List<String> libraries() {
    return Stream.concat(annotations.keySet().stream(), metrics.keySet().stream())
        .map(TableName::library)
        .distinct()
        .toList();
  }

  /** Has every table that the YAML describes, whether or not a word matches. */
  Map<TableName, Evidence> evidence(BusinessIndex index, List<SearchWord> words) {
    Map<Object, Evidence> byOwner = index.find(words);
    Evidence none = new Evidence(words);
    Map<TableName, Evidence> byTable = new HashMap<>();
    BiConsumer<TableName, Object> credit =
        (table, owner) ->
            byTable
                .computeIfAbsent(table, first -> new Evidence(words))
                .add(byOwner.getOrDefault(owner, none), 1);
    annotations.keySet().forEach(table -> credit.accept(table, table));
    metrics.forEach((table, own) -> own.forEach(metric -> credit.accept(table, metric)));
    places.forEach(place -> credit.accept(place.source().table(), place));
    return byTable;
  }

  @Nullable Annotation annotation(Table table) {
    return annotations.values().stream()
        .filter(annotation -> annotation.table().names(table))
        .findFirst()
        .orElse(null);
  }

  List<Metric> metrics(Table table) {
    return metrics.entrySet().stream()
        .filter(entry -> entry.getKey().names(table))
        .flatMap(entry -> entry.getValue().stream())
        .distinct()
        .toList();
  }
}
