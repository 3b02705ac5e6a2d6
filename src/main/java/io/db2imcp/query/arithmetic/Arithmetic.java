package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.Token;
import java.util.List;

/**
 * The rules by which one fact about a value, such as its type, follows from its operands. {@link
 * QueryWalk} applies them to every value of a statement.
 *
 * @param <T> the fact
 */
public interface Arithmetic<T> {
  /**
   * One operand of a chain of products and quotients.
   *
   * @param written the chain from its start to the end of this operand
   */
  record Factor<T>(boolean divides, T value, List<Part> written) {}

  /** For a text, a marker, or a name that is no column of a table. */
  T unknown();

  T column(TableReference reference, Column column);

  T number(Token constant);

  /** Also for a difference. */
  T sum(T left, T right);

  /** For the results of a CASE, and the operands of a UNION. */
  T either(T one, T other);

  /**
   * @param factors two or more
   * @param within the function or the type of the cast that is given the product, or empty
   */
  T product(List<Factor<T>> factors, String within);

  /**
   * @param function its name, or the type of a cast
   * @param arguments the values between its parentheses, but for texts
   * @param within as for a product
   */
  T call(String function, Group call, List<T> arguments, String within);
}
