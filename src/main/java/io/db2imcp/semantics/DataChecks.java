package io.db2imcp.semantics;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Caller;
import io.db2imcp.business.Metric;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.CheckedQuery;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Join;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.Probe;
import io.db2imcp.semantics.model.RowSource;
import io.db2imcp.semantics.model.Uses;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a plan's date formats, joins and views against the data. A wrong one raises no error: its
 * rows fall in the null group, or drop out of a figure unseen. Thread-safe.
 */
@Singleton
public class DataChecks {
  private static final int SAMPLE = 1000;

  /** For a file whose first rows were all written within a few days. */
  private static final int WIDE_SAMPLE = 1_000_000;

  private static final int MOST_DAYS = 5000;
  private static final int MAX_REMEMBERED = 2000;
  private static final Duration REMEMBERED = Duration.ofMinutes(5);

  /** Row rules give each caller other rows. */
  private record Sample(String system, Caller caller, String sql) {}

  /**
   * One thing to check in the first rows of a table.
   *
   * @param declared what the YAML says, and the rows must bear out
   * @param values its columns of the sample
   * @param judge gives a warning, or none, from those columns
   */
  private record Check(
      ModelTable table,
      String declared,
      Function<RowSource, List<String>> values,
      Function<List<List<@Nullable Object>>, Optional<String>> judge) {}

  private final Queries queries;

  /** Checks that found nothing wrong. A fault is looked for again, so that its repair shows. */
  private final Cache<Sample, Boolean> sound =
      Caffeine.newBuilder()
          .expireAfterWrite(REMEMBERED)
          .maximumSize(MAX_REMEMBERED)
          .executor(Runnable::run)
          .build();

  @Inject
  DataChecks(Queries queries) {
    this.queries = queries;
  }

  /** For a plan that has run. The checks read no column that its own statement did not. */
  public List<String> warnings(Session recorded, Plan plan) {
    Session session = recorded.unrecorded();
    Model model = new Model(session, queries);
    Uses uses = plan.uses();
    Map<ModelTable, List<Check>> byTable =
        Stream.concat(
                uses.dates().stream()
                    .filter(date -> date.format() != null)
                    .map(date -> of(date, model)),
                uses.joins().stream()
                    .filter(join -> join.kind() != Join.Kind.FOREIGN_KEY && !uses.givesValues(join))
                    .map(DataChecks::of))
            .collect(Collectors.groupingBy(Check::table, LinkedHashMap::new, Collectors.toList()));
    Set<String> warnings = new LinkedHashSet<>();
    plan.views().forEach((view, metrics) -> warnings.addAll(ofView(view, metrics, model, session)));
    byTable.values().forEach(checks -> warnings.addAll(sample(checks, model, session)));
    for (Probe probe : uses.probes()) {
      warnings.addAll(
          unlessSound(
              probe.subject(),
              probe.sql(),
              session,
              () ->
                  Optional.of(
                      probe
                          .judge()
                          .apply(model.read(SubmittedSql.byServer(probe.sql()), probe.maxRows()))
                          .stream()
                          .toList())));
    }
    return List.copyOf(warnings);
  }

  /**
   * @param key tells this check from all others
   * @param check gives the warnings, or nothing if it had no rows to judge by
   */
  private List<String> unlessSound(
      String subject, String key, Session session, Supplier<Optional<List<String>>> check) {
    Sample sample = new Sample(session.system().name(), session.caller(), key);
    if (sound.getIfPresent(sample) != null) {
      return List.of();
    }
    try {
      Optional<List<String>> warnings = check.get();
      warnings.filter(List::isEmpty).ifPresent(none -> sound.put(sample, true));
      return warnings.orElse(List.of());
    } catch (Failure failure) {
      return List.of(
          "%s could not be checked against the rows. %s".formatted(subject, failure.getMessage()));
    }
  }

  private List<String> ofView(ModelTable view, List<Metric> metrics, Model model, Session session) {
    List<SqlExpression> readers =
        metrics.stream().map(Metric::sql).filter(sql -> !sql.columns().isEmpty()).toList();
    CommonTables common = model.commonTables();
    String sql = common.before("SELECT * FROM " + view.reference(common));
    return unlessSound(
        "The view " + view.name(),
        sql + view.annotation() + readers.stream().map(SqlExpression::sql).toList(),
        session,
        () -> {
          CheckedQuery query = queries.prepare(session, SubmittedSql.byServer(sql));
          return query
              .parsed()
              .map(
                  parsed ->
                      queries
                          .warnings(session, new TableAnnotations(session))
                          .ofView(parsed, query.lineage(), view.annotation(), readers)
                          .stream()
                          .map(slip -> "Check the view %s. %s".formatted(view.name(), slip))
                          .toList());
        });
  }

