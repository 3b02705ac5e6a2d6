package io.db2imcp.guard;

import io.db2imcp.catalog.Premises;
import io.db2imcp.guard.allow.AllowedServices;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.row.AppliedRules;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.SentText;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.List;
import java.util.stream.Stream;

/** A statement that goes to Db2 as written, for a caller from whom nothing is hidden. */
final class UnanalysedStatement {
  private UnanalysedStatement() {}

  /** Passes a permitted write, or an operator's query, despite the findings. Refuses the rest. */
  static CheckedQuery pass(
      SubmittedSql statement, Findings findings, List<String> allowedFunctions) {
    if (!statement.mayWrite()
        && (statement.author() != Author.OPERATOR
            || findings.breaks(Findings.Rule.NOT_READ_ONLY))) {
      throw findings.refusal();
    }
    String sql = statement.sql();
    List<Token> tokens;
    try {
      tokens = Lexer.statement(sql);
    } catch (SqlSyntaxException e) {
      throw findings.refusal();
    }
    if (tokens.isEmpty()) {
      throw Findings.of(Findings.Rule.SYNTAX, "The text holds no statement").refusal();
    }
    if (!statement.mayWrite()) {
      requireQuery(tokens, allowedFunctions);
    }
    return new CheckedQuery(
        SentText.withoutCap(
            sql.substring(tokens.get(0).offset(), tokens.get(tokens.size() - 1).end())),
        (int) tokens.stream().filter(token -> token.kind() == Token.Kind.MARKER).count(),
        null,
        Lineage.UNKNOWN,
        ResultMasks.NONE,
        AppliedRules.NONE,
        new StatementEffects(statement.mayWrite(), true),
        new CheckedQuery.Basis(new Premises(), false, ColumnsRead.UNKNOWN));
  }

  private static void requireQuery(List<Token> tokens, List<String> allowedFunctions) {
    if (Stream.of("SELECT", "WITH", "VALUES", "(").noneMatch(tokens.get(0)::is)) {
      throw notReadOnly("The statement is not a query");
    }
    for (Token token : tokens) {
      if (token.isName() && IbmNames.actsUnlisted(token.name(), allowedFunctions)) {
        throw notReadOnly(token.name() + " has side effects");
      }
    }
  }

  private static StatementRefusedException notReadOnly(String reason) {
    return Findings.of(Findings.Rule.NOT_READ_ONLY, reason + AllowedServices.NEEDS_WRITE).refusal();
  }
}
