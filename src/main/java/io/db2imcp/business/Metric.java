package io.db2imcp.business;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A figure that the business defines once.
 *
 * @param table the table whose rows it aggregates; null for a formula
 * @param sql the aggregate, or for a formula, arithmetic over the names of other metrics
 * @param balance the date dimension over which it is not added
 * @param onlyBy the dimensions, such as a currency, across which it is never added
 * @param via settles a choice of joins to the tables that its SQL names
 */
public record Metric(
    String name,
    @Nullable TableName table,
    SqlExpression sql,
    @Nullable String balance,
    List<String> onlyBy,
    Map<TableName, String> via,
    @Nullable String description,
    Origin origin) {
  /** In a description, this starts what nobody has checked yet. A draft writes it. */
  public static final String UNCONFIRMED = "To be confirmed:";

  /** What the description says is still to be confirmed. */
  public Optional<String> doubt() {
    return Optional.ofNullable(description)
        .filter(text -> text.contains(UNCONFIRMED))
        .map(text -> text.substring(text.indexOf(UNCONFIRMED) + UNCONFIRMED.length()).strip());
  }

  /** The names of the metrics that a formula uses. None for any other metric. */
  public List<String> operands() {
    return table == null
        ? sql.columns().stream().map(Metric::nameOf).distinct().toList()
        : List.of();
  }

  /** The metric that a name in a formula stands for. */
  public static String nameOf(SqlExpression.ColumnUse operand) {
    return operand.name().toLowerCase(Locale.ROOT);
  }
}
