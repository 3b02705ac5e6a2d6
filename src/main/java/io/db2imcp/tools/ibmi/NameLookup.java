package io.db2imcp.tools.ibmi;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.host.ParsedName;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import io.db2imcp.tools.ibmi.ObjectValidation.ColumnName;
import io.db2imcp.tools.ibmi.ObjectValidation.RoutineName;
import io.db2imcp.tools.ibmi.ObjectValidation.TableName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Looks up the names that Db2's parser found. One in a library that is hidden from the caller is
 * never looked up, so it is invalid whether or not it exists.
 */
record NameLookup(Session session, List<ParsedName> names) {

  /**
   * @param definesTables whether the statement has common table expressions
   * @return empty if no table or routine is qualified
   */
  Optional<ObjectValidation> validation(boolean definesTables) {
    List<TableName> tables = qualified("TABLE", TableName::new);
    List<RoutineName> routines = qualified("FUNCTION|PROC", RoutineName::new);
    if (tables.isEmpty() && routines.isEmpty()) {
      return Optional.empty();
    }
    Map<TableName, List<Column>> found = new LinkedHashMap<>();
    tables.forEach(name -> find(name).ifPresent(table -> found.put(name, columnsOf(table))));
    List<RoutineName> existing = routines.stream().filter(this::exists).toList();
    return Optional.of(
        new ObjectValidation(
            new ObjectValidation.Tables(
                List.copyOf(found.keySet()), without(tables, found.keySet())),
            columns(found, definesTables || !routines.isEmpty()),
            new ObjectValidation.RoutineNames(existing, without(routines, existing))));
  }

  private <T> List<T> qualified(String types, BiFunction<String, String, T> make) {
    Set<T> distinct = new LinkedHashSet<>();
    for (ParsedName name : names) {
      if (name.nameType().matches(types) && name.library() != null && name.name() != null) {
        distinct.add(make.apply(name.library(), name.name()));
      }
    }
    return List.copyOf(distinct);
  }

  private static <T> List<T> without(List<T> all, Collection<T> some) {
    return all.stream().filter(item -> !some.contains(item)).toList();
  }

  private Optional<Table> find(TableName name) {
    return session.fresh().catalog().exactTable(name.library(), name.name());
  }

  private List<Column> columnsOf(Table table) {
    try {
      return session.fresh().catalog().columns(session.catalog().target(table));
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.ALLOWLIST_DENIED
          || failure.kind() == Failure.Kind.NOT_FOUND) {
        return List.of(); // An alias for a hidden, remote or missing table.
      }
      throw failure;
    }
  }

  private boolean exists(RoutineName name) {
    return session.catalog().sees(name.library())
        && !session
            .lists()
            .routines(name.library())
            .find(name.name(), null, null, 1)
            .rows()
            .isEmpty();
  }

  /**
   * @param otherSources whether an unqualified column may come from something that is no table
   */
  private ObjectValidation.Columns columns(
      Map<TableName, List<Column>> tables, boolean otherSources) {
    Set<ColumnName> valid = new LinkedHashSet<>();
    Set<ColumnName> invalid = new LinkedHashSet<>();
    Set<ColumnName> skipped = new LinkedHashSet<>();
    for (ParsedName parsed : names) {
      String column = parsed.column();
      if (column == null || !parsed.nameType().equals("COLUMN")) {
        continue;
      }
      TableName own =
          parsed.library() == null || parsed.name() == null
              ? null
              : new TableName(parsed.library(), parsed.name());
      ColumnName written = own == null ? new ColumnName(null, null, column) : own.column(column);
      if (own == null && otherSources) {
        skipped.add(written);
        continue;
      }
      tables.entrySet().stream()
          .filter(table -> own == null || own.equals(table.getKey()))
          .filter(table -> table.getValue().stream().anyMatch(held -> held.isNamed(column)))
          .map(table -> table.getKey().column(column))
          .findFirst()
          .ifPresentOrElse(valid::add, () -> invalid.add(written));
    }
    return new ObjectValidation.Columns(
        List.copyOf(valid), List.copyOf(invalid), skipped.isEmpty() ? null : List.copyOf(skipped));
  }
}
