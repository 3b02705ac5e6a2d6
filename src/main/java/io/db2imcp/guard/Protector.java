package io.db2imcp.guard;

import io.db2imcp.access.Rights;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.systems.value.BoundSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out what protects tables from one caller on one system. For one statement. */
final class Protector {
  private final Catalog catalog;
  private final Rights rights;
  private final Function<String, ParsedQuery> parser;
  private final List<String> allowedFunctions;
  private final Map<List<Role>, Protection> masks = new HashMap<>();
  private final Map<List<Role>, RowProtection> rows = new HashMap<>();

  Protector(
      Catalog catalog,
      Rights rights,
      Function<String, ParsedQuery> parser,
      List<String> allowedFunctions) {
    this.catalog = catalog;
    this.rights = rights;
    this.parser = parser;
    this.allowedFunctions = allowedFunctions;
  }

  Protections protections() {
    return new Protections(
        library ->
            masks.computeIfAbsent(
                rolesFor(library), roles -> masking(set(roles).masksInForce(rights.masks()))),
        library -> rows.computeIfAbsent(rolesFor(library), this::ruling));
  }

  /** For a library that no role grants, such as that of SYSDUMMY1, all of them count. */
  private List<Role> rolesFor(Library library) {
    List<Role> all = rights.grant().roles();
    List<Role> granting = all.stream().filter(role -> role.grants(library)).toList();
    return granting.isEmpty() ? all : granting;
  }

  private RoleSet set(List<Role> roles) {
    return new RoleSet(roles, catalog, this::bind);
  }

  Protection masking(List<Mask> inForce) {
    return new Protection(
        new DeclaredMasks(inForce, rights.masks(), catalog), catalog, this::trace);
  }

  private RowProtection ruling(List<Role> roles) {
    return new RowProtection(set(roles), catalog, this::withRules);
  }

  private Protections nothing() {
    return Protections.fixed(masking(List.of()), ruling(List.of()));
  }

  Limits limits() {
    List<Mask> masked =
        rights.masks().stream()
            .filter(mask -> rights.allows(mask.table().library(), catalog))
            .filter(
                mask ->
                    !rights.grant().underPolicy()
                        || !set(rolesFor(mask.table())).masksInForce(List.of(mask)).isEmpty())
            .toList();
    List<Limits.HeldRule> held = new ArrayList<>();
    for (Role role : rights.grant().roles()) {
      for (RowRule rule : role.rows()) {
        if (rights.allows(rule.table().library(), catalog)) {
          List<Role> roles = rolesFor(rule.table());
          if (roles.contains(role) && set(roles).isInForce(rule)) {
            held.add(new Limits.HeldRule(role, rule));
          }
        }
      }
    }
    return new Limits(masked, held);
  }

  private List<Role> rolesFor(TableName table) {
    return rolesFor(catalog.library(table.library()));
  }

  /** A rule is the operator's: it reads whole tables of any library, and masked columns too. */
  BoundRule bind(RowRule rule) {
    TableName table = rule.table();
    String query = rule.over(Names.quote(table.library()) + "." + Names.quote(table.name()));
    return BoundRule.of(rule, rights.grant().claims(), analysis(query, table.library(), nothing()));
  }

  /** The tables that a rule could have been meant for, if the system lacks its own. */
  List<Table> mayMean(RowRule rule) {
    return set(List.of()).mayMean(rule);
  }

  /** What a view reads, whether or not a caller could have written its query. */
  Optional<Lineage> lineageOf(Table view) {
    return analysisOf(view, nothing())
        .flatMap(Protector::complete)
        .map(Resolution.Complete::lineage);
  }

  private Optional<Lineage> trace(String query, @Nullable String library, Protection protection) {
    return ofStoredQuery(query, library, Protections.fixed(protection, ruling(List.of())))
        .flatMap(Protector::complete)
        .filter(view -> view.findings().isEmpty())
        .map(Resolution.Complete::lineage);
  }

  /** Db2 for i has no WITH in a derived table, and there a name must mean what it did before. */
  private Optional<Fragment> withRules(Table view, RowProtection protection) {
    return analysisOf(view, Protections.fixed(masking(List.of()), protection))
        .flatMap(analysis -> complete(analysis).filter(query -> !analysis.namesMoreThanColumns()))
        .filter(query -> query.findings().isEmpty() && !query.rules().tables().isEmpty())
        .filter(query -> !(query.query().query() instanceof Query.With))
        .filter(query -> query.lineage().outputs().size() == catalog.columns(view).size())
        .map(
            query ->
                new Fragment(
                    query.text().uncapped(),
                    query.rules().values(),
                    query.objects(),
                    query.localNames()));
  }

  private Optional<Analysis> analysisOf(Table view, Protections protections) {
    String library = Dependents.onlyLibrary(Dependencies.ofView(catalog, view));
    return Dependencies.viewDefinition(catalog, view)
        .flatMap(query -> ofStoredQuery(query, library, protections));
  }

  private Optional<Analysis> ofStoredQuery(
      String query, @Nullable String library, Protections protections) {
    try {
      return Optional.of(analysis(query, library, protections));
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return Optional.empty();
    }
  }

  /** A view is a grant of what it reads, in any library. Only masks and rules go with it. */
  private Analysis analysis(String query, @Nullable String library, Protections protections) {
    return new Analysis(
        parser.apply(query),
        SubmittedSql.of(BoundSql.of(query), Author.OPERATOR),
        new Analysis.Setting(catalog, Rights.UNRESTRICTED, protections, library, allowedFunctions));
  }

  private static Optional<Resolution.Complete> complete(Analysis analysis) {
    return analysis.resolve() instanceof Resolution.Complete complete
        ? Optional.of(complete)
        : Optional.empty();
  }
}
