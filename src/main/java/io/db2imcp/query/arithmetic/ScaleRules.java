package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.query.arithmetic.Scale.Amount;
import io.db2imcp.query.arithmetic.Scale.Percentage;
import io.db2imcp.query.arithmetic.Scale.Term;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Counts the implied decimals that are left in a value. A product has those of both its operands, a
 * quotient has their difference, and a factor such as 0.01 takes some away.
 */
public final class ScaleRules implements Arithmetic<Scale> {
  /** A product of sums could otherwise multiply its terms without end. */
  private static final int MOST_TERMS = 6;

  private static final Scale TRUE = new Scale(List.of(Term.TRUE), null);
  private static final Scale SCALED = new Scale(List.of(Term.SCALED), null);
  private static final Scale PERCENTAGE =
      new Scale(List.of(new Term(0, List.of(), true, Percentage.UNDIVIDED)), null);
  private static final Pattern SAYS_PERCENT = Pattern.compile("(?i)%|PCT|PRCNT|PER ?CENT");
  private static final Pattern NUMBER =
      Pattern.compile("(\\d{1,63}(\\.\\d{0,63})?|\\.\\d{1,63})([eE][-+]?\\d{1,2})?");

  private static final Set<String> WITHOUT_UNIT =
      Names.setOf("COUNT COUNT_BIG SIGN GROUPING RATIO_TO_REPORT CORR CORRELATION REGR_R2 LENGTH");
  private static final Set<String> SQUARING =
      Names.setOf("VAR VARIANCE VARIANCE_SAMP VAR_POP VAR_SAMP");
  private static final Set<String> MULTIPLYING =
      Names.setOf("MULTIPLY_ALT COVAR COVARIANCE COVARIANCE_SAMP COVAR_POP COVAR_SAMP");
  private static final Set<String> CONVERTING =
      Names.setOf("DECIMAL DEC NUMERIC ZONED DECFLOAT DOUBLE FLOAT REAL INTEGER INT BIGINT");

  private final ToIntBiFunction<TableReference, Column> decimals;

  private ScaleRules(ToIntBiFunction<TableReference, Column> decimals) {
    this.decimals = decimals;
  }

  /**
   * The columns of a statement's result. None if it reads no column that has implied decimals.
   *
   * @param decimals gives those of a table's column
   */
  public static List<NamedValue<Scale>> results(
      Statement statement, ToIntBiFunction<TableReference, Column> decimals) {
    boolean readsAmounts =
        statement.tables().values().stream()
            .anyMatch(
                table ->
                    table.columns().keySet().stream()
                        .anyMatch(column -> decimals.applyAsInt(table, column) != 0));
    return readsAmounts ? QueryWalk.results(statement, new ScaleRules(decimals)) : List.of();
  }

  /** A value that is computed from the given columns of a result. */
  public static Scale valueOf(SqlExpression expression, List<NamedValue<Scale>> columns) {
    return QueryWalk.valueOf(expression, columns, new ScaleRules((table, column) -> 0));
  }

  /** The same column, once the server has scaled it. */
  public static NamedValue<Scale> decoded(NamedValue<Scale> column) {
    return new NamedValue<>(column.names(), SCALED);
  }

  @Override
  public Scale unknown() {
    return TRUE;
  }

  @Override
  public Scale column(TableReference reference, Column column) {
    int implied = decimals.applyAsInt(reference, column);
    int real = Objects.requireNonNullElse(column.scale(), 0);
    // With four decimals or more, a rate is mostly kept as a fraction.
    boolean percent =
        implied + real < 4
            && Stream.of(column.name(), column.text(), column.heading())
                .anyMatch(words -> words != null && SAYS_PERCENT.matcher(words).find());
    if (implied == 0) {
      return percent ? PERCENTAGE : real > 0 ? SCALED : TRUE;
    }
    List<Amount> amount = List.of(new Amount(new TableColumn(reference.table(), column), implied));
    return of(
        Stream.of(new Term(implied, amount, true, percent ? Percentage.STORED : Percentage.NONE)));
  }

  @Override
  public Scale number(Token constant) {
    return NUMBER.matcher(constant.text()).matches()
        ? new Scale(TRUE.terms(), new BigDecimal(constant.text()).stripTrailingZeros())
        : TRUE;
  }

  @Override
  public Scale sum(Scale left, Scale right) {
    return of(Stream.concat(left.terms().stream(), right.terms().stream()));
  }

  @Override
  public Scale either(Scale one, Scale other) {
    return one.equals(other) ? one : sum(one, other);
  }

  @Override
  public Scale product(List<Factor<Scale>> factors, String within) {
    List<Integer> tens =
        factors.stream()
            .flatMap(factor -> places(factor).stream())
            .filter(places -> places < 0)
            .map(places -> -places)
            .limit(MOST_TERMS)
            .toList();
    Scale product = !tens.isEmpty() && cancel(factors) ? SCALED : inOrder(factors);
    // A true value times 100 may be meant to match a stored one.
    List<Term> terms = !tens.isEmpty() && product.equals(SCALED) ? TRUE.terms() : product.terms();
    return new Scale(terms, null, factors.stream().anyMatch(Factor::divides) ? List.of() : tens);
  }

