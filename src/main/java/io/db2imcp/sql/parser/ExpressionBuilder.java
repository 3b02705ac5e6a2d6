package io.db2imcp.sql.parser;

import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Expression.Operation;
import io.db2imcp.sql.tree.Expression.Predicate;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.Reference.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.arithmetic.Addition;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Builds our expressions from JSqlParser's. A node type that is not named here is refused. */
record ExpressionBuilder(Skeleton skeleton, QueryBuilder queries) {
  @Nullable Expression optional(net.sf.jsqlparser.expression.@Nullable Expression node) {
    return node == null ? null : expression(node);
  }

  List<Expression> present(net.sf.jsqlparser.expression.@Nullable Expression... nodes) {
    return all(Arrays.asList(nodes));
  }

  /** Leaves out absent nodes and the skeleton's padding. */
  List<Expression> all(
      Collection<? extends net.sf.jsqlparser.expression.@Nullable Expression> nodes) {
    List<Expression> built = new ArrayList<>();
    for (var node : nodes) {
      if (node != null && !(node instanceof NullValue)) {
        built.add(expression(node));
      }
    }
    return List.copyOf(built);
  }

  Expression expression(net.sf.jsqlparser.expression.Expression node) {
    if (node instanceof Column column) {
      return leaf(skeleton.resolve(column.getColumnName(), Expression.class));
    } else if (node instanceof Function function) {
      return call(function);
    } else if (node instanceof Addition sum) {
      return new Operation(chain(sum));
    } else if (node instanceof ParenthesedExpressionList<?> list) {
      return list.size() == 1 ? expression(list.get(0)) : new Operation(all(list));
    } else if (node instanceof CaseExpression choice) {
      return caseExpression(choice);
    } else if (node instanceof Select select) {
      return new Expression.Subquery(queries.query(select));
    } else if (node instanceof AnyComparisonExpression any) {
      return expression(any.getSelect());
    }
    return predicate(node);
  }

  Expression.Call call(Function function) {
    Name name = skeleton.resolve(function.getName(), Name.class);
    skeleton.refer(Kind.FUNCTION, name);
    return new Expression.Call(name, all(function.getParameters()));
  }

  private Expression leaf(Expression leaf) {
    if (leaf instanceof Expression.Column column) {
      skeleton.refer(Kind.COLUMN, column.name());
    } else if (leaf instanceof Expression.UserType type) {
      skeleton.refer(Kind.TYPE, type.name());
    } else if (leaf instanceof Expression.SequenceValue sequence) {
      skeleton.refer(Kind.SEQUENCE, sequence.name());
    }
    return leaf;
  }

  private Expression caseExpression(CaseExpression choice) {
    List<Expression> operands = new ArrayList<>(present(choice.getSwitchExpression()));
    for (WhenClause when : choice.getWhenClauses()) {
      operands.addAll(present(when.getWhenExpression(), when.getThenExpression()));
    }
    operands.addAll(present(choice.getElseExpression()));
    return new Operation(List.copyOf(operands));
  }

  private Predicate predicate(net.sf.jsqlparser.expression.Expression node) {
    if (node instanceof AndExpression and) {
      return new Predicate("AND", chain(and));
    } else if (node instanceof OrExpression or) {
      return new Predicate("OR", chain(or));
    } else if (node instanceof NotExpression not) {
      return new Predicate("NOT", present(not.getExpression()));
    } else if (node instanceof ComparisonOperator test) {
      return new Predicate(test.getStringExpression(), chain(test));
    } else if (node instanceof LikeExpression test) {
      return new Predicate(test.isNot() ? "NOT LIKE" : "LIKE", chain(test));
    } else if (node instanceof IsDistinctExpression test) {
      return new Predicate(test.getStringExpression().strip(), chain(test));
    } else if (node instanceof InExpression test) {
      List<Expression> operands = present(test.getLeftExpression(), test.getRightExpression());
      return new Predicate(test.isNot() ? "NOT IN" : "IN", operands);
    } else if (node instanceof Between test) {
      return new Predicate(
          test.isNot() ? "NOT BETWEEN" : "BETWEEN",
          present(
              test.getLeftExpression(),
              test.getBetweenExpressionStart(),
              test.getBetweenExpressionEnd()));
    } else if (node instanceof IsNullExpression test) {
      return new Predicate(
          test.isNot() ? "IS NOT NULL" : "IS NULL", present(test.getLeftExpression()));
    } else if (node instanceof IsBooleanExpression test) {
      return new Predicate("IS", present(test.getLeftExpression()));
    } else if (node instanceof ExistsExpression test) {
      Predicate exists = new Predicate("EXISTS", present(test.getRightExpression()));
      return test.isNot() ? new Predicate("NOT", List.of(exists)) : exists;
    }
    throw skeleton.unsupported();
  }

  /** JSqlParser nests {@code A OR B OR C} to the left. A loop keeps a long chain off the stack. */
  private List<Expression> chain(BinaryExpression last) {
    Deque<net.sf.jsqlparser.expression.Expression> operands = new ArrayDeque<>();
    net.sf.jsqlparser.expression.Expression node = last;
    while (node.getClass() == last.getClass() && node instanceof BinaryExpression link) {
      operands.push(link.getRightExpression());
      node = link.getLeftExpression();
    }
    operands.push(node);
    return all(operands);
  }
}
