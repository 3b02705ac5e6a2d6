package io.db2imcp.sql.tree;

import io.db2imcp.sql.Token;
import java.util.List;
import java.util.stream.Stream;

/** A value or a condition. Parentheses round a single expression leave no trace. */
public sealed interface Expression {
  /** The expressions directly inside this one. Those of a subquery are not among them. */
  default List<Expression> operands() {
    return List.of();
  }

  /** This expression and all those inside it, but for those of a subquery. */
  default Stream<Expression> withOperands() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Expression::withOperands));
  }

  /** A column, or else a global variable: only the catalog can tell. */
  record Column(Name name) implements Expression {}

  /** A literal, a parameter marker, NULL or a special register, by its first token. */
  record Constant(Token token, Span span) implements Expression {}

  /**
   * A function call, or a form spelt like one, such as CAST.
   *
   * @param operands its arguments, then the expressions of its WITHIN GROUP and OVER clauses
   */
  record Call(Name name, List<Expression> operands) implements Expression {}

  /** A value made from others: arithmetic, concatenation, a duration, CASE or a row. */
  record Operation(List<Expression> operands) implements Expression {}

  /**
   * A test, or tests combined.
   *
   * @param operator such as {@code <>}, {@code NOT IN}, {@code IS NULL}, {@code EXISTS} or {@code
   *     AND}. IS JSON, IS TRUE and their like are all {@code IS}
   */
  record Predicate(String operator, List<Expression> operands) implements Expression {}

  record Subquery(Query query) implements Expression {}

  /**
   * A table of the FROM clause used as a value, as in {@code RRN(T)} or {@code ORDER OF T}.
   *
   * @param readsRow whether the value depends on every column, as HASH_ROW does
   */
  record TableDesignator(Name table, boolean readsRow) implements Expression {}

  /** A data type that is not built in, as an operand of the call that names it. */
  record UserType(Name name) implements Expression {}

  /** {@code PREVIOUS VALUE FOR} a sequence or, in a change of data, {@code NEXT VALUE FOR}. */
  record SequenceValue(Name name) implements Expression {}
}
