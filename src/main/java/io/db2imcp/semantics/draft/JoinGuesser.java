package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.failure.Failure;
import io.db2imcp.semantics.model.Literals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds joins: foreign keys, and columns that are named or described as another table's unique key
 * is, and whose sampled values are found there.
 */
final class JoinGuesser {
  private static final int MAX_PROBED_VALUES = 50;
  private static final int MAX_PROBES_FOR_A_TABLE = 20;
  private static final int MAX_PROBES_FOR_A_COLUMN = 3;
  private static final int NAME_PREFIX = 3;
  private static final double FOUND = 0.8;
  private static final Pattern SAYS_MAIN = Words.anyOf("MASTER|HEADER");

  /** Subjects that unrelated files have in common, each with its own series of numbers. */
  private static final Set<String> VAGUE =
      Set.of("DOCUM", "DOC", "TRANS", "ENTRY", "REFER", "REF", "BATCH");

  /**
   * @param isNamedFor whether the table is called as its key is, as a customer file with a customer
   *     number
   */
  private record Key(
      Table table,
      Set<String> subject,
      List<KeyLikeness> columns,
      boolean isNamedFor,
      boolean isMain) {}

  /** The higher the rank, the likelier. */
  private record Candidate(Link link, long rank) {}

  private final RowReader reader;
  private final List<Key> keys = new ArrayList<>();

  JoinGuesser(RowReader reader) {
    this.reader = reader;
  }

  /** Makes a unique key one that other tables may refer to. */
  void consider(Table parent, List<Column> key) {
    Words words = Words.of(parent);
    Set<String> subject = words.subject();
    List<KeyLikeness> columns = key.stream().map(KeyLikeness::of).toList();
    boolean isNamedFor =
        columns.stream()
            .anyMatch(
                column ->
                    column.isGeneric()
                        || !Collections.disjoint(column.subject(), subject)
                        || startAlike(column.stem(), parent.name())
                        || startAlike(column.column().name(), parent.name()));
    keys.add(new Key(parent, subject, columns, isNamedFor, words.say(SAYS_MAIN)));
  }

  private static boolean startAlike(String one, String other) {
    return one.regionMatches(0, other, 0, NAME_PREFIX);
  }

  /**
   * @param notes takes what could not be checked or decided
   */
  List<Guess<Link>> guess(Sample sample, Consumer<String> notes) {
    Keys own = new Keys(reader.session().unfilteredCatalog(), sample.table());
    List<Guess<Link>> guesses = new ArrayList<>(foreignKeys(own));
    Map<Set<Column>, List<Candidate>> rivals = new LinkedHashMap<>();
    for (Candidate candidate : candidates(sample, own)) {
      rivals
          .computeIfAbsent(candidate.link().columns().keySet(), first -> new ArrayList<>())
          .add(candidate);
    }
    guesses.forEach(declared -> rivals.remove(declared.value().columns().keySet()));
    int probes = 0;
    for (List<Candidate> candidates : rivals.values()) {
      if (probes >= MAX_PROBES_FOR_A_TABLE) {
        notes.accept("Only the " + probes + " likeliest joins were tried.");
        break;
      }
      List<Guess<Link>> found = new ArrayList<>();
      long rank = 0;
      for (Candidate candidate : candidates.stream().limit(MAX_PROBES_FOR_A_COLUMN).toList()) {
        if (found.isEmpty() || candidate.rank() == rank) {
          probes++;
          rank = candidate.rank();
          probe(candidate.link(), sample, notes).ifPresent(found::add);
        }
      }
      if (found.size() > 1) {
        notes.accept(
            "%s has no relation, since it fits %s alike."
                .formatted(
                    found.get(0).value().columnNames(),
                    found.stream()
                        .map(guess -> guess.value().to().qualifiedName())
                        .collect(Collectors.joining(" and "))));
      } else {
        guesses.addAll(found);
      }
    }
    return guesses;
  }

  private List<Guess<Link>> foreignKeys(Keys own) {
    List<Column> columns = reader.readable(own.table());
    List<Guess<Link>> links = new ArrayList<>();
    for (Keys.Foreign foreign : own.foreign()) {
      for (Key key : keys) {
        Map<Column, Column> pairs = new LinkedHashMap<>();
        if (key.table().library().name().equals(foreign.library().name())
            && key.table().name().equals(foreign.parent())
            && !key.table().equals(own.table())) {
          for (KeyLikeness theirs : key.columns()) {
            columns.stream()
                .filter(ours -> theirs.column().name().equals(foreign.columns().get(ours.name())))
                .forEach(ours -> pairs.put(ours, theirs.column()));
          }
        }
        if (pairs.size() == foreign.columns().size() && pairs.size() == key.columns().size()) {
          links.add(new Guess<>(link(own, key, pairs), "A foreign key."));
        }
      }
    }
    return links;
  }

  private static Link link(Keys own, Key key, Map<Column, Column> pairs) {
    return new Link(
        own.table(),
        key.table(),
        pairs,
        own.areUnique(pairs.keySet().stream().map(Column::name).toList()));
  }

