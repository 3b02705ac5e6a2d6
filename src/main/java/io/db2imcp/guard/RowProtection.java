package io.db2imcp.guard;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows row rules into whatever is built on their tables, for one statement. What it cannot
 * follow, it refuses. As with masks, its reasons never name what lies underneath.
 */
final class RowProtection {
  private static final String UNDER_A_RULE = "is built on a table with a row rule, and ";
  private static final RowShield CIRCULAR = RowShield.refusing("is built on itself");
  private static final RowShield UNREADABLE_VIEW =
      RowShield.refusing(
          UNDER_A_RULE
              + "the rule cannot be put into this view's query: query the tables under it");
  private static final RowShield OTHER_FIELDS =
      RowShield.refusing(
          UNDER_A_RULE
              + "has other fields than that table, or lacks one that the rule tests: query the table itself");
  private static final RowShield STORED_RESULT =
      RowShield.refusing(
          UNDER_A_RULE + "stores a result over all its rows: query the tables under it");

  /** Rewrites the query of a view. */
  interface Views {
    /** Empty if the query cannot be read, or no rule can be put into it. */
    Optional<Fragment> withRules(Table view, RowProtection protection);
  }

  private final RoleSet roles;
  private final Catalog catalog;
  private final Views views;
  private final Dependents dependents;
  private final Map<Table, RowShield> shields = new HashMap<>();

  RowProtection(RoleSet roles, Catalog catalog, Views views) {
    this.roles = roles;
    this.catalog = catalog;
    this.views = views;
    this.dependents =
        new Dependents(catalog, roles::ruledTables, table -> of(table).hidesAnything());
  }

  RowShield of(Table table) {
    if (!roles.hasRules()) {
      return RowShield.NONE;
    }
    RowShield shield = shields.putIfAbsent(table, CIRCULAR);
    if (shield == null) {
      shield = roles.shieldOn(table).and(inherited(table));
      shields.put(table, shield);
    }
    return shield;
  }

  boolean routineReadsHidden(ObjectName routine) {
    return roles.hasRules() && dependents.routineReadsProtected(routine);
  }

  boolean variableReadsHidden(ObjectName variable) {
    return roles.hasRules() && dependents.variableReadsProtected(variable);
  }

  private RowShield inherited(Table table) {
    if (IbmNames.isLibrary(table.library().name())) {
      return RowShield.NONE; // IBM's views are judged by name, in ServiceRules.
    }
    return switch (table.kind().code()) {
      case "V" -> ofView(table);
      case "L" -> byFieldName(table, dependents.physicalFilesOf(table));
      case "M" -> dependents.summarisesProtected(table) ? STORED_RESULT : RowShield.NONE;
      default -> byFieldName(table, dependents.tablesWithHistoryIn(table));
    };
  }

  private RowShield ofView(Table view) {
    if (!dependents.viewReadsProtected(view)) {
      return RowShield.NONE;
    }
    return views
        .withRules(view, this)
        .map(query -> new RowShield(List.of(), Set.of(), query, null))
        .orElse(UNREADABLE_VIEW);
  }

  /** A field that the base lacks is the sign of a join or a renaming, which the catalog hides. */
  private RowShield byFieldName(Table table, List<Table> bases) {
    RowShield shield = RowShield.NONE;
    for (Table base : bases) {
      List<Column> fields = catalog.columns(table);
      List<Column> ofBase = catalog.columns(base);
      RowShield rule = of(base);
      if (!fields.stream().allMatch(field -> has(ofBase, field))
          || !rule.tested().stream().allMatch(column -> has(fields, column))) {
        return OTHER_FIELDS;
      }
      shield = shield.and(rule);
    }
    return shield;
  }

  private static boolean has(List<Column> columns, Column wanted) {
    return columns.stream()
        .anyMatch(
            column ->
                Dependents.isSameField(column, wanted)
                    && column.systemName().equals(wanted.systemName()));
  }
}
