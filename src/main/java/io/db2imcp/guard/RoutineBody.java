package io.db2imcp.guard;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the words of a routine's SQL say about the columns that it reads. The guard does not parse
 * SQL PL, so any column whose name occurs counts as read.
 *
 * @param anyColumn whether it may read columns that it does not name, as through a star
 * @param mayReadOtherTables whether it may read tables that the catalog does not record for it
 */
record RoutineBody(Set<String> names, boolean anyColumn, boolean mayReadOtherTables) {
  static final RoutineBody UNREAD = new RoutineBody(Set.of(), true, true);

  /** Dynamic SQL, and a body that is obfuscated. */
  private static final Set<String> HIDES_SQL = Set.of("PREPARE", "EXECUTE", "WRAPPED");

  /** Of all the overloads together, since the guard does not know which one Db2 chooses. */
  static RoutineBody of(Catalog catalog, Library library, String name) {
    List<Overload> overloads = Functions.routinesNamed(catalog, library, name);
    if (!overloads.stream().allMatch(routine -> routine.body().equals("SQL"))) {
      return UNREAD;
    }
    List<String> bodies = StoredSql.bodiesOf(catalog, library, overloads);
    try {
      return bodies.isEmpty() || bodies.contains("")
          ? UNREAD
          : of(Lexer.tokens(String.join("\n", bodies)));
    } catch (SqlSyntaxException e) {
      return UNREAD;
    }
  }

  private static RoutineBody of(List<Token> tokens) {
    Set<String> names =
        tokens.stream().filter(Token::isName).map(Token::name).collect(Collectors.toSet());

    boolean hidden = !Collections.disjoint(names, HIDES_SQL);
    return new RoutineBody(names, hidden || Token.haveStar(tokens), hidden);
  }

  boolean mayRead(Column column) {
    return anyColumn || names.contains(column.name()) || names.contains(column.systemName());
  }
}
