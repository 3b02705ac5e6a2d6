package io.db2imcp.business;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Reading;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Nests the tokens of a statement by its parentheses and CASE expressions. The parser's tree has
 * dropped the operators, so it is asked only where the names are.
 */
public final class PartReader {

  private final List<Token> tokens;
  private final Map<Integer, Reference> references = new HashMap<>();

  private int at;

  private PartReader(ParsedQuery parsed) {
    tokens = parsed.tokens();
    parsed
        .references()
        .forEach(reference -> references.put(reference.name().span().from(), reference));
  }

  public static List<Part> read(ParsedQuery parsed) {
    return new PartReader(parsed).until(")");
  }

  private List<Part> until(String closer) {
    List<Part> parts = new ArrayList<>();
    while (at < tokens.size() && (!isAt(closer) || references.containsKey(at))) {
      parts.add(next());
    }
    at++;
    return List.copyOf(parts);
  }

  private Part next() {
    Reference reference = references.get(at);
    if (reference != null) {
      return named(reference);
    }
    Token token = tokens.get(at++);
    if (token.is("CASE") && (at < 2 || !tokens.get(at - 2).is("AS"))) {
      return new Group("CASE", until("END"));
    }
    if (token.is("CAST") && isAt("(")) {
      at++;
      return new Group("CAST", until(")"));
    }
    return token.is("(") ? new Group("", until(")")) : new Word(token);
  }

  private Part named(Reference reference) {
    Name name = reference.name();
    String written =
        tokens.subList(at, name.span().to()).stream()
            .map(token -> token.kind() == Token.Kind.WORD ? token.name() : token.text())
            .collect(Collectors.joining());
    int offset = tokens.get(at).offset();
    at = name.span().to();
    if (reference.kind() == Reference.Kind.COLUMN) {
      return new ColumnUse(
          name.parts().subList(0, name.parts().size() - 1), name.last(), Reading.VALUE);
    }
    if (!isAt("(")) {
      return new Word(new Token(Token.Kind.WORD, written, offset));
    }
    at++;
    List<Part> arguments = until(")");
    return written.equals(SqlExpression.DATE_OF)
            && arguments.size() == 1
            && arguments.get(0) instanceof ColumnUse column
            && !column.asDate()
        ? column.as(Reading.DATE)
        : new Group(written, arguments);
  }

  private boolean isAt(String word) {
    return at < tokens.size() && tokens.get(at).is(word);
  }
}
