package io.db2imcp.sql;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One token of a statement.
 *
 * @param text exactly as written, quotes included
 * @param offset where it starts in the statement, from 0
 */
public record Token(Kind kind, String text, int offset) {
  /** What a token is, by its spelling alone. */
  public enum Kind {
    /** A keyword or an ordinary name. */
    WORD,
    QUOTED_NAME,
    /** With its prefix, if any, such as the X of {@code X'F1'}. */
    STRING,
    NUMBER,
    /** The parameter marker, {@code ?}. */
    MARKER,
    SYMBOL
  }

  /** Whether this is the given keyword (in any case, unquoted) or symbol. */
  public boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && name().equals(keywordOrSymbol);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The name as the catalog would hold it. */
  public String name() {
    return kind == Kind.QUOTED_NAME ? Names.unquote(text) : Names.fold(text);
  }

  /** The offset just past this token. */
  public int end() {
    return offset + text.length();
  }

  /** Whether the tokens have the star of a select list, as opposed to a product or COUNT(*). */
  public static boolean haveStar(List<Token> tokens) {
    return IntStream.range(1, tokens.size())
        .anyMatch(
            i ->
                tokens.get(i).is("*")
                    && Stream.of("SELECT", "DISTINCT", "ALL", ",", ".")
                        .anyMatch(tokens.get(i - 1)::is));
  }
}
