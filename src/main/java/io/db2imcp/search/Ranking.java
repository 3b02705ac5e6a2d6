package io.db2imcp.search;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.session.VisibleCatalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders the files for one question. Everything that it counts is first reduced to what the caller
 * may see, so a hidden table changes neither the order nor the words that are reported as unknown.
 */
final class Ranking {
  /** What a word in a logical file's name or text tells of its physical file. */
  private static final double THROUGH_ANOTHER_FILE = 0.6;

  private static final double GENERAL_WORD = 0.3;
  private static final double DESCRIBED = 1.15;
  private static final double SIDELINED = 0.6;
  private static final double EMPTY = 0.75;
  private static final double HOLDS_NO_ROWS = 0.85;
  private static final double HAS_LOGICAL_FILES = 1.05;

  /** A file that scores less than this share of the best is noise. */
  private static final double LEAST_SHARE = 0.25;

  private static final int CANDIDATES = 200;

  /** A file, with the logical files over it that the caller may see, the best matches first. */
  record Ranked(IndexedFile file, List<IndexedFile> logicalFiles, double score) {}

  private final VisibleCatalog catalog;
  private final SearchedLibraries libraries;
  private final List<SearchWord> words;
  private final Set<IndexedFile> described = identitySet();

  /** What each file says itself, whoever may see it. */
  private final Map<IndexedFile, Evidence> own = new IdentityHashMap<>();

  /** For each visible file, that and what its visible logical files say. */
  private final Map<IndexedFile, Evidence> found = new IdentityHashMap<>();

  private final double[] weights;

  /**
   * @param fromYaml for each table that the visible YAML describes, what that says of the words
   */
  Ranking(
      VisibleCatalog catalog,
      SearchedLibraries libraries,
      List<SearchWord> words,
      Map<TableName, Evidence> fromYaml) {
    this.catalog = catalog;
    this.libraries = libraries;
    this.words = words;
    for (LibraryIndex index : libraries.indexes()) {
      index
          .phrases()
          .find(words)
          .forEach((number, evidence) -> own.put(index.files().get(number), evidence));
    }
    fromYaml.forEach(
        (name, evidence) ->
            libraries
                .file(name)
                .ifPresent(
                    file -> {
                      described.add(file);
                      own.computeIfAbsent(file, first -> new Evidence(words)).add(evidence, 1);
                    }));
    // Under a deny, to judge a view takes the catalog, so only those that matter are judged.
    Set<IndexedFile> seen =
        visible(
            allFiles()
                .filter(file -> IndexedFile.holdsRows(file.table()) || own.containsKey(file)));
    own.forEach(
        (file, evidence) -> {
          if (seen.contains(file)) {
            credit(file, evidence, seen);
          }
        });
    long files =
        seen.stream()
            .filter(file -> IndexedFile.holdsRows(file.table()) || found.containsKey(file))
            .count();
    weights = IntStream.range(0, words.size()).mapToDouble(word -> weight(word, files)).toArray();
  }

  private Stream<IndexedFile> allFiles() {
    return libraries.indexes().stream().flatMap(index -> index.files().stream());
  }

  private Set<IndexedFile> visible(Stream<IndexedFile> files) {
    Map<Table, IndexedFile> byTable = new IdentityHashMap<>();
    files.forEach(file -> byTable.put(file.table(), file));
    Set<IndexedFile> seen = identitySet();
    catalog.visible(List.copyOf(byTable.keySet())).forEach(table -> seen.add(byTable.get(table)));
    return seen;
  }

  private static Set<IndexedFile> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /**
   * A logical file counts for its physical file, unless that is out of sight or the YAML prefers
   * it.
   */
  private void credit(IndexedFile file, Evidence evidence, Set<IndexedFile> seen) {
    List<IndexedFile> bases = basesOf(file).filter(seen::contains).toList();
    if (bases.isEmpty() || described.contains(file)) {
      found.computeIfAbsent(file, first -> new Evidence(words)).add(evidence, 1);
    }
    bases.forEach(
        base ->
            found
                .computeIfAbsent(base, first -> new Evidence(words))
                .add(evidence, THROUGH_ANOTHER_FILE));
  }

  private Stream<IndexedFile> basesOf(IndexedFile file) {
    return file.bases().stream().flatMap(name -> libraries.file(name).stream());
  }

