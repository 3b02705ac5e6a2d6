package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the real names that a wrong one may have meant. */
public final class NearNames {
  private static final int MOST = 5;

  private record Scored(String name, int distance) {}

  private NearNames() {}

  /** The nearest first; none when nothing is close. Pass only names that the caller may see. */
  public static List<String> of(String wrong, Collection<String> real) {
    String wanted = Names.fold(wrong);
    int tolerance = Math.max(2, wanted.length() / 3);
    LevenshteinDistance edits = new LevenshteinDistance(tolerance);
    return real.stream()
        .distinct()
        .map(name -> new Scored(name, distance(wanted, Names.fold(name), edits)))
        .filter(scored -> scored.distance() >= 0)
        .sorted(Comparator.comparingInt(Scored::distance).thenComparing(Scored::name))
        .limit(MOST)
        .map(Scored::name)
        .toList();
  }

  private static int distance(String wanted, String name, LevenshteinDistance edits) {
    boolean contained =
        Math.min(wanted.length(), name.length()) >= 3
            && (name.contains(wanted) || wanted.contains(name));
    return contained ? Math.abs(name.length() - wanted.length()) : edits.apply(wanted, name);
  }

  /**
   * The sentence, followed by the real names that the wrong one may have meant, if there are any.
   */
  public static String advising(String sentence, String wrong, Collection<String> real) {
    return (sentence + " " + suggestion(of(wrong, real))).strip();
  }

  /** A sentence that offers the names, or nothing if there are none. */
  public static String suggestion(List<String> names) {
    return names.isEmpty() ? "" : "Did you mean " + String.join(", ", names) + "?";
  }
}
