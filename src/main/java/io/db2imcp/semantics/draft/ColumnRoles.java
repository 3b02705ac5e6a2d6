package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the columns by which figures are split: labels, categories, statuses and currencies. */
final class ColumnRoles {
  private static final int SHORTEST_LABEL = 10;
  private static final int LONGEST_LABEL = 200;
  private static final int LONGEST_CODE = 5;
  private static final int MOST_CATEGORIES = 60;
  private static final int ROWS_FOR_EACH_CATEGORY = 2;
  private static final Pattern LABEL = Words.anyOf("NAME|DESCRIPTION|LABEL|TITLE|\\w*TE?XT");
  private static final Pattern CATEGORY =
      Words.anyOf(
          "STATUS|TYPE|CODE|FLAG|CLASS|CATEGORY|GROUP|COMPANY|DIVISION|BRANCH|WAREHOUSE|REGION"
              + "|TERRITORY|DEPARTMENT|YEAR|PERIOD");
  private static final Pattern AUDIT =
      Words.anyOf("USER|PROGRAM|WORK ?STATION|JOB|TIME|COMMENTS?|NOTES?|REMARKS?");
  private static final Pattern STATUS =
      Words.anyOf(
          "STATUS|VOID\\w*|CANCEL\\w*|DELET\\w*|REVERS\\w*|SIGN|(DEBIT|DR) (OR )?(CREDIT|CR)|D C"
              + "|RECORD (ID|CODE)|(RECORD|DOCUMENT|ORDER|LINE|TRANSACTION|LEDGER|INVOICE|MOVEMENT) TYPE");
  private static final Pattern CURRENCY = Words.anyOf("CURRENCY|WAHRUNG|DEVISE|MONEDA|VALUTA\\w*");
  private static final Pattern ABOUT_CURRENCY = Words.anyOf("MODE|METHOD|RATE|FLAG|DECIMALS?");
  private static final Pattern UNIT = Words.anyOf("UOM|U M|UNIT OF MEASURE");
  private static final Set<String> ISO_CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toSet());

  private ColumnRoles() {}

  static boolean isLabel(Column column) {
    return Storage.of(column) == Storage.TEXT
        && column.width() >= SHORTEST_LABEL
        && column.width() <= LONGEST_LABEL
        && Words.of(column).say(LABEL);
  }

  /** Whether it holds a few values that recur. */
  static boolean isCategory(Column column, Sample sample) {
    int values = sample.counts(column).size();
    Words words = Words.of(column);
    return values > 1
        && values <= MOST_CATEGORIES
        && sample.rows() >= ROWS_FOR_EACH_CATEGORY * values
        && (Storage.of(column) == Storage.TEXT || words.say(CATEGORY))
        && !words.say(AUDIT);
  }

  /** Whether its value may mean that a row is not to be counted, or counts the other way. */
  static boolean isStatus(Column column) {
    return column.width() <= SHORTEST_LABEL * 2 && Words.of(column).say(STATUS);
  }

  /** By its words, or because it holds only codes such as USD. */
  static boolean isCurrency(Column column, Sample sample) {
    Words words = Words.of(column);
    Set<String> values = sample.filled(column);
    boolean isShort =
        column.width() <= (Storage.of(column) == Storage.TEXT ? SHORTEST_LABEL : LONGEST_CODE);
    return isShort
        && ((words.say(CURRENCY) && !words.say(ABOUT_CURRENCY))
            || (!values.isEmpty() && ISO_CURRENCIES.containsAll(values)));
  }

  static boolean isUnit(Column column) {
    return Storage.of(column) == Storage.TEXT
        && column.width() <= LONGEST_CODE
        && Words.of(column).say(UNIT);
  }
}
