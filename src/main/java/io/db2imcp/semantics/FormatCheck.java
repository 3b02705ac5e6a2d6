package io.db2imcp.semantics;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Storage;
import io.db2imcp.semantics.model.Uses;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges a declared date format by a sample of the stored values. */
final class FormatCheck {
  /** Old files have a few impossible dates, and those rightly fall in the null group. */
  private static final double TOLERATED = 0.05;

  /** Read as a year, the day of the month spreads the dates over three decades. */
  private static final int SPREAD_YEARS = 20;

  private FormatCheck() {}

  static Optional<String> warning(Uses.Date use, List<DataChecks.Pair> sample) {
    List<DataChecks.Pair> filled =
        sample.stream().filter(pair -> !DateFormat.meansNoDate(pair.stored())).toList();
    List<LocalDate> declared =
        filled.stream()
            .flatMap(pair -> Stream.ofNullable(pair.result()))
            .map(LocalDate::parse)
            .toList();
    boolean text = Storage.of(use.column()) == Storage.TEXT;
    boolean invalid = filled.size() - declared.size() > TOLERATED * filled.size();
    List<String> better =
        Stream.of(DateFormat.values())
            .filter(
                other -> {
                  List<LocalDate> dates =
                      filled.stream()
                          .flatMap(pair -> other.decode(pair.stored(), text).stream())
                          .toList();
                  return other != use.format()
                      && likely(dates) > (1 - TOLERATED) * filled.size()
                      && (invalid
                          || 2 * likely(declared) < declared.size()
                          || (years(declared) >= SPREAD_YEARS && 2 * years(dates) <= SPREAD_YEARS));
                })
            .map(DateFormat::word)
            .toList();
    if (!invalid && better.isEmpty()) {
      return Optional.empty();
    }
    String finding =
        invalid
            ? "%d of %d sampled values are no dates in it. Such rows fall in the null group and in no range, and the others may be in the wrong period."
                .formatted(filled.size() - declared.size(), filled.size())
            : "that gives unlikely dates, from %s to %s."
                .formatted(Collections.min(declared), Collections.max(declared));
    return Optional.of(
        "%s is declared in the format %s, but %s%s"
            .formatted(
                use.subject(),
                Objects.requireNonNull(use.format()).word(),
                finding,
                better.isEmpty() ? "" : " The values fit " + String.join(" or ", better) + "."));
  }

  private static long likely(List<LocalDate> dates) {
    return dates.stream().filter(DateFormat::isLikely).count();
  }

  private static long years(List<LocalDate> dates) {
    return dates.stream().map(LocalDate::getYear).distinct().count();
  }
}
