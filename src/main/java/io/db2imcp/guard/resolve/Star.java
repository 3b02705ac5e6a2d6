package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code *} or {@code T.*} in a select list, and the columns that it selects. */
public record Star(SelectItem.Star item, List<QueryColumn> columns, List<Relation> fromClause)
    implements Resolution.Found {

  /** The tables whose columns it selects unchanged, directly or through inner queries. */
  public Stream<Table> tables() {
    return columns.stream()
        .flatMap(column -> Stream.ofNullable(column.origin()))
        .map(origin -> origin.tableColumn().table());
  }

  /** The table references that it selects from directly, each by its table's name as written. */
  public Stream<Name> directReferences() {
    return columns.stream()
        .filter(column -> column.names().size() > 1) // Only a table's own column has two names.
        .flatMap(column -> Stream.ofNullable(column.origin()))
        .map(TableRead.Origin::tableAsWritten);
  }

  /** The same select list, with some references renamed; empty if a column cannot be named. */
  public Optional<String> columnList(Map<Name, String> sentNames) {
    boolean qualify = fromClause.size() > 1 || item.table() != null;
    List<String> list = new ArrayList<>();
    for (QueryColumn column : columns) {
      Optional<String> prefix =
          fromClause.stream()
              .filter(relation -> holds(relation, column))
              .findFirst()
              .flatMap(relation -> qualify ? qualifier(relation, sentNames) : Optional.of(""));
      if (prefix.isEmpty()) {
        return Optional.empty();
      }
      list.add(prefix.get() + Names.quote(column.names().get(0)));
    }
    return Optional.of(String.join(", ", list));
  }

  /** No relation here holds the column that USING makes of two, or one of an outer query. */
  private static boolean holds(Relation relation, QueryColumn column) {
    List<QueryColumn> named =
        column.names().isEmpty() ? List.of() : relation.named(column.names().get(0));
    return named.size() == 1 && named.get(0) == column;
  }

  private static Optional<String> qualifier(Relation relation, Map<Name, String> sentNames) {
    ExposedName exposed = relation.exposed;
    // A relation with unlisted columns may be renamed after its stars have been written out.
    if (exposed == null || relation.columns.contains(QueryColumn.UNLISTED)) {
      return Optional.empty();
    }
    String library = exposed.library() == null ? "" : Names.quote(exposed.library()) + ".";
    return Optional.of(
        sentNames.getOrDefault(exposed.name(), library + Names.quote(exposed.name().last())) + ".");
  }
}
