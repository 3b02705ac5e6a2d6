package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import java.util.List;
import java.util.Set;

/**
 * Rewrites an expression: operands and operators in turn. A word is a keyword or a name by its
 * position alone. Precedence is left to JSqlParser.
 *
 * <p>Which operator computes a value does not matter to the tree, so each becomes {@code +}.
 */
final class ExpressionRewriter {
  private static final int MAX_OPERATORS = 2000;

  private static final Phrases INFIX =
      new Phrases(
          "+; -; *; /; **; ||; !!; ¦¦; CONCAT; ESCAPE -> +",
          "<>; < >; !=; ¬=; ^= -> <>",
          "<=; < =; !>; ¬>; ^> -> <=",
          ">=; > =; !<; ¬<; ^< -> >=",
          "=; <; >; AND; OR; IN; NOT IN; LIKE; NOT LIKE; BETWEEN; NOT BETWEEN",
          "IS DISTINCT FROM; IS NOT DISTINCT FROM");
  private static final Phrases IN_ONE_VALUE = new Phrases("IN -> =", "NOT IN -> <>");
  private static final Phrases POSTFIX =
      new Phrases(
          "IS NULL; ISNULL -> IS NULL",
          "IS NOT NULL; NOTNULL -> IS NOT NULL",
          "IS TRUE; IS FALSE; IS UNKNOWN; IS NOT TRUE; IS NOT FALSE; IS NOT UNKNOWN -> IS TRUE");
  private static final Phrases IS_JSON = new Phrases("IS JSON; IS NOT JSON");
  static final Phrases JSON_FORMATS = new Phrases("FORMAT JSON; FORMAT BSON");
  private static final Phrases JSON_KINDS =
      new Phrases(
          "VALUE; ARRAY; OBJECT; SCALAR",
          "WITH UNIQUE; WITH UNIQUE KEYS; WITHOUT UNIQUE; WITHOUT UNIQUE KEYS");
  private static final Set<String> SIGNS = Names.setOf("+ -");
  static final Set<String> DURATIONS =
      Names.setOf(
          """
          YEAR YEARS MONTH MONTHS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS
          MICROSECOND MICROSECONDS
          """);
  private static final Set<String> TYPED_LITERALS = Names.setOf("DATE TIME TIMESTAMP");
  private static final Set<String> QUANTIFIERS = Names.setOf("ALL ANY SOME");
  private static final Set<String> HIERARCHY_OPERATORS = Names.setOf("PRIOR CONNECT_BY_ROOT");
  private static final Set<String> DIRECTIONS = Names.setOf("ASC DESC");
  private static final Phrases NULL_ORDERS = new Phrases("NULLS FIRST; NULLS LAST");
  private static final Phrases SEQUENCE_VALUE =
      new Phrases("PREVIOUS VALUE FOR; PREVVAL FOR; NEXT VALUE FOR; NEXTVAL FOR");
  private static final Phrases ROW_CHANGE =
      new Phrases("ROW CHANGE TIMESTAMP FOR; ROW CHANGE TOKEN FOR");

  private final TokenReader in;
  private final Skeleton out;
  private final ClauseRewriter clauses;
  private final CallRewriter calls;

  ExpressionRewriter(TokenReader in, Skeleton out, ClauseRewriter clauses) {
    this.in = in;
    this.out = out;
    this.clauses = clauses;
    this.calls = new CallRewriter(in, out, clauses, this);
  }

  void expression() {
    expressionBefore(Set.of());
  }

  /** Stops at any of the given operators, such as the IN of {@code POSITION(A IN B)}. */
  void expressionBefore(Set<String> stops) {
    boolean adds = false;
    for (int count = 0; count <= MAX_OPERATORS; count++) {
      operand();
      postfix(adds);
      adds |= in.at(SIGNS);
      if (in.at(stops) || !infix()) {
        return;
      }
    }
    throw in.error("an expression has over " + MAX_OPERATORS + " operators", in.index());
  }

  /** Without parentheses, IN compares with one whole expression, which JSqlParser cannot read. */
  private boolean infix() {
    boolean listFollows = in.word(in.at("NOT") ? 2 : 1).equals("(");
    return (!listFollows && out.copy(IN_ONE_VALUE)) || out.copy(INFIX);
  }

