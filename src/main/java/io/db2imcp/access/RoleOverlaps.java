package io.db2imcp.access;

import io.db2imcp.business.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds roles that each have row rules, but that together show a table whole. */
public final class RoleOverlaps {
  private static final int MOST_TABLES = 5;

  private RoleOverlaps() {}

  /**
   * One sentence for each role whose rules another lifts. A role with no rules at all is taken to
   * be meant to show every row.
   */
  public static List<String> warnings(List<Role> roles) {
    List<String> warnings = new ArrayList<>();
    for (Role ruled : roles) {
      for (Role other : roles) {
        List<RowRule> lifted =
            other.rows().isEmpty() || !shareASystem(ruled, other)
                ? List.of()
                : ruled.rows().stream().filter(rule -> showsWhole(other, rule.table())).toList();
        if (!lifted.isEmpty()) {
          warnings.add(
              "%s: a caller who has both the roles %s and %s sees every row of %s, because %3$s has no rule there. To prevent that, give %3$s a rule too, or limit its tables."
                  .formatted(lifted.get(0).origin(), ruled.name(), other.name(), tablesOf(lifted)));
        }
      }
    }
    return warnings;
  }

  private static boolean shareASystem(Role one, Role other) {
    return one.systems().isEmpty()
        || one.systems().stream().anyMatch(system -> other.grantsSystem(system.name()));
  }

  private static boolean showsWhole(Role role, TableName table) {
    return role.grants(table)
        && role.rows().stream().noneMatch(rule -> rule.table().equals(table))
        && role.deny().stream().noneMatch(denial -> denial.tables().matches(table));
  }

  private static String tablesOf(List<RowRule> rules) {
    String first =
        rules.stream()
            .limit(MOST_TABLES)
            .map(rule -> rule.table().toString())
            .collect(Collectors.joining(", "));
    return rules.size() > MOST_TABLES
        ? first + " and " + (rules.size() - MOST_TABLES) + " more"
        : first;
  }
}
