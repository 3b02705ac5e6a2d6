package io.db2imcp.sql.parser;

import io.db2imcp.sql.parser.TableRewriter.Details;
import io.db2imcp.sql.parser.TableRewriter.Form;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Builds our table references from JSqlParser's. */
record FromBuilder(Skeleton skeleton, QueryBuilder queries, ExpressionBuilder expressions) {
  /**
   * The references that commas separate. JSqlParser lists joins flat, but each condition closes the
   * nearest open join: {@code A JOIN B JOIN C ON X ON Y} is {@code A JOIN (B JOIN C ON X) ON Y}.
   */
  List<From> references(FromItem first, List<Join> joins) {
    List<From> references = new ArrayList<>();
    Deque<From> open = new ArrayDeque<>(List.of(reference(first)));
    for (Join join : joins) {
      if (join.isSimple()) {
        references.add(closed(open));
      }
      open.push(reference(join.getFromItem()));
      if (join.isCross()) {
        close(open, null, List.of());
      }
      for (var on : join.getOnExpressions()) {
        close(open, expressions.expression(on), List.of());
      }
      if (!join.getUsingColumns().isEmpty()) {
        close(open, null, using(join));
      }
    }
    references.add(closed(open));
    return List.copyOf(references);
  }

  private List<Name> using(Join join) {
    List<Name> names =
        join.getUsingColumns().stream()
            .map(column -> skeleton.resolve(column.getColumnName(), Name.class))
            .toList();
    names.forEach(name -> skeleton.refer(Reference.Kind.COLUMN, name));
    return names;
  }

  private void close(Deque<From> open, @Nullable Expression on, List<Name> using) {
    if (open.size() < 2) {
      throw skeleton.error("a join condition has no JOIN");
    }
    From right = open.pop();
    open.push(new From.Join(open.pop(), right, on, using));
  }

  private From closed(Deque<From> open) {
    if (open.size() > 1) {
      throw skeleton.error("a JOIN needs ON or USING");
    }
    return open.pop();
  }

  private From reference(FromItem item) {
    Details details =
        item.getAlias() == null ? null : skeleton.resolve(item.getAlias().getName(), Details.class);
    if (item instanceof ParenthesedSelect select) {
      return new From.Derived(
          queries.query(select),
          details != null && details.form() == Form.LATERAL,
          details == null ? null : details.correlation());
    }
    if (item instanceof ParenthesedFromItem group) {
      From inner = references(group.getFromItem(), QueryBuilder.orEmpty(group.getJoins())).get(0);
      if (details == null) {
        return inner;
      }
      if (inner instanceof From.Derived derived && derived.correlation() == null) {
        return new From.Derived(
            derived.query(), details.form() == Form.LATERAL, details.correlation());
      }
    } else if (details != null && item instanceof Table table) {
      return table(skeleton.resolve(table.getName(), Name.class), List.of(), details);
    } else if (details != null && item instanceof TableFunction function) {
      return details.form() == Form.FUNCTION
          ? new From.Function(
              expressions.call(function.getFunction()), details.columns(), details.correlation())
          : table(
              skeleton.resolve(function.getFunction().getName(), Name.class),
              expressions.all(function.getFunction().getParameters()),
              details);
    }
    throw skeleton.unsupported();
  }

  private From table(Name name, List<Expression> period, Details details) {
    Name definition = queries.definition(name);
    if (definition == null) {
      skeleton.refer(Reference.Kind.TABLE, name);
      return new From.Table(name, period, details.correlation(), details.span());
    }
    if (!period.isEmpty()) {
      throw skeleton.error("FOR SYSTEM_TIME needs a table, not a name defined by WITH");
    }
    return new From.CommonTable(definition, details.correlation(), details.span());
  }
}
