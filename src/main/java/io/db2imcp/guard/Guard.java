package io.db2imcp.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.dependents.PolicyTableNames;
import io.db2imcp.guard.mask.TableMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.systems.value.BoundSql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks callers' SQL. Thread-safe: what it caches is the same for every caller. */
public final class Guard {
  /** A token and its share of the tree take some 200 bytes; a long literal counts by length. */
  private static final long CACHED_TOKENS = 50_000;

  private static final int CHARACTERS_FOR_ONE_TOKEN = 50;

  /** What is wrong with a statement, and the tables that it reads as far as they are known. */
  public record Report(Findings findings, List<Lineage.TableReference> references) {}

  /**
   * The masks and row rules that bind a caller on one system, on the tables that they may see.
   *
   * @param exceptions for a mask that is a pattern, the parts of it that are in clear
   */
  public record Limits(List<Mask> masks, Map<Mask, List<Mask>> exceptions, List<HeldRule> rules) {
    /** A rule, and the role that it comes from. */
    public record HeldRule(Role role, RowRule rule) {}
  }

  private record Attempt(
      Analysis analysis, Premises premises, Analyser analyser, CallerRestrictions caller) {}

  private final QuerySettings settings;
  private final ParseStatementCheck parseCheck = new ParseStatementCheck();

