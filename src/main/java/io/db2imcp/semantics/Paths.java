package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the one chain of joins that gives each row of a metric one value of a dimension. */
final class Paths {
  private static final int MAX_JOINS = 5;
  private static final int MAX_CHOICES = 8;

  private final Relations relations;

  Paths(Session session) {
    relations = new Relations(session);
  }

  boolean hasOne(ModelTable from, Field field) {
    return all(from, field).size() == 1;
  }

  /**
   * @param choices what the caller could ask instead, for the refusal
   * @throws Failure if there is no such chain, or several
   */
  List<Join> one(Metric metric, ModelTable from, Field field, Supplier<String> choices) {
    List<List<Join>> paths = all(from, field);
    if (paths.size() == 1) {
      return paths.get(0);
    }
    String reason = paths.isEmpty() ? whyNone(from, field) : whySeveral(paths, field);
    throw Question.bad(
        "%s cannot be split or filtered by %s: %s %s",
        metric.name(), field.name(), reason, choices.get());
  }

  private List<List<Join>> all(ModelTable from, Field field) {
    List<List<Join>> found = new ArrayList<>();
    extend(from, List.of(), field, found);
    return found;
  }

  private void extend(ModelTable at, List<Join> path, Field field, List<List<Join>> found) {
    Optional<String> via = field.via(at);
    List<Join> onward =
        relations.from(at).stream()
            .filter(join -> join.toOne() && via.map(join::leavesBy).orElse(true))
            .toList();
    if (at.name().equals(field.source().name())) {
      if (via.isEmpty()) {
        found.add(path);
      } else { // The table joins itself, as an employee does a manager.
        onward.stream()
            .filter(join -> join.to().name().equals(at.name()))
            .forEach(join -> found.add(plus(path, join)));
      }
      return;
    }
    for (Join join : onward) {
      List<Join> longer = plus(path, join);
      boolean returns = longer.stream().anyMatch(j -> j.from().name().equals(join.to().name()));
      if (!returns && longer.size() <= MAX_JOINS && found.size() < MAX_CHOICES) {
        extend(join.to(), longer, field, found);
      }
    }
  }

  private static List<Join> plus(List<Join> path, Join join) {
    return Stream.concat(path.stream(), Stream.of(join)).toList();
  }

  /** A foreign key is known only from its child, so the way is sought from both ends. */
  private String whyNone(ModelTable from, Field field) {
    Map<String, List<Join>> ours = reach(from);
    Map<String, List<Join>> theirs = reach(field.source());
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
                    from.name(),
                    field.source().name(),
                    field.dimension().via().isEmpty() ? "" : " by the dimension's via",
                    MAX_JOINS));
  }

  private List<Join> reversed(List<Join> path) {
    List<Join> back = new ArrayList<>();
    for (Join join : path) {
      Map<String, String> columns = new LinkedHashMap<>();
      join.columns().forEach((ours, theirs) -> columns.put(theirs, ours));
      back.add(
          0,
          relations.from(join.to()).stream()
              .filter(known -> known.to().name().equals(join.from().name()))
              .filter(known -> known.columns().equals(columns))
              .findFirst()
              .orElse(new Join(join.to(), join.from(), columns, false, false)));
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
      for (Join join : way.size() < MAX_JOINS ? relations.from(at) : List.<Join>of()) {
        if (ways.putIfAbsent(join.to().name(), plus(way, join)) == null) {
          next.add(join.to());
        }
      }
    }
    return ways;
  }

  private static String whySeveral(List<List<Join>> paths, Field field) {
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
        .formatted(String.join("; ", choices), field.name());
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
