package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression.ColumnUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables and columns that the names in one query can mean. */
final class Scope<T> {
  private final @Nullable Scope<T> outer;
  private final Map<String, List<NamedValue<T>>> commonTables = new HashMap<>();
  private final Map<String, List<NamedValue<T>>> tables = new HashMap<>();
  private final List<NamedValue<T>> all = new ArrayList<>();

  /** By the column's name alone, and by the table's name with the column's. */
  private final Map<List<String>, NamedValue<T>> columns = new HashMap<>();

  Scope(@Nullable Scope<T> outer) {
    this.outer = outer;
  }

  void define(String commonTable, List<NamedValue<T>> result) {
    commonTables.put(commonTable, result);
  }

  List<NamedValue<T>> commonTable(String name) {
    return commonTables.getOrDefault(name, outer == null ? List.of() : outer.commonTable(name));
  }

  void add(String table, List<NamedValue<T>> own) {
    tables.put(table, own);
    all.addAll(own);
    for (NamedValue<T> column : own) {
      for (String name : column.names()) {
        columns.putIfAbsent(List.of(name), column);
        columns.putIfAbsent(List.of(table, name), column);
      }
    }
  }

  int width() {
    return all.size();
  }

  /**
   * A join with USING has each of the named columns once, and before its others.
   *
   * @param from the {@link #width} before the join's first table
   */
  void join(int from, List<String> using) {
    List<NamedValue<T>> joined = all.subList(from, all.size());
    List<NamedValue<T>> shared =
        using.stream()
            .flatMap(name -> joined.stream().filter(own -> own.names().contains(name)).limit(1))
            .toList();
    joined.removeIf(column -> column.names().stream().anyMatch(using::contains));
    joined.addAll(0, shared);
  }

  /** What a star selects: the columns of the table that it names, or else those of all. */
  List<NamedValue<T>> star(String table) {
    return table.isEmpty() ? all : tables.getOrDefault(table, all);
  }

  /** A qualifier that no table here has is a table's other name, the long or the system one. */
  Optional<NamedValue<T>> column(ColumnUse use) {
    List<String> qualifiers = use.qualifiers();
    Optional<NamedValue<T>> qualified =
        qualifiers.isEmpty()
            ? Optional.empty()
            : find(List.of(qualifiers.get(qualifiers.size() - 1), use.name()));
    return qualified.or(() -> find(List.of(use.name())));
  }

  private Optional<NamedValue<T>> find(List<String> name) {
    NamedValue<T> own = columns.get(name);
    return own != null || outer == null ? Optional.ofNullable(own) : outer.find(name);
  }
}
