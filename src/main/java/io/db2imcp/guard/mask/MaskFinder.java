package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.dependents.DependencyWalk;
import io.db2imcp.guard.dependents.DependencyWalk.ViewQuery;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.OutputColumn;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the masks on a table: its own, and those that it inherits from the tables under it. What
 * cannot be followed is refused. The reasons never name what lies underneath, which may be outside
 * the caller's libraries.
 */
public final class MaskFinder extends DependencyWalk<TableMasks> {
  private static final TableMasks UNTRACEABLE =
      TableMasks.refusing(
          "is built on masked columns in a way that cannot be followed: query the tables under it");

  private final DeclaredMasks declared;
  private final BiFunction<ViewQuery, MaskFinder, Optional<Lineage>> views;

  /** {@code views} gives a view's lineage, unless its query is unreadable or misuses a mask. */
  public MaskFinder(
      DeclaredMasks declared,
      Dependencies dependencies,
      BiFunction<ViewQuery, MaskFinder, Optional<Lineage>> views) {
    super(dependencies, declared.isEmpty(), TableMasks.NONE);
    this.declared = declared;
    this.views = views;
  }

  /** Null if the column is not masked. */
  public Mask.@Nullable Rule ruleOf(@Nullable TableColumn column) {
    return column == null ? null : of(column.table()).masked().get(column.column());
  }

  @Override
  protected TableMasks visit(Table table) {
    return declared.on(table).and(inherited(table));
  }

  @Override
  protected TableMasks unknown() {
    return TableMasks.refusing(Base.Unknown.REFUSAL);
  }

  @Override
  protected TableMasks throughQuery(Table view, List<Base> bases) {
    if (bases.stream().noneMatch(this::isProtected)) {
      return TableMasks.NONE;
    }
    if (view.kind() == TableKind.MATERIALIZED_QUERY_TABLE) {
      return UNTRACEABLE;
    }
    return queryOf(view, bases)
        .flatMap(query -> views.apply(query, this))
        .filter(query -> query.references().stream().anyMatch(r -> of(r.table()).hidesAnything()))
        .map(query -> passedThrough(query.outputs(), catalog.columns(view)))
        .orElse(UNTRACEABLE);
  }

  private TableMasks passedThrough(List<Lineage.Output> outputs, List<Column> columns) {
    if (outputs.size() != columns.size()) {
      return UNTRACEABLE;
    }
    TableMasks masks = TableMasks.NONE;
    for (int i = 0; i < columns.size(); i++) {
      if (!(outputs.get(i) instanceof OutputColumn output)) {
        return UNTRACEABLE;
      }
      masks = masks.masking(columns.get(i), ruleOf(output.source()));
    }
    return masks;
  }

  /** DDS can rename, cut and join fields, so one that no base has could hold anything. */
  @Override
  protected TableMasks throughFields(Table table, List<Table> all) {
    List<Table> bases = protectedAmong(all);
    if (bases.isEmpty()) {
      return TableMasks.NONE;
    }
    // The catalog does not say which fields the select and omit rules test.
    if (table.selectsOrOmits() || bases.stream().anyMatch(base -> of(base).refusal() != null)) {
      return UNTRACEABLE;
    }
    TableMasks masks = TableMasks.NONE;
    for (Column column : catalog.columns(table)) {
      List<TableColumn> sources = sameFields(column, bases);
      if (sources.isEmpty()) {
        masks = masks.masking(column, Mask.Rule.REDACT);
      }
      for (TableColumn source : sources) {
        masks = masks.masking(column, ruleOf(source));
      }
    }
    return masks;
  }
}
