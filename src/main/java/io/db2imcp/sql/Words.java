package io.db2imcp.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement's tokens in upper case, for the rules that forbid words by their spelling alone.
 * Comments are left out, and each string is only its quotes, so that neither can match.
 */
public record Words(List<String> list) {
  /**
   * @throws SqlSyntaxException if the text cannot be split into tokens
   */
  public static Words of(String sql) {
    return new Words(
        Lexer.tokens(sql).stream()
            .map(token -> token.kind() == Token.Kind.STRING ? "''" : Names.fold(token.name()))
            .toList());
  }

  /** Whether the phrase's words, which blanks separate, occur whole and in a row, in any case. */
  public boolean contain(String phrase) {
    return find(phrase, Pattern::quote);
  }

  /** As {@link #contain}, but a {@code *} in the phrase stands for any part of one word. */
  public boolean match(String phrase) {
    return find(phrase, word -> Pattern.quote(word).replace("*", "\\E.*\\Q"));
  }

  private boolean find(String phrase, UnaryOperator<String> asPattern) {
    String pattern =
        Stream.of(Names.fold(phrase).split("\\s+"))
            .map(asPattern)
            .collect(Collectors.joining("\n", "(?md)^", "$"));
    return Pattern.compile(pattern).matcher(String.join("\n", list)).find();
  }
}
