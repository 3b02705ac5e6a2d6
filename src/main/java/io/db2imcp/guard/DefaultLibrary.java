package io.db2imcp.guard;

import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The library of a statement's unqualified names.
 *
 * @param isChosen whether the caller chose another than the system's as they signed in. The
 *     connection knows only the system's, so Db2 must not be left to supply the library
 */
record DefaultLibrary(@Nullable String name, boolean isChosen) {
  static final Findings NOT_ANALYSED =
      Findings.of(
          Findings.Rule.SECURITY,
          "This statement would go to Db2 as written, where the schema of your sign-in does not"
              + " apply. To run it, sign in without schema");
  static final Findings NOT_CURRENT_SCHEMA =
      Findings.of(
          Findings.Rule.SECURITY,
          "CURRENT SCHEMA is not the schema of your sign-in. Write the library's name in its place");

  /** A metric means the same to every caller, so the server's own statements keep the system's. */
  static DefaultLibrary of(Session session, SubmittedSql statement) {
    String ofSystem = session.settings().defaultLibrary();
    String name = statement.author() == Author.SERVER ? ofSystem : session.defaultLibrary();
    return new DefaultLibrary(name, !Objects.equals(name, ofSystem));
  }

  /** Whether the query reads the special register, in any of its spellings. */
  static boolean isAskedOfDb2(ParsedQuery query) {
    List<Token> tokens = query.tokens();
    return tokens.stream().anyMatch(token -> token.is("CURRENT_SCHEMA"))
        || IntStream.range(1, tokens.size())
            .filter(i -> tokens.get(i - 1).is("CURRENT"))
            .anyMatch(i -> tokens.get(i).is("SCHEMA") || tokens.get(i).is("SQLID"));
  }
}
