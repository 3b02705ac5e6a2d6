package io.db2imcp.business;

import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.Token;
import java.util.List;

/**
 * A tool's statement, and where its parameters go.
 *
 * @param text as written
 * @param placeholders in the order written, each named after its parameter, even where the text has
 *     a ?
 */
public record SqlTemplate(String text, List<Placeholder> placeholders) {
  public boolean uses(String parameter) {
    return placeholders.stream().anyMatch(placeholder -> parameter.equals(placeholder.name()));
  }

  /** Whether IS NULL or IS NOT NULL is asked of the parameter, bare, in parentheses or cast. */
  public boolean testsForNull(String parameter) {
    return placeholders.stream()
        .filter(placeholder -> parameter.equals(placeholder.name()))
        .anyMatch(this::isTested);
  }

  private boolean isTested(Placeholder placeholder) {
    List<Token> before = Lexer.tokens(text.substring(0, placeholder.start()));
    List<Token> after = Lexer.tokens(text.substring(placeholder.end()));
    int next = 0;
    if (is(before, before.size() - 1, "(") && (is(after, 0, ")") || is(after, 0, "AS"))) {
      for (int depth = 1; depth > 0 && next < after.size(); next++) {
        depth += is(after, next, "(") ? 1 : is(after, next, ")") ? -1 : 0;
      }
    }
    return is(after, next, "IS")
        && is(after, is(after, next + 1, "NOT") ? next + 2 : next + 1, "NULL");
  }

  private static boolean is(List<Token> tokens, int at, String word) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(word);
  }
}
