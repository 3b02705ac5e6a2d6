package io.db2imcp.sql.parser;

import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import java.util.List;

/** Parses one Db2 for i statement. Thread-safe; all work is done on the caller's thread. */
public final class QueryParser {
  private static final int MAX_TOKENS = 100_000;

  private QueryParser() {}

  /**
   * @throws NotReadOnlyException if the text is anything but one query that only reads
   * @throws SqlSyntaxException if it cannot be read, or passes a limit of nesting or size
   */
  public static ParsedQuery parse(String sql) {
    return parse(sql, false);
  }

  /** As {@link #parse(String)}, but one INSERT, UPDATE, DELETE or MERGE is read too. */
  public static ParsedQuery parseQueryOrChange(String sql) {
    return parse(sql, true);
  }

  private static ParsedQuery parse(String sql, boolean mayChange) {
    List<Token> tokens = Lexer.statement(sql);
    TokenReader in = new TokenReader(sql, tokens);
    if (tokens.size() > MAX_TOKENS) {
      throw in.error("it has more than " + MAX_TOKENS + " tokens", MAX_TOKENS);
    }
    boolean change = mayChange && in.at(ChangeRewriter.STARTS);
    if (!change) {
      ReadOnlyShape.require(in);
    }
    Skeleton skeleton = new Skeleton(in);
    int closingClauses = new ClauseRewriter(in, skeleton).statement(change);
    Query query = new QueryBuilder(skeleton).query(skeleton.parse());
    return new ParsedQuery(tokens, query, change, closingClauses, skeleton.accountForNames());
  }
}
