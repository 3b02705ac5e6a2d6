package io.db2imcp.query.arithmetic;

import io.db2imcp.guard.resolve.Lineage.TableColumn;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a value stands to the true one, where columns with implied decimals go into it.
 *
 * @param terms one for each way in which the operands of its sums are scaled
 * @param constant its value, if it is a number that the statement spells out
 * @param tens the zeros of its factors such as 100, if it is a product with no divisor
 */
public record Scale(List<Term> terms, @Nullable BigDecimal constant, List<Integer> tens) {
  Scale(List<Term> terms, @Nullable BigDecimal constant) {
    this(terms, constant, List.of());
  }

  /** A column whose stored values have implied decimals. */
  public record Amount(TableColumn column, int decimals) {}

  /** Whether a percentage went into a term, and may claim a division by 100. */
  public enum Percentage {
    NONE,
    /** It has implied decimals too, so a division by 100 is more likely meant for those. */
    STORED,
    UNDIVIDED,
    DIVIDED
  }

  /**
   * @param decimals the implied decimals that are left, negative if a divisor has more of them
   * @param amounts those that have not been scaled
   * @param simple false once an amount has met a factor or another amount
   */
  public record Term(int decimals, List<Amount> amounts, boolean simple, Percentage percentage) {
    /** Enough to name, and a bound on the work that a long statement can cause. */
    private static final int MOST_AMOUNTS = 50;

    static final Term TRUE = new Term(0, List.of(), true, Percentage.NONE);

    static final Term SCALED = new Term(0, List.of(), false, Percentage.NONE);

    /** Whether a column with implied decimals went into it, scaled or not. */
    boolean isOfAmounts() {
      return !simple || !amounts.isEmpty();
    }

    public Term only(Predicate<Amount> kept) {
      return new Term(decimals, amounts.stream().filter(kept).toList(), simple, percentage);
    }

    Term times(Term other, boolean divides) {
      boolean mixes = !other.amounts.isEmpty() && (divides || !amounts.isEmpty());
      return new Term(
          divides ? decimals - other.decimals : decimals + other.decimals,
          amountsWith(other),
          simple && other.simple && !mixes,
          divides || other.percentage == Percentage.NONE ? percentage : other.percentage);
    }

    /** For a term that is {@link #scaledLike} this one. */
    Term plus(Term other) {
      return new Term(decimals, amountsWith(other), simple, percentage);
    }

    /** After a factor that fits none of its decimals, though it may be meant to hold them. */
    Term doubted() {
      return new Term(decimals, amounts, simple && amounts.isEmpty(), percentage);
    }

    Term root() {
      return decimals % 2 == 0 ? new Term(decimals / 2, amounts, !isOfAmounts(), percentage) : this;
    }

    boolean scaledLike(Term other) {
      return decimals == other.decimals && simple == other.simple && percentage == other.percentage;
    }

    /**
     * The term after a division by ten to the given power. It is unchanged if that fits none of its
     * decimals, as a division by a million that gives millions does not.
     */
    Term shifted(int places) {
      boolean ofPercentage =
          percentage == Percentage.UNDIVIDED
              ? places >= 2 && places <= decimals + 2
              : percentage == Percentage.STORED && places == decimals + 2;
      if (ofPercentage) {
        return with(decimals - (places - 2), Percentage.DIVIDED);
      }
      // A tenth is mostly a rate, unless there is one decimal to take away.
      boolean fits = places == decimals || (places > 1 && places < decimals);
      return fits || amounts.stream().anyMatch(own -> own.decimals() == places)
          ? with(decimals - places, percentage)
          : this;
    }

    private Term with(int left, Percentage now) {
      return left == 0 && decimals != 0
          ? SCALED
          : new Term(left, amounts, !isOfAmounts(), amounts.isEmpty() ? Percentage.NONE : now);
    }

    private List<Amount> amountsWith(Term other) {
      return Stream.concat(amounts.stream(), other.amounts.stream())
          .distinct()
          .limit(MOST_AMOUNTS)
          .toList();
    }
  }

  /** The terms in which implied decimals are left. */
  public List<Term> unscaled() {
    return terms.stream().filter(term -> term.decimals() != 0).toList();
  }
}
