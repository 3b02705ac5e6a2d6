package io.db2imcp.semantics.model;

import io.db2imcp.catalog.NearNames;
import io.db2imcp.failure.Failure;
import java.util.Collection;
import java.util.List;

/** The failures of a question that has no one right answer. */
public final class Refusals {
  private static final int MAX_LISTED = 40;

  private Refusals() {}

  public static Failure bad(String template, Object... values) {
    return Failure.badParams(template.formatted(values));
  }

  /** A definition that does not fit this system. The other definitions stay usable. */
  static Failure unusable(String subject, String cause) {
    return Failure.notFound(subject + " is unusable: " + cause);
  }

  /**
   * @param known only what the caller may see
   */
  public static Failure unknown(String kind, String written, Collection<String> known) {
    List<String> all = known.stream().distinct().toList();
    String choices =
        all.isEmpty()
            ? "There are none."
            : all.size() > MAX_LISTED
                ? "list_metrics gives them all."
                : "The choices are: " + String.join(", ", all) + ".";
    return Failure.notFound(
        NearNames.advising("Unknown %s \"%s\".".formatted(kind, written), written, known)
            + " "
            + choices);
  }
}
