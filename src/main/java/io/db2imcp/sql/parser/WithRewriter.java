package io.db2imcp.sql.parser;

import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the definitions of a WITH clause. */
record WithRewriter(TokenReader in, Skeleton out, ClauseRewriter clauses) {
  /** What the placeholder of a WITH definition stands for. */
  record Definition(Name name, List<String> columns, List<String> addedColumns) {}

  private static final Phrases SEARCH_ORDERS =
      new Phrases("SEARCH DEPTH FIRST BY; SEARCH BREADTH FIRST BY");

  void definitions() {
    if (in.at("RECURSIVE") && in.isName(1)) {
      in.skip(1);
    }
    out.write("WITH");
    clauses.list(this::definition);
  }

  private void definition() {
    Name name = in.simpleName();
    String placeholder = out.reserve();
    List<String> columns = in.columnList();
    in.expect("AS");
    out.write("AS");
    clauses.parenthesised(clauses::queryOperand);
    out.define(placeholder, new Definition(name, columns, searchAndCycle()));
  }

  /** These clauses can name only the definition's own columns. Returns those that they add. */
  private List<String> searchAndCycle() {
    List<String> added = new ArrayList<>();
    while (in.accept(SEARCH_ORDERS) || in.accept("CYCLE")) {
      do {
        in.simpleName();
      } while (in.accept(","));
      in.expect("SET");
      added.add(in.simpleName().last());
      while ((in.at("TO") || in.at("DEFAULT")) && in.is(1, Token.Kind.STRING)) {
        in.skip(2);
      }
      if (in.accept("USING")) {
        added.add(in.simpleName().last());
      }
    }
    return List.copyOf(added);
  }
}
