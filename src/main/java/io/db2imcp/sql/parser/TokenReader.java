package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.Token.Kind;
import io.db2imcp.sql.parser.Phrases.Phrase;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a statement's tokens in order, with look-ahead, and limits how deeply they nest. */
final class TokenReader {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_NAME_PARTS = 4;
  private static final int MAX_NAME_LENGTH = 128;

  /** Db2 for i takes nearly any keyword as a name. These few would make a query ambiguous. */
  private static final Set<String> RESERVED =
      Names.setOf(
          "SELECT FROM WHERE HAVING JOIN ON UNION EXCEPT INTERSECT AND OR WHEN THEN ELSE AS");

  private final String sql;
  private final List<Token> tokens;
  private final List<String> words;
  private int at;
  private int depth;

  TokenReader(String sql, List<Token> tokens) {
    this.sql = sql;
    this.tokens = tokens;
    this.words =
        tokens.stream()
            .map(t -> t.kind() == Kind.WORD || t.kind() == Kind.SYMBOL ? t.name() : "")
            .toList();
  }

  int index() {
    return at;
  }

  int remaining() {
    return tokens.size() - at;
  }

  Span spanFrom(int start) {
    return new Span(start, at);
  }

  Token token(int index) {
    return tokens.get(index);
  }

  /** The keyword or symbol so many tokens ahead; empty for any other token and past the end. */
  String word(int ahead) {
    return ahead < remaining() ? words.get(at + ahead) : "";
  }

  boolean is(int ahead, Kind kind) {
    return ahead < remaining() && tokens.get(at + ahead).kind() == kind;
  }

  boolean isName(int ahead) {
    return is(ahead, Kind.QUOTED_NAME) || (is(ahead, Kind.WORD) && !RESERVED.contains(word(ahead)));
  }

  /** A literal or a parameter marker. */
  boolean isConstant(int ahead) {
    return is(ahead, Kind.STRING) || is(ahead, Kind.NUMBER) || is(ahead, Kind.MARKER);
  }

  boolean at(String word) {
    return word(0).equals(word);
  }

  boolean at(Set<String> anyOf) {
    return anyOf.contains(word(0));
  }

  @Nullable Phrase find(int ahead, Phrases phrases) {
    for (Phrase phrase : phrases.startingWith(word(ahead))) {
      int end = at + ahead + phrase.words().size();
      if (end <= words.size() && words.subList(at + ahead, end).equals(phrase.words())) {
        return phrase;
      }
    }
    return null;
  }

  boolean at(Phrases phrases) {
    return find(0, phrases) != null;
  }

  void skip(int count) {
    at += count;
  }

  /** Passes the given words if they all come next. */
  boolean accept(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!word(i).equals(sequence[i])) {
        return false;
      }
    }
    at += sequence.length;
    return true;
  }

  boolean accept(Set<String> anyOf) {
    return at(anyOf) && accept(word(0));
  }

  boolean accept(Phrases phrases) {
    return replacement(phrases) != null;
  }

  /** Passes the phrase that comes next, if one does, and gives what stands for it. */
  @Nullable String replacement(Phrases phrases) {
    Phrase phrase = find(0, phrases);
    if (phrase == null) {
      return null;
    }
    at += phrase.words().size();
    return phrase.replacement();
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected(word);
    }
  }

  void expectConstant() {
    if (!isConstant(0)) {
      throw expected("a constant");
    }
    at++;
  }

  /** Reads something in parentheses. */
  void inParentheses(Runnable content) {
    expect("(");
    nested(content);
    expect(")");
  }

  /** Everything that recurses, here or in JSqlParser, goes through this. */
  void nested(Runnable content) {
    if (++depth > MAX_DEPTH) {
      throw error("it is nested more than " + MAX_DEPTH + " levels deep", at);
    }
    content.run();
    depth--;
  }

  Name simpleName() {
    return name(Set.of());
  }

  Name qualifiedName() {
    return name(Set.of("."));
  }

  /** Where a slash cannot be a division, it qualifies too: {@code LIB/FILE}. */
  Name objectName() {
    return name(Set.of(".", "/"));
  }

  private Name name(Set<String> separators) {
    if (!isName(0)) {
      throw expected("a name");
    }
    int start = at;
    List<String> parts = new ArrayList<>(List.of(namePart()));
    while (parts.size() < MAX_NAME_PARTS
        && at(separators)
        && (is(1, Kind.WORD) || is(1, Kind.QUOTED_NAME))) {
      at++;
      parts.add(namePart());
    }
    return new Name(parts, spanFrom(start));
  }

  private String namePart() {
    String part = tokens.get(at).name();
    if (part.isEmpty() || part.length() > MAX_NAME_LENGTH) {
      throw error("a name must have 1 to " + MAX_NAME_LENGTH + " characters", at);
    }
    at++;
    return part;
  }

  /** {@code (A, B)} if that comes next, or else no names. */
  List<String> columnList() {
    List<String> names = new ArrayList<>();
    if (accept("(")) {
      do {
        names.add(simpleName().last());
      } while (accept(","));
      expect(")");
    }
    return List.copyOf(names);
  }

  SqlSyntaxException expected(String what) {
    return error("expected " + what + " but found " + describe(at), at);
  }

  SqlSyntaxException unexpected(int index) {
    return error("did not expect " + describe(index), index);
  }

  SqlSyntaxException error(String reason, int index) {
    int offset = index < tokens.size() ? tokens.get(index).offset() : sql.length();
    return new SqlSyntaxException(reason, sql, offset);
  }

  /** A literal is not quoted back: it can be long, and it can be a secret. */
  private String describe(int index) {
    if (index >= tokens.size()) {
      return "the end of the statement";
    }
    Token token = tokens.get(index);
    return switch (token.kind()) {
      case STRING -> "a string";
      case NUMBER -> "a number";
      default -> token.text().length() > MAX_NAME_LENGTH ? "a long name" : token.text();
    };
  }
}