  /**
   * The fewer files have a word, the more it tells. Whole numbers make the sum the same in any
   * order.
   */
  private double weight(int word, long files) {
    double having =
        found.values().stream()
                .mapToLong(evidence -> Math.round(100 * Math.min(1, evidence.strength(word))))
                .sum()
            / 100.0;
    return Math.log(2 + files / (1 + having)) * (words.get(word).isGeneral() ? GENERAL_WORD : 1);
  }

  double score(Evidence evidence) {
    return evidence.score(weights);
  }

  /** The words that no file has. A number that none has is taken for a value in the data. */
  List<String> unknownWords() {
    return IntStream.range(0, words.size())
        .filter(
            word ->
                !words.get(word).isGeneral()
                    && !words.get(word).isNumber()
                    && found.values().stream().allMatch(evidence -> evidence.strength(word) == 0))
        .mapToObj(word -> words.get(word).text())
        .toList();
  }

  /**
   * @param isEmpty whether the caller may know that a table has no rows
   */
  List<Ranked> best(int limit, Predicate<Table> isEmpty) {
    List<Ranked> candidates =
        first(
            CANDIDATES,
            found.entrySet().stream()
                .map(
                    entry ->
                        new Ranked(
                            entry.getKey(),
                            List.of(),
                            score(entry.getValue()) * standing(entry.getKey(), isEmpty))));
    Map<IndexedFile, List<IndexedFile>> over = logicalFiles(candidates);
    List<Ranked> best =
        first(
            limit,
            candidates.stream()
                .map(
                    candidate -> {
                      List<IndexedFile> logical = over.getOrDefault(candidate.file(), List.of());
                      // A copy of a file has its text and its fields, but seldom its logical files.
                      return new Ranked(
                          candidate.file(),
                          logical,
                          candidate.score()
                              * (logical.isEmpty() ? 1 : HAS_LOGICAL_FILES)
                              * (logical.isEmpty() && isMereCopy(candidate, candidates)
                                  ? SIDELINED
                                  : 1));
                    }));
    return best.stream()
        .filter(ranked -> ranked.score() >= LEAST_SHARE * best.get(0).score())
        .toList();
  }

  /** A history file can look like a copy too, but it scores more when it is what was asked for. */
  private boolean isMereCopy(Ranked ranked, List<Ranked> among) {
    return !described.contains(ranked.file())
        && among.stream()
            .anyMatch(
                other ->
                    ranked.file().looksLikeCopyOf(other.file()) && ranked.score() <= other.score());
  }

  /** Of equals, the shorter name comes first, since a copy's name is the original's with more. */
  private static List<Ranked> first(int limit, Stream<Ranked> all) {
    return all.filter(ranked -> ranked.score() > 0)
        .sorted(
            Comparator.comparingDouble(Ranked::score)
                .reversed()
                .thenComparingInt(ranked -> ranked.file().table().name().length())
                .thenComparing(ranked -> ranked.file().table().qualifiedName()))
        .limit(limit)
        .toList();
  }

  /** How likely the file is to be the one that people use, whatever they ask about. */
  private double standing(IndexedFile file, Predicate<Table> isEmpty) {
    String sidelined = file.sidelined();
    boolean unwanted =
        sidelined != null && words.stream().allMatch(word -> word.likeness(sidelined) == 0);
    if (described.contains(file)) {
      return DESCRIBED;
    }
    return (unwanted ? SIDELINED : 1)
        * (IndexedFile.holdsRows(file.table()) ? 1 : HOLDS_NO_ROWS)
        * (isEmpty.test(file.table()) ? EMPTY : 1);
  }

  private Map<IndexedFile, List<IndexedFile>> logicalFiles(List<Ranked> candidates) {
    Map<IndexedFile, List<IndexedFile>> over = new IdentityHashMap<>();
    Evidence none = new Evidence(words);
    candidates.forEach(candidate -> over.put(candidate.file(), new ArrayList<>()));
    visible(
            allFiles()
                .filter(
                    file ->
                        file.table().kind() == TableKind.LOGICAL_FILE
                            && basesOf(file).anyMatch(over::containsKey)))
        .stream()
        .sorted(
            Comparator.<IndexedFile>comparingDouble(file -> -score(own.getOrDefault(file, none)))
                .thenComparing(file -> file.table().qualifiedName()))
        .forEach(
            file ->
                basesOf(file)
                    .flatMap(base -> Stream.ofNullable(over.get(base)))
                    .forEach(files -> files.add(file)));
    return over;
  }
}
