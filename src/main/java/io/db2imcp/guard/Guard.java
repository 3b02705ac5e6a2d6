package io.db2imcp.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Rights;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.Findings.Rule;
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

  /**
   * What the guard makes of a statement.
   *
   * @param references the tables that it reads, as far as they are known
   */
  public record Report(Findings findings, List<Lineage.TableReference> references) {}

  private final QuerySettings settings;
  private final SecondOpinion secondOpinion = new SecondOpinion();
  private final MaskReview maskReview = new MaskReview();
  private final RuleReview ruleReview = new RuleReview();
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
   * @throws Failure a {@link Refusal}, or Db2's own error for a name that does not exist
   */
  public CheckedQuery check(SubmittedSql statement, Catalog catalog, Rights rights) {
    Resolution resolution = resolve(statement, catalog, rights);
    if (resolution.findings().onlyLacksNames()) {
      askDb2About(resolution, catalog);
      // Db2 knows the names, so what was cached may be out of date.
      resolution = resolve(statement, catalog.fresh(), rights);
    }
    Findings findings = withSecondOpinion(resolution, catalog);
    if (findings.isEmpty() && resolution instanceof Resolution.Complete complete) {
      return complete.checked();
    }
    if (rights.isUnrestricted() && mayGoUnanalysed(statement, findings)) {
      try {
        return Unanalysed.pass(statement, settings.allowedFunctions());
      } catch (SqlSyntaxException e) {
        throw findings.refusal();
      }
    }
    throw findings.refusal();
  }

  private boolean mayGoUnanalysed(SubmittedSql statement, Findings findings) {
    return statement.sql().length() <= settings.maxLength()
        && (statement.mayWrite()
            || (statement.author() == Author.OPERATOR && !findings.breaks(Rule.NOT_READ_ONLY)));
  }

  /** All that {@link #check} would object to. The statement is neither prepared nor run. */
  public Report inspect(String sql, Catalog catalog, Rights rights) {
    Resolution resolution = resolve(SubmittedSql.byCaller(sql), catalog, rights);
    return new Report(
        withSecondOpinion(resolution, catalog),
        resolution instanceof Resolution.Complete complete
            ? complete.lineage().references()
            : List.of());
  }

  /**
   * The columns of a table whose values the caller may not see.
   *
   * @throws Refusal if masks forbid any use of the table
   */
  public Map<Column, Mask.Rule> maskedColumns(Table table, Catalog catalog, Rights rights) {
    Shield shield = protections(catalog, rights).of(table);
    if (shield.refusal() != null) {
      throw Findings.of(Rule.MASKING, table.qualifiedName() + " " + shield.refusal()).refusal();
    }
    return Map.copyOf(shield.masked());
  }

  /**
   * Whether a row rule bears on a table or on anything under it, so that its statistics would tell.
   */
  public boolean hidesRows(Table table, Catalog catalog, Rights rights) {
    return rights.grant().mayHideRows()
        && protections(catalog, rights).rowsOf(table).hidesAnything();
  }

  public Limits limits(Catalog catalog, Rights rights) {
    return protector(catalog, rights).limits();
  }

  /** Why a rule does not fit a system, for the operator. */
  public Optional<String> faultOf(RowRule rule, Catalog catalog) {
    return RuleReview.faultOf(rule, protector(catalog, Rights.UNRESTRICTED), catalog);
  }

  /** For noting in a call's audit record the columns that it reads. */
  public BaseColumns baseColumns(Session session) {
    Protector protector = protector(session.unfilteredCatalog(), session.rights());
    return new BaseColumns(
        session.unfilteredCatalog(),
        protector.protections(),
        protector.masking(session.business().masks()),
        protector::lineageOf,
        session.facts());
  }

  Resolution resolve(SubmittedSql statement, Catalog catalog, Rights rights) {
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
    Analysis.Setting setting =
        new Analysis.Setting(
            catalog,
            rights,
            protections(catalog, rights),
            catalog.defaultLibrary(),
            settings.allowedFunctions());
    return new Analysis(query, statement, setting).resolve();
  }

  private ParsedQuery parse(String sql) {
    return parsed.get(sql, QueryParser::parse);
  }

  private Protector protector(Catalog catalog, Rights rights) {
    return new Protector(catalog, rights, this::parse, settings.allowedFunctions());
  }

  private Protections protections(Catalog catalog, Rights rights) {
    Protector protector = protector(catalog, rights);
    maskReview.review(rights.masks(), catalog);
    ruleReview.review(rights.grant().roles(), protector, catalog);
    return protector.protections();
  }

  private static Resolution stopped(Rule rule, String reason) {
    return new Resolution.Stopped(Findings.of(rule, reason));
  }

  /** Prepares the statement, for the sake of Db2's own error. Returns if there is none. */
  private static void askDb2About(Resolution resolution, Catalog catalog) {
    if (resolution instanceof Resolution.Complete complete) {
      try {
        catalog.prepare(complete.text().uncapped());
      } catch (Failure e) {
        String advice = complete.findings().advice();
        throw e.diagnosis() == null || advice.isEmpty() ? e : e.withAdvice(advice);
      }
    }
  }

  private Findings withSecondOpinion(Resolution resolution, Catalog catalog) {
    return settings.parseCheck()
            && resolution.findings().isEmpty()
            && resolution instanceof Resolution.Complete complete
            && !complete.query().changesData()
        ? secondOpinion.on(complete, catalog)
        : resolution.findings();
  }
}
