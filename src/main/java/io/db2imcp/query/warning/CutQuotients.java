package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.query.arithmetic.Arithmetic;
import io.db2imcp.query.arithmetic.QueryWalk;
import io.db2imcp.query.arithmetic.Statement;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the divisions and averages whose decimals Db2 cuts off. The result's own types cannot show
 * that, since a later product or cast hides it, so the type of each operand is worked out here. An
 * operand of unknown type gives no warning.
 */
final class CutQuotients implements Arithmetic<Optional<ExactNumber>> {
  /** With fewer decimals than this a quotient is always cut; with the next, never. */
  private static final int TOO_FEW_DECIMALS = 2;

  private static final int ENOUGH_DECIMALS = 6;
  private static final int LONGEST_QUOTE = 160;

  private static final Set<String> DATE_PARTS =
      Names.setOf(
          "YEAR MONTH DAY QUARTER WEEK WEEK_ISO DAYOFYEAR DAYOFMONTH DAYOFWEEK DAYOFWEEK_ISO HOUR MINUTE SECOND");
  private static final Set<String> COUNTS =
      Names.setOf(
          "COUNT DAYS JULIAN_DAY LENGTH MIDNIGHT_SECONDS TIMESTAMPDIFF ROW_NUMBER RANK DENSE_RANK");
  private static final Set<String> LIKE_FIRST =
      Names.setOf("ABS NULLIF ROUND TRUNC TRUNCATE LAG LEAD FIRST_VALUE LAST_VALUE");
  private static final Set<String> LIKE_ALL =
      Names.setOf("COALESCE IFNULL VALUE NVL MIN MAX LEAST GREATEST");

  /** Whoever gives a quotient to one of these wants only its whole part. */
  private static final Set<String> WANT_WHOLE =
      Names.setOf("INTEGER INT SMALLINT BIGINT MOD FLOOR DIGITS");

  private final NamedColumns columns;
  private final Set<String> warnings = new LinkedHashSet<>();

  private CutQuotients(NamedColumns columns) {
    this.columns = columns;
  }

  static List<String> in(Statement statement, NamedColumns columns) {
    if (!divides(statement.parts())) {
      return List.of();
    }
    CutQuotients finder = new CutQuotients(columns);
    QueryWalk.results(statement, finder);
    return List.copyOf(finder.warnings);
  }

  private static boolean divides(List<Part> parts) {
    for (Part part : parts) {
      if (part instanceof Group group
          ? group.head().equals("AVG") || divides(group.parts())
          : part.is("/")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Optional<ExactNumber> unknown() {
    return Optional.empty();
  }

  @Override
  public Optional<ExactNumber> column(TableReference reference, Column column) {
    boolean isDate = columns.of(reference, column).format().isPresent();
    return Optional.ofNullable(ExactNumber.of(column)).map(type -> isDate ? type.asDigits() : type);
  }

  @Override
  public Optional<ExactNumber> number(Token constant) {
    return Optional.ofNullable(ExactNumber.ofConstant(constant.text()));
  }

  @Override
  public Optional<ExactNumber> sum(Optional<ExactNumber> left, Optional<ExactNumber> right) {
    return left.flatMap(one -> right.map(other -> one.apply("+", other)));
  }

  @Override
  public Optional<ExactNumber> either(Optional<ExactNumber> one, Optional<ExactNumber> other) {
    return one.flatMap(type -> other.map(type::or));
  }

  @Override
  public Optional<ExactNumber> product(List<Factor<Optional<ExactNumber>>> factors, String within) {
    Optional<ExactNumber> type = factors.get(0).value();
    for (Factor<Optional<ExactNumber>> factor : factors.subList(1, factors.size())) {
      type = type.flatMap(left -> times(left, factor, within));
    }
    return type;
  }

  private Optional<ExactNumber> times(
      ExactNumber left, Factor<Optional<ExactNumber>> factor, String within) {
    // A marker takes the type of the other operand.
    boolean marker =
        factor.written().get(factor.written().size() - 1) instanceof Word word
            && word.token().kind() == Token.Kind.MARKER;
    Optional<ExactNumber> result =
        (marker ? Optional.of(left) : factor.value())
            .map(right -> left.apply(factor.divides() ? "/" : "*", right));
    int wanted = Math.max(TOO_FEW_DECIMALS, Math.min(left.scale(), ENOUGH_DECIMALS));
    result
        .filter(quotient -> factor.divides() && !left.digits() && quotient.scale() < wanted)
        .ifPresent(
            cut ->
                warn(factor.written(), cut, within, "the dividend, as in CAST(x AS DECFLOAT) / y"));
    return result;
  }

  @Override
  public Optional<ExactNumber> call(
      String function, Group call, List<Optional<ExactNumber>> arguments, String within) {
    Optional<ExactNumber> first = arguments.isEmpty() ? unknown() : arguments.get(0);
    if (LIKE_ALL.contains(function)) {
      return arguments.stream().reduce(this::either).orElseGet(this::unknown);
    }
    if (LIKE_FIRST.contains(function)) {
      return first;
    }
    if (COUNTS.contains(function) || DATE_PARTS.contains(function)) {
      return Optional.of(COUNTS.contains(function) ? ExactNumber.INTEGER : ExactNumber.DIGITS);
    }
    return switch (function) {
      case "SUM" -> first.map(ExactNumber::sum);
      case "AVG" -> average(call, first, within);
      case "COUNT_BIG" -> Optional.of(ExactNumber.decimal(31, 0));
      case "MOD" -> first.map(ExactNumber::asDigits);
      default -> converted(function, call.parts());
    };
  }

  private Optional<ExactNumber> average(Group call, Optional<ExactNumber> argument, String within) {
    Optional<ExactNumber> type = argument.map(ExactNumber::average);
    type.filter(ExactNumber::integer)
        .ifPresent(
            cut ->
                warn(List.of(call), cut, within, "the argument, as in AVG(CAST(x AS DECFLOAT))"));
    return type;
  }

  /**
   * @param inside as in {@code X, 9, 2} or {@code X AS DECIMAL(9, 2)}
   */
  private Optional<ExactNumber> converted(String type, List<Part> inside) {
    List<Part> size =
        inside.size() > 3
                && inside.get(inside.size() - 3).is("AS")
                && inside.get(inside.size() - 1) instanceof Group list
            ? list.parts()
            : inside.stream().dropWhile(part -> !part.is(",")).toList();
    List<Integer> numbers =
        size.stream()
            .map(Part::word)
            .filter(text -> text.matches("\\d{1,2}"))
            .map(Integer::valueOf)
            .toList();
    return Optional.ofNullable(
            ExactNumber.of(
                type,
                numbers.isEmpty() ? 15 : numbers.get(0),
                numbers.size() < 2 ? 0 : numbers.get(1)))
        .map(result -> readsADate(inside) ? result.asDigits() : result);
  }

  private boolean readsADate(List<Part> parts) {
    return SqlExpression.columnsIn(parts).stream()
        .anyMatch(use -> columns.find(use).flatMap(NamedColumns.Found::format).isPresent());
  }

  private void warn(List<Part> written, ExactNumber result, String within, String cast) {
    if (!WANT_WHOLE.contains(within)) {
      warnings.add(
          "The decimals of %s were cut: Db2 keeps %s, and does not round. To keep them, cast %s."
              .formatted(
                  StringUtils.abbreviate(
                      SqlExpression.write(written, ColumnUse::toString), LONGEST_QUOTE),
                  result.scale() == 0 ? "none" : "only " + result.scale(),
                  cast));
    }
  }
}
