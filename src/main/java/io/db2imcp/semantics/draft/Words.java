package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a column or table is called, in a form that the guesses can test.
 *
 * @param title its text or heading as written, or else its name
 * @param text in upper case, with one blank between words and abbreviations written out
 * @param described false if there is only a name to go by
 */
record Words(String title, String text, boolean described) {
  /**
   * Each word, with what it is shortened to. The search has a far longer list, in which a short
   * form may have several meanings. A draft needs one sure meaning, since it sums what it takes for
   * an amount.
   */
  private static final Map<String, Pattern> ABBREVIATIONS =
      Stream.of(
              "AMOUNT AMT|AMNT",
              "QUANTITY QTY|QNTY",
              "PRICE PRC|PRIC",
              "COST COST|CST$",
              "BALANCE BAL",
              "ON_HAND ONH|QOH",
              "EXTENDED EXT",
              "TOTAL TOT",
              "PERCENT PCT",
              "RATE RATE",
              "LIMIT LIM|LMT",
              "AVERAGE AVG",
              "YTD YTD",
              "MTD MTD",
              "CURRENCY CURR?$|CCY|CURCD",
              "UOM UOM",
              "STATUS STAT$|STS",
              "TYPE TYPE?$",
              "NAME NAME?$",
              "DESCRIPTION DESC|DSC",
              "CUSTOMER CUST?",
              "MASTER MAST|MST",
              "SHIP_TO SHIPTO|SHPTO",
              "BILL_TO BILLTO|BILTO",
              "DUE DUE")
          .map(entry -> entry.split(" "))
          .collect(
              Collectors.toMap(
                  entry -> entry[0].replace('_', ' '),
                  entry -> Pattern.compile(entry[1]),
                  (first, second) -> first,
                  LinkedHashMap::new));

  /** Words that any key or file might have. */
  private static final Pattern GENERIC =
      Pattern.compile(
          "NUMBER|NO|NR|NBR|NUM|ID|IDENTIFIER|CODE|KEY|SEQ|SEQUENCE|SERIAL|COUNTER|RECORD|REC|ROW|RRN"
              + "|LINE|UNIQUE|INTERNAL|RUNNING|FILE|TABLE|MASTER|HEADER|DETAIL|OF|THE|FOR|\\d+");

  private static final int STEM = 5;

  static Words of(Column column) {
    return of(
        column.name(),
        Stream.of(column.text(), column.heading())
            .flatMap(Stream::ofNullable)
            .filter(text -> !column.isNamed(text.strip())));
  }

  static Words of(Table table) {
    return of(table.name(), Stream.ofNullable(table.text()));
  }

  private static Words of(String name, Stream<String> texts) {
    Optional<String> given = texts.filter(text -> !text.isBlank()).findFirst();
    // The words of a DDS name run together, so its abbreviations are sought anywhere in it.
    boolean runsTogether = given.isEmpty() && !name.contains("_");
    String text =
        split(given.orElse(name).replace("%", " PERCENT ")).stream()
            .map(word -> writtenOut(word, runsTogether))
            .collect(Collectors.joining(" "));
    return new Words(given.orElse(name).strip(), text, given.isPresent());
  }

  private static String writtenOut(String word, boolean runsTogether) {
    List<String> found = new ArrayList<>();
    ABBREVIATIONS.forEach(
        (full, shortened) -> {
          Matcher matcher = shortened.matcher(word);
          if (runsTogether ? matcher.find() : matcher.matches()) {
            found.add(full);
          }
        });
    return found.isEmpty() ? word : String.join(" ", found);
  }

  static List<String> split(String text) {
    return Stream.of(Names.fold(StringUtils.stripAccents(text)).split("[^\\p{L}\\d]+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** A pattern for {@link #say}, from whole words with bars between them. */
  static Pattern anyOf(String words) {
    return Pattern.compile("\\b(" + words + ")\\b");
  }

  boolean say(Pattern words) {
    return words.matcher(text).find();
  }

  /** The starts of the words that tell what is meant: ORDER for both "Order number" and ORDERS. */
  Set<String> subject() {
    return split(text).stream()
        .filter(GENERIC.asMatchPredicate().negate())
        .map(word -> word.replaceFirst("(?<=...)S$", ""))
        .filter(GENERIC.asMatchPredicate().negate())
        .map(word -> StringUtils.left(word, STEM))
        .collect(Collectors.toSet());
  }
}
