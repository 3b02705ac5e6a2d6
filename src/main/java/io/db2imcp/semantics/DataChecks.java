package io.db2imcp.semantics;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Caller;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.date.DateColumn;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Join;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.RowSource;
import io.db2imcp.semantics.model.Uses;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the date formats and joins of a plan against the first rows of their tables. A wrong format
 * or join raises no error: its rows fall in the null group, or drop out of a condition unseen.
 * Thread-safe.
 */
@Singleton
public class DataChecks {
  private static final int SAMPLE = 1000;
  private static final int MAX_REMEMBERED = 2000;
  private static final Duration REMEMBERED = Duration.ofMinutes(5);

  /** Row rules give each caller other rows. */
  private record Sample(String system, Caller caller, String sql) {}

  /**
   * One thing to check.
   *
   * @param values two columns of the sample
   * @param judge gives a warning, or none, from the pairs of those values
   */
  private record Check(
      ModelTable table,
      Function<RowSource, List<String>> values,
      Function<List<Pair>, Optional<String>> judge) {}

  /**
   * A stored value that is filled in.
   *
   * @param result what it decodes to or matches; null if nothing
   */
  record Pair(String stored, @Nullable String result) {}

  private final Queries queries;

  /** Samples in which nothing was wrong. A fault is looked for again, so that its repair shows. */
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

  /** For a plan that has run. The samples read no column that its own statement did not. */
  public List<String> warnings(Session session, Plan plan) {
    Model model = new Model(session.unrecorded(), queries);
    Uses uses = plan.uses();
    Map<ModelTable, List<Check>> byTable =
        Stream.concat(
                uses.dates().stream().filter(date -> date.format() != null).map(DataChecks::of),
                uses.joins().stream()
                    .filter(join -> join.kind() != Join.Kind.FOREIGN_KEY)
                    .map(join -> of(join, uses.givesValues(join))))
            .collect(Collectors.groupingBy(Check::table, LinkedHashMap::new, Collectors.toList()));
    return byTable.values().stream()
        .flatMap(checks -> run(checks, model, session).stream())
        .distinct()
        .toList();
  }

  private List<String> run(List<Check> checks, Model model, Session session) {
    ModelTable table = checks.get(0).table();
    RowSource rows = model.rows(table);
    CommonTables common = model.commonTables();
    String items =
        checks.stream()
            .flatMap(check -> check.values().apply(rows).stream())
            .collect(Collectors.joining(", "));
    Sample sample =
        new Sample(
            session.system().name(),
            session.caller(),
            common.before("SELECT " + items + "\n" + rows.from(List.of(), common)));
    if (sound.getIfPresent(sample) != null) {
      return List.of();
    }
    List<List<@Nullable Object>> found;
    try {
      found = model.read(SubmittedSql.byServer(sample.sql()), SAMPLE);
    } catch (Failure failure) {
      return List.of(
          "The dates and joins of %s could not be checked against its rows. %s"
              .formatted(table.name(), failure.getMessage()));
    }
    List<String> warnings =
        IntStream.range(0, checks.size())
            .boxed()
            .flatMap(i -> checks.get(i).judge().apply(pairs(found, 2 * i)).stream())
            .toList();
    if (warnings.isEmpty() && !found.isEmpty()) {
      sound.put(sample, true);
    }
    return warnings;
  }

  private static List<Pair> pairs(List<List<@Nullable Object>> rows, int column) {
    return rows.stream()
        .filter(row -> row.get(column) != null)
        .map(
            row ->
                new Pair(
                    String.valueOf(row.get(column)), Objects.toString(row.get(column + 1), null)))
        .toList();
  }

  private static Check of(Uses.Date date) {
    return new Check(
        date.table(),
        rows -> {
          String raw = date.raw().apply(rows);
          return List.of(
              raw, DateColumn.of(date.format(), date.column(), raw).orElseThrow().decoded());
        },
        pairs -> FormatCheck.warning(date, pairs));
  }

  /**
   * @param givesValues whether a metric computes with a column behind the join, so that even one
   *     row without a match is missing from the figure
   */
  private static Check of(Join join, boolean givesValues) {
    String lastKey = List.copyOf(join.columns().keySet()).get(join.columns().size() - 1);
    return new Check(
        join.from(),
        rows -> List.of(Names.quote(lastKey), rows.matchedKey(join)),
        pairs -> {
          // Old files write zero or blanks for "none", which rightly matches nothing.
          List<Pair> filled =
              pairs.stream()
                  .filter(pair -> givesValues || !pair.stored().strip().matches("0*"))
                  .toList();
          long unmatched = filled.stream().filter(pair -> pair.result() == null).count();
          if (unmatched == 0 || (!givesValues && 2 * unmatched < filled.size())) {
            return Optional.empty();
          }
          String effect =
              join.lookup() != null
                  ? "Their codes are shown without labels. Check the lookup's key and where"
                  : (givesValues
                          ? "The columns of that table are null for them, so a figure that uses one leaves them out."
                          : "They fall in the null group, and meet no condition on that table.")
                      + " Check the relation's columns";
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
