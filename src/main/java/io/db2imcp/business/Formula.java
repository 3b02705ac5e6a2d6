package io.db2imcp.business;

import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.Reference;
import io.db2imcp.sql.tree.SelectItem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A piece of the operator's SQL that is one complete expression, so it is safe to put in a
 * statement.
 *
 * @param sql on one line, without comments
 * @param columns the columns that it names
 * @param libraries the libraries of the tables and routines that it names
 * @param counts whether it is a plain count, which is 0 where there are no rows
 */
public record Formula(String sql, List<String> columns, List<String> libraries, boolean counts) {
  private static final Set<String> AGGREGATES =
      Names.setOf(
          """
          AVG CORR CORRELATION COUNT COUNT_BIG COVAR COVARIANCE COVARIANCE_SAMP COVAR_POP COVAR_SAMP
          LISTAGG MAX MEDIAN MIN PERCENTILE_CONT PERCENTILE_DISC REGR_AVGX REGR_AVGY REGR_COUNT
          REGR_ICPT REGR_INTERCEPT REGR_R2 REGR_SLOPE REGR_SXX REGR_SXY REGR_SYY STDDEV STDDEV_POP
          STDDEV_SAMP SUM VAR VARIANCE VARIANCE_SAMP VAR_POP VAR_SAMP""");

  /**
   * Reads an expression that gives one value for a group of rows.
   *
   * @param error makes the exception from the cause, which is the end of a sentence about the text
   */
  public static Formula aggregate(String text, Function<String, RuntimeException> error) {
    String sql = oneLine(text, error);
    ParsedQuery parsed = parse("SELECT (" + sql + ") FROM T", error);
    if (!(parsed.query() instanceof Query.Block block
        && block.items().get(0) instanceof SelectItem.Value item)) {
      throw error.apply("must be one expression.");
    }
    Expression value = item.expression();
    if (parts(value).anyMatch(Expression.Subquery.class::isInstance)) {
      throw error.apply("has a subquery. Put it in a view, and define the metric on that.");
    }
    if (parts(value).noneMatch(Formula::isAggregate) || !isOnePerGroup(value)) {
      throw error.apply("must be one value for many rows, such as SUM(AMOUNT) or COUNT(*).");
    }
    boolean counts =
        value instanceof Expression.Call call && call.name().last().matches("COUNT(_BIG)?");
    return of(sql, parsed, counts);
  }

  /** Reads a condition on one row. {@code error} is as for {@link #aggregate}. */
  public static Formula condition(String text, Function<String, RuntimeException> error) {
    String sql = oneLine(text, error);
    return of(sql, parse("SELECT 1 FROM T WHERE (" + sql + ")", error), false);
  }

  private static Formula of(String sql, ParsedQuery parsed, boolean counts) {
    return new Formula(
        sql,
        names(parsed, true).map(Name::last).distinct().toList(),
        names(parsed, false).filter(Name::isQualified).map(n -> n.qualifier().last()).toList(),
        counts);
  }

  private static Stream<Name> names(ParsedQuery parsed, boolean ofColumns) {
    return parsed.references().stream()
        .filter(reference -> (reference.kind() == Reference.Kind.COLUMN) == ofColumns)
        .map(Reference::name);
  }

  private static String oneLine(String text, Function<String, RuntimeException> error) {
    StringBuilder line = new StringBuilder();
    int end = 0;
    int depth = 0;
    try {
      for (Token token : Lexer.statement(text)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth < 0 || token.kind() == Token.Kind.MARKER || (depth == 0 && token.is(","))) {
          throw error.apply("has a stray " + token.text() + ".");
        }
        if (token.text().contains("\n")) {
          throw error.apply("has a line end between quotes.");
        }
        line.append(token.offset() > end ? " " : "").append(token.text());
        end = token.end();
      }
    } catch (SqlSyntaxException e) {
      throw error.apply("could not be parsed: " + e.getMessage() + ".");
    }
    return line.toString().strip();
  }

  private static ParsedQuery parse(String statement, Function<String, RuntimeException> error) {
    try {
      return QueryParser.parse(statement);
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      throw error.apply("could not be parsed: " + e.getMessage() + " of " + statement);
    }
  }

  private static Stream<Expression> parts(Expression value) {
    return Stream.concat(Stream.of(value), value.operands().stream().flatMap(Formula::parts));
  }

  /** MAX and MIN of several values are scalar functions. */
  private static boolean isAggregate(Expression value) {
    return value instanceof Expression.Call call
        && AGGREGATES.contains(call.name().last())
        && !(call.name().last().matches("MAX|MIN") && call.operands().size() > 1);
  }

  private static boolean isOnePerGroup(Expression value) {
    return isAggregate(value)
        || (!(value instanceof Expression.Column)
            && value.operands().stream().allMatch(Formula::isOnePerGroup));
  }
}
