package io.db2imcp.guard.row;

import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.dependents.PolicyTableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** How some of a caller's roles add up, table by table, on one system. For one statement. */
public final class CombinedRoles {
  private static final TableRowRules MISFIT =
      TableRowRules.refusing(
          "is under a row rule that does not fit this system, and cannot be used until the operator corrects that");

  private final List<Role> roles;
  private final PolicyTableNames named;
  private final Function<RowRule, BoundRule> binder;
  private final Map<RowRule, BoundRule> bound = new HashMap<>();

  public CombinedRoles(
      List<Role> roles, PolicyTableNames named, Function<RowRule, BoundRule> binder) {
    this.roles = roles;
    this.named = named;
    this.binder = binder;
  }

  /** False if no row of any table is hidden. */
  boolean hasRules() {
    return !roles.isEmpty() && roles.stream().noneMatch(role -> role.rows().isEmpty());
  }

  /** Whether a rule of one of these roles has any effect. */
  public boolean isInForce(RowRule rule) {
    return hasRules() && named.find(rule.table()).filter(this::isShownWhole).isEmpty();
  }

  /** The rules written for this table itself. A row is shown if any role shows it. */
  TableRowRules declaredOn(Table table) {
    if (isShownWhole(table) || roles.stream().allMatch(role -> rulesOn(table, role).isEmpty())) {
      return TableRowRules.NONE;
    }
    List<SqlFragment> alternatives = new ArrayList<>();
    Set<Column> tested = new HashSet<>();
    for (Role role : roles) {
      List<RowRule> written = rulesOn(table, role);
      if (written.stream().anyMatch(rule -> !named.means(rule.table(), table))) {
        return TableRowRules.refusing(PolicyTableNames.mayBeMeantBy("row rule"));
      }
      List<BoundRule> rules = written.stream().map(this::bind).toList();
      if (rules.stream().anyMatch(rule -> rule.fault() != null)) {
        return MISFIT;
      }
      rules.forEach(rule -> tested.addAll(rule.tested()));
      if (!rules.isEmpty()) {
        alternatives.add(
            SqlFragment.join("AND", rules.stream().map(BoundRule::condition).toList()));
      }
    }
    return new TableRowRules(List.of(SqlFragment.join("OR", alternatives)), tested, null, null);
  }

  /** The masks that these roles do not lift from every row and column. It asks no system. */
  public List<Mask> masksThatMayHold(List<Mask> masks) {
    return masks.stream()
        .filter(mask -> !isLifted(role -> role.unmasks(mask), Optional::empty))
        .toList();
  }

  /** Whether a mask is lifted from all that it covers. */
  public boolean lifts(Mask mask) {
    return isLifted(role -> role.unmasks(mask), () -> named.find(mask.table()));
  }

  public boolean lifts(Mask mask, Table table, Column column) {
    return isLifted(role -> role.unmasks(mask, table, column), () -> Optional.of(table));
  }

  /** A mask is lifted if the roles that unmask it cover every row shown. */
  private boolean isLifted(Predicate<Role> unmasks, Supplier<Optional<Table>> masked) {
    List<Role> unmasking = roles.stream().filter(unmasks).toList();
    if (unmasking.isEmpty()) {
      return false;
    }
    if (unmasking.size() == roles.size()
        || unmasking.stream().anyMatch(role -> role.rows().isEmpty())) {
      return true;
    }
    // The rows of a view or a logical file also depend on the rules of what lies under it.
    Table table = masked.get().orElse(null);
    return table != null
        && table.kind().isTableOrPhysicalFile()
        && (unmasking.stream().anyMatch(role -> showsWhole(role, table))
            || roles.stream()
                .allMatch(role -> unmasking.contains(role) || addsNoRow(role, table, unmasking)));
  }

  /** True only if the role lacks a claim that it needs, or has the very conditions of another. */
  private boolean addsNoRow(Role role, Table table, List<Role> others) {
    List<BoundRule> own = rulesOn(table, role).stream().map(this::bind).toList();
    return !own.isEmpty()
        && (own.stream().anyMatch(rule -> rule.condition().equals(SqlFragment.NO_ROW))
            || others.stream()
                .anyMatch(
                    other -> rulesOn(table, other).stream().map(this::bind).toList().equals(own)));
  }

  private boolean isShownWhole(Table table) {
    return roles.stream().anyMatch(role -> showsWhole(role, table));
  }

  /** A role that reaches a table only through a view may be held back by some other rule there. */
  private boolean showsWhole(Role role, Table table) {
    return role.rows().isEmpty() || (role.grants(table) && rulesOn(table, role).isEmpty());
  }

  /** A role's rules for the table, or else those that may have been meant for it. */
  private List<RowRule> rulesOn(Table table, Role role) {
    List<RowRule> written =
        role.rows().stream().filter(rule -> named.means(rule.table(), table)).toList();
    return written.isEmpty() ? mayBeMeantFor(table, role.rows()) : written;
  }

  /** Those of the rules whose table is missing, and whose columns this table has. */
  public List<RowRule> mayBeMeantFor(Table table, List<RowRule> rules) {
    Set<TableName> missing = named.mayMean(rules.stream().map(RowRule::table).toList(), table);
    return rules.stream()
        .filter(rule -> missing.contains(rule.table()) && !bind(rule.on(table)).lacksColumn())
        .toList();
  }

  private BoundRule bind(RowRule rule) {
    return bound.computeIfAbsent(rule, binder);
  }
}
