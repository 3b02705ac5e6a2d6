package io.db2imcp.guard;

import io.db2imcp.access.Rights;
import io.db2imcp.access.Role;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.Guard.Limits;
import io.db2imcp.guard.mask.MaskFinder;
import io.db2imcp.guard.row.CombinedRoles;
import io.db2imcp.guard.row.RowRuleFinder;
import io.db2imcp.session.TableVisibility;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The masks and row rules that bind one caller on one system, for one statement. They go by the
 * object that the statement names: only the roles that grant that object count, for the object and
 * for all that lies under it.
 */
final class CallerRestrictions {
  private final Rights rights;
  private final Analyser analyser;
  private final Map<Base, List<Role>> roles = new HashMap<>();
  private final Map<List<String>, MaskFinder> masks = new HashMap<>();
  private final Map<List<String>, RowRuleFinder> rules = new HashMap<>();

  CallerRestrictions(Rights rights, Analyser analyser) {
    this.rights = rights;
    this.analyser = analyser;
  }

  MaskFinder masksOn(Base object) {
    List<Role> counting = rolesFor(object);
    return masks.computeIfAbsent(
        namesOf(counting), first -> analyser.maskFinder(combine(counting), rights.masks()));
  }

  RowRuleFinder rulesOn(Base object) {
    List<Role> counting = rolesFor(object);
    return rules.computeIfAbsent(
        namesOf(counting), first -> analyser.ruleFinder(counting, rights.grant().claims()));
  }

  private static List<String> namesOf(List<Role> roles) {
    return roles.stream().map(Role::name).toList();
  }

  private List<Role> rolesFor(Base object) {
    return roles.computeIfAbsent(
        object, first -> rolesThat(role -> role.grants(object, analyser.dependencies())));
  }

  /** For an object that no role grants, such as SYSDUMMY1, every role counts. */
  private List<Role> rolesThat(Predicate<Role> grant) {
    List<Role> granting = rights.grant().roles().stream().filter(grant).toList();
    return granting.isEmpty() ? rights.grant().roles() : granting;
  }

  private CombinedRoles combine(List<Role> counting) {
    return analyser.combine(counting, rights.grant().claims());
  }

  /** The masks and rules that hold on the tables that the caller may see. */
  Limits limits() {
    List<Limits.HeldRule> written =
        rights.grant().roles().stream()
            .flatMap(role -> role.rows().stream().map(rule -> new Limits.HeldRule(role, rule)))
            .toList();
    List<TableName> named =
        Stream.of(
                rights.masks().stream().map(Mask::table),
                unmasked().map(Role.Unmask::table),
                written.stream().map(held -> held.rule().table()))
            .flatMap(tables -> tables)
            .toList();
    Set<TableName> seen =
        new TableVisibility(analyser.catalog(), rights)
            .visible(named.stream().filter(table -> !table.isPattern()).toList());
    if (rights.grant().underPolicy()) {
      analyser.names().readAhead(seen);
    }
    List<Mask> holding =
        rights.masks().stream()
            .filter(mask -> isShown(mask.table(), seen))
            .filter(mask -> !isLifted(mask))
            .toList();
    return new Limits(
        holding,
        holding.stream()
            .distinct()
            .collect(Collectors.toMap(mask -> mask, mask -> exceptionsTo(mask, seen))),
        written.stream()
            .filter(held -> seen.contains(held.rule().table()))
            .filter(this::isInForce)
            .toList());
  }

  private Stream<Role.Unmask> unmasked() {
    return rights.grant().roles().stream().flatMap(role -> role.unmask().stream());
  }

  private boolean isLifted(Mask mask) {
    return combine(rolesFor(mask.table())).lifts(mask);
  }

  private List<Mask> exceptionsTo(Mask mask, Set<TableName> seen) {
    return unmasked()
        .filter(columns -> columns.isWithin(mask) && isShown(columns.table(), seen))
        .map(columns -> new Mask(columns.table(), columns.column(), mask.rule(), mask.origin()))
        .distinct()
        .filter(this::isLifted)
        .toList();
  }

  /**
   * A pattern spells part of a table's name, so it is told only if it matches one that is shown.
   */
  private boolean isShown(TableName name, Set<TableName> seen) {
    if (!name.isPattern()) {
      return seen.contains(name);
    }
    boolean anyLibrary = Wildcards.isPattern(name.library());
    if (!(anyLibrary
        ? rights.libraries().contains(library -> Wildcards.matches(name.library(), library))
        : rights.allows(name.library(), analyser.catalog()))) {
      return false;
    }
    boolean mayMatchHidden =
        rights.grant().mayHideTables() || (anyLibrary && rights.hasAllowlist());
    return name.name().equals("*")
        || !mayMatchHidden
        || !new TableVisibility(analyser.catalog(), rights)
            .keep(
                new PatternMatches(analyser.catalog()).tables(name, rights.libraries()),
                table -> table)
            .isEmpty();
  }

  private boolean isInForce(Limits.HeldRule held) {
    List<Role> counting = rolesFor(held.rule().table());
    return counting.contains(held.role()) && combine(counting).isInForce(held.rule());
  }

  private List<Role> rolesFor(TableName name) {
    if (!rights.grant().underPolicy()) {
      return List.of();
    }
    return analyser
        .names()
        .find(name)
        .map(table -> rolesFor(new Base.OfTable(table)))
        .orElseGet(() -> rolesThat(role -> role.grants(name)));
  }
}