  /**
   * Whether the powers of ten, taken together, are just what the other factors need, as in {@code
   * AMOUNT / QUANTITY * 1000 / 100}. Not so for a mere {@code * 100}, which mostly makes a
   * percentage.
   */
  private static boolean cancel(List<Factor<Scale>> factors) {
    int net = factors.stream().flatMap(factor -> places(factor).stream()).reduce(0, Integer::sum);
    Scale stored = TRUE;
    for (Factor<Scale> factor : factors) {
      stored = times(stored, factor.value(), factor.divides());
    }
    return net != 0
        && net != -2
        && significant(stored)
            .allMatch(term -> term.decimals() == net && term.percentage() == Percentage.NONE);
  }

  private static Scale inOrder(List<Factor<Scale>> factors) {
    Scale product = TRUE;
    // A factor may come before the amount that it scales, as in 0.01 * AMOUNT.
    List<Integer> waiting = new ArrayList<>();
    for (int at = 0; at < factors.size(); at++) {
      Factor<Scale> factor = factors.get(at);
      product = times(product, isRate(factors, at) ? PERCENTAGE : factor.value(), factor.divides());
      for (int places : places(factor)) {
        if (places > 0 && waiting.size() < MOST_TERMS) {
          waiting.add(places);
        }
      }
      for (Iterator<Integer> places = waiting.iterator(); places.hasNext(); ) {
        Scale shifted = shifted(product, places.next());
        if (!shifted.equals(product)) {
          product = shifted;
          places.remove();
        }
      }
    }
    return waiting.isEmpty() ? product : of(product.terms().stream().map(Term::doubted));
  }

  /**
   * The places by which a factor moves the decimal point left: 2 for {@code / 100}, for 0.01 and
   * for {@code / (100 * COUNT(*))}.
   */
  private static List<Integer> places(Factor<Scale> factor) {
    BigDecimal constant = factor.value().constant();
    if (constant == null || !constant.unscaledValue().equals(BigInteger.ONE)) {
      return factor.divides() ? factor.value().tens() : List.of();
    }
    return List.of(factor.divides() ? -constant.scale() : constant.scale());
  }

  /** As the 19 of {@code AMOUNT * 19 / 100}. */
  private static boolean isRate(List<Factor<Scale>> factors, int at) {
    BigDecimal constant = factors.get(at).value().constant();
    return constant != null
        && !factors.get(at).divides()
        && constant.compareTo(BigDecimal.valueOf(2)) >= 0
        && at + 1 < factors.size()
        && factors.get(at + 1).divides()
        && places(factors.get(at + 1)).equals(List.of(2));
  }

  /** No factor mends a sum of amounts that are scaled differently. */
  private static Scale shifted(Scale scale, int places) {
    return significant(scale).map(Term::decimals).distinct().count() > 1
        ? scale
        : of(scale.terms().stream().map(term -> term.shifted(places)));
  }

  private static Scale times(Scale left, Scale right, boolean divides) {
    return of(
        significant(left)
            .flatMap(one -> significant(right).map(other -> one.times(other, divides))));
  }

  /**
   * What is added to an amount, such as a 0 or a column of whole numbers with no annotation, is
   * taken to be stored as the amount is.
   */
  private static Stream<Term> significant(Scale scale) {
    boolean hasAmounts = scale.terms().stream().anyMatch(Term::isOfAmounts);
    return scale.terms().stream().filter(term -> term.isOfAmounts() || !hasAmounts);
  }

  @Override
  public Scale call(String function, Group call, List<Scale> arguments, String within) {
    if (arguments.isEmpty() || WITHOUT_UNIT.contains(function)) {
      return TRUE;
    }
    Scale first = arguments.get(0);
    Scale last = arguments.get(arguments.size() - 1);
    int exponent = function.matches("POWER|POW") ? smallWholeNumber(last) : 0;
    if (exponent > 0 && smallWholeNumber(first) == 10) {
      return new Scale(TRUE.terms(), BigDecimal.ONE.scaleByPowerOfTen(exponent));
    }
    if (SQUARING.contains(function) || exponent == 2) {
      return times(first, first, false);
    }
    if (function.equals("SQRT")) {
      return of(first.terms().stream().map(Term::root));
    }
    if (MULTIPLYING.contains(function)) {
      return product(
          arguments.stream().map(value -> new Factor<>(false, value, call.parts())).toList(),
          within);
    }
    return CONVERTING.contains(function) || function.equals("NULLIF")
        ? first
        : of(arguments.stream().flatMap(argument -> argument.terms().stream()));
  }

  /** Zero if the value is anything else. */
  private static int smallWholeNumber(Scale value) {
    BigDecimal constant = value.constant();
    return constant != null && constant.toPlainString().matches("\\d{1,2}")
        ? constant.intValue()
        : 0;
  }

  private static Scale of(Stream<Term> terms) {
    List<Term> merged = new ArrayList<>();
    terms.forEach(
        term -> {
          int at = 0;
          while (at < merged.size() && !merged.get(at).scaledLike(term)) {
            at++;
          }
          if (at < merged.size()) {
            merged.set(at, merged.get(at).plus(term));
          } else {
            merged.add(term);
          }
        });
    return new Scale(
        merged.stream()
            .sorted(Comparator.comparing(term -> term.decimals() == 0))
            .limit(MOST_TERMS)
            .toList(),
        null);
  }
}
