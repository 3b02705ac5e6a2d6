package io.db2imcp.semantics;

import io.db2imcp.semantics.model.Refusals;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a condition compares. Models spell these in many ways, and each way means one thing. */
enum Operator {
  IN(1, Question.MAX_VALUES, "=", "in", "==", "eq", "equals", "is"),
  NOT_IN(1, Question.MAX_VALUES, "!=", "not_in", "<>", "ne", "neq", "not_equals"),
  BELOW(1, 1, "<", "lt", "before"),
  AT_MOST(1, 1, "<=", "lte", "le"),
  ABOVE(1, 1, ">", "gt", "after"),
  AT_LEAST(1, 1, ">=", "gte", "ge"),
  BETWEEN(2, 2, "between"),
  CONTAINS(1, Question.MAX_VALUES, "contains"),
  IS_NULL(0, 0, "is_null"),
  IS_NOT_NULL(0, 0, "is_not_null", "not_null");

  private final int fewest;
  private final int most;
  private final List<String> spellings;

  Operator(int fewest, int most, String... spellings) {
    this.fewest = fewest;
    this.most = most;
    this.spellings = List.of(spellings);
  }

  /**
   * @param values how many the condition has
   */
  static Operator parse(String written, int values) {
    String word = written.strip().toLowerCase(Locale.ROOT).replaceAll("[ -]+", "_");
    Operator operator =
        Stream.of(values())
            .filter(candidate -> candidate.spellings.contains(word))
            .findFirst()
            .orElseThrow(
                () -> Refusals.bad("Unknown op \"%s\". Use %s.", written, Question.OPERATORS));
    if (values < operator.fewest || values > operator.most) {
      throw Refusals.bad(
          "The number of values for op %s must be %s, not %d.",
          word,
          operator.fewest + (operator.most == operator.fewest ? "" : " to " + operator.most),
          values);
    }
    return operator;
  }

  boolean isRange() {
    return List.of(BELOW, AT_MOST, ABOVE, AT_LEAST, BETWEEN).contains(this);
  }

  /** NOT_IN keeps the nulls, so that it and IN add up to the whole. */
  String sql(String value, List<String> constants) {
    String list = "(" + String.join(", ", constants) + ")";
    return switch (this) {
      case IN -> value + " IN " + list;
      case NOT_IN -> "(%1$s NOT IN %2$s OR %1$s IS NULL)".formatted(value, list);
      case IS_NULL -> value + " IS NULL";
      case IS_NOT_NULL -> value + " IS NOT NULL";
      case BETWEEN -> value + " BETWEEN " + String.join(" AND ", constants);
      case CONTAINS ->
          constants.stream()
              .map(text -> "LOCATE(UPPER(%s), UPPER(%s)) > 0".formatted(text, value))
              .collect(Collectors.joining(" OR ", "(", ")"));
      default -> value + " " + spellings.get(0) + " " + constants.get(0);
    };
  }
}
