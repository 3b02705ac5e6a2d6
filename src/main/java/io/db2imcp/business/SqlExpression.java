package io.db2imcp.business;

import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.Reference;
import io.db2imcp.sql.tree.SelectItem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A piece of the operator's SQL that is one complete expression, so it is safe to put in a
 * statement. Each method that reads one takes {@code error}, which makes the exception from the end
 * of a sentence about the text.
 *
 * @param sql on one line, without comments
 * @param parts the same, nested by its parentheses and CASE expressions
 * @param libraries the libraries of the tables and routines that it names
 * @param unqualifiedTables the tables that a condition's subqueries name without a library
 */
public record SqlExpression(
    String sql,
    List<Part> parts,
    List<String> libraries,
    List<TableName> qualifiedTables,
    List<String> unqualifiedTables) {
  static final String DATE_OF = "DATE_OF";
  private static final Set<String> AGGREGATES =
      Names.setOf(
          """
      AVG CORR CORRELATION COUNT COUNT_BIG COVAR COVARIANCE COVARIANCE_SAMP COVAR_POP COVAR_SAMP
      LISTAGG MAX MEDIAN MIN PERCENTILE_CONT PERCENTILE_DISC REGR_AVGX REGR_AVGY REGR_COUNT
      REGR_ICPT REGR_INTERCEPT REGR_R2 REGR_SLOPE REGR_SXX REGR_SXY REGR_SYY STDDEV STDDEV_POP
      STDDEV_SAMP SUM VAR VARIANCE VARIANCE_SAMP VAR_POP VAR_SAMP""");

  /** A token, a column, or a bracketed run of further parts. */
  public sealed interface Part {
    /** Whether this is the given keyword or symbol. */
    default boolean is(String word) {
      return this instanceof Word own && own.token().is(word);
    }

    /** The keyword, symbol or name that this is, or else the empty text. */
    default String word() {
      return this instanceof Word own ? own.token().name() : "";
    }

    default boolean isName() {
      return this instanceof Word own && own.token().isName();
    }
  }

  /** A keyword, an operator or a constant. */
  public record Word(Token token) implements Part {}

  /**
   * A column, as in {@code AMOUNT}, {@code ITEMS.COST} or {@code DATE_OF(PAID)}.
   *
   * @param qualifiers none, the table, or the library and the table
   */
  public record ColumnUse(List<String> qualifiers, String name, Reading reading) implements Part {
    public boolean asDate() {
      return reading == Reading.DATE;
    }

    ColumnUse as(Reading other) {
      return new ColumnUse(qualifiers, name, other);
    }

    @Override
    public String toString() {
      return written(UnaryOperator.identity());
    }

    /** With each part of the name spelt by the given function. */
    public String written(UnaryOperator<String> spelling) {
      String column =
          Stream.concat(qualifiers.stream(), Stream.of(name))
              .map(spelling)
              .collect(Collectors.joining("."));
      return switch (reading) {
        case VALUE -> column;
        case DATE -> DATE_OF + "(" + column + ")";
        case BYTES -> "HEX(" + column + ")";
      };
    }
  }

  /** What is wanted of a column. */
  public enum Reading {
    VALUE,
    /** It stands in DATE_OF. */
    DATE,
    /** It stands alone in HEX. Only {@link SqlExpression#readingBytes} tells this apart. */
    BYTES
  }

  /**
   * The parts between parentheses, or between CASE and END.
   *
   * @param head CASE, the name of the function that is called, or empty
   */
  public record Group(String head, List<Part> parts) implements Part {
    public boolean isCase() {
      return head.equals("CASE");
    }

    /** MAX and MIN of several values are scalar functions. */
    public boolean isAggregate() {
      return AGGREGATES.contains(head)
          && !(head.matches("MAX|MIN") && parts.stream().anyMatch(part -> part.is(",")));
    }

    public String around(String inner) {
      return isCase() ? "CASE " + inner + " END" : head + "(" + inner + ")";
    }
  }

  /** Reads an expression that gives one value for a group of rows. */
  public static SqlExpression aggregate(String text, Function<String, RuntimeException> error) {
    return value(
        text,
        error,
        value -> value.withOperands().anyMatch(SqlExpression::isAggregate) && isOnePerGroup(value),
        "must be one value for many rows, such as SUM(AMOUNT) or COUNT(*).");
  }

  /** Reads an expression that gives one value for each row. */
  public static SqlExpression scalar(String text, Function<String, RuntimeException> error) {
    SqlExpression scalar =
        value(
            text,
            error,
            value -> value.withOperands().noneMatch(SqlExpression::isAggregate),
            "cannot hold an aggregate such as SUM. Only the sql of a metric can.");
    if (scalar.hasWindow()) {
      throw error.apply("cannot hold a window function.");
    }
    return scalar;
  }

  /** Reads a condition on the stored values of one row. It is used as it is written. */
  public static SqlExpression condition(String text, Function<String, RuntimeException> error) {
    String sql = oneLine(text, false, error);
    ParsedQuery parsed = parse("SELECT 1 FROM SYSIBM.SYSDUMMY1 WHERE (" + sql + ")", error);
    List<Part> statement = PartReader.read(parsed);
    return new SqlExpression(
        sql,
        ((Group) statement.get(statement.size() - 1)).parts(),
        libraries(parsed),
        qualifiedTables(parsed),
        unqualifiedTables(parsed));
  }

  private static SqlExpression value(
      String text,
      Function<String, RuntimeException> error,
      Predicate<Expression> fits,
      String misfit) {
    String sql = oneLine(text, false, error);
    ParsedQuery parsed = parse("SELECT (" + sql + ") FROM T", error);
    if (!(parsed.query() instanceof Query.Block block
        && block.items().get(0) instanceof SelectItem.Value item)) {
      throw error.apply("must be one expression.");
    }
    if (item.expression().withOperands().anyMatch(Expression.Subquery.class::isInstance)) {
      throw error.apply(
          "has a subquery. Put it in a query under views, and name that as the table.");
    }
    if (!fits.test(item.expression())) {
      throw error.apply(misfit);
    }
    List<Part> parts = ((Group) PartReader.read(parsed).get(1)).parts();
    if (all(parts).anyMatch(part -> part instanceof Group call && call.head().equals(DATE_OF))) {
      throw error.apply("must give DATE_OF one column, as in DATE_OF(PAID).");
    }
    return new SqlExpression(sql, parts, libraries(parsed), List.of(), List.of());
  }

  /** In the order written. */
  public List<ColumnUse> columns() {
    return columnsIn(parts);
  }

  public static List<ColumnUse> columnsIn(List<Part> parts) {
    return all(parts)
        .filter(ColumnUse.class::isInstance)
        .map(ColumnUse.class::cast)
        .distinct()
        .toList();
  }

  /**
   * The names of a list as in {@code WITH T (A, B)}, or none if it holds anything else. A name that
   * reads a column is no mere word.
   */
  public static List<String> columnList(List<Part> parts) {
    return parts.stream().allMatch(part -> part.is(",") || part.isName())
        ? parts.stream().filter(Part::isName).map(Part::word).toList()
        : List.of();
  }

  public boolean hasWindow() {
    return all(parts).anyMatch(part -> part.is("OVER"));
  }

  /** The parts, each followed by those inside it. */
  public static Stream<Part> all(List<Part> parts) {
    return parts.stream()
        .flatMap(
            part ->
                Stream.concat(
                    Stream.of(part),
                    part instanceof Group group ? all(group.parts()) : Stream.of()));
  }

  /**
   * The same expression, with each HEX of a bare column as one part. That is how an operator tests
   * a zoned field for blanks, so it must be given the field as it is stored.
   */
  public SqlExpression readingBytes() {
    return new SqlExpression(
        sql, readingBytes(parts), libraries, qualifiedTables, unqualifiedTables);
  }

  private static List<Part> readingBytes(List<Part> parts) {
    return parts.stream()
        .map(part -> part instanceof Group group ? readingBytes(group) : part)
        .toList();
  }

  private static Part readingBytes(Group group) {
    return group.head().matches("(QSYS2\\.)?HEX")
            && group.parts().size() == 1
            && group.parts().get(0) instanceof ColumnUse column
            && !column.asDate()
        ? column.as(Reading.BYTES)
        : new Group(group.head(), readingBytes(group.parts()));
  }

  /** The expression with other SQL in place of each column. */
  public String with(Function<ColumnUse, String> columns) {
    return write(parts, columns);
  }

  public static String write(List<Part> parts, Function<ColumnUse, String> columns) {
    return joined(
        parts.stream()
            .map(
                part ->
                    part instanceof Group group
                        ? group.around(write(group.parts(), columns))
                        : part instanceof ColumnUse column
                            ? columns.apply(column)
                            : ((Word) part).token().text())
            .toList());
  }

  /** Pieces of SQL, with a blank between them where that is usual. */
  public static String joined(List<String> pieces) {
    StringBuilder sql = new StringBuilder();
    pieces.forEach(
        piece -> sql.append(sql.isEmpty() || piece.equals(",") ? "" : " ").append(piece));
    return sql.toString();
  }

  static List<String> libraries(ParsedQuery parsed) {
    return parsed.references().stream()
        .filter(reference -> reference.kind() != Reference.Kind.COLUMN)
        .map(Reference::name)
        .filter(name -> name.isQualified() && !Table.isDummy(name.qualifier().last(), name.last()))
        .map(name -> name.qualifier().last())
        .distinct()
        .toList();
  }

  static List<TableName> qualifiedTables(ParsedQuery parsed) {
    return parsed.references().stream()
        .filter(reference -> reference.kind() == Reference.Kind.TABLE)
        .map(Reference::name)
        .filter(name -> name.isQualified() && !Table.isDummy(name.qualifier().last(), name.last()))
        .map(name -> new TableName(name.qualifier().last(), name.last()))
        .distinct()
        .toList();
  }

  static List<String> unqualifiedTables(ParsedQuery parsed) {
    return parsed.references().stream()
        .filter(
            reference ->
                reference.kind() == Reference.Kind.TABLE && !reference.name().isQualified())
        .map(reference -> reference.name().last())
        .distinct()
        .toList();
  }

  static String oneLine(String text, boolean isQuery, Function<String, RuntimeException> error) {
    StringBuilder line = new StringBuilder();
    int end = 0;
    int depth = 0;
    try {
      for (Token token : Lexer.statement(text)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth < 0
            || token.kind() == Token.Kind.MARKER
            || (!isQuery && depth == 0 && token.is(","))) {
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

  static ParsedQuery parse(String statement, Function<String, RuntimeException> error) {
    try {
      return QueryParser.parse(statement);
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      throw error.apply("could not be parsed: " + e.getMessage() + " of " + statement);
    }
  }

  private static boolean isAggregate(Expression value) {
    return value instanceof Expression.Call call
        && AGGREGATES.contains(call.name().last())
        && !(call.name().last().matches("MAX|MIN") && call.operands().size() > 1);
  }

  private static boolean isOnePerGroup(Expression value) {
    return isAggregate(value)
        || (!(value instanceof Expression.Column)
            && value.operands().stream().allMatch(SqlExpression::isOnePerGroup));
  }
}
