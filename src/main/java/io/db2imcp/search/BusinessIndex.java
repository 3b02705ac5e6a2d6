package io.db2imcp.search;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The words of the annotations, dimensions and metrics, whoever may see them.
 *
 * @param owners the annotation's table, the dimension's place or the metric behind each number
 */
record BusinessIndex(List<Object> owners, PhraseIndex phrases) {
  /** One of a dimension's tables. */
  record Place(Dimension dimension, Dimension.Source source) {}

  /** Relations and lookups are left out: they tell of other tables, which may be hidden. */
  static BusinessIndex of(Business business) {
    List<Object> owners = new ArrayList<>();
    PhraseIndex.Builder index = new PhraseIndex.Builder();
    BiConsumer<Object, Stream<Phrase>> add =
        (owner, phrases) -> {
          phrases.forEach(phrase -> index.add(owners.size(), phrase));
          owners.add(owner);
        };
    business
        .annotations()
        .forEach(annotation -> add.accept(annotation.table(), phrasesOf(annotation)));
    for (Metric metric : business.model().metrics()) {
      add.accept(metric, phrasesOf(metric));
    }
    for (Dimension dimension : business.model().dimensions()) {
      dimension
          .sources()
          .forEach(
              source ->
                  add.accept(
                      new Place(dimension, source),
                      Stream.of(
                          Phrase.of(Phrase.Kind.COLUMN, dimension.name()),
                          Phrase.of(Phrase.Kind.COLUMN, dimension.description()))));
    }
    return new BusinessIndex(List.copyOf(owners), index.build());
  }

  static Stream<Phrase> phrasesOf(Metric metric) {
    return Stream.of(
        Phrase.of(Phrase.Kind.METRIC, metric.name()),
        Phrase.of(Phrase.Kind.DESCRIPTION, metric.description()));
  }

  private static Stream<Phrase> phrasesOf(Annotation annotation) {
    return Stream.concat(
        Stream.of(
            Phrase.of(Phrase.Kind.TITLE, annotation.entity()),
            Phrase.of(Phrase.Kind.DESCRIPTION, annotation.description())),
        Stream.concat(annotation.columns().keySet().stream(), annotation.codes().keySet().stream())
            .distinct()
            .flatMap(column -> phrasesOf(annotation, column)));
  }

  /** What an annotation says of one column: its description, and the label of each code. */
  static Stream<Phrase> phrasesOf(Annotation annotation, String column) {
    return Stream.concat(
            Stream.ofNullable(annotation.columns().get(column)),
            annotation.codes().getOrDefault(column, Map.of()).values().stream())
        .map(text -> Phrase.of(Phrase.Kind.COLUMN, text));
  }

  /** By owner. */
  Map<Object, Evidence> find(List<SearchWord> words) {
    Map<Object, Evidence> found = new HashMap<>();
    phrases.find(words).forEach((owner, evidence) -> found.put(owners.get(owner), evidence));
    return found;
  }
}
