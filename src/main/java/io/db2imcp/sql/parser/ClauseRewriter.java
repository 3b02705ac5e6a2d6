package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.SelectItem;
import java.util.Set;

/** Rewrites the clauses of a query, one after another. JSqlParser judges their order. */
final class ClauseRewriter {
  /** Db2's own limit on the tables of a statement. It bounds every chain of joins or UNIONs. */
  private static final int MAX_TABLES = 1000;

  private static final Set<String> QUERY_STARTS = Names.setOf("SELECT VALUES WITH");
  private static final Set<String> ROWS = Names.setOf("ROW ROWS");
  private static final Phrases SET_OPERATORS =
      new Phrases(
          "UNION; UNION ALL; UNION DISTINCT; EXCEPT; EXCEPT ALL; EXCEPT DISTINCT -> UNION",
          "INTERSECT; INTERSECT ALL; INTERSECT DISTINCT -> UNION");
  private static final Phrases JOINS =
      new Phrases(
          "CROSS JOIN",
          "JOIN; INNER JOIN; FULL JOIN; FULL OUTER JOIN; EXCEPTION JOIN -> JOIN",
          "LEFT JOIN; LEFT OUTER JOIN; LEFT EXCEPTION JOIN -> JOIN",
          "RIGHT JOIN; RIGHT OUTER JOIN; RIGHT EXCEPTION JOIN -> JOIN");
  private static final Phrases CONDITIONS =
      new Phrases("ON; WHERE; HAVING; START WITH", "CONNECT BY; CONNECT BY NOCYCLE -> CONNECT BY");
  private static final Phrases FETCH = new Phrases("FETCH FIRST; FETCH NEXT -> FETCH FIRST");
  private static final Phrases OTHER_CLAUSES =
      new Phrases(
          "FROM; USING; GROUP BY; LIMIT; OFFSET", "ORDER BY; ORDER SIBLINGS BY -> ORDER BY");
  private static final Phrases CLOSING_CLAUSES =
      new Phrases(
          "FOR READ ONLY; FOR FETCH ONLY; OPTIMIZE FOR ALL ROWS; OPTIMIZE FOR",
          "WITH NC; WITH NONE; WITH UR; WITH CHG; WITH CS",
          "SKIP LOCKED DATA; USE CURRENTLY COMMITTED; WAIT FOR OUTCOME");
  private static final Phrases SUPER_GROUPS = new Phrases("WITH ROLLUP; WITH CUBE");

  private final TokenReader in;
  private final Skeleton out;
  private final ExpressionRewriter expressions;
  private final TableRewriter tables;
  private int tableCount;

  ClauseRewriter(TokenReader in, Skeleton out) {
    this.in = in;
    this.out = out;
    this.expressions = new ExpressionRewriter(in, out, this);
    this.tables = new TableRewriter(in, out, this, expressions);
  }

  /** Rewrites all the tokens, and returns the index at which the closing clauses start. */
  int statement(boolean change) {
    if (change) {
      new ChangeRewriter(in, out, this, expressions, tables).statement();
    } else {
      query();
    }
    int closingClauses = in.index();
    while (closingClause()) {
      // Older programs put FETCH FIRST among the closing clauses.
      if (out.copy(FETCH)) {
        fetchFirst();
      }
    }
    if (in.remaining() > 0) {
      throw in.unexpected(in.index());
    }
    return closingClauses;
  }

  /** Whether a query starts so many tokens ahead, not counting one in parentheses. */
  boolean startsQuery(int ahead) {
    return QUERY_STARTS.contains(in.word(ahead));
  }

  /** Whether the token so many ahead opens parentheses that could hold a query. */
  boolean holdsQuery(int ahead) {
    return in.word(ahead).equals("(") && (startsQuery(ahead + 1) || in.word(ahead + 1).equals("("));
  }

  /** Whether the next word is a keyword that ends a table reference or select item. */
  boolean startsClause() {
    if (in.at("LIMIT") || in.at("OFFSET")) {
      return in.isConstant(1) || in.word(1).equals("(") || in.word(1).equals("CAST");
    }
    return in.at("WITH")
        || in.at(ExpressionRewriter.JSON_FORMATS)
        || in.at(JOINS)
        || in.at(CONDITIONS)
        || in.at(FETCH)
        || in.at(OTHER_CLAUSES)
        || in.at(CLOSING_CLAUSES);
  }