  private final Cache<String, ParsedQuery> parsed =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_TOKENS)
          .<String, ParsedQuery>weigher(
              (sql, query) -> query.tokens().size() + sql.length() / CHARACTERS_FOR_ONE_TOKEN)
          .executor(Runnable::run)
          .build();

  public Guard(QuerySettings settings) {
    this.settings = settings;
  }

  /**
   * Throws {@link StatementRefusedException}, or Db2's own error for a name that it lacks. The
   * check uses the cached catalog, so whoever runs the statement must confirm its {@link
   * CheckedQuery#basis}.
   */
  public CheckedQuery check(Session session, SubmittedSql statement) {
    Attempt attempt = attempt(session, statement);
    if (attempt.analysis() instanceof Analysis.Complete complete
        && complete.findings().onlyLacksNames()) {
      askDb2About(complete, session);
      // Db2 knows the names, so what was cached may be out of date.
      attempt = attempt(session.fresh(), statement);
    } else if (isRefusedForWhatHasChanged(attempt, session)) {
      attempt = attempt(session.fresh(), statement);
    }
    Findings findings = withParseCheck(attempt.analysis(), session);
    if (findings.isEmpty() && attempt.analysis() instanceof Analysis.Complete passed) {
      return passed.checked(
          attempt.premises(),
          new AuditedColumns(attempt.analyser(), attempt.caller()).readBy(passed));
    }
    if (session.rights().isUnrestricted() && statement.sql().length() <= settings.maxLength()) {
      CheckedQuery asWritten =
          UnanalysedStatement.pass(statement, findings, settings.allowedFunctions());
      if (DefaultLibrary.of(session, statement).isChosen()) {
        throw DefaultLibrary.NOT_ANALYSED.refusal();
      }
      return asWritten;
    }
    throw findings.refusal();
  }

  private Attempt attempt(Session session, SubmittedSql statement) {
    Premises premises = new Premises();
    Analyser analyser = analyser(session.noting(premises));
    CallerRestrictions caller = new CallerRestrictions(session.rights(), analyser);
    return new Attempt(analyse(session, statement, analyser, caller), premises, analyser, caller);
  }

  /** A view that was refused a moment ago may have been rebuilt since. */
  private static boolean isRefusedForWhatHasChanged(Attempt attempt, Session session) {
    try {
      if (Stream.of(Rule.ALLOWLIST, Rule.MASKING, Rule.ROW_RULE)
          .anyMatch(attempt.analysis().findings()::breaks)) {
        attempt.premises().confirm(session.unfilteredCatalog());
      }
      return false;
    } catch (Premises.Outdated e) {
      return true;
    }
  }

  /** All that {@link #check} would object to. The statement is neither prepared nor run. */
  public Report inspect(Session session, String sql) {
    Analysis analysis = analyse(session, SubmittedSql.byCaller(sql));
    Lineage lineage = analysis instanceof Analysis.Complete done ? done.lineage() : Lineage.UNKNOWN;
    return new Report(withParseCheck(analysis, session), lineage.references());
  }

  /**
   * The columns of a table, or of an alias's target, that are masked for the caller. Throws if
   * masks close it whole.
   */
  public Map<Column, Mask.Rule> maskedColumns(Session session, Table named) {
    Analyser analyser = analyser(session);
    if (named.aliasTarget() != null) {
      analyser.names().noteAlias(named);
    }
    Table table = session.catalog().target(named);
    TableMasks masks =
        new CallerRestrictions(session.rights(), analyser)
            .masksOn(new Base.OfTable(table))
            .of(table);
    if (masks.refusal() != null) {
      throw Findings.of(Rule.MASKING, table.qualifiedName() + " " + masks.refusal()).refusal();
    }
    return Map.copyOf(masks.masked());
  }

  /**
   * Those of the tables on which no row rule bears, either directly or through what lies under
   * them.
   */
  public List<Table> withAllRowsShown(Session session, List<Table> tables) {
    if (!session.rights().grant().mayHideRows()) {
      return tables;
    }
    Analyser analyser = analyser(session);
    analyser.dependencies().readAhead(tables);
    tables.forEach(analyser.catalog()::relyOn);
    CallerRestrictions caller = new CallerRestrictions(session.rights(), analyser);
    return tables.stream()
        .filter(table -> !caller.rulesOn(new Base.OfTable(table)).of(table).hidesAnything())
        .toList();
  }

  /** The caller's row rules on a table, or on an alias's target. */
  public RuleTest ruleTest(Session session, Table named) {
    Analyser analyser = analyser(session);
    if (named.aliasTarget() != null) {
      analyser.names().noteAlias(named);
    }
    Table table = session.catalog().target(named);
    return new RuleTest(
        table,
        new CallerRestrictions(session.rights(), analyser)
            .rulesOn(new Base.OfTable(table))
            .of(table));
  }

  /**
   * Whether an operator's statement that calls these functions is refused to the caller, whatever
   * else it holds. A function that the catalog lacks does not count, as it may yet be created.
   *
   * @param functions the parts of each name
   */
  public boolean refusesAny(Session session, Collection<List<String>> functions, boolean mayWrite) {
    readAhead(session, functions);
    for (List<String> function : functions) {
      String name = function.stream().map(Names::quote).collect(Collectors.joining("."));
      SubmittedSql call = SubmittedSql.of(BoundSql.of("VALUES " + name + "()"), Author.OPERATOR);
      Findings findings =
          analyse(session, mayWrite ? call.permitting(Permit.WRITE) : call).findings();
      if (Stream.of(Rule.NOT_READ_ONLY, Rule.ALLOWLIST, Rule.MASKING, Rule.ROW_RULE)
          .anyMatch(findings::breaks)) {
        return true;
      }
    }
    return false;
  }

  /** So that a list of many tools costs a few statements for each library. */
  private void readAhead(Session session, Collection<List<String>> functions) {
    Map<String, List<String>> byLibrary = new HashMap<>();
    for (List<String> parts : functions) {
      String library = parts.size() > 1 ? parts.get(0) : session.defaultLibrary();
      if (library != null && !Library.isIbms(library) && session.catalog().sees(library)) {
        byLibrary
            .computeIfAbsent(library, first -> new ArrayList<>())
            .add(parts.get(parts.size() - 1));
      }
    }
    Dependencies dependencies = analyser(session).dependencies();
    byLibrary.forEach(
        (library, names) ->
            dependencies.readRoutinesAhead(session.unfilteredCatalog().library(library), names));
  }

  public Limits limits(Session session) {
    return new CallerRestrictions(session.rights(), analyser(session)).limits();
  }

  /** Why some of a caller's masks and row rules do not fit the system, under each mask or rule. */
  public Map<Object, PolicyFault> faultsOf(Session session, Limits limits) {
    PolicyReview review = new PolicyReview(analyser(session));
    // A pattern for libraries takes a search of the whole system, which only the operator may
    // start.
    List<Mask> masks =
        limits.masks().stream()
            .filter(mask -> !Wildcards.isPattern(mask.table().library()))
            .toList();
    Map<Object, PolicyFault> faults = new HashMap<>(review.ofMasks(masks));
    faults.putAll(review.ofRules(limits.rules().stream().map(Limits.HeldRule::rule).toList()));
    return faults;
  }

  /** The masks that do not fit a system, for the operator. */
  public List<PolicyFault> faultsOfMasks(Session session) {
    return List.copyOf(
        new PolicyReview(analyser(session)).ofMasks(session.business().masks()).values());
  }

  /**
   * The row rules and denials that do not fit a system, of all the roles that grant it. For the
   * operator.
   */
  public List<PolicyFault> faultsOfRoles(Session session) {
    List<Role> roles =
        session.definitions().policy().map(Policy::roles).orElse(List.of()).stream()
            .filter(role -> role.grantsSystem(session.system().name()))
            .toList();
    PolicyReview review = new PolicyReview(analyser(session));
    return Stream.concat(
            review
                .ofRules(roles.stream().flatMap(role -> role.rows().stream()).toList())
                .values()
                .stream(),
            review
                .ofDenials(roles.stream().flatMap(role -> role.deny().stream()).toList())
                .stream())
        .toList();
  }

  /**
   * Some columns of a table and those under them, for the audit record of a call that runs no
   * statement.
   */
  public ColumnsRead columnsRead(Session session, Table table, List<Column> columns) {
    Analyser analyser = analyser(session);
    return new AuditedColumns(analyser, new CallerRestrictions(session.rights(), analyser))
        .readIn(table, columns);
  }

  Analysis analyse(Session session, SubmittedSql statement) {
    return attempt(session, statement).analysis();
  }

  private Analysis analyse(
      Session session, SubmittedSql statement, Analyser analyser, CallerRestrictions caller) {
    String sql = statement.sql();
    if (sql.length() > settings.maxLength()) {
      return stopped(
          Rule.SECURITY,
          "The statement has %d characters, and QUERY_MAX_LENGTH allows %d"
              .formatted(sql.length(), settings.maxLength()));
    }
    ParsedQuery query;
    try {
      query = statement.mayWrite() ? QueryParser.parseQueryOrChange(sql) : parse(sql);
    } catch (NotReadOnlyException e) {
      return stopped(
          Rule.NOT_READ_ONLY,
          statement.mayWrite()
              ? "Where an allowlist, a mask or a policy applies, only one plain query, INSERT,"
                  + " UPDATE, DELETE or MERGE can run"
              : "The statement is refused: " + e.getMessage());
    } catch (SqlSyntaxException e) {
      return stopped(Rule.SYNTAX, "The statement could not be parsed: " + e.getMessage());
    }

    DefaultLibrary library = DefaultLibrary.of(session, statement);
    if (library.isChosen() && DefaultLibrary.isAskedOfDb2(query)) {
      return new Analysis.Stopped(DefaultLibrary.NOT_CURRENT_SCHEMA);
    }
    return analyser.analyse(
        query,
        statement,
        session.rights(),
        library.name(),
        caller::masksOn,
        caller::rulesOn,
        Map.of());
  }

  private ParsedQuery parse(String sql) {
    return parsed.get(sql, QueryParser::parse);
  }

  private Analyser analyser(Session session) {
    Catalog catalog = session.unfilteredCatalog();
    List<String> libraries = session.rights().protectedLibraries();
    return new Analyser(
        new Dependencies(catalog, libraries),
        new PolicyTableNames(catalog, libraries),
        this::parse,
        settings.allowedFunctions());
  }

  private static Analysis stopped(Rule rule, String reason) {
    return new Analysis.Stopped(Findings.of(rule, reason));
  }

  /** Prepares the statement, for the sake of Db2's own error. Returns if there is none. */
  private static void askDb2About(Analysis.Complete statement, Session session) {
    try {
      session.unfilteredCatalog().prepare(statement.sent().text().uncapped());
    } catch (Failure e) {
      String advice = statement.findings().advice();
      throw e.diagnosis() == null || advice.isEmpty() ? e : e.withAdvice(advice);
    }
  }

  private Findings withParseCheck(Analysis analysis, Session session) {
    return settings.parseCheck()
            && analysis.findings().isEmpty()
            && analysis instanceof Analysis.Complete complete
            && !complete.query().changesData()
        ? parseCheck.on(complete, session.unfilteredCatalog())
        : analysis.findings();
  }
}
