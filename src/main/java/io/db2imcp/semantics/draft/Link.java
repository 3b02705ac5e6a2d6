package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A join along which each row of one table meets at most one row of another.
 *
 * @param columns from each column of the first table to that of the second
 */
record Link(Table from, Table to, Map<Column, Column> columns, boolean oneToOne) {
  Link reversed() {
    Map<Column, Column> back = new LinkedHashMap<>();
    columns.forEach((ours, theirs) -> back.put(theirs, ours));
    return new Link(to, from, back, oneToOne);
  }

  /** What sets it apart from other joins to the same table, such as SHIP and TO. */
  Set<String> role() {
    return columns.keySet().stream()
        .flatMap(column -> KeyLikeness.of(column).role().stream())
        .collect(Collectors.toSet());
  }

  String columnNames() {
    return columns.keySet().stream().map(Column::name).collect(Collectors.joining(", "));
  }
}
