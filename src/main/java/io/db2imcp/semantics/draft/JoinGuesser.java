package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.failure.Failure;
import io.db2imcp.semantics.model.Literals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds joins: columns that are named or described as another table's unique key is, and whose
 * sampled values are found there.
 */
final class JoinGuesser {
  private static final int MAX_PROBED_VALUES = 50;
  private static final int MAX_PROBES_FOR_A_TABLE = 40;
  private static final double FOUND = 0.8;
  private static final int FILE_PREFIX = 2;
  private static final int SHORTEST_STEM = 3;

  /** A join to a parent, from each of this table's columns to the parent's. */
  record Link(Table parent, Map<String, String> columns, boolean oneToOne) {}

  private record Key(Table table, List<Column> columns) {}

  private final RowReader reader;
  private final List<Key> keys = new ArrayList<>();

  JoinGuesser(RowReader reader) {
    this.reader = reader;
  }

  /** Makes a table's unique keys candidates, unless they are masked. */
  void consider(Table parent) {
    Catalog catalog = reader.session().unfilteredCatalog();
    for (List<String> names : new Keys(catalog, parent).unique()) {
      List<Column> columns =
          catalog.columns(parent).stream()
              .filter(column -> names.contains(column.name()) && YamlText.canName(column.name()))
              .toList();
      if (columns.size() == names.size() && Collections.disjoint(columns, reader.masked(parent))) {
        keys.add(new Key(parent, columns));
      }
    }
  }

  /**
   * @param notes takes what could not be checked
   */
  List<Guess<Link>> guess(Sample sample, Consumer<String> notes) {
    Keys own = new Keys(reader.session().unfilteredCatalog(), sample.table());
    List<Guess<Link>> guesses = new ArrayList<>();
    int probes = 0;
    for (Key key : keys) {
      Map<Column, Column> pairs =
          key.table().equals(sample.table()) ? Map.of() : match(key, sample);
      if (pairs.isEmpty()) {
        continue;
      }
      if (++probes > MAX_PROBES_FOR_A_TABLE) {
        notes.accept("Only the first " + MAX_PROBES_FOR_A_TABLE + " possible joins were tried.");
        break;
      }
      Map<String, String> names = new LinkedHashMap<>();
      pairs.forEach((ours, theirs) -> names.put(ours.name(), theirs.name()));
      Link link = new Link(key.table(), names, own.areUnique(names.keySet()));
      // Two serial numbers overlap whether they are related or not, and may both be called ID.
      if (!link.oneToOne()
          || pairs.entrySet().stream().allMatch(p -> sameText(p.getKey(), p.getValue()))) {
        try {
          probe(link, pairs, sample).ifPresent(guesses::add);
        } catch (Failure failure) {
          notes.accept(
              "A join to "
                  + key.table().qualifiedName()
                  + " was not tried: "
                  + failure.getMessage());
        }
      }
    }
    return guesses;
  }

  /** Empty unless each column of the key has its like in the sample. */
  private static Map<Column, Column> match(Key key, Sample sample) {
    Map<Column, Column> pairs = new LinkedHashMap<>();
    for (Column theirs : key.columns()) {
      sample.values().keySet().stream()
          .filter(ours -> Storage.of(ours) == Storage.of(theirs) && !pairs.containsKey(ours))
          .filter(ours -> likeness(ours, theirs) > 0)
          .max(Comparator.comparingInt(ours -> likeness(ours, theirs)))
          .ifPresent(ours -> pairs.put(ours, theirs));
    }
    return pairs.size() == key.columns().size() ? pairs : Map.of();
  }

  /** DDS names start with two letters for the file: IHCUST is like CMCUST, and like CUSTNO. */
  private static int likeness(Column ours, Column theirs) {
    String stem = StringUtils.substring(ours.name(), FILE_PREFIX);
    boolean sameStem =
        stem.length() >= SHORTEST_STEM
            && (theirs.name().startsWith(stem)
                || StringUtils.substring(theirs.name(), FILE_PREFIX).equals(stem));
    return (sameText(ours, theirs) ? 2 : 0) + (sameStem ? 1 : 0);
  }

  private static boolean sameText(Column ours, Column theirs) {
    return ours.text() != null && ours.text().equalsIgnoreCase(theirs.text());
  }

  /** Asks by key, so that Db2 reads no more rows than there are values. */
  private Optional<Guess<Link>> probe(Link link, Map<Column, Column> pairs, Sample sample) {
    List<String> tests =
        IntStream.range(0, sample.rows())
            .mapToObj(row -> test(pairs, sample, row))
            .flatMap(Optional::stream)
            .distinct()
            .limit(MAX_PROBED_VALUES)
            .toList();
    if (tests.isEmpty()) {
      return Optional.empty();
    }
    String sql =
        "SELECT COUNT(*) FROM "
            + Literals.name(link.parent())
            + " WHERE "
            + String.join(" OR ", tests);
    long found = Long.parseLong(String.valueOf(reader.rows(sql, 1).get(0).get(0)));
    String evidence =
        "%d of %d sampled values of %s are in the unique key of %s, which is named or described alike."
            .formatted(
                found,
                tests.size(),
                String.join(", ", link.columns().keySet()),
                link.parent().qualifiedName());
    return found >= FOUND * tests.size()
        ? Optional.of(new Guess<>(link, evidence))
        : Optional.empty();
  }

  /** Empty for a row that refers to nothing, which old files write as zero or blanks. */
  private static Optional<String> test(Map<Column, Column> pairs, Sample sample, int row) {
    List<String> parts = new ArrayList<>();
    pairs.forEach(
        (ours, theirs) ->
            Optional.ofNullable(sample.values().getOrDefault(ours, List.of()).get(row))
                .filter(value -> pairs.size() > 1 || !value.matches("0*"))
                .flatMap(value -> Literals.of(value, theirs))
                .ifPresent(constant -> parts.add(Literals.name(theirs) + " = " + constant)));
    return Optional.of(String.join(" AND ", parts)).filter(test -> parts.size() == pairs.size());
  }
}
