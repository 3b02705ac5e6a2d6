package io.db2imcp.search;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that a question is about, among those that the caller may see. Thread-safe. */
@Singleton
public class DataFinder {
  private static final int MOST_WORDS = 24;

  /**
   * What to look for.
   *
   * @param library as the catalog spells it; null for all that are searched by default
   */
  public record Request(
      String question,
      @Nullable String library,
      int limit,
      boolean withMetrics,
      boolean withRowCounts) {}

  /**
   * What was found.
   *
   * @param files the best first
   * @param truncated whether more files match than the limit allows
   * @param libraries those that were searched
   * @param unknownWords the question's words, in their base form, that no file has
   */
  public record Findings(
      List<FoundFile> files,
      boolean truncated,
      List<String> libraries,
      List<String> unknownWords) {}

  private final LibraryIndexes indexes;
  private final Queries queries;

  /** Weak keys are compared by identity, and an index goes when a reload has replaced its YAML. */
  private final LoadingCache<Business, BusinessIndex> yamlIndexes =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(BusinessIndex::of);

  @Inject
  DataFinder(LibraryIndexes indexes, Queries queries) {
    this.indexes = indexes;
    this.queries = queries;
  }

  /**
   * @param warnings is told what could not be searched
   */
  public Findings find(Session session, Request request, Consumer<String> warnings) {
    VisibleCatalog catalog = session.catalog();
    if (request.library() != null) {
      catalog.require(request.library());
    }
    List<SearchWord> words = wordsOf(request.question(), warnings);

    VisibleYaml yaml =
        new VisibleYaml(session, request.withMetrics() ? new Model(session, queries) : null);
    SearchedLibraries libraries =
        new SearchedLibraries(session, indexes, request.library(), yaml.libraries(), warnings);
    Function<Table, @Nullable Long> rows =
        request.withRowCounts() ? libraries.rowCounts() : table -> null;
    Ranking ranking =
        new Ranking(
            catalog, libraries, words, yaml.evidence(yamlIndexes.get(session.business()), words));
    // Even the order would tell a caller with row rules whether a table has rows.
    boolean ruled = session.rights().grant().mayHideRows();
    Page<Ranking.Ranked> best =
        Page.of(
            ranking.best(
                request.limit() + 1, table -> !ruled && Objects.equals(rows.apply(table), 0L)),
            request.limit());
    Set<TableName> withheld =
        ruled && request.withRowCounts() ? withHiddenRows(session, best.rows()) : Set.of();

    List<FoundFile> files = new ArrayList<>();
    for (Ranking.Ranked ranked : best.rows()) {
      IndexedFile file = ranked.file();
      Table table = file.table();
      Annotation annotation = yaml.annotation(table);
      List<LibraryContents.Field> columns = libraries.columns(file);
      Map<LibraryContents.Field, Double> scores =
          scores(columns, column -> phrasesOf(column, annotation), words, ranking);
      files.add(
          new FoundFile(
              table,
              annotation,
              withheld.contains(TableName.of(table)) ? null : rows.apply(table),
              file.keyAmong(ranked.logicalFiles(), columns),
              bestFirst(scores).filter(column -> scores.getOrDefault(column, 0.0) > 0).toList(),
              ranked.logicalFiles().stream()
                  .map(logical -> new FoundFile.LogicalFile(logical.table(), logical.key()))
                  .toList(),
              file.foreignKeys().stream()
                  .filter(key -> catalog.sees(new TableName(key.library().name(), key.parent())))
                  .toList(),
              bestFirst(scores(yaml.metrics(table), BusinessIndex::phrasesOf, words, ranking))
                  .toList()));
    }
    return new Findings(
        files,
        best.truncated(),
        libraries.indexes().stream().map(index -> index.library().name()).toList(),
        ranking.unknownWords());
  }

  private static List<SearchWord> wordsOf(String question, Consumer<String> warnings) {
    Page<SearchWord> words = Page.of(SearchWord.in(question), MOST_WORDS);
    if (words.count() == 0) {
      throw Failure.badParams(
          "question needs a word that says what the data is about, such as invoices or stock.");
    }
    if (words.truncated()) {
      warnings.accept(
          "The question is too long, so the words after \"%s\" were not searched for. Ask about one subject at a time."
              .formatted(words.rows().get(MOST_WORDS - 1).text()));
    }
    return words.rows();
  }

  /** The guard judges each table as it is now, and not as the index has it. */
  private Set<TableName> withHiddenRows(Session session, List<Ranking.Ranked> found) {
    Set<TableName> names =
        found.stream()
            .map(ranked -> ranked.file().table())
            .filter(IndexedFile::holdsRows)
            .map(TableName::of)
            .collect(Collectors.toCollection(HashSet::new));
    TableName.readAhead(names, session.unfilteredCatalog());
    List<Table> whole =
        session.confirmed(
            now ->
                queries.withAllRowsShown(
                    now,
                    names.stream()
                        .flatMap(
                            name -> now.catalog().exactTable(name.library(), name.name()).stream())
                        .filter(IndexedFile::holdsRows)
                        .toList()));
    whole.forEach(table -> names.remove(TableName.of(table)));
    return names;
  }

  private static Stream<Phrase> phrasesOf(
      LibraryContents.Field column, @Nullable Annotation annotation) {
    return Stream.concat(
        Stream.of(Phrase.of(column)),
        annotation == null
            ? Stream.empty()
            : Stream.of(column.name(), column.systemName())
                .distinct()
                .flatMap(name -> BusinessIndex.phrasesOf(annotation, name)));
  }

  private static <T> Map<T, Double> scores(
      List<T> all, Function<T, Stream<Phrase>> phrases, List<SearchWord> words, Ranking ranking) {
    Map<T, Double> scores = new LinkedHashMap<>();
    for (T one : all) {
      Evidence evidence = new Evidence(words);
      phrases.apply(one).forEach(evidence::add);
      scores.put(one, ranking.score(evidence));
    }
    return scores;
  }

  private static <T> Stream<T> bestFirst(Map<T, Double> scores) {
    return scores.entrySet().stream()
        .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey);
  }
}
