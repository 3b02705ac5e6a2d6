package io.db2imcp.sql.tree;

import io.db2imcp.sql.Token;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A test of a column against literals: {@code =}, {@code <>}, {@code IN} or {@code NOT IN}.
 *
 * @param excludes whether it passes every value but these
 * @param literals as written, without quotes and padding
 */
public record Comparison(Name column, boolean excludes, Set<String> literals) {
  private static final List<String> INCLUDING = List.of("=", "IN");
  private static final List<String> EXCLUDING = List.of("<>", "NOT IN");

  /** The comparisons that a condition is made of, through AND, OR and NOT. */
  public static List<Comparison> in(Expression condition) {
    if (!(condition instanceof Expression.Predicate test)) {
      return List.of();
    }
    return switch (test.operator()) {
      case "AND", "OR" -> test.operands().stream().flatMap(part -> in(part).stream()).toList();
      case "NOT" -> in(test.operands().get(0)).stream().map(Comparison::negated).toList();
      default -> of(test).stream().toList();
    };
  }

  /** Empty unless the expression is one comparison. */
  public static Optional<Comparison> of(Expression expression) {
    return expression instanceof Expression.Predicate test
        ? of(test, 0).or(() -> of(test, 1))
        : Optional.empty();
  }

  private static Optional<Comparison> of(Expression.Predicate test, int side) {
    boolean excludes = EXCLUDING.contains(test.operator());
    if (!(excludes || INCLUDING.contains(test.operator()))
        || test.operands().size() != 2
        || !(test.operands().get(side) instanceof Expression.Column column)) {
      return Optional.empty();
    }
    Expression other = test.operands().get(1 - side);
    boolean list = test.operator().endsWith("IN") && other instanceof Expression.Operation;
    Set<String> literals = new HashSet<>();
    for (Expression value : list ? other.operands() : List.of(other)) {
      if (!(value instanceof Expression.Constant constant) || !isLiteral(constant.token())) {
        return Optional.empty();
      }
      literals.add(constant.token().text().replace("'", "").stripTrailing());
    }
    return Optional.of(new Comparison(column.name(), excludes, literals));
  }

  private static boolean isLiteral(Token token) {
    return token.kind() == Token.Kind.NUMBER || token.text().startsWith("'");
  }

  private Comparison negated() {
    return new Comparison(column, !excludes, literals);
  }

  /** Whether both test one column, and no value passes both. */
  public boolean contradicts(Comparison other) {
    if (!column.last().equals(other.column.last()) || (excludes && other.excludes)) {
      return false;
    }
    if (excludes == other.excludes) {
      return Collections.disjoint(values(), other.values());
    }
    return excludes ? literals.containsAll(other.literals) : other.literals.containsAll(literals);
  }

  /** With one spelling for 3, 03 and 3.0, which may be the same value. */
  private List<String> values() {
    return literals.stream()
        .map(
            text ->
                text.matches("\\d+\\.?\\d*|\\.\\d+")
                    ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                    : text)
        .toList();
  }

  /**
   * Whether this plainly passes what the other, of the same column, keeps out. {@code <> 'Y'} is
   * taken to agree with {@code = 'N'}, since such a column seldom has a third value.
   */
  public boolean defeats(Comparison other) {
    if (excludes != other.excludes) {
      return !Collections.disjoint(literals, other.literals);
    }
    return excludes ? !literals.containsAll(other.literals) : !other.literals.containsAll(literals);
  }
}