  void sortKey() {
    if (in.accept("ORDER", "OF")) {
      designator(false);
    } else {
      expression();
      in.accept(DIRECTIONS);
      in.accept(NULL_ORDERS);
    }
  }

  /** Rewrites the call, and returns the result columns that it declares. */
  List<String> tableFunction(Name name) {
    return calls.call(name);
  }

  void designator(boolean readsRow) {
    out.placeholder(new Expression.TableDesignator(in.objectName(), readsRow));
  }

  /** Writes the tokens from {@code start} up to the cursor as one constant. */
  void constantFrom(int start) {
    out.placeholder(new Expression.Constant(in.token(start), in.spanFrom(start)));
  }

  private void postfix(boolean adds) {
    // In "SELECT MONTH(D) MONTH FROM" nothing is added, so the word is the column's name.
    boolean endsSelectItem = in.word(1).equals(",") || in.word(1).equals("FROM");
    if ((adds || !endsSelectItem) && in.accept(DURATIONS)) {
      out.write("+ NULL");
    }
    if (in.at(JSON_FORMATS) && in.word(2).equals("IS")) {
      in.accept(JSON_FORMATS);
    }
    if (in.accept(IS_JSON)) {
      in.accept(JSON_KINDS);
      in.accept(JSON_KINDS);
      out.write("IS TRUE");
    } else {
      out.copy(POSTFIX);
    }
  }

  private void operand() {
    if (in.accept("NOT")) {
      prefixed("NOT");
    } else if (in.accept(SIGNS) || acceptHierarchyOperator()) {
      prefixed("NULL +");
    } else if (in.accept("CASE")) {
      in.nested(this::caseExpression);
    } else if (in.accept("(", ")")) {
      constantFrom(in.index() - 2);
    } else if (in.accept("GROUPING", "SETS") || in.at("(")) {
      clauses.parenthesised(() -> clauses.list(this::expression));
    } else if (clauses.holdsQuery(1) && (in.at("EXISTS") || in.at(QUANTIFIERS))) {
      out.write(in.at("EXISTS") ? "EXISTS" : "ANY");
      in.skip(1);
      clauses.parenthesised(clauses::query);
    } else if (in.accept(SEQUENCE_VALUE)) {
      out.placeholder(new Expression.SequenceValue(in.objectName()));
    } else if (in.accept(ROW_CHANGE)) {
      designator(false);
    } else if (!constant()) {
      named();
    }
  }

  private void prefixed(String operator) {
    out.write(operator);
    in.nested(this::operand);
  }

  /** PRIOR is also a fair name for a column. */
  private boolean acceptHierarchyOperator() {
    boolean operandFollows = in.word(1).equals("(") || (in.isName(1) && in.find(1, INFIX) == null);
    return operandFollows && in.accept(HIERARCHY_OPERATORS);
  }

  private boolean constant() {
    int start = in.index();
    if (in.at(TYPED_LITERALS) && in.is(1, Token.Kind.STRING)) {
      in.skip(2);
    } else if (in.isConstant(0) || in.at("NULL")) {
      in.skip(1);
    } else if (!SpecialRegisters.accept(in)) {
      return false;
    }
    constantFrom(start);
    return true;
  }

  private void named() {
    if (in.at(":")) {
      throw in.error("write ? in place of a host variable or named parameter", in.index());
    }
    if (!in.isName(0)) {
      throw in.expected("an expression");
    }
    Name name = in.qualifiedName();
    if (in.at("(")) {
      calls.call(name);
    } else {
      out.placeholder(new Expression.Column(name));
    }
  }

  private void caseExpression() {
    out.write("CASE");
    if (!in.at("WHEN")) {
      expression();
    }
    do {
      keyword("WHEN");
      expression();
      keyword("THEN");
      expression();
    } while (in.at("WHEN"));
    if (in.at("ELSE")) {
      keyword("ELSE");
      expression();
    }
    keyword("END");
  }

  private void keyword(String word) {
    in.expect(word);
    out.write(word);
  }
}
