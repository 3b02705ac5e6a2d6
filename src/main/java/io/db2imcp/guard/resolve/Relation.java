package io.db2imcp.guard.resolve;

import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something whose columns an expression can name: a table reference, or a query's own result. */
final class Relation {

  final @Nullable ExposedName exposed;

  /** As {@code LIBRARY.TABLE}, if it is a table of the catalog. */
  final @Nullable String tableName;

  final List<QueryColumn> columns;
  private final Map<String, List<QueryColumn>> byName = new HashMap<>();
  private boolean hasUnlisted;
  private boolean hasUnnamed;

  Relation(@Nullable ExposedName exposed, @Nullable String tableName, List<QueryColumn> columns) {
    this.exposed = exposed;
    this.tableName = tableName;
    this.columns = columns;
    for (QueryColumn column : columns) {
      hasUnlisted |= column.kind() == QueryColumn.Kind.UNLISTED;
      hasUnnamed |= column.names().isEmpty();
      column.names().forEach(name -> index(name, column));
      column.possibleNames().forEach(name -> index(name, column));
    }
  }

  private void index(String name, QueryColumn column) {
    List<QueryColumn> named = byName.computeIfAbsent(name, first -> new ArrayList<>(1));
    if (named.isEmpty() || named.get(named.size() - 1) != column) {
      named.add(column);
    }
  }

  boolean isCalled(Name qualifier) {
    return exposed != null
        && exposed.name().last().equals(qualifier.last())
        && (!qualifier.isQualified() || qualifier.qualifier().toString().equals(exposed.library()));
  }

  /** The columns that surely or possibly have the name. */
  List<QueryColumn> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** Whether an unlisted column could have the name. Db2 calls unnamed ones 00001 and so on. */
  boolean mayHave(String name) {
    return hasUnlisted || (hasUnnamed && name.chars().allMatch(Character::isDigit));
  }

  Stream<String> columnNames() {
    return columns.stream().flatMap(column -> Stream.ofNullable(column.name()));
  }
}
