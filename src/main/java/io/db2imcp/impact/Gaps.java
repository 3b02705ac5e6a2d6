package io.db2imcp.impact;

import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What one analysis could not look at, so that its answer is never taken for "unused". */
final class Gaps {
  private static final int MOST_NAMES = 10;
  private static final int CANCELLED = -952;

  private final Session session;
  private final Set<String> serious = new LinkedHashSet<>();
  private final Set<String> usual = new LinkedHashSet<>();

  Gaps(Session session) {
    this.session = session;
  }

  /** A whole search is missing, which the caller or the operator can put right. */
  void serious(String gap) {
    serious.add(gap);
  }

  void usual(String gap) {
    usual.add(gap);
  }

  /** Notes a gap that concerns some objects, if there are any. */
  void usual(String gap, Collection<String> objects) {
    if (!objects.isEmpty()) {
      usual(naming(gap, objects));
    }
  }

  /** A sentence that ends with the first few objects. */
  static String naming(String gap, Collection<String> objects) {
    List<String> names = objects.stream().distinct().sorted().toList();
    int more = names.size() - MOST_NAMES;
    return "%s: %s%s."
        .formatted(
            gap,
            String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES))),
            more > 0 ? " and " + more + " more" : "");
  }

  /**
   * Runs one search. If the host refuses it, the others still give their part of the answer.
   *
   * @param subject what goes unseen without it
   */
  <T> Optional<T> attempt(String subject, String advice, Supplier<T> search) {
    try {
      return Optional.of(search.get());
    } catch (Failure failure) {
      if (session.cancellation().isCancelled()) {
        throw failure.withAdvice("To make the search shorter, give fewer libraries.");
      }
      serious(
          "%s could not be read. %s %s"
              .formatted(
                  subject,
                  failure.getMessage(),
                  failure.hasSqlcode(CANCELLED)
                      ? "A large library may need a longer QUERY_TIMEOUT."
                      : advice)
              .strip());
      return Optional.empty();
    }
  }

  List<String> serious() {
    return List.copyOf(serious);
  }

  List<String> all() {
    return Stream.concat(serious.stream(), usual.stream()).toList();
  }
}
