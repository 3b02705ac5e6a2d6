package io.db2imcp.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.mask.DeclaredMasks;
import io.db2imcp.guard.mask.TableMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.session.Session;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks callers' SQL. Thread-safe: what it caches is the same for every caller. */
public final class Guard {
  /** A token and its share of the tree take some 200 bytes; a long literal counts by length. */
  private static final long CACHED_TOKENS = 50_000;

  private static final int CHARACTERS_FOR_ONE_TOKEN = 50;

  /** What is wrong with a statement, and the tables that it reads as far as they are known. */
  public record Report(Findings findings, List<Lineage.TableReference> references) {}

  /** The masks and row rules that bind a caller on one system, in the libraries they may see. */
  public record Limits(List<Mask> masks, List<HeldRule> rules) {
    /** A rule, and the role that it comes from. */
    public record HeldRule(Role role, RowRule rule) {}
  }

  private final QuerySettings settings;
  private final ParseStatementCheck parseCheck = new ParseStatementCheck();
  private final PolicyReview review = new PolicyReview();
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

  /** Throws {@link StatementRefusedException}, or Db2's own error for a name that it lacks. */
  public CheckedQuery check(Session session, SubmittedSql statement) {
    Analysis analysis = analyse(session, statement);
    if (analysis instanceof Analysis.Complete complete && complete.findings().onlyLacksNames()) {
      askDb2About(complete, session);
      // Db2 knows the names, so what was cached may be out of date.
      analysis = analyse(session.fresh(), statement);
    }
    Findings findings = withParseCheck(analysis, session);
    if (findings.isEmpty() && analysis instanceof Analysis.Complete passed) {
      return passed.checked();
    }
    if (session.rights().isUnrestricted() && statement.sql().length() <= settings.maxLength()) {
      return UnanalysedStatement.pass(statement, findings, settings.allowedFunctions());
    }
    throw findings.refusal();
  }

  /** All that {@link #check} would object to. The statement is neither prepared nor run. */
  public Report inspect(Session session, String sql) {
    Analysis analysis = analyse(session, SubmittedSql.byCaller(sql));
    Lineage lineage = analysis instanceof Analysis.Complete done ? done.lineage() : Lineage.UNKNOWN;
    return new Report(withParseCheck(analysis, session), lineage.references());
  }

  /** The columns of a table that are masked for the caller. Throws if masks close it whole. */
  public Map<Column, Mask.Rule> maskedColumns(Session session, Table table) {
    TableMasks masks = reviewed(session).masksIn(table.library()).of(table);
    if (masks.refusal() != null) {
      throw Findings.of(Rule.MASKING, table.qualifiedName() + " " + masks.refusal()).refusal();
    }
    return Map.copyOf(masks.masked());
  }

  /** Whether a row rule bears on a table or on anything under it. */
  public boolean hidesRows(Session session, Table table) {
    return session.rights().grant().mayHideRows()
        && reviewed(session).rulesIn(table.library()).of(table).hidesAnything();
  }

  public Limits limits(Session session) {
    return new CallerRestrictions(session.rights(), analyser(session)).limits();
  }

  /** Why a rule does not fit a system, for the operator. */
  public Optional<String> faultOf(Session session, RowRule rule) {
    return PolicyReview.faultOf(rule, analyser(session));
  }

  /** For noting in a call's audit record the columns that it reads. */
  public AuditedColumns auditedColumns(Session session) {
    List<Mask> masks = session.rights().masks();
    DeclaredMasks all = new DeclaredMasks(masks, masks, session.unfilteredCatalog());
    return new AuditedColumns(session, analyser(session), all);
  }

  Analysis analyse(Session session, SubmittedSql statement) {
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
    CallerRestrictions caller = reviewed(session);
    String library = session.settings().defaultLibrary();
    Analyser analyser = analyser(session);
    return analyser.analyse(
        query, statement, session.rights(), library, caller::masksIn, caller::rulesIn, Map.of());
  }

  private ParsedQuery parse(String sql) {
    return parsed.get(sql, QueryParser::parse);
  }

  private Analyser analyser(Session session) {
    return new Analyser(session.unfilteredCatalog(), this::parse, settings.allowedFunctions());
  }

  /** The caller's restrictions, once the operator has been told of any that do not fit. */
  private CallerRestrictions reviewed(Session session) {
    review.review(session.rights(), analyser(session));
    return new CallerRestrictions(session.rights(), analyser(session));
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
