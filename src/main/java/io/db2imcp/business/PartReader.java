package io.db2imcp.business;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Nests the tokens of {@code SELECT (expression) FROM T}. The parser's tree has dropped the
 * operators, which a rewrite must keep, so it is asked only where the names are.
 */
final class PartReader {
  private static final int FIRST_TOKEN = 2;

  private final List<Token> tokens;
  private final Map<Integer, Reference> references = new HashMap<>();
  private final Function<String, RuntimeException> error;
  private int at = FIRST_TOKEN;

  PartReader(ParsedQuery parsed, Function<String, RuntimeException> error) {
    this.error = error;
    tokens = parsed.tokens();
    parsed
        .references()
        .forEach(reference -> references.put(reference.name().span().from(), reference));
  }

  List<Part> read() {
    return until(")");
  }

  private List<Part> until(String closer) {
    List<Part> parts = new ArrayList<>();
    while (!tokens.get(at).is(closer) || references.containsKey(at)) {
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
    if (token.is("CASE")) {
      return new Group("CASE", until("END"));
    }
    if (token.is("CAST") && tokens.get(at).is("(")) {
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
    at = name.span().to();
    if (reference.kind() == Reference.Kind.COLUMN) {
      return new ColumnUse(name.parts().subList(0, name.parts().size() - 1), name.last(), false);
    }
    if (!tokens.get(at).is("(")) {
      return new Word(new Token(Token.Kind.WORD, written, 0));
    }
    at++;
    List<Part> arguments = until(")");
    if (!written.equals(SqlExpression.DATE_OF)) {
      return new Group(written, arguments);
    }
    if (arguments.size() == 1 && arguments.get(0) instanceof ColumnUse column && !column.asDate()) {
      return new ColumnUse(column.qualifiers(), column.name(), true);
    }
    throw error.apply("must give DATE_OF one column, as in DATE_OF(PAID).");
  }
}
