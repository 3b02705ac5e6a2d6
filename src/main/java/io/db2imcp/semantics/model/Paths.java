package io.db2imcp.semantics.model;

import io.db2imcp.business.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the chains of joins along which each row of a table meets at most one row of another. */
public final class Paths {
  public static final int MAX_JOINS = 5;
  private static final int MAX_CHOICES = 8;

  private final Relations relations;
  private final Map<List<Object>, List<Join>> toOne = new HashMap<>();

  Paths(Relations relations) {
    this.relations = relations;
  }

  /**
   * A chain ends at the first table that is wanted.
   *
   * @param via from each of these tables, only a join on that column is followed
   */
  List<List<Join>> all(ModelTable from, Predicate<ModelTable> wanted, Map<TableName, String> via) {
    List<List<Join>> found = new ArrayList<>();
    for (Relations.Reach reach : Relations.Reach.values()) {
      if (found.isEmpty()) {
        extend(from, List.of(), wanted, via, reach, found);
      }
    }
    // The column of a via may be the whole key of one join, and only a part of another's.
    Set<ModelTable> leftByWholeKey =
        found.stream()
            .flatMap(List::stream)
            .filter(
                join ->
                    join.columns().size() == 1 && via.keySet().stream().anyMatch(join.from()::is))
            .map(Join::from)
            .collect(Collectors.toSet());
    found.removeIf(
        path ->
            path.stream()
                .anyMatch(
                    join -> join.columns().size() > 1 && leftByWholeKey.contains(join.from())));
    return found;
  }

  /** The tables that some chain leads to, and the table itself. */
  Set<ModelTable> ends(ModelTable from) {
    Set<ModelTable> reached = new HashSet<>(List.of(from));
    List<ModelTable> level = List.of(from);
    for (int joins = 0; joins < MAX_JOINS; joins++) {
      level =
          level.stream()
              .flatMap(table -> toOne(table, Relations.Reach.ALL).stream())
              .map(Join::to)
              .filter(reached::add)
              .toList();
    }
    return reached;
  }

  private List<Join> toOne(ModelTable table, Relations.Reach reach) {
    return toOne.computeIfAbsent(
        List.of(table, reach),
        first -> relations.from(table, reach).stream().filter(Join::toOne).toList());
  }

  private void extend(
      ModelTable at,
      List<Join> path,
      Predicate<ModelTable> wanted,
      Map<TableName, String> via,
      Relations.Reach reach,
      List<List<Join>> found) {
    Optional<String> column =
        via.entrySet().stream()
            .filter(step -> at.is(step.getKey()))
            .map(Map.Entry::getValue)
            .findFirst();
    if (column.isEmpty() && wanted.test(at)) {
      found.add(path);
      return;
    }
    for (Join join : path.size() < MAX_JOINS ? toOne(at, reach) : List.<Join>of()) {
      List<Join> longer = plus(path, join);
      if (!column.map(join::leavesBy).orElse(true)) {
        continue;
      }
      if (join.to().equals(at) && wanted.test(at)) {
        found.add(longer); // The table joins itself, as an employee does a manager.
      } else if (longer.stream().noneMatch(step -> step.from().equals(join.to()))
          && found.size() < MAX_CHOICES) {
        extend(join.to(), longer, wanted, via, reach, found);
      }
    }
  }

  private static List<Join> plus(List<Join> path, Join join) {
    return Stream.concat(path.stream(), Stream.of(join)).toList();
  }

  /**
   * Why no chain leads to a table. A foreign key is known only from its child, so both ends search.
   */
  String whyNone(ModelTable from, ModelTable to, boolean hasVia) {
    Map<String, List<Join>> ours = reach(from);
    Map<String, List<Join>> theirs = reach(to);
    Function<String, List<Join>> way =
        meeting ->
            Stream.concat(
                    ours.getOrDefault(meeting, List.of()).stream(),
                    reversed(theirs.getOrDefault(meeting, List.of())).stream())
                .toList();
    return ours.keySet().stream()
        .filter(theirs::containsKey)
        .map(way)
        .min(Comparator.comparingInt(List::size))
        .flatMap(path -> path.stream().filter(join -> !join.toOne()).findFirst())
        .map(
            join ->
                ("the join from %s can give one row many, so it would double count. If each"
                        + " row has only one, the business YAML must give the"
                        + " relation that cardinality.")
                    .formatted(join))
        .orElse(
            "no relation or foreign key leads from %s to %s%s in %d joins or fewer."
                .formatted(
                    from.name(), to.name(), hasVia ? " by the dimension's via" : "", MAX_JOINS));
  }

  private List<Join> reversed(List<Join> path) {
    List<Join> back = new ArrayList<>();
    for (Join join : path) {
      Map<String, String> columns = Relations.reversed(join.columns());
      back.add(
          0,
          relations.from(join.to(), Relations.Reach.ALL).stream()
              .filter(known -> known.to().name().equals(join.from().name()))
              .filter(known -> known.columns().equals(columns))
              .findFirst()
              .orElse(new Join(join.to(), join.from(), columns, Join.Kind.TO_MANY)));
    }
    return back;
  }

  /** The shortest way to each table, by joins of any cardinality. */
  private Map<String, List<Join>> reach(ModelTable start) {
    Map<String, List<Join>> ways = new LinkedHashMap<>(Map.of(start.name(), List.of()));
    Deque<ModelTable> next = new ArrayDeque<>(List.of(start));
    while (!next.isEmpty()) {
      ModelTable at = next.remove();
      List<Join> way = ways.getOrDefault(at.name(), List.of());
      for (Join join :
          way.size() < MAX_JOINS ? relations.from(at, Relations.Reach.ALL) : List.<Join>of()) {
        if (ways.putIfAbsent(join.to().name(), plus(way, join)) == null) {
          next.add(join.to());
        }
      }
    }
    return ways;
  }

  static String whySeveral(List<List<Join>> paths, String definition) {
    List<String> choices = new ArrayList<>();
    for (List<Join> path : paths) {
      choices.add(
          "(%d) %s, which is via: { %s }"
              .formatted(
                  choices.size() + 1,
                  path.stream().map(Join::toString).collect(Collectors.joining(", then ")),
                  path.stream().map(join -> via(join, paths)).collect(Collectors.joining(", "))));
    }
    return "the join path is ambiguous. The choices are %s. Add one via to %s in the business YAML."
        .formatted(String.join("; ", choices), definition);
  }

  /** Joins on several columns often share one, such as a company number, which settles nothing. */
  private static String via(Join join, List<List<Join>> paths) {
    Function<String, Long> rivals =
        column ->
            paths.stream()
                .flatMap(List::stream)
                .filter(other -> other.from().equals(join.from()) && other.leavesBy(column))
                .count();
    return join.from().name()
        + ": "
        + Collections.min(join.columns().keySet(), Comparator.comparing(rivals));
  }
}
