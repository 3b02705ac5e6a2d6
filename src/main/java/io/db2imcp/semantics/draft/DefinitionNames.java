package io.db2imcp.semantics.draft;

import io.db2imcp.business.Business;
import io.db2imcp.business.Origin;
import io.db2imcp.catalog.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gives metrics and dimensions names that say what they are, each only once. */
final class DefinitionNames {
  private static final int LONGEST_PART = 24;
  private static final int LONGEST = 52;
  private static final Set<String> FILLERS =
      Set.of("FILE", "MASTER", "TABLE", "THE", "OF", "FOR", "EACH", "ONE", "ROW", "PER");

  private final Set<String> taken = new HashSet<>();

  /**
   * The names of the files that are loaded already are avoided, so that all can load together. A
   * file that annotates a drafted table cannot load beside the draft, so its names are free.
   */
  DefinitionNames(Business loaded, List<Table> drafted) {
    Set<String> replaced =
        drafted.stream()
            .flatMap(table -> loaded.annotation(table).stream())
            .map(about -> about.origin().file())
            .collect(Collectors.toSet());
    Predicate<Origin> stays = origin -> !replaced.contains(origin.file());
    loaded.model().metrics().stream()
        .filter(metric -> stays.test(metric.origin()))
        .forEach(metric -> taken.add(metric.name()));
    loaded.model().dimensions().stream()
        .filter(dimension -> stays.test(dimension.origin()))
        .forEach(dimension -> taken.add(dimension.name()));
  }

  /** As customer_region, from "Customer File" and "Category Code - Region". */
  String of(Table table, String title) {
    return of(Words.of(table).title(), title);
  }

  String of(String owner, String title) {
    // JD Edwards puts the class of a field first, as in "Amount - Extended Price".
    String own =
        title
            .replaceFirst("(?i)^(amount|units|category code) - (?=\\w)", "")
            .replaceFirst("(?i)^date - (.*)", "$1 date")
            .replaceFirst("\\s*([(:,]|\\w+ ?=).*", "");
    return unique(
        Stream.concat(start(owner), start(own)).distinct().collect(Collectors.joining("_")));
  }

  private static Stream<String> start(String text) {
    List<String> words = new ArrayList<>();
    for (String word : Words.split(text)) {
      if (!FILLERS.contains(word) && String.join("_", words).length() < LONGEST_PART) {
        words.add(word);
      }
    }
    return words.stream();
  }

  String unique(String wanted) {
    String plain =
        StringUtils.left(wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", ""), LONGEST);
    String base = plain.matches("[a-z].*") ? plain : "n" + plain;
    String name = base;
    for (int i = 2; !taken.add(name); i++) {
      name = base + "_" + i;
    }
    return name;
  }
}
