package io.db2imcp.guard;

import io.db2imcp.access.Rights;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.guard.Guard.Limits;
import io.db2imcp.guard.mask.MaskFinder;
import io.db2imcp.guard.row.CombinedRoles;
import io.db2imcp.guard.row.RowRuleFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The masks and row rules that bind one caller on one system, for one statement. They go by the
 * library of the object that the statement names: only the roles that grant that library count, for
 * the object and for all that lies under it.
 */
final class CallerRestrictions {
  private final Rights rights;
  private final Analyser analyser;
  private final Map<List<Role>, MaskFinder> masks = new HashMap<>();
  private final Map<List<Role>, RowRuleFinder> rules = new HashMap<>();

  CallerRestrictions(Rights rights, Analyser analyser) {
    this.rights = rights;
    this.analyser = analyser;
  }

  MaskFinder masksIn(Library library) {
    return masks.computeIfAbsent(
        rolesFor(library),
        roles -> analyser.maskFinder(combine(roles).masksInForce(rights.masks()), rights.masks()));
  }

  RowRuleFinder rulesIn(Library library) {
    return rules.computeIfAbsent(
        rolesFor(library), roles -> analyser.ruleFinder(roles, rights.grant().claims()));
  }

  /** For a library that no role grants, such as that of SYSDUMMY1, every role counts. */
  private List<Role> rolesFor(Library library) {
    List<Role> all = rights.grant().roles();
    List<Role> granting = all.stream().filter(role -> role.grants(library)).toList();
    return granting.isEmpty() ? all : granting;
  }

  private CombinedRoles combine(List<Role> roles) {
    return analyser.combine(roles, rights.grant().claims());
  }

  Limits limits() {
    Catalog catalog = analyser.catalog();
    List<Mask> masked = new ArrayList<>();
    for (Mask mask : rights.masks()) {
      if (rights.allows(mask.table().library(), catalog)) {
        List<Mask> one = List.of(mask);
        masked.addAll(
            rights.grant().underPolicy() ? combine(rolesFor(mask.table())).masksInForce(one) : one);
      }
    }
    List<Limits.HeldRule> held = new ArrayList<>();
    for (Role role : rights.grant().roles()) {
      for (RowRule rule : role.rows()) {
        if (rights.allows(rule.table().library(), catalog)) {
          List<Role> roles = rolesFor(rule.table());
          if (roles.contains(role) && combine(roles).isInForce(rule)) {
            held.add(new Limits.HeldRule(role, rule));
          }
        }
      }
    }
    return new Limits(masked, held);
  }

  private List<Role> rolesFor(TableName table) {
    return rolesFor(analyser.catalog().library(table.library()));
  }
}
