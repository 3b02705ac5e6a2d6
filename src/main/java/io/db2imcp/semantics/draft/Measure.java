package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of figures.
 *
 * @param isBalance whether it is a state at some time, and not something that happened
 */
record Measure(Column column, Kind kind, boolean isBalance) {
  /** Only amounts and quantities may be added. */
  enum Kind {
    AMOUNT,
    QUANTITY,
    /** An amount for one unit. */
    PRICE,
    /** A rate, percentage, average or limit. */
    RATE
  }

  private static final int NARROWEST_WITH_CENTS = 7;
  private static final int JD_EDWARDS_WIDTH = 15;
  private static final int CENTS = 2;
  private static final int UNIT_PRICE_DECIMALS = 4;
  private static final Pattern NO_FIGURE =
      Words.anyOf(
          "NUMBER(?! OF)|NO(?! OF)|NBR|ID|CODE|TYPE|CLASS|FLAG|STATUS|ACCOUNT$|CENT(ER|RE)|DATE$|^DATE|TIME");
  private static final Pattern RATE =
      Words.anyOf(
          "RATE|PERCENT\\w*|FACTOR|RATIO|AVERAGE|LIMIT|MIN(IMUM)?|MAX(IMUM)?|REORDER|SAFETY|HIGH(EST)?|LAST|PACK");
  private static final Pattern PER_UNIT = Words.anyOf("UNIT|PER|EACH|LIST");
  private static final Pattern PRICE = Words.anyOf("PRICE|COST|PREIS|PRIX|PRECIO");
  private static final Pattern WHOLE =
      Words.anyOf("EXTENDED|EXTENSION|TOTAL|VALUE|COST AMOUNT|^AMOUNT FOREIGN|OF (GOODS|SALES)");
  private static final Pattern QUANTITY =
      Words.anyOf("QUANTITY|UNITS|ON HAND|WEIGHT|HOURS|MENGE|QUANTITE|CANTIDAD");
  private static final Pattern MONEY =
      Words.anyOf("AMOUNT|VALUE|COST|PRICE|BETRAG|MONTANT|IMPORTE|BELOPP");
  private static final Pattern LIKELY_MONEY =
      Words.anyOf("TOTAL|SALES|REVENUE|FREIGHT|DEBITS?|CREDITS?|BALANCE|SALDO");
  private static final Pattern BALANCE =
      Words.anyOf(
          "BALANCE|SALDO|ON HAND|STOCK|INVENTORY|[YMQ]TD|TO DATE|CUMULATIVE|RUNNING|OPENING|CLOSING|BEGINNING|ENDING");
  private static final Pattern FOREIGN =
      Words.anyOf(
          "FOREIGN|FC|(TRANSACTION|DOCUMENT|ORDER|INVOICE|IN) CURRENCY|AMOUNT CURRENCY|CURRENCY AMOUNT");
  private static final Pattern HOME =
      Words.anyOf("DOMESTIC|BASE|LOCAL|HOME|(COMPANY|FUNCTIONAL) CURRENCY");
  private static final Pattern STATED_DECIMALS = Words.anyOf("(\\d) (IMPLIED )?DEC\\w*|CENTS");

  static Optional<Measure> of(Column column) {
    Words words = Words.of(column);
    boolean toDate = words.text().contains("TO DATE");
    if (Storage.of(column) != Storage.NUMBER || (words.say(NO_FIGURE) && !toDate)) {
      return Optional.empty();
    }
    return kind(words).map(kind -> new Measure(column, kind, words.say(BALANCE)));
  }

  private static Optional<Kind> kind(Words words) {
    if (words.say(RATE)) {
      return Optional.of(Kind.RATE);
    }
    if (words.say(PRICE) && (words.say(PER_UNIT) || !words.say(WHOLE))) {
      return Optional.of(Kind.PRICE);
    }
    boolean money = words.say(MONEY) || (words.say(LIKELY_MONEY) && !words.say(QUANTITY));
    if (!money && !words.say(QUANTITY)) {
      return Optional.empty();
    }
    return Optional.of(words.say(PER_UNIT) ? Kind.RATE : money ? Kind.AMOUNT : Kind.QUANTITY);
  }

  boolean isMoney() {
    return kind == Kind.AMOUNT || kind == Kind.PRICE;
  }

  boolean isForeign() {
    return isMoney() && Words.of(column).say(FOREIGN) && !isHome(column);
  }

  /** Whether an amount, or a currency code, is said to be that of the company's own books. */
  static boolean isHome(Column column) {
    return Words.of(column).say(HOME);
  }

  /**
   * The implied decimals of a column that has none. The rows cannot show them, so this goes by
   * custom.
   *
   * @param neighbours the table's figures. Where one has real decimals, none is implied
   */
  Optional<Guess<Integer>> decimals(List<Measure> neighbours) {
    if (!Sample.isWhole(column)) {
      return Optional.empty();
    }
    Matcher stated = STATED_DECIMALS.matcher(Words.of(column).text());
    if (stated.find()) {
      int count = stated.group(2) == null ? CENTS : Integer.parseInt(stated.group(2));
      return Optional.of(new Guess<>(count, "Its text gives the decimals."));
    }
    boolean customary =
        isMoney()
            && column.dataType().matches("DECIMAL|NUMERIC")
            && column.width() >= NARROWEST_WITH_CENTS
            && neighbours.stream()
                .filter(Measure::isMoney)
                .map(Measure::column)
                .allMatch(Sample::isWhole);
    boolean finer = kind == Kind.PRICE && column.width() == JD_EDWARDS_WIDTH;
    return customary
        ? Optional.of(
            new Guess<>(
                finer ? UNIT_PRICE_DECIMALS : CENTS,
                "It is called an amount or a price, but has no decimals. The rows cannot show how many are implied."))
        : Optional.empty();
  }
}
