package io.db2imcp.semantics;

import io.db2imcp.catalog.NearNames;
import io.db2imcp.failure.Failure;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a caller asks, as they wrote it.
 *
 * @param orderBy columns of the result, each perhaps with asc or desc, between commas; or empty
 */
public record Question(List<String> metrics, List<String> by, List<Where> where, String orderBy) {
  public static final String OPERATORS =
      "=, !=, in, not_in, <, <=, >, >=, between, is_null or is_not_null";

  static final int MAX_VALUES = 200;
  private static final int MAX_ITEMS = 20;
  private static final int MAX_TEXT = 1000;
  private static final int MAX_LISTED = 40;

  /** A condition on a dimension. Numbers come as their text. */
  public record Where(String dimension, String op, List<String> values) {}

  /**
   * @throws Failure if it is empty, or past a limit
   */
  public Question {
    if (metrics.isEmpty()) {
      throw bad("metrics needs at least one name. list_metrics gives them.");
    }
    if (Stream.of(metrics, by, where).anyMatch(list -> list.size() > MAX_ITEMS)) {
      throw bad("metrics, by and where may each have at most %d items.", MAX_ITEMS);
    }
    Stream<String> ofConditions =
        where.stream()
            .flatMap(w -> Stream.concat(Stream.of(w.dimension(), w.op()), w.values().stream()));
    if (Stream.of(metrics.stream(), by.stream(), ofConditions, Stream.of(orderBy))
        .flatMap(texts -> texts)
        .anyMatch(text -> text.length() > MAX_TEXT)) {
      throw bad("A name or value may have at most %d characters.", MAX_TEXT);
    }
  }

  static Failure bad(String template, Object... values) {
    return Failure.badParams(template.formatted(values));
  }

  /**
   * @param known only what the caller may see
   */
  static Failure unknown(String kind, String written, Collection<String> known) {
    List<String> near = NearNames.of(written, known);
    List<String> all = known.stream().distinct().toList();
    String choices =
        all.isEmpty()
            ? "There are none."
            : all.size() > MAX_LISTED
                ? "list_metrics gives them all."
                : "The choices are: " + String.join(", ", all) + ".";
    return Failure.notFound(
        "Unknown %s \"%s\". %s"
            .formatted(kind, written, (NearNames.suggestion(near) + " " + choices).strip()));
  }
}
