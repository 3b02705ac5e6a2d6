package io.db2imcp.guard.row;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.dependents.DependencyWalk;
import io.db2imcp.guard.dependents.DependencyWalk.ViewQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Finds the row rules on a table: its own, and those that it inherits from the tables under it.
 * What cannot be followed is refused. The reasons never name what lies underneath, which may be
 * outside the caller's libraries.
 */
public final class RowRuleFinder extends DependencyWalk<TableRowRules> {
  private static final TableRowRules NONE = TableRowRules.NONE;

  private static final TableRowRules UNREADABLE_VIEW =
      refusing("the rule cannot be put into this view's query: query the tables under it");
  private static final TableRowRules OTHER_FIELDS =
      refusing(
          "has other fields than that table, or lacks one that the rule tests: query the table itself");
  private static final TableRowRules STORED_RESULT =
      refusing("stores a result over all its rows: query the tables under it");

  private final CombinedRoles roles;
  private final BiFunction<ViewQuery, RowRuleFinder, Optional<SqlFragment>> views;

  /** {@code views} gives a view's query with these rules in it, if they can be put there. */
  public RowRuleFinder(
      CombinedRoles roles,
      Dependencies dependencies,
      BiFunction<ViewQuery, RowRuleFinder, Optional<SqlFragment>> views) {
    super(dependencies, !roles.hasRules(), NONE);
    this.roles = roles;
    this.views = views;
  }

  @Override
  protected TableRowRules visit(Table table) {
    return roles.declaredOn(table).and(inherited(table));
  }

  @Override
  protected TableRowRules unknown() {
    return TableRowRules.refusing(Base.Unknown.REFUSAL);
  }

  @Override
  protected TableRowRules throughQuery(Table view, List<Base> bases) {
    if (bases.stream().noneMatch(this::isProtected)) {
      return NONE;
    }
    if (view.kind() == TableKind.MATERIALIZED_QUERY_TABLE) {
      return STORED_RESULT;
    }
    return queryOf(view, bases)
        .flatMap(query -> views.apply(query, this))
        .map(query -> new TableRowRules(List.of(), Set.of(), query, null))
        .orElse(UNREADABLE_VIEW);
  }

  /** A field that the base lacks is the sign of a join or a renaming, which the catalog hides. */
  @Override
  protected TableRowRules throughFields(Table table, List<Table> bases) {
    TableRowRules inherited = NONE;
    for (Table base : protectedAmong(bases)) {
      List<Column> fields = catalog.columns(table);
      List<Column> ofBase = catalog.columns(base);
      TableRowRules rules = of(base);
      if (!fields.stream().allMatch(field -> has(ofBase, field))
          || !rules.tested().stream().allMatch(column -> has(fields, column))) {
        return OTHER_FIELDS;
      }
      inherited = inherited.and(rules);
    }
    return inherited;
  }

  private static TableRowRules refusing(String reason) {
    return TableRowRules.refusing("is built on a table with a row rule, and " + reason);
  }

  private static boolean has(List<Column> columns, Column wanted) {
    return columns.stream()
        .anyMatch(c -> isSameField(c, wanted) && c.systemName().equals(wanted.systemName()));
  }
}
