package io.db2imcp.semantics;

import io.db2imcp.failure.Failure;
import io.db2imcp.semantics.model.Refusals;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks, as they wrote it.
 *
 * @param orderBy columns of the result, each perhaps with asc or desc, between commas; or empty
 * @param compare previous_year or previous_period
 */
public record Question(
    List<String> metrics,
    List<String> by,
    List<Test> where,
    List<Test> having,
    String orderBy,
    @Nullable Top top,
    @Nullable String compare,
    boolean cumulative) {
  public static final String OPERATORS =
      "=, !=, in, not_in, <, <=, >, >=, between, contains, is_null or is_not_null";

  static final int MAX_VALUES = 200;
  private static final int MAX_ITEMS = 20;
  private static final int MAX_TEXT = 1000;

  /** A condition on a dimension or on a metric. Numbers come as their text. */
  public record Test(String subject, String op, List<String> values) {}

  /** The first n rows of each group of these dimensions. */
  public record Top(int n, List<String> per) {}

  /**
   * @throws Failure if it is empty, or past a limit
   */
  public Question {
    if (metrics.isEmpty()) {
      throw Refusals.bad("metrics needs at least one name. list_metrics gives them.");
    }
    List<String> per = top == null ? List.of() : top.per();
    if (Stream.of(metrics, by, where, having, per).anyMatch(list -> list.size() > MAX_ITEMS)) {
      throw Refusals.bad(
          "metrics, by, where, having and per may each have at most %d items.", MAX_ITEMS);
    }
    Stream<String> ofTests =
        Stream.concat(where.stream(), having.stream())
            .flatMap(
                test ->
                    Stream.concat(Stream.of(test.subject(), test.op()), test.values().stream()));
    if (Stream.of(
            metrics.stream(),
            by.stream(),
            per.stream(),
            ofTests,
            Stream.of(orderBy),
            Stream.ofNullable(compare))
        .flatMap(texts -> texts)
        .anyMatch(text -> text.length() > MAX_TEXT)) {
      throw Refusals.bad("A name or value may have at most %d characters.", MAX_TEXT);
    }
  }

  /** One metric by some dimensions, and no more. */
  public static Question of(String metric, List<String> by) {
    return new Question(List.of(metric), by, List.of(), List.of(), "", null, null, false);
  }
}