  /** The likeliest first. */
  private List<Candidate> candidates(Sample sample, Keys own) {
    List<KeyLikeness> columns =
        sample.values().keySet().stream()
            .filter(column -> Sample.isWhole(column) && Measure.of(column).isEmpty())
            .map(KeyLikeness::of)
            .toList();
    Set<String> subject = Words.of(sample.table()).subject();
    List<Candidate> candidates = new ArrayList<>();
    Map<Column, Boolean> serials = serials(sample);
    for (Key key : keys) {
      long kinship =
          subject.stream().filter(key.subject()::contains).count()
              + (startAlike(key.table().name(), sample.table().name()) ? 1 : 0);
      boolean vague =
          key.columns().stream()
              .allMatch(part -> !part.isGeneric() && VAGUE.containsAll(part.subject()));
      if (key.table().equals(sample.table()) || (vague && kinship == 0)) {
        continue;
      }
      for (List<KeyLikeness> match : matches(key, columns)) {
        Map<Column, Column> pairs = new LinkedHashMap<>();
        int likeness = 0;
        for (int i = 0; i < match.size(); i++) {
          pairs.put(match.get(i).column(), key.columns().get(i).column());
          likeness += match.get(i).to(key.columns().get(i), key.subject());
        }
        if (likeness == 0 || pairs.size() < match.size()) {
          continue;
        }
        Link link = link(own, key, pairs);
        if (!mayBeChance(link, key, serials, own)) {
          long rank =
              likeness
                  + (key.isNamedFor() ? 4 : 0)
                  + (isInOneLibrary(link) ? 4 : 0)
                  + 2 * kinship
                  + (key.isMain() ? 1 : 0);
          candidates.add(new Candidate(link, rank));
        }
      }
    }
    candidates.sort(Comparator.comparingLong(Candidate::rank).reversed());
    return candidates;
  }

  /** The likeliest column for each of the key's, and then each way to exchange one of them. */
  private static Set<List<KeyLikeness>> matches(Key key, List<KeyLikeness> columns) {
    List<List<KeyLikeness>> likes = new ArrayList<>();
    for (KeyLikeness theirs : key.columns()) {
      List<KeyLikeness> like =
          columns.stream()
              .filter(
                  ours ->
                      ours.to(theirs, key.subject()) > 0
                          || (key.columns().size() > 1 && ours.isSameGeneric(theirs)))
              .sorted(Comparator.comparingInt(ours -> -ours.to(theirs, key.subject())))
              .toList();
      if (like.isEmpty()) {
        return Set.of();
      }
      likes.add(like);
    }
    Set<List<KeyLikeness>> matches = new LinkedHashSet<>();
    for (int i = 0; i < likes.size(); i++) {
      for (KeyLikeness other : likes.get(i)) {
        List<KeyLikeness> match = new ArrayList<>(likes.stream().map(like -> like.get(0)).toList());
        match.set(i, other);
        matches.add(match);
      }
    }
    return matches;
  }

  /**
   * Two files that each number their own rows have the same numbers whether they are related or
   * not. So a column that never repeats refers only to a table of its own library that is named for
   * it, and to none if it counts this table's rows from 1. Nor is a purchase order the sales order
   * of the same number, though both files are named for orders.
   */
  private static boolean mayBeChance(Link link, Key key, Map<Column, Boolean> serials, Keys own) {
    boolean hasOtherKey = !link.oneToOne() && !own.unique().isEmpty();
    List<Column> neverRepeating =
        link.columns().keySet().stream().filter(serials::containsKey).toList();
    if (hasOtherKey || (neverRepeating.isEmpty() && !link.oneToOne())) {
      return false;
    }
    Set<String> subject = Words.of(link.from()).subject();
    boolean anotherKind =
        !Collections.disjoint(subject, key.subject()) && !subject.containsAll(key.subject());
    return !key.isNamedFor()
        || !isInOneLibrary(link)
        || anotherKind
        || neverRepeating.stream().anyMatch(column -> serials.getOrDefault(column, false));
  }

  private static boolean isInOneLibrary(Link link) {
    return link.from().library().equals(link.to().library());
  }

  /** The columns that never repeat a value, and whether each counts the rows from 1. */
  private static Map<Column, Boolean> serials(Sample sample) {
    Map<Column, Boolean> serials = new HashMap<>();
    for (Column column : sample.values().keySet()) {
      Set<String> values = sample.filled(column);
      if (values.size() == sample.rows()) {
        serials.put(column, countsFromOne(values));
      }
    }
    return serials;
  }

  /** Deleted rows leave gaps, so half of the numbers are enough. */
  private static boolean countsFromOne(Set<String> values) {
    return values.stream()
        .allMatch(
            value -> value.matches("\\d{1,18}") && Long.parseLong(value) <= 2L * values.size());
  }

  /** Asks by key, so that Db2 reads no more rows than there are values. */
  private Optional<Guess<Link>> probe(Link link, Sample sample, Consumer<String> notes) {
    List<String> tests =
        IntStream.range(0, sample.rows())
            .mapToObj(row -> test(link.columns(), sample, row))
            .flatMap(Optional::stream)
            .distinct()
            .limit(MAX_PROBED_VALUES)
            .toList();
    if (tests.isEmpty()) {
      return Optional.empty();
    }
    String sql =
        "SELECT COUNT(*) FROM " + Literals.name(link.to()) + " WHERE " + String.join(" OR ", tests);
    long found;
    try {
      found = Long.parseLong(String.valueOf(reader.rows(sql, 1).get(0).get(0)));
    } catch (Failure failure) {
      notes.accept(
          "A join to " + link.to().qualifiedName() + " was not tried: " + failure.getMessage());
      return Optional.empty();
    }
    String evidence =
        "%d of %d sampled values of %s are in the unique key of %s, which is named or described alike."
            .formatted(found, tests.size(), link.columnNames(), link.to().qualifiedName());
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
                .map(value -> Literals.forms(value, theirs))
                .filter(forms -> !forms.isEmpty())
                .ifPresent(
                    forms ->
                        parts.add(
                            Literals.name(theirs) + " IN (" + String.join(", ", forms) + ")")));
    return Optional.of(String.join(" AND ", parts)).filter(test -> parts.size() == pairs.size());
  }
}
