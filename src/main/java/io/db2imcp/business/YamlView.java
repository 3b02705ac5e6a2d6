package io.db2imcp.business;

import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import java.util.List;
import java.util.function.Function;

/**
 * A query that stands in for a table. It becomes an entry of a WITH clause, and Db2 for i does not
 * nest those, so a WITH clause of its own is kept apart from the rest.
 *
 * @param withClause the entries of its own WITH clause; empty if it has none
 * @param body on one line, without comments
 * @param localNames the names that its WITH clause defines
 * @param libraries the libraries of the tables and routines that it names
 * @param unqualifiedTables other views, and tables of the default library
 */
public record YamlView(
    String name,
    String withClause,
    String body,
    List<String> localNames,
    List<String> libraries,
    List<TableName> qualifiedTables,
    List<String> unqualifiedTables,
    Origin origin) {
  public static YamlView parse(String name, String text, Origin origin) {
    Function<String, RuntimeException> error =
        cause -> origin.error("The view " + name + " " + cause);
    String sql = SqlExpression.oneLine(text, true, error);
    ParsedQuery parsed = SqlExpression.parse(sql, error);
    List<Token> tokens = parsed.tokens();
    List<String> localNames =
        parsed.query() instanceof Query.With with
            ? with.tables().stream().map(table -> table.name().last()).toList()
            : List.of();
    int body = tokens.get(0).is("WITH") ? endOfWithClause(tokens) : 0;
    int firstEntry = body == 0 ? 0 : tokens.get(1).is("RECURSIVE") ? 2 : 1;
    return new YamlView(
        name,
        sql.substring(tokens.get(firstEntry).offset(), tokens.get(body).offset()).strip(),
        sql.substring(tokens.get(body).offset(), tokens.get(parsed.closingClauses() - 1).end()),
        localNames,
        SqlExpression.libraries(parsed),
        SqlExpression.qualifiedTables(parsed),
        SqlExpression.unqualifiedTables(parsed),
        origin);
  }

  private static int endOfWithClause(List<Token> tokens) {
    int depth = 0;
    for (int at = 1; ; at++) {
      Token token = tokens.get(at);
      if (depth == 0
          && (token.is("SELECT")
              || token.is("VALUES")
              || (token.is("(") && tokens.get(at - 1).is(")")))) {
        return at;
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
  }
}
