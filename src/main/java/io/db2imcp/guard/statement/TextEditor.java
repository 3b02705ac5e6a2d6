package io.db2imcp.guard.statement;

import io.db2imcp.catalog.Spelling;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rebuilds a statement from its tokens, with the guard's changes and a place for the row cap. */
public final class TextEditor {
  /** The values for the markers that an edit adds, after so many of the author's own markers. */
  public record Insertion(int after, List<@Nullable Object> values) {}

  private static final Pattern ROW_COUNT = Pattern.compile("\\d{1,18}");

  /** Db2 takes a million characters of Unicode, and the driver needs long for far fewer. */
  private static final int MAX_ADDED = 250_000;

  private final ParsedQuery query;
  private final List<Token> tokens;

  /** The text of each token; empty for one that a replacement swallowed. */
  private final String[] pieces;

  /** Text that a row rule puts before a token or after it, and the values of its markers. */
  private final Map<Integer, String> openings = new HashMap<>();

  private final Map<Integer, String> closings = new HashMap<>();
  private final Map<Integer, List<@Nullable Object>> closingValues = new HashMap<>();

  private final Set<String> namesInUse = new HashSet<>();
  private long added;

  public TextEditor(ParsedQuery query) {
    this.query = query;
    this.tokens = query.tokens();
    this.pieces = tokens.stream().map(Token::text).toArray(String[]::new);
  }

  /** Writes a name as {@code LIBRARY.NAME}. A part that the caller quoted stays quoted. */
  public void qualify(Name name, String library) {
    Span span = name.span();
    String first = name.isQualified() ? spell(span.from()) : Spelling.inSql(library);
    replace(span, first + "." + spell(span.to() - 1));
  }

  public void replace(Span span, String text) {
    grow(text.length() - pieces[span.from()].length());
    Arrays.fill(pieces, span.from(), span.to(), "");
    pieces[span.from()] = text;
  }

  /** The values are for the markers that stand in the closing text, or in place of the span. */
  public void surround(Span span, String opening, String closing, List<@Nullable Object> values) {
    grow(opening.length() + closing.length());
    openings.put(span.from(), opening);
    closings.put(span.to() - 1, closing);
    closingValues.put(span.to() - 1, values);
  }

  private void grow(int characters) {
    added += characters;
    if (added > MAX_ADDED) {
      throw new FindingsLog.Stop(
          "Row rules and masks would add more than "
              + MAX_ADDED
              + " characters to the statement. Name each table or view fewer times, with WITH, and select fewer columns");
    }
  }

  public List<Insertion> insertions() {
    List<Insertion> insertions = new ArrayList<>();
    int markers = 0;
    for (int i = 0; i < tokens.size(); i++) {
      markers += tokens.get(i).kind() == Token.Kind.MARKER ? 1 : 0;
      List<@Nullable Object> values = closingValues.get(i);
      if (values != null) {
        insertions.add(new Insertion(markers, values));
      }
    }
    return insertions;
  }

  /** Every name in a statement, in whatever role. */
  public static Set<String> namesIn(ParsedQuery query) {
    return query.tokens().stream()
        .filter(Token::isName)
        .map(Token::name)
        .collect(Collectors.toSet());
  }

  public String spell(int token) {
    Token part = tokens.get(token);
    return part.kind() == Token.Kind.QUOTED_NAME ? part.text() : Spelling.inSql(part.name());
  }

  /** A quoted name, like the given one, that is nowhere in the statement. */
  public String unusedName(String like) {
    if (namesInUse.isEmpty()) {
      namesInUse.addAll(namesIn(query));
    }
    String stem = like.substring(0, Math.min(like.length(), 100));
    int number = 1;
    while (!namesInUse.add(stem + " " + number)) {
      number++;
    }
    return Names.quote(stem + " " + number);
  }

  public SentText finish() {
    String whole = join(0, tokens.size());
    if (query.changesData()) {
      return SentText.withoutCap(whole);
    }
    Query body = query.query();
    while (body instanceof Query.With with) {
      body = with.body();
    }
    if (body instanceof Query.Ordered ordered && ordered.limit() != null) {
      if (!(ordered.limit() instanceof Expression.Constant count
          && ROW_COUNT.matcher(count.token().text()).matches())) {
        return SentText.withoutCap(whole);
      }
      long own = Long.parseLong(count.token().text());
      return new SentText(whole, join(0, count.span().from()) + " ", rest(count.span().to()), own);
    }
    if (endsInValues(body)) {
      return SentText.withoutCap(whole);
    }
    int end = endOfBody();
    return new SentText(
        whole, join(0, end) + " FETCH FIRST ", " ROWS ONLY" + rest(end), Long.MAX_VALUE);
  }

  /** Db2 for i is not known to take FETCH FIRST straight after VALUES. */
  private static boolean endsInValues(Query query) {
    if (query instanceof Query.Ordered ordered) {
      return endsInValues(ordered.query());
    }
    return query instanceof Query.SetOperation set
        ? endsInValues(set.operands().get(set.operands().size() - 1))
        : query instanceof Query.Values;
  }

  /** Where the cap goes: inside any parentheses round the body, to follow an ORDER BY there. */
  private int endOfBody() {
    int end = query.closingClauses();
    while (tokens.get(end - 1).is(")")) {
      int open = opening(end - 1);
      if (open > 0 && !tokens.get(open - 1).is(")") && !tokens.get(open - 1).is("(")) {
        break;
      }
      end--;
    }
    return end;
  }

  private int opening(int close) {
    int at = close;
    for (int depth = 1; depth > 0; ) {
      Token token = tokens.get(--at);
      depth += token.is(")") ? 1 : token.is("(") ? -1 : 0;
    }
    return at;
  }

  private String rest(int from) {
    String rest = join(from, tokens.size());
    return rest.isEmpty() || rest.startsWith(")") ? rest : " " + rest;
  }

  /** Keeps adjacent tokens adjacent, unless an edit could run two words together. */
  private String join(int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int i = from; i < to; i++) {
      if (i > from && !pieces[i].isEmpty()) {
        Token before = tokens.get(i - 1);
        Token token = tokens.get(i);
        boolean edited = !pieces[i].equals(token.text()) || !pieces[i - 1].equals(before.text());
        boolean words = before.kind() != Token.Kind.SYMBOL && token.kind() != Token.Kind.SYMBOL;
        if (before.end() < token.offset() || (edited && words) || closings.containsKey(i - 1)) {
          text.append(' ');
        }
      }
      text.append(openings.getOrDefault(i, ""))
          .append(pieces[i])
          .append(closings.getOrDefault(i, ""));
    }
    return text.toString();
  }
}
