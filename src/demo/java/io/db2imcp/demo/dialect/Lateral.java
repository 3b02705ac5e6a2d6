package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The outer values that a table expression uses. H2 allows it none, so such an expression becomes a
 * statement of its own, which {@link LateralRows} runs for each outer row. A range of row numbers
 * stands in its place.
 */
final class Lateral {
  static final String ROW_NUMBERS = "SYSTEM_RANGE(1, " + Integer.MAX_VALUE + ")";

  private static final String RUN = Expr.marker(Plan.RUN_NUMBER).sql();

  private final List<String> arguments = new ArrayList<>();

  /**
   * What stands in FROM for a grouped common table expression, which then runs once, by itself. H2
   * doubles its planning at each level of nested queries, so it could not plan a chain of them.
   *
   * @return empty if the query holds a marker of the caller's
   */
  static Optional<String> summary(Query query, Context context) {
    String sql = Grouping.finish(query.sql()).replace(RUN, "?1");
    if (sql.contains(Expr.MARKER)) {
      return Optional.empty();
    }
    String name = "W" + context.summaries().size();
    context.summaries().put(name, sql);
    Call call = new Call("DB2_SUMMARY", "'%s', CAST(%s AS BIGINT)".formatted(name, RUN));
    List<Expr> cells = new ArrayList<>();
    for (Column column : query.columns()) {
      cells.add(Expr.of(call.cell("W", cells.size(), column.type()), column.type(), true));
    }
    return Optional.of(
        "(SELECT %s FROM %s W WHERE %s)"
            .formatted(Query.selectList(cells), ROW_NUMBERS, call.bound("W")));
  }

  /** What stands for an outer value inside the table expression. */
  Expr capture(Expr outer) {
    return outer
        .then(parameter(outer.sql()), outer.type())
        .heldAs(outer.type())
        .named(outer.name());
  }

  private String parameter(String argument) {
    if (!arguments.contains(argument)) {
      arguments.add(argument);
    }
    return "?" + (arguments.indexOf(argument) + 1);
  }

  boolean isCorrelated() {
    return !arguments.isEmpty();
  }

  /** The query with its arguments, as {@link LateralRows} takes them. */
  Call call(Query query) {
    String[] pieces = Grouping.finish(query.sql()).split(Expr.MARKER);
    for (int i = 1; i < pieces.length; i += 2) {
      pieces[i] = parameter(Expr.MARKER + pieces[i] + Expr.MARKER);
    }
    return new Call(
        "DB2_LATERAL",
        Expr.string(String.join("", pieces)).sql() + ", " + String.join(", ", arguments));
  }

  /** Writes the H2 expressions that read the rows through a range with this alias. */
  record Call(String functions, String arguments) {
    String bound(String alias) {
      return alias + ".X <= " + functions + "_COUNT(" + arguments + ")";
    }

    String cell(String alias, int column, DataType type) {
      return "CAST(" + functions + "_CELL(" + alias + ".X, " + column + ", " + arguments + ") AS "
          + type.h2() + ")";
    }
  }
}
