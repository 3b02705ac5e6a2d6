package io.db2imcp.query;

/**
 * The room that a call has for the rows of its answer.
 *
 * @param budget the most characters of the result. No more rows are read than could be shown
 */
public record AnswerSpace(int budget, AnswerMemory.Share memory) {
  public static final int NO_BUDGET = Integer.MAX_VALUE;

  /** For rows that the server itself reads. */
  public static AnswerSpace unlimited() {
    return new AnswerSpace(NO_BUDGET, AnswerMemory.unshared());
  }
}
