package io.db2imcp.query;

import io.db2imcp.access.Grant;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.config.Settings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.CheckedQuery;
import io.db2imcp.guard.Guard;
import io.db2imcp.guard.Guard.Limits;
import io.db2imcp.guard.PolicyFault;
import io.db2imcp.guard.RuleTest;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.query.warning.SkippedFilters;
import io.db2imcp.query.warning.StatementWarnings;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.systems.execution.Timeout;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ResultCursor;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL that a caller or a YAML file wrote: checked by the guard, masked, and noted for the
 * audit record. A refusal is a {@link io.db2imcp.guard.statement.StatementRefusedException}; any
 * other error a {@link Failure}.
 */
@Singleton
public class Queries {
  /** Beyond any Db2 decimal. Spelling out 1e999999999 would take all the memory there is. */
  private static final int MAX_SCALE = 400;

  private static final int ROWS_IN_ONE_TEST = 100;

  private final QuerySettings settings;
  private final Guard guard;
  private final StatementRunner runner;

  @Inject
  Queries(Settings settings, StatementRunner runner) {
    this.settings = settings.query();
    this.guard = new Guard(this.settings);
    this.runner = runner;
  }

  /**
   * Rows for the server itself to read, within the system's timeout and the usual limits of size.
   */
  public QueryResult collect(Session session, SubmittedSql sql, int maxRows) {
    return collect(session, sql, maxRows, AnswerSpace.unlimited());
  }

  /** The same for rows that go to the caller, which must fit the room that the call has. */
  public QueryResult collect(Session session, SubmittedSql sql, int maxRows, AnswerSpace space) {
    Timeout timeout = Timeout.ofQueries(session.settings());
    RowCollector rows =
        new RowCollector(settings.maxResultBytes(), space, timeout, session.cancellation());
    return rows.result(
        stream(session, sql, new QueryLimits(maxRows, timeout, settings.maxLobLength()), rows),
        sql.author());
  }

  /** Hands the rows to a sink one by one. */
  public QueryOutcome stream(Session session, SubmittedSql sql, QueryLimits limits, RowSink sink) {
    BoundSql statement = sql.statement();
    CallFacts facts = session.facts();
    facts.statement(statement.text(), statement.values());
    return session.repeatedWhileOutdated(attempt -> checkAndRun(attempt, sql, limits, sink));
  }

  /** If this throws {@link Premises.Outdated}, the sink has been given nothing. */
  private QueryOutcome checkAndRun(
      Session session, SubmittedSql sql, QueryLimits limits, RowSink sink) {
    BoundSql statement = sql.statement();
    CallFacts facts = session.facts();
    CheckedQuery query = guard.check(session, sql);
    if (query.effects().writes()) {
      facts.writes();
    }
    checkValues(statement, query.markerCount());
    TableAnnotations annotations = new TableAnnotations(session);
    SkippedFilters skipped =
        sql.author() == Author.CALLER && !query.effects().writes()
            ? SkippedFilters.of(query.lineage().references(), annotations)
            : SkippedFilters.NONE;
    facts.skippedFilters(skipped.tables());
    List<String> doubts =
        query
            .parsed()
            .filter(parsed -> !parsed.changesData())
            .map(
                parsed ->
                    warnings(session, annotations).of(parsed, query.lineage(), sql, sink.decodes()))
            .orElse(List.of());
    StatementRunner.Delivery ran = run(query, session, statement.values(), limits, sink);
    facts.rows(ran.rowCount(), ran.cut() != QueryOutcome.Cut.NONE);
    facts.updateCount(ran.updateCount());
    return new QueryOutcome(
        ran.rowCount(),
        ran.cut(),
        ran.updateCount(),
        skipped.tables(),
        Stream.of(
                query.rules().tables().stream().map(Queries::ruleApplied),
                query.rules().tables().isEmpty()
                    ? Stream.<String>empty()
                    : missingClaims(session.rights().grant()),
                skipped.warnings().stream(),
                doubts.stream(),
                ran.losses().stream().map(ResultCursor.Loss::sentence))
            .flatMap(Function.identity())
            .toList());
  }

  /** The rows that it samples are of columns that the statement reads, and get no audit record. */
  public StatementWarnings warnings(Session session, TableAnnotations annotations) {
    return new StatementWarnings(
        session,
        annotations,
        (query, maxRows) -> collect(session.unrecorded(), query, maxRows).rows());
  }

  private StatementRunner.Delivery run(
      CheckedQuery query,
      Session session,
      List<? extends @Nullable Object> values,
      QueryLimits limits,
      RowSink sink) {
    Premises premises = query.basis().premises();
    if (query.basis().confirmFirst()) {
      premises.confirm(session.unfilteredCatalog());
    }
    boolean outdated = false;
    try {
      return runConfirmed(query, session, values, limits, sink);
    } catch (Premises.Outdated e) {
      if (query.effects().writes()) {
        throw new Failure(
            Failure.Kind.OTHER,
            "A table or view was changed while the statement ran, so its result is withheld. It may have taken effect: check before you run it again.");
      }
      outdated = true;
      throw e;
    } finally {
      if (!outdated) {
        query.basis().read().noteIn(session.facts());
      }
    }
  }

  private StatementRunner.Delivery runConfirmed(
      CheckedQuery query,
      Session session,
      List<? extends @Nullable Object> values,
      QueryLimits limits,
      RowSink sink) {
    try {
      return runner.run(query, session, values, limits, sink);
    } catch (Failure failure) {
      if (failure.isDb2Error()) {
        // The error may have come before the cursor was open, and may quote a row.
        query.basis().premises().confirm(session.unfilteredCatalog());
      }
      throw query.rules().tables().isEmpty()
          ? failure
          : RuledErrors.of(failure, query, session.unfilteredCatalog());
    }
  }

