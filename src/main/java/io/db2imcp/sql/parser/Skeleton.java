package io.db2imcp.sql.parser;

import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Reference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.statement.select.Select;

/**
 * The text that JSqlParser reads, and what its placeholders stand for.
 *
 * <p>Each piece is on a line of its own, so that a line number leads back to the caller's token.
 * NULL is never the caller's: it pads a list or an operator, and the builders drop it.
 */
final class Skeleton {
  /** Starts the select list that stands for VALUES, whose other items are the rows. */
  static final String VALUES = "SELECT NULL,";

  private record Meaning(Object value, int token) {}

  private final TokenReader in;
  private final StringBuilder text = new StringBuilder();
  private final List<Integer> tokenOfLine = new ArrayList<>();
  private final Map<String, Meaning> unresolved = new HashMap<>();
  private final List<Reference> references = new ArrayList<>();
  private int lastResolved;

  Skeleton(TokenReader in) {
    this.in = in;
  }

  /** Adds text that stands for the tokens just passed. */
  void write(String piece) {
    text.append(piece).append('\n');
    tokenOfLine.add(Math.max(0, in.index() - 1));
  }

  /** Passes the phrase that comes next, if one does, and adds what stands for it. */
  boolean copy(Phrases phrases) {
    String replacement = in.replacement(phrases);
    if (replacement != null) {
      write(replacement);
    }
    return replacement != null;
  }

  /** Adds a placeholder whose meaning is not yet known, and returns it for {@link #define}. */
  String reserve() {
    String placeholder = "p" + tokenOfLine.size();
    write(placeholder);
    return placeholder;
  }

  void define(String placeholder, Object meaning) {
    unresolved.put(placeholder, new Meaning(meaning, in.index() - 1));
  }

  void placeholder(Object meaning) {
    define(reserve(), meaning);
  }

  Select parse() {
    CCJSqlParser parser = CCJSqlParserUtil.newParser(text.toString());
    try {
      Select select = parser.Select();
      if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
        throw unexpected(parser.getToken(1));
      }
      return select;
    } catch (ParseException e) {
      throw unexpected(parser.getToken(1));
    }
  }

  private SqlSyntaxException unexpected(Token token) {
    return in.unexpected(
        token.kind == CCJSqlParserConstants.EOF
            ? in.index()
            : tokenOfLine.get(token.beginLine - 1));
  }

  boolean means(String placeholder, Class<?> kind) {
    Meaning meaning = unresolved.get(placeholder);
    return meaning != null && kind.isInstance(meaning.value());
  }

  /**
   * The meaning of a placeholder, which must be resolved once, and as the kind of thing that it is.
   */
  <T> T resolve(String placeholder, Class<T> kind) {
    Meaning meaning = unresolved.remove(placeholder);
    if (meaning == null) {
      throw unsupported();
    }
    lastResolved = meaning.token();
    if (!kind.isInstance(meaning.value())) {
      throw in.unexpected(lastResolved);
    }
    return kind.cast(meaning.value());
  }

  void refer(Reference.Kind kind, Name name) {
    references.add(new Reference(kind, name));
  }

  /** Refuses a statement if part of it did not reach the tree; else lists the names it uses. */
  List<Reference> accountForNames() {
    if (!unresolved.isEmpty()) {
      throw in.unexpected(
          unresolved.values().stream().mapToInt(Meaning::token).min().orElseThrow());
    }
    return references.stream().sorted(Comparator.comparing(r -> r.name().span().from())).toList();
  }

  SqlSyntaxException unsupported() {
    return error("this form is not supported");
  }

  /** An error at the placeholder that was resolved last. */
  SqlSyntaxException error(String reason) {
    return in.error(reason, lastResolved);
  }
}