  /** Parentheses that hold a query, or else what {@code otherwise} reads, and then any clauses. */
  void parenthesised(Runnable otherwise) {
    in.inParentheses(
        () -> {
          out.write("(");
          if (startsQuery(0)) {
            query();
          } else {
            otherwise.run();
            clauses();
          }
        });
    out.write(")");
  }

  void query() {
    if (in.accept("WITH")) {
      new WithRewriter(in, out, this).definitions();
    }
    queryOperand();
    clauses();
  }

  void countTable() {
    if (++tableCount > MAX_TABLES) {
      throw in.error("it has more than " + MAX_TABLES + " table references", in.index());
    }
  }

  void queryOperand() {
    ReadOnlyShape.refuseDataChange(in);
    if (in.accept("SELECT")) {
      out.write(!in.accept("ALL") && in.accept("DISTINCT") ? "SELECT DISTINCT" : "SELECT");
      if (in.at("TOP") && in.isConstant(1)) {
        throw in.error("write FETCH FIRST n ROWS ONLY at the end, not TOP", in.index());
      }
      list(this::selectItem);
      if (!in.at("FROM")) {
        countTable();
      }
    } else if (in.accept("VALUES")) {
      countTable();
      out.write(Skeleton.VALUES);
      list(expressions::expression);
    } else if (in.at("(")) {
      parenthesised(this::queryOperand);
    } else {
      throw in.expected("SELECT or VALUES");
    }
  }

  void clauses() {
    boolean inFrom = false;
    while (true) {
      if (out.copy(SET_OPERATORS)) {
        queryOperand();
      } else if (out.copy(JOINS)) {
        tables.reference();
      } else if (out.copy(CONDITIONS)) {
        expressions.expression();
      } else if (inFrom && in.accept(",")) {
        out.write(",");
        tables.reference();
      } else if (out.copy(FETCH)) {
        fetchFirst();
      } else if (in.at(OTHER_CLAUSES)) {
        inFrom |= in.at("FROM");
        otherClause(String.valueOf(in.replacement(OTHER_CLAUSES)));
      } else {
        return;
      }
    }
  }

  private void otherClause(String keyword) {
    out.write(keyword);
    switch (keyword) {
      case "FROM" -> tables.reference();
      case "USING" -> usingColumns();
      case "GROUP BY" -> {
        // JSqlParser would take parentheses round the first item to hold them all.
        out.write("NULL,");
        list(expressions::expression);
        in.accept(SUPER_GROUPS);
      }
      case "ORDER BY" -> list(expressions::sortKey);
      case "OFFSET" -> {
        expressions.expression();
        in.accept(ROWS);
      }
      default -> list(expressions::expression); // LIMIT
    }
  }

  private void usingColumns() {
    out.write("(");
    in.inParentheses(() -> list(() -> out.placeholder(in.simpleName())));
    out.write(")");
  }

  private void fetchFirst() {
    if (in.at(ROWS)) {
      expressions.constantFrom(in.index() - 1);
    } else {
      expressions.expression();
    }
    if (!in.accept(ROWS)) {
      throw in.expected("ROWS ONLY");
    }
    in.expect("ONLY");
    out.write("ROWS ONLY");
  }

  private boolean closingClause() {
    ReadOnlyShape.refuseLockingIsolation(in);
    String clause = in.replacement(CLOSING_CLAUSES);
    if (clause == null) {
      return false;
    }
    if (clause.equals("OPTIMIZE FOR")) {
      in.expectConstant();
      in.accept(ROWS);
    }
    return true;
  }

  void list(Runnable item) {
    item.run();
    while (in.accept(",")) {
      out.write(",");
      item.run();
    }
  }

  private void selectItem() {
    int start = in.index();
    int star = 0;
    while (in.isName(star) && in.word(star + 1).equals(".")) {
      star += 2;
    }
    if (in.word(star).equals("*")) {
      Name table = star == 0 ? null : in.qualifiedName();
      in.accept(".");
      in.expect("*");
      out.placeholder(new SelectItem.Star(table, in.spanFrom(start)));
      return;
    }
    expressions.expression();
    if (in.accept("AS") || (in.isName(0) && !startsClause())) {
      out.write("AS");
      out.placeholder(in.simpleName());
    }
  }
}
