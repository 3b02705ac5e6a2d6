package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.From.Correlation;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites one table reference. Its alias in the skeleton carries all that JSqlParser lacks. */
record TableRewriter(
    TokenReader in, Skeleton out, ClauseRewriter clauses, ExpressionRewriter expressions) {
  /** How a reference was written. */
  enum Form {
    TABLE,
    FUNCTION,
    DERIVED,
    LATERAL
  }

  /** What the alias of a reference stands for. */
  record Details(Form form, List<String> columns, @Nullable Correlation correlation, Span span) {}

  private static final Set<String> BARE_FUNCTIONS = Names.setOf("JSON_TABLE XMLTABLE UNNEST");

  void reference() {
    int start = in.index();
    List<String> columns = new ArrayList<>();
    Form form = primary(columns);
    Correlation correlation = correlation();
    // Parentheses without a correlation may be those of a join or of a UNION's operand.
    if (form != Form.DERIVED || correlation != null) {
      out.write("AS");
      out.placeholder(new Details(form, List.copyOf(columns), correlation, in.spanFrom(start)));
    }
  }

  private Form primary(List<String> columns) {
    if (in.at("(")) {
      clauses.parenthesised(this::reference);
      return Form.DERIVED;
    }
    if (clauses.holdsQuery(1) && (in.accept("LATERAL") || in.accept("TABLE"))) {
      clauses.parenthesised(clauses::query);
      return Form.LATERAL;
    }
    clauses.countTable();
    boolean called = in.word(1).equals("(");
    if (called && in.accept("TABLE")) {
      in.inParentheses(() -> columns.addAll(expressions.tableFunction(in.objectName())));
      return Form.FUNCTION;
    }
    if (called && in.at(BARE_FUNCTIONS)) {
      columns.addAll(expressions.tableFunction(in.simpleName()));
      in.accept("WITH", "ORDINALITY");
      return Form.FUNCTION;
    }
    out.placeholder(in.objectName());
    if (in.at("(")) {
      boolean member = in.isName(1) && in.word(2).equals(")");
      throw in.error(
          member
              ? "SQL cannot name a member as FILE(MEMBER). It reads a file's first member, and another only through an alias that was created for it; describe_table lists both"
              : "a table function is called as TABLE(NAME(...))",
          in.index());
    }
    period();
    return Form.TABLE;
  }

  /** The expressions of FOR SYSTEM_TIME become arguments of the table's placeholder. */
  private void period() {
    if (!in.accept("FOR", "SYSTEM_TIME") && !in.accept("FOR", "SYSTEM", "TIME")) {
      return;
    }
    out.write("(NULL,");
    if (in.accept("FROM")) {
      expressions.expression();
      in.expect("TO");
      out.write(",");
    } else if (!in.accept("AS", "OF")) {
      in.expect("BETWEEN");
    }
    expressions.expression();
    out.write(")");
  }

  @Nullable Correlation correlation() {
    if (in.accept("AS") || (in.isName(0) && !clauses.startsClause())) {
      Name name = in.simpleName();
      return new Correlation(name, in.columnList());
    }
    return null;
  }
}
