package io.db2imcp.guard;

import io.db2imcp.access.Claims;
import io.db2imcp.access.Rights;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.StatementRewriter.Rewritten;
import io.db2imcp.guard.allow.AllowedBases;
import io.db2imcp.guard.allow.AllowedLibraries;
import io.db2imcp.guard.allow.AllowedServices;
import io.db2imcp.guard.allow.AllowedTables;
import io.db2imcp.guard.dependents.DependencyWalk.ViewQuery;
import io.db2imcp.guard.dependents.PolicyTableNames;
import io.db2imcp.guard.mask.DeclaredMasks;
import io.db2imcp.guard.mask.MaskCheck;
import io.db2imcp.guard.mask.MaskFinder;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.QueryResolver;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.row.BoundRule;
import io.db2imcp.guard.row.CombinedRoles;
import io.db2imcp.guard.row.RowRuleCheck;
import io.db2imcp.guard.row.RowRuleFinder;
import io.db2imcp.guard.row.SqlFragment;
import io.db2imcp.guard.row.TableRowRules;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.systems.value.BoundSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Analyses a caller's statement, and the SQL of the views and row rules that it meets. */
record Analyser(
    Dependencies dependencies,
    PolicyTableNames names,
    Function<String, ParsedQuery> parser,
    List<String> allowedFunctions) {

  Catalog catalog() {
    return dependencies.catalog();
  }

  /**
   * The three passes: resolve, judge and rewrite.
   *
   * @param library that of unqualified names
   * @param sentNames what qualifiers are to call some of the statement's table references
   */
  Analysis analyse(
      ParsedQuery query,
      SubmittedSql sql,
      Rights rights,
      @Nullable String library,
      Function<Base, MaskFinder> masksIn,
      Function<Base, RowRuleFinder> rulesIn,
      Map<Name, String> sentNames) {
    Catalog catalog = catalog();
    AllowedLibraries libraries = new AllowedLibraries(catalog, rights, library);
    AllowedServices services = new AllowedServices(allowedFunctions, rights, sql);
    AllowedTables tables =
        new AllowedTables(catalog, rights, libraries, services, names::noteAlias);
    Resolution.Tables found =
        (name, unresolved) -> {
          Optional<Table> table = tables.find(name, unresolved);
          table.ifPresent(dependencies::readColumnsAhead);
          return table;
        };
    Resolution resolution = new QueryResolver(catalog, found, library).resolve(query);

    FindingsLog log = new FindingsLog(finding -> {});
    MaskCheck masks = new MaskCheck(masksIn, sql.permits().contains(Permit.COUNT_MASKED), log);
    RowRuleCheck rows = new RowRuleCheck(query, rulesIn, log);
    AllowedBases bases = new AllowedBases(dependencies, rights, libraries, services, log);
    Judge judge =
        new Judge(catalog, libraries, services, bases, masks, rows, new ArrayList<>(), log);
    ResultMasks resultMasks;
    Rewritten sent;
    try {
      resultMasks = judge.judge(query, resolution);
      sent = new StatementRewriter(query, judge, sentNames).rewrite(resolution);
    } catch (FindingsLog.Stop stop) {
      return new Analysis.Stopped(log.findingsAfter(stop));
    }

    return new Analysis.Complete(
        log.findings(),
        query,
        resolution,
        sent,
        resultMasks,
        judge.indirectReads(),
        services.acts(),
        services.mayPassValuesOn());
  }

  MaskFinder maskFinder(CombinedRoles roles, List<Mask> all) {
    return new MaskFinder(declared(roles, all), dependencies, this::underMasks);
  }

  DeclaredMasks declared(CombinedRoles roles, List<Mask> all) {
    return new DeclaredMasks(roles.masksThatMayHold(all), all, roles::lifts, catalog(), names);
  }

  RowRuleFinder ruleFinder(List<Role> roles, Claims claims) {
    return new RowRuleFinder(combine(roles, claims), dependencies, this::withRules);
  }

  CombinedRoles combine(List<Role> roles, Claims claims) {
    return new CombinedRoles(roles, names, rule -> bind(rule, claims));
  }

  /** A rule reads whole tables and masked columns, so it is analysed without masks or rules. */
  BoundRule bind(RowRule rule, Claims claims) {
    TableName table = rule.table();
    String sql = rule.over(Names.quote(table.library()) + "." + Names.quote(table.name()));
    // The rule's table is the first name in that query.
    Map<Name, String> sentNames =
        Map.of(parser.apply(sql).references().get(0).name(), TableRowRules.ROW);
    Analysis analysis = stored(sql, table.library(), noMasks(), noRules(), sentNames);
    return analysis instanceof Analysis.Complete complete && complete.findings().isEmpty()
        ? BoundRule.of(rule, claims, complete.resolution(), complete.sent().asFragment())
        : BoundRule.misfit(rule, analysis.findings());
  }

  /** What a view reads, whether or not a caller could have written its query. */
  Optional<Lineage> lineageOf(ViewQuery view) {
    return analyse(view, noMasks(), noRules()).map(Analysis.Complete::lineage);
  }

  private Optional<Lineage> underMasks(ViewQuery view, MaskFinder masks) {
    return analyse(view, masks, noRules())
        .filter(query -> query.findings().isEmpty())
        .map(Analysis.Complete::lineage);
  }

  /** Db2 for i has no WITH in a derived table, and there a name must mean what it did before. */
  private Optional<SqlFragment> withRules(ViewQuery view, RowRuleFinder rules) {
    return analyse(view, noMasks(), rules)
        .filter(query -> query.findings().isEmpty() && !query.sent().rules().tables().isEmpty())
        .filter(query -> query.resolution().namesOnlyColumns())
        .filter(query -> !(query.query().query() instanceof Query.With))
        .filter(query -> query.lineage().outputs().size() == catalog().columns(view.view()).size())
        .map(query -> query.sent().asFragment());
  }

  private Optional<Analysis.Complete> analyse(
      ViewQuery view, MaskFinder masks, RowRuleFinder rules) {
    try {
      Analysis analysis = stored(view.sql(), view.library(), masks, rules, Map.of());
      return analysis instanceof Analysis.Complete done ? Optional.of(done) : Optional.empty();
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return Optional.empty();
    }
  }

  /** No allowlist binds a rule, which is the operator's, or a view, which grants what it reads. */
  private Analysis stored(
      String sql,
      @Nullable String library,
      MaskFinder masks,
      RowRuleFinder rules,
      Map<Name, String> sentNames) {
    SubmittedSql stored = SubmittedSql.of(BoundSql.of(sql), Author.OPERATOR);
    return analyse(
        parser.apply(sql), stored, Rights.UNRESTRICTED, library, l -> masks, l -> rules, sentNames);
  }

  private MaskFinder noMasks() {
    return maskFinder(combine(List.of(), Claims.NONE), List.of());
  }

  private RowRuleFinder noRules() {
    return ruleFinder(List.of(), Claims.NONE);
  }
}
