package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.resolve.TableRead.Origin;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or of an inner query's result.
 *
 * @param names the names that surely mean it, its own first
 * @param possibleNames the names that Db2 may or may not take for it
 * @param origin the table column whose values it holds unchanged, if any
 */
record QueryColumn(
    Kind kind, List<String> names, List<String> possibleNames, @Nullable Origin origin) {
  enum Kind {
    VISIBLE,
    /** Left out by a star. */
    HIDDEN,
    /** Not one column but any number, of any names. */
    UNLISTED
  }

  static final QueryColumn UNLISTED = new QueryColumn(Kind.UNLISTED, List.of(), List.of(), null);
  static final QueryColumn UNNAMED = new QueryColumn(Kind.VISIBLE, List.of(), List.of(), null);

  static QueryColumn of(Column column, TableRead read) {
    return new QueryColumn(
        column.hidden() ? Kind.HIDDEN : Kind.VISIBLE,
        List.of(column.name(), column.systemName()),
        List.of(),
        new Origin(read, column));
  }

  static QueryColumn computed(String name) {
    return UNNAMED.as(name);
  }

  /** The columns as a column list renames them; unchanged if the list is empty. */
  static List<QueryColumn> renamed(List<QueryColumn> columns, List<String> names) {
    if (names.isEmpty()) {
      return columns;
    }
    if (names.size() != columns.size() || columns.stream().anyMatch(s -> s.kind != Kind.VISIBLE)) {
      columns.forEach(column -> column.use(Use.UNTRACED));
      return names.stream().map(QueryColumn::computed).toList();
    }
    return IntStream.range(0, names.size()).mapToObj(i -> columns.get(i).as(names.get(i))).toList();
  }

  @Nullable String name() {
    return allNames().findFirst().orElse(null);
  }

  QueryColumn as(String name) {
    return new QueryColumn(Kind.VISIBLE, List.of(name), List.of(), origin);
  }

  /** This column, selected by one of its names. Its other names become only possible ones. */
  QueryColumn selected(String name) {
    read();
    return new QueryColumn(
        Kind.VISIBLE, List.of(name), names.size() > 1 ? names : possibleNames, origin);
  }

  /** This column as a star selects it. */
  QueryColumn selected() {
    read();
    return names.size() > 1 ? selected(names.get(0)) : this;
  }

  /** The columns of a UNION. They keep the left's names, surely only where the right agrees. */
  static List<QueryColumn> combined(List<QueryColumn> left, List<QueryColumn> right) {
    return IntStream.range(0, left.size())
        .mapToObj(i -> left.get(i).combinedWith(i < right.size() ? right.get(i) : UNNAMED))
        .toList();
  }

  private QueryColumn combinedWith(QueryColumn other) {
    return names.equals(other.names)
        ? new QueryColumn(kind, names, possibleNames, null)
        : new QueryColumn(kind, List.of(), allNames().distinct().toList(), null);
  }

  private Stream<String> allNames() {
    return Stream.concat(names.stream(), possibleNames.stream());
  }

  private void read() {
    if (origin != null) {
      origin.uses();
    }
  }

  void use(Use use) {
    if (origin != null) {
      origin.uses().add(use);
    }
  }

  Lineage.Output output() {
    return kind == Kind.UNLISTED
        ? new Lineage.UnlistedColumns()
        : new Lineage.OutputColumn(name(), origin == null ? null : origin.tableColumn());
  }
}
