package io.db2imcp.guard.row;

import io.db2imcp.catalog.Column;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a caller to the permitted rows of one table, view or logical file.
 *
 * @param conditions all of which a row must meet. They call the table {@link #ROW}
 * @param tested the table's columns that the conditions read
 * @param query for a view over ruled tables, its own query with their rules in it
 * @param refusal why it cannot be used at all, as the rest of a sentence that starts with its name
 */
public record TableRowRules(
    List<SqlFragment> conditions,
    Set<Column> tested,
    @Nullable SqlFragment query,
    @Nullable String refusal) {
  public static final String ROW = "RULED_ROW";
  static final TableRowRules NONE = new TableRowRules(List.of(), Set.of(), null, null);

  static TableRowRules refusing(String reason) {
    return new TableRowRules(List.of(), Set.of(), null, reason);
  }

  public boolean hidesAnything() {
    return !equals(NONE);
  }

  /** Whether a condition uses a system column name, which a view's inlined query lacks. */
  boolean testsBySystemName() {
    Set<String> names =
        conditions.stream()
            .flatMap(condition -> Lexer.tokens(condition.text()).stream())
            .map(Token::name)
            .collect(Collectors.toSet());
    return tested.stream()
        .anyMatch(c -> !c.systemName().equals(c.name()) && names.contains(c.systemName()));
  }

  TableRowRules and(TableRowRules other) {
    return new TableRowRules(
        Stream.concat(conditions.stream(), other.conditions.stream()).toList(),
        Stream.concat(tested.stream(), other.tested.stream()).collect(Collectors.toSet()),
        query == null ? other.query : query,
        refusal == null ? other.refusal : refusal);
  }
}
