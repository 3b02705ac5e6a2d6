package io.db2imcp.semantics.draft;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the formats under which a column's values are believable dates. */
final class DateGuesser {
  private static final Pattern SAYS_DATE =
      Pattern.compile("\\b(DATES?|DATUM|DATO|FECHA|JULIAN)\\b|YY|^\\S*(DAT|DT)");
  private static final Pattern SAYS_MONTH = Words.anyOf("PERIOD|MONTH");
  private static final int FIRST_LIKELY_YEAR = 1920;
  private static final int LAST_LIKELY_YEAR = 2079;
  static final double FIT = 0.9;

  /** Without a word for it, only many different dates tell a date from a serial number. */
  private static final int CONVINCING_MONTHS = 12;

  /** So many dates do not fall in twenty different years by chance. */
  private static final int CONVINCING_DATES = 20;

  private DateGuesser() {}

  /** The columns that hold dates. */
  static Map<Column, Guess<List<DateFormat>>> guess(Sample sample) {
    Map<Column, Guess<List<DateFormat>>> guesses = new LinkedHashMap<>();
    sample.values().keySet().stream()
        .filter(Sample::isWhole)
        .forEach(column -> guess(column, sample).ifPresent(guess -> guesses.put(column, guess)));
    return guesses;
  }

  static boolean saysDate(Column column) {
    return SAYS_DATE.matcher(Sample.words(column)).find();
  }

  static boolean isLikely(LocalDate date) {
    return date.getYear() >= FIRST_LIKELY_YEAR && date.getYear() <= LAST_LIKELY_YEAR;
  }

  /**
   * Empty for a column that holds no dates. More than one format means that the rows cannot tell.
   */
  private static Optional<Guess<List<DateFormat>>> guess(Column column, Sample sample) {
    Map<String, Long> counts = sample.counts(column);
    long all = total(counts);
    counts.keySet().removeIf(DateFormat::meansNoDate);
    long filled = total(counts);
    String words = Sample.words(column);
    boolean saysDate = saysDate(column);
    boolean saysMonth = Words.of(column).say(SAYS_MONTH);
    List<DateFormat> fitting =
        Stream.of(DateFormat.values())
            .filter(format -> format.digits() <= column.width())
            .filter(format -> filled > 0 || words.matches(naming(format)))
            .filter(format -> saysDate || saysMonth || allFit(format, column, counts))
            .filter(format -> dates(format, column, counts).size() >= FIT * filled)
            .filter(
                format ->
                    saysDate
                        || (saysMonth && format == DateFormat.YYYYMM)
                        || convinces(format, dates(format, column, counts), filled))
            .toList();
    if (fitting.isEmpty()) {
      return Optional.empty();
    }
    List<DateFormat> named = prefer(fitting, format -> words.matches(naming(format)));
    int most =
        named.stream().mapToInt(format -> dates(format, column, counts).size()).max().orElseThrow();
    List<DateFormat> closest =
        prefer(named, format -> dates(format, column, counts).size() == most);
    List<DateFormat> sized = prefer(closest, format -> format.digits() == column.width());
    // Read as a year, a day of the month spreads the dates over three decades.
    Function<DateFormat, Long> years =
        format -> distinct(dates(format, column, counts), LocalDate::getYear);
    List<DateFormat> best =
        prefer(
            sized,
            format ->
                (distinct(dates(format, column, counts), YearMonth::from) >= CONVINCING_MONTHS
                        || counts.size() >= CONVINCING_DATES)
                    && sized.stream()
                        .allMatch(
                            other ->
                                other == format || years.apply(other) > 2 * years.apply(format)));
    List<LocalDate> dates = dates(best.get(0), column, counts);
    String evidence =
        "%d of %d sampled values are dates%s, and %d are zero, blank or all nines.%s%s"
            .formatted(
                dates.size(),
                all,
                dates.isEmpty() || best.size() > 1
                    ? ""
                    : " from " + Collections.min(dates) + " to " + Collections.max(dates),
                all - filled,
                saysDate ? " Its name or text says date." : "",
                best.size() < sized.size()
                    ? " Other formats fit too, but over far more years."
                    : "");
    return Optional.of(new Guess<>(best, evidence));
  }

  private static String naming(DateFormat format) {
    return "(?s).*\\b(" + format + (format == DateFormat.JULIAN ? "|CYYDDD" : "") + ")\\b.*";
  }

  /** Runs of serial numbers are valid days of a year far too easily. */
  private static boolean convinces(DateFormat format, List<LocalDate> dates, long filled) {
    return format != DateFormat.JULIAN
        && format != DateFormat.YYYYDDD
        && dates.size() == filled
        && distinct(dates, YearMonth::from) >= CONVINCING_MONTHS
        && dates.stream().anyMatch(date -> format.encode(date) >= 100_000);
  }

  private static List<DateFormat> prefer(List<DateFormat> formats, Predicate<DateFormat> better) {
    return formats.stream().anyMatch(better) ? formats.stream().filter(better).toList() : formats;
  }

  /** Most columns fail at their first value, which spares decoding the rest. */
  private static boolean allFit(DateFormat format, Column column, Map<String, Long> counts) {
    boolean text = Storage.of(column) == Storage.TEXT;
    return counts.keySet().stream().allMatch(value -> format.decode(value, text).isPresent());
  }

  /** One for each row. */
  private static List<LocalDate> dates(DateFormat format, Column column, Map<String, Long> counts) {
    boolean text = Storage.of(column) == Storage.TEXT;
    List<LocalDate> dates = new ArrayList<>();
    counts.forEach(
        (value, count) ->
            format
                .decode(value, text)
                .filter(DateGuesser::isLikely)
                .ifPresent(date -> dates.addAll(Collections.nCopies(count.intValue(), date))));
    return dates;
  }

  private static long distinct(List<LocalDate> dates, Function<LocalDate, Object> part) {
    return dates.stream().map(part).distinct().count();
  }

  private static long total(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