  /** One statement reads the first rows for all the checks of a table. */
  private List<String> sample(List<Check> checks, Model model, Session session) {
    ModelTable table = checks.get(0).table();
    RowSource rows = model.rows(table);
    CommonTables common = model.commonTables();
    List<List<String>> values = checks.stream().map(check -> check.values().apply(rows)).toList();
    String items = values.stream().flatMap(List::stream).collect(Collectors.joining(", "));
    String sql = common.before("SELECT " + items + "\n" + rows.from(List.of(), common));
    // The statement reads a date as it is stored, so its text does not tell the declared format.
    String key = sql + checks.stream().map(Check::declared).toList();
    return unlessSound(
        "The dates and joins of " + table.name(),
        key,
        session,
        () -> {
          List<List<@Nullable Object>> found = model.read(SubmittedSql.byServer(sql), SAMPLE);
          List<String> warnings = new ArrayList<>();
          int next = 0;
          for (int i = 0; i < checks.size(); i++) {
            int from = next;
            int to = from + values.get(i).size();
            checks
                .get(i)
                .judge()
                .apply(found.stream().map(row -> row.subList(from, to)).toList())
                .ifPresent(warnings::add);
            next = to;
          }
          return found.isEmpty() ? Optional.empty() : Optional.of(warnings);
        });
  }

  private static Check of(Uses.Date date, Model model) {
    return new Check(
        date.table(),
        String.valueOf(date.format()),
        rows -> List.of(date.raw().apply(rows)),
        rows -> {
          Map<String, Long> first =
              rows.stream()
                  .filter(row -> row.get(0) != null)
                  .collect(
                      Collectors.groupingBy(
                          row -> String.valueOf(row.get(0)), Collectors.counting()));
          return FormatCheck.warning(date, first)
              .or(
                  () ->
                      rows.size() == SAMPLE && FormatCheck.isUndecided(date, first)
                          ? FormatCheck.warning(date, wideSample(date, model))
                          : Optional.empty());
        });
  }

  private static Map<String, Long> wideSample(Uses.Date date, Model model) {
    RowSource rows = model.rows(date.table());
    CommonTables common = model.commonTables();
    String query =
        "SELECT \"v\", COUNT(*) FROM (SELECT %s AS \"v\"\n%s\nFETCH FIRST %s ROWS ONLY) AS \"first\" WHERE \"v\" IS NOT NULL GROUP BY \"v\""
            .formatted(date.raw().apply(rows), rows.from(List.of(), common), WIDE_SAMPLE);
    return model.read(SubmittedSql.byServer(common.before(query)), MOST_DAYS).stream()
        .collect(
            Collectors.toMap(
                row -> String.valueOf(row.get(0)),
                row -> Long.valueOf(String.valueOf(row.get(1))),
                Long::sum));
  }

  private static Check of(Join join) {
    String lastKey = List.copyOf(join.columns().keySet()).get(join.columns().size() - 1);
    return new Check(
        join.from(),
        join.toString(),
        rows -> List.of(Names.quote(lastKey), rows.matchedKey(join)),
        rows -> {
          // Old files write zero or blanks for "none", which rightly matches nothing.
          List<List<@Nullable Object>> filled =
              rows.stream()
                  .filter(row -> !Objects.toString(row.get(0), "").strip().matches("0*"))
                  .toList();
          long unmatched = filled.stream().filter(row -> row.get(1) == null).count();
          if (unmatched == 0 || 2 * unmatched < filled.size()) {
            return Optional.empty();
          }
          String effect =
              join.lookup() != null
                  ? "Their codes are shown without labels. Check the lookup's key and where"
                  : "They fall in the null group, and meet no condition on that table. Check the relation's columns";
          return Optional.of(
              "The %s from %s finds no match for %d of %d sampled rows. %s, unless a filter or row rule hides their matches."
                  .formatted(
                      join.lookup() != null ? "lookup" : "join",
                      join,
                      unmatched,
                      filled.size(),
                      effect));
        });
  }
}
