package io.db2imcp.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.session.Session;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.ValueDoesNotFit;
import java.util.List;
import java.util.Set;

/**
 * The row whose history is wanted, and what the caller may see of it.
 *
 * @param named the table, or the alias by which the caller named it
 * @param columns all of the table's, in order
 * @param ruled whether a row rule bears on the table
 */
record Subject(
    Session session,
    Queries queries,
    Table named,
    Table table,
    List<Column> columns,
    Set<Column> masked,
    boolean ruled,
    RowKey key) {

  List<Column> unmasked() {
    return columns.stream().filter(column -> !masked.contains(column)).toList();
  }

  String sqlName() {
    return Spelling.inSql(named.library().name(), named.name());
  }

  /** Runs a statement from {@link RowKey#select} through the guard. */
  QueryResult query(BoundSql sql, int maxRows) {
    try {
      return queries.collect(session, SubmittedSql.of(sql, Author.SERVER), maxRows);
    } catch (ValueDoesNotFit e) {
      throw Failure.badParams("A value in key does not fit its column.");
    }
  }

  Failure severalRows() {
    return Failure.badParams(
        "key matches more than one row of %s. %s".formatted(table.qualifiedName(), keyAdvice()));
  }

  String keyAdvice() {
    return session.catalog().uniqueKeys(table).stream()
        .findFirst()
        .map(key -> "A unique key of it is " + String.join(", ", key) + ".")
        .orElse("It has no unique key, so give as many columns as tell its rows apart.");
  }
}
