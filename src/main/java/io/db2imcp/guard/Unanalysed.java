package io.db2imcp.guard;

import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Token;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.List;
import java.util.stream.Stream;

/** A statement that goes to Db2 as written, for a caller from whom nothing is hidden. */
final class Unanalysed {
  private Unanalysed() {}

  /**
   * @throws Refusal if it may not write, and is no query or names a service that acts
   * @throws io.db2imcp.sql.SqlSyntaxException if it cannot even be split into tokens
   */
  static CheckedQuery pass(SubmittedSql statement, List<String> allowedFunctions) {
    List<Token> tokens = Lexer.statement(statement.sql());
    if (tokens.isEmpty()) {
      throw Findings.of(Findings.Rule.SYNTAX, "The text holds no statement").refusal();
    }
    if (!statement.mayWrite()) {
      requireQuery(tokens, allowedFunctions);
    }
    return new CheckedQuery(
        SentText.withoutCap(
            statement.sql().substring(tokens.get(0).offset(), tokens.get(tokens.size() - 1).end())),
        (int) tokens.stream().filter(token -> token.kind() == Token.Kind.MARKER).count(),
        Lineage.UNKNOWN,
        ResultMasks.NONE,
        AppliedRules.NONE,
        new StatementEffects(statement.mayWrite(), true));
  }

  private static void requireQuery(List<Token> tokens, List<String> allowedFunctions) {
    if (Stream.of("SELECT", "WITH", "VALUES", "(").noneMatch(tokens.get(0)::is)) {
      throw notReadOnly("The statement is not a query");
    }
    for (Token token : tokens) {
      String name = token.name();
      if (token.isName()
          && IbmNames.actsInAnyLibrary(name)
          && allowedFunctions.stream().noneMatch(listed -> ("." + listed).endsWith("." + name))) {
        throw notReadOnly(name + " has side effects");
      }
    }
  }

  private static Refusal notReadOnly(String reason) {
    return Findings.of(Findings.Rule.NOT_READ_ONLY, reason + ServiceRules.NEEDS_WRITE).refusal();
  }
}
