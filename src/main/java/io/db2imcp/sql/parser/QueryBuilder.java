package io.db2imcp.sql.parser;

import io.db2imcp.sql.parser.WithRewriter.Definition;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.OracleHierarchicalExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Builds our queries from JSqlParser's, and decides which names mean a WITH definition. */
final class QueryBuilder {
  private final Skeleton skeleton;
  private final ExpressionBuilder expressions;
  private final FromBuilder tables;

  /** The definitions in scope, innermost last. */
  private final List<Name> visible = new ArrayList<>();

  QueryBuilder(Skeleton skeleton) {
    this.skeleton = skeleton;
    this.expressions = new ExpressionBuilder(skeleton, this);
    this.tables = new FromBuilder(skeleton, this, expressions);
  }

  Query query(Select select) {
    return query(select, null);
  }

  /** The definition that a table's name means here, if any. */
  @Nullable Name definition(Name table) {
    for (int i = visible.size() - 1; i >= 0; i--) {
      if (visible.get(i).parts().equals(table.parts())) {
        return visible.get(i);
      }
    }
    return null;
  }

  /**
   * @param defined the definition whose body this is. It can refer to itself only after a UNION;
   *     anywhere else its name means the table of that name
   */
  private Query query(Select select, @Nullable Name defined) {
    int outerDefinitions = visible.size();
    List<Query.CommonTable> definitions = new ArrayList<>();
    for (WithItem<?> item : orEmpty(select.getWithItemsList())) {
      Definition head = skeleton.resolve(item.getAliasName(), Definition.class);
      Query body = query(item.getSelect(), head.name());
      definitions.add(
          new Query.CommonTable(head.name(), head.columns(), head.addedColumns(), body));
      visible.add(head.name());
    }
    Query query = ordered(body(select, definitions.isEmpty() ? defined : null), select);
    visible.subList(outerDefinitions, visible.size()).clear();
    return definitions.isEmpty() ? query : new Query.With(List.copyOf(definitions), query);
  }

  private Query body(Select select, @Nullable Name defined) {
    if (select instanceof PlainSelect plain) {
      return plain.getSelectItem(0).getExpression() instanceof NullValue
          ? values(plain)
          : block(plain);
    }
    if (select instanceof SetOperationList set) {
      liftRowLimits(set);
      List<Query> operands = new ArrayList<>();
      for (Select operand : set.getSelects()) {
        if (operands.size() == 1 && defined != null) {
          visible.add(defined);
        }
        operands.add(query(operand));
      }
      return new Query.SetOperation(List.copyOf(operands));
    }
    if (select.getClass() == ParenthesedSelect.class) {
      return query(((ParenthesedSelect) select).getSelect(), defined);
    }
    throw skeleton.unsupported();
  }

  /**
   * LIMIT, OFFSET and FETCH after a UNION apply to all of it, but JSqlParser can leave them on the
   * last SELECT.
   */
  private static void liftRowLimits(SetOperationList set) {
    if (set.getSelect(set.getSelects().size() - 1) instanceof PlainSelect last) {
      if (set.getLimit() == null) {
        set.setLimit(last.getLimit());
        last.setLimit(null);
      }
      if (set.getOffset() == null) {
        set.setOffset(last.getOffset());
        last.setOffset(null);
      }
      if (set.getFetch() == null) {
        set.setFetch(last.getFetch());
        last.setFetch(null);
      }
    }
  }

  private Query ordered(Query query, Select select) {
    List<Expression> keys =
        expressions.all(
            orEmpty(select.getOrderByElements()).stream()
                .map(OrderByElement::getExpression)
                .toList());
    Expression limit = null;
    Expression offset = null;
    // A second count or offset is never resolved, so the skeleton refuses the statement.
    if (select.getLimit() != null) {
      limit = expressions.optional(select.getLimit().getRowCount());
      offset = expressions.optional(select.getLimit().getOffset());
    } else if (select.getFetch() != null) {
      limit = expressions.optional(select.getFetch().getExpression());
    }
    if (offset == null && select.getOffset() != null) {
      offset = expressions.optional(select.getOffset().getOffset());
    }
    return keys.isEmpty() && limit == null && offset == null
        ? query
        : new Query.Ordered(query, keys, offset, limit);
  }

  private Query values(PlainSelect select) {
    return new Query.Values(select.getSelectItems().stream().skip(1).map(this::row).toList());
  }

  private List<Expression> row(net.sf.jsqlparser.statement.select.SelectItem<?> item) {
    return item.getExpression() instanceof ParenthesedExpressionList<?> row
        ? expressions.all(row)
        : List.of(expressions.expression(item.getExpression()));
  }

  private Query block(PlainSelect select) {

    return new Query.Block(
        select.getDistinct() != null,
        select.getSelectItems().stream().map(this::item).toList(),
        select.getFromItem() == null
            ? List.of()
            : tables.references(select.getFromItem(), orEmpty(select.getJoins())),
        expressions.optional(select.getWhere()),
        hierarchy(select.getOracleHierarchical()),
        select.getGroupBy() == null
            ? null
            : expressions.all(select.getGroupBy().getGroupByExpressionList()),
        expressions.optional(select.getHaving()));
  }

  private SelectItem item(net.sf.jsqlparser.statement.select.SelectItem<?> item) {
    if (item.getExpression() instanceof Column column
        && skeleton.means(column.getColumnName(), SelectItem.Star.class)) {
      return skeleton.resolve(column.getColumnName(), SelectItem.Star.class);
    }
    return new SelectItem.Value(
        expressions.expression(item.getExpression()),
        item.getAlias() == null
            ? null
            : skeleton.resolve(item.getAlias().getName(), Name.class).last());
  }

  private List<Expression> hierarchy(@Nullable OracleHierarchicalExpression clause) {
    return clause == null
        ? List.of()
        : expressions.present(clause.getStartExpression(), clause.getConnectExpression());
  }

  /** JSqlParser leaves an absent list null. */
  static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
