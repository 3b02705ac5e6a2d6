package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The metrics and dimensions as one caller has them on one system, for one call. Those of a library
 * that the caller may not see do not exist here.
 */
public final class Metrics {
  /**
   * What can be asked.
   *
   * @param metrics each with the names of the dimensions that it can be split by
   * @param problems why any other definition is left out
   */
  public record Menu(
      Map<Metric, List<String>> metrics, List<DimensionFacts> dimensions, List<String> problems) {}

  private final Session session;
  private final Queries queries;
  private final Paths paths;
  private final List<Metric> metrics;
  private final List<Dimension> dimensions;

  public Metrics(Session session, Queries queries) {
    this.session = session;
    this.queries = queries;
    paths = new Paths(session);
    metrics =
        session.business().metrics().stream()
            .filter(metric -> session.catalog().sees(metric.table().library()))
            .filter(
                metric -> metric.formula().libraries().stream().allMatch(session.catalog()::sees))
            .toList();
    dimensions =
        session.business().dimensions().stream()
            .filter(dimension -> session.catalog().sees(dimension.table().library()))
            .toList();
  }

  /**
   * @throws Failure if the question has no one right answer, with the reason and the choices
   */
  public Plan plan(Question question) {
    return new Planner(this, question).plan();
  }

  public Menu menu() {
    List<String> problems = new ArrayList<>();
    List<Field> fields = usableFields(problems);
    Map<Metric, List<String>> usable = new LinkedHashMap<>();
    Map<ModelTable, List<String>> byTable = new HashMap<>();
    for (Metric metric : metrics) {
      try {
        usable.put(metric, byTable.computeIfAbsent(source(metric), from -> reached(from, fields)));
      } catch (Failure failure) {
        problems.add(problem(failure));
      }
    }
    return new Menu(usable, fields.stream().map(DimensionFacts::of).toList(), problems);
  }

  /** A statement that uses the dimension and nothing else, to check it by. */
  public SubmittedSql trial(Dimension dimension) {
    Field field = Field.of(dimension, session);
    String subject = "The via of " + dimension.name();
    dimension
        .via()
        .forEach((table, key) -> ModelTable.require(table, subject, session).column(key, subject));
    String value = field.value(Literals.name(field.column()));
    String sql = "SELECT DISTINCT " + value + " FROM " + field.source().inFrom();
    return SubmittedSql.byServer(sql);
  }

  Metric metric(String written) {
    return named("metric", written, metrics, Metric::name);
  }

  Field field(String written) {
    if (metrics.stream().anyMatch(metric -> metric.name().equals(written))) {
      throw Question.bad(
          "%s is a metric, and by and where take dimensions. For its largest or smallest values,"
              + " use order_by and limit.",
          written);
    }
    return Field.of(named("dimension", written, dimensions, Dimension::name), session);
  }

  ModelTable source(Metric metric) {
    String subject = "The metric " + metric.name();
    ModelTable source = ModelTable.require(metric.table(), subject, session);
    metric.formula().columns().forEach(column -> source.column(column, subject));
    return source;
  }

  List<Join> path(Metric metric, Field field) {
    return paths.one(metric, source(metric), field, () -> choices(metric, field));
  }

  private String choices(Metric metric, Field field) {
    Map<Metric, List<String>> menu = menu().metrics();
    List<String> own = menu.getOrDefault(metric, List.of());
    List<String> others =
        menu.entrySet().stream()
            .filter(other -> other.getValue().contains(field.name()))
            .map(other -> other.getKey().name())
            .toList();
    return "The dimensions of %s are: %s.%s"
        .formatted(
            metric.name(),
            own.isEmpty() ? "none" : String.join(", ", own),
            others.isEmpty()
                ? ""
                : " The metrics that take %s are: %s."
                    .formatted(field.name(), String.join(", ", others)));
  }

  private List<String> reached(ModelTable from, List<Field> fields) {
    return fields.stream().filter(field -> paths.hasOne(from, field)).map(Field::name).toList();
  }

  /** The guard refuses to group or test a masked column, so it is no use to this caller. */
  private List<Field> usableFields(List<String> problems) {
    List<Field> fields = new ArrayList<>();
    for (Dimension dimension : dimensions) {
      try {
        Field field = Field.of(dimension, session);
        if (!queries.maskedColumns(session, field.source().table()).containsKey(field.column())) {
          fields.add(field);
        }
      } catch (Failure failure) {
        problems.add(problem(failure));
      }
    }
    return fields;
  }

  /** One definition that does not fit leaves the others usable. A system in trouble does not. */
  private static String problem(Failure failure) {
    if (failure.kind() != Failure.Kind.NOT_FOUND && failure.kind() != Failure.Kind.MASKING) {
      throw failure;
    }
    return failure.getMessage();
  }

  private static <T> T named(String kind, String written, List<T> all, Function<T, String> name) {
    return all.stream()
        .filter(candidate -> name.apply(candidate).equalsIgnoreCase(written.strip()))
        .findFirst()
        .orElseThrow(() -> Question.unknown(kind, written, all.stream().map(name).toList()));
  }
}
