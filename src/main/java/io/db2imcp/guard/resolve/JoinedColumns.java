package io.db2imcp.guard.resolve;

import io.db2imcp.sql.tree.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of a chain of joins, in the order of a star. Each join costs only what it adds. */
final class JoinedColumns {
  /** One column can stand twice, as when a WITH definition is joined to itself. */
  private static final class Place {
    final QueryColumn column;
    boolean merged;

    Place(QueryColumn column) {
      this.column = column;
    }
  }

  private final Deque<Place> places = new ArrayDeque<>();
  private final Map<String, List<Place>> byName = new HashMap<>();
  private final Map<String, Integer> lastRightSides = new HashMap<>();

  JoinedColumns(List<QueryColumn> first) {
    addAll(first);
  }

  void addAll(List<QueryColumn> columns) {
    columns.forEach(column -> places.addLast(indexed(column)));
  }

  /**
   * Notes that USING joins a right side by this name.
   *
   * @param rightSide the position of its first relation
   * @return the same position for the last such join, if there was one
   */
  Optional<Integer> joinedBy(Name name, int rightSide) {
    return Optional.ofNullable(lastRightSides.put(name.toString(), rightSide));
  }

  /** USING puts one column first, in place of those with its name. */
  void merge(List<Name> using) {
    for (Name name : using) {
      byName.getOrDefault(name.last(), List.of()).forEach(place -> place.merged = true);
      byName.remove(name.last());
    }
    for (int i = using.size() - 1; i >= 0; i--) {
      places.addFirst(indexed(QueryColumn.computed(using.get(i).last())));
    }
  }

  List<QueryColumn> inOrder() {
    return places.stream().filter(place -> !place.merged).map(place -> place.column).toList();
  }

  private Place indexed(QueryColumn column) {
    Place place = new Place(column);
    column
        .names()
        .forEach(name -> byName.computeIfAbsent(name, first -> new ArrayList<>(1)).add(place));
    return place;
  }
}
