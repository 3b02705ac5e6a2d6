package io.db2imcp.semantics;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Storage;
import io.db2imcp.semantics.model.Uses;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges a declared date format by a sample of the stored values. */
final class FormatCheck {
  /** Old files have a few impossible dates, and those rightly fall in the null group. */
  private static final double TOLERATED = 0.05;

  /** Read as a year, the day of the month spreads the dates over three decades. */
  private static final int SPREAD_YEARS = 20;

  /** So many days include a 13th, and enough others to show a day that is read as a year. */
  private static final int ENOUGH_DAYS = 60;

  private FormatCheck() {}

  /** The dates that some stored values give in one format, with the number of rows for each. */
  private record Reading(Map<LocalDate, Long> dates) {
    static Reading of(Map<String, Long> stored, DateFormat format, Uses.Date use) {
      Map<LocalDate, Long> dates = new HashMap<>();
      boolean text = Storage.of(use.column()) == Storage.TEXT;
      stored.forEach(
          (value, rows) ->
              format.decode(value, text).ifPresent(date -> dates.merge(date, rows, Long::sum)));
      return new Reading(dates);
    }

    long rows(Predicate<LocalDate> counted) {
      return dates.entrySet().stream()
          .filter(date -> counted.test(date.getKey()))
          .mapToLong(Map.Entry::getValue)
          .sum();
    }

    long years() {
      return dates.keySet().stream().map(LocalDate::getYear).distinct().count();
    }
  }

  /** Whether a sample has so few days that it cannot tell the declared format from another. */
  static boolean isUndecided(Uses.Date use, Map<String, Long> sample) {
    Map<String, Long> filled = filled(sample);
    return filled.isEmpty() || (filled.size() < ENOUGH_DAYS && !fitting(use, filled).isEmpty());
  }

  /**
   * @param sample the number of rows for each stored value
   */
  static Optional<String> warning(Uses.Date use, Map<String, Long> sample) {
    Map<String, Long> filled = filled(sample);
    DateFormat format = Objects.requireNonNull(use.format());
    Reading declared = Reading.of(filled, format, use);
    long all = rows(filled);
    long valid = declared.rows(date -> true);
    boolean invalid = all - valid > TOLERATED * all;
    boolean unlikely = 2 * declared.rows(DateFormat::isLikely) < valid;
    List<String> better =
        fitting(use, filled).stream()
            .filter(
                other ->
                    invalid
                        || unlikely
                        || (declared.years() >= SPREAD_YEARS
                            && 2 * Reading.of(filled, other, use).years() <= SPREAD_YEARS))
            .map(DateFormat::word)
            .toList();
    if (!invalid && better.isEmpty()) {
      return Optional.empty();
    }
    String finding =
        invalid
            ? "%d of %d sampled values are no dates in it. Such rows fall in the null group and in no range, and the others may be in the wrong period."
                .formatted(all - valid, all)
            : "that gives unlikely dates, from %s to %s."
                .formatted(
                    Collections.min(declared.dates().keySet()),
                    Collections.max(declared.dates().keySet()));
    return Optional.of(
        "%s is declared in the format %s, but %s%s"
            .formatted(
                use.subject(),
                format.word(),
                finding,
                better.isEmpty() ? "" : " The values fit " + String.join(" or ", better) + "."));
  }

  /** The other formats in which nearly all the values are likely dates. */
  private static List<DateFormat> fitting(Uses.Date use, Map<String, Long> filled) {
    return Stream.of(DateFormat.values())
        .filter(
            other ->
                other != use.format()
                    && Reading.of(filled, other, use).rows(DateFormat::isLikely)
                        > (1 - TOLERATED) * rows(filled))
        .toList();
  }

  private static Map<String, Long> filled(Map<String, Long> sample) {
    Map<String, Long> filled = new HashMap<>(sample);
    filled.keySet().removeIf(DateFormat::meansNoDate);
    return filled;
  }

  private static long rows(Map<String, Long> sample) {
    return sample.values().stream().mapToLong(Long::longValue).sum();
  }
}