  /** Otherwise an empty result would look like a true answer. */
  private static Stream<String> missingClaims(Grant grant) {
    return grant.roles().stream()
        .flatMap(role -> role.rows().stream())
        .flatMap(rule -> rule.claims().stream())
        .distinct()
        .filter(
            claim ->
                grant.claims().values(claim).stream()
                    .allMatch(value -> value.isString() && value.stringValue().isBlank()))
        .map(
            claim ->
                "Your token has no value for the claim \"%s\", so the row rules that need it match no row. Ask the administrator of the identity provider to add it."
                    .formatted(claim));
  }

  private static String ruleApplied(String table) {
    return "A row rule applied to "
        + table
        + ": rows, counts and totals cover only what your roles may see.";
  }

  /** Puts a statement through the guard and has Db2 prepare it. It is not run. */
  public CheckedQuery prepare(Session session, SubmittedSql sql) {
    CheckedQuery query = guard.check(session, sql);
    session.unfilteredCatalog().prepare(query.text(1));
    return query;
  }

  /** Puts a query through the guard, and gives the columns that it would have. It is not run. */
  public List<Column> describe(Session session, SubmittedSql sql) {
    return session.unfilteredCatalog().describe(guard.check(session, sql).text(1));
  }

  /** Judges a caller's read-only statement, which is neither prepared nor run. */
  public Inspection inspect(Session session, String sql) {
    CallFacts facts = session.facts();
    facts.statement(sql, List.of());
    Guard.Report report = guard.inspect(session, sql);
    SkippedFilters skipped = SkippedFilters.of(report.references(), new TableAnnotations(session));
    facts.skippedFilters(skipped.tables());
    return new Inspection(report.findings(), skipped.tables(), skipped.warnings());
  }

  /**
   * The columns of a table, view or logical file whose values this caller may not see.
   *
   * @param table for an alias, the columns are those of its target
   * @throws Failure if the table cannot be read at all because of a mask
   */
  public Map<Column, Mask.Rule> maskedColumns(Session session, Table table) {
    return guard.maskedColumns(session, table);
  }

  /**
   * Whether a row rule bears on a table, view or file. Its stored statistics must then be withheld.
   *
   * @param table not an alias: see {@link VisibleCatalog#target}
   */
  public boolean hidesRows(Session session, Table table) {
    return withAllRowsShown(session, List.of(table)).isEmpty();
  }

  /** Those of the tables for which {@link #hidesRows} is false. */
  public List<Table> withAllRowsShown(Session session, List<Table> tables) {
    return guard.withAllRowsShown(session, tables);
  }

  /**
   * The caller's row rules on a table for which {@link #hidesRows} is true.
   *
   * @throws Failure if they can be tested only in the table itself
   */
  public RuleTest ruleTest(Session session, Table table) {
    return guard.ruleTest(session, table);
  }

  /** Those of the rows that the rules show. The audit record gets nothing of this. */
  public Set<List<@Nullable Object>> permitted(
      Session session, RuleTest rule, Set<List<@Nullable Object>> rows) {
    List<List<@Nullable Object>> all = rows.stream().filter(rule::fits).toList();
    Set<List<@Nullable Object>> shown = new HashSet<>();
    for (List<List<@Nullable Object>> some : ListUtils.partition(all, ROWS_IN_ONE_TEST)) {
      List<@Nullable Object> values = new ArrayList<>();
      some.forEach(values::addAll);
      runConfirmed(
          rule.query(some.size()),
          session,
          values,
          new QueryLimits(
              some.size(), Timeout.ofQueries(session.settings()), settings.maxLobLength()),
          new RowSink() {
            @Override
            public void columns(List<ResultColumn> columns) {}

            @Override
            public boolean row(List<@Nullable Object> index) {
              return index.get(0) instanceof Number number
                  && shown.add(some.get(number.intValue()));
            }
          });
    }
    return shown;
  }

  /** See {@link Guard#refusesAny}. */
  public boolean refusesAny(Session session, Collection<List<String>> functions, boolean mayWrite) {
    return guard.refusesAny(session, functions, mayWrite);
  }

  public Limits limits(Session session) {
    return guard.limits(session);
  }

  /** Why some of a caller's masks and row rules do not fit the system, under each mask or rule. */
  public Map<Object, PolicyFault> faultsOf(Session session, Limits limits) {
    return guard.faultsOf(session, limits);
  }

  /** The masks that do not fit a system. This is for the operator, not for callers. */
  public List<PolicyFault> faultsOfMasks(Session session) {
    return guard.faultsOfMasks(session);
  }

  /** The same for the row rules and denials of every role. */
  public List<PolicyFault> faultsOfRoles(Session session) {
    return guard.faultsOfRoles(session);
  }

  /** Records columns whose values a tool shows without a statement, as stored statistics do. */
  public void noteRead(Session session, Table table, List<Column> columns) {
    guard.columnsRead(session, table, columns).noteIn(session.facts());
  }

  private static void checkValues(BoundSql statement, int markers) {
    if (statement.values().size() != markers) {
      throw Failure.badParams(
          "params must hold one value for each ? marker: the statement has %d, params has %d."
              .formatted(markers, statement.values().size()));
    }
    for (Object value : statement.values()) {
      if (value instanceof BigDecimal number && Math.abs((long) number.scale()) > MAX_SCALE) {
        throw Failure.badParams("params holds a number that is out of range.");
      }
    }
  }
}
