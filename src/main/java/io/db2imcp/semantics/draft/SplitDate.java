package io.db2imcp.semantics.draft;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Storage;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A date that is kept in neighbouring columns for its century, year, month and day.
 *
 * @param weights what each column is multiplied by, so that their sum has the format
 */
record SplitDate(Map<Column, Integer> weights, DateFormat format) {
  private static final int FIRST_FULL_YEAR = 1000;

  private enum Part {
    CENTURY("CENTURY", "CC|CN|CEN|CENT"),
    YEAR("YEAR|YR|YY|YYYY", "YY|YR|YEAR"),
    MONTH("MONTH|MM", "MM|MO|MN|MON|MTH|MONTH"),
    DAY("DAY|DD", "DD|DY|DA|DAY");

    private final Pattern words;
    private final Pattern ending;

    Part(String words, String endings) {
      this.words = Words.anyOf(words);
      ending = Pattern.compile("(" + endings + ")$");
    }

    static Optional<Part> of(Column column) {
      if (Storage.of(column) != Storage.NUMBER || !Sample.isWhole(column)) {
        return Optional.empty();
      }
      Words called = Words.of(column);
      List<Part> said = Stream.of(values()).filter(part -> called.say(part.words)).toList();
      return said.size() == 1
          ? Optional.of(said.get(0))
          : Stream.of(values())
              .filter(part -> part.ending.matcher(column.name()).find())
              .findFirst();
    }
  }

  static List<Guess<SplitDate>> in(Sample sample) {
    List<Map<Part, Column>> runs = new ArrayList<>();
    Map<Part, Column> run = new EnumMap<>(Part.class);
    for (Column column : sample.values().keySet()) {
      Part part = Part.of(column).orElse(null);
      if (part == null || run.containsKey(part)) {
        runs.add(run);
        run = new EnumMap<>(Part.class);
      }
      if (part != null) {
        run.put(part, column);
      }
    }
    runs.add(run);
    return runs.stream()
        .flatMap(parts -> of(parts, sample).stream())
        .flatMap(date -> date.checked(sample).stream())
        .toList();
  }

  private static Optional<SplitDate> of(Map<Part, Column> parts, Sample sample) {
    Column year = parts.get(Part.YEAR);
    if (year == null || !parts.containsKey(Part.MONTH)) {
      return Optional.empty();
    }
    Column century = parts.get(Part.CENTURY);
    boolean fullYear = greatest(year, sample) >= FIRST_FULL_YEAR;
    // A century is 19 or 20, or else IBM's digit, which is 0 for 19 and 1 for 20.
    boolean allDigits = fullYear || (century != null && greatest(century, sample) > 1);
    boolean hasDay = parts.containsKey(Part.DAY);
    if (!hasDay && !allDigits) {
      return Optional.empty();
    }
    Map<Column, Integer> weights = new LinkedHashMap<>();
    int weight = (int) Math.pow(100, parts.size() - 1);
    for (Column column : parts.values()) {
      if (!(fullYear && column.equals(century))) {
        weights.put(column, weight);
      }
      weight /= 100;
    }
    DateFormat withShortYear = century == null ? DateFormat.YYMMDD : DateFormat.CYYMMDD;
    DateFormat withDay = allDigits ? DateFormat.YYYYMMDD : withShortYear;
    return Optional.of(new SplitDate(weights, hasDay ? withDay : DateFormat.YYYYMM));
  }

  private static double greatest(Column column, Sample sample) {
    return sample.filled(column).stream().mapToDouble(Double::parseDouble).max().orElse(0);
  }

  private Optional<Guess<SplitDate>> checked(Sample sample) {
    List<String> filled =
        IntStream.range(0, sample.rows())
            .mapToObj(row -> stored(sample, row))
            .filter(stored -> !DateFormat.meansNoDate(stored))
            .toList();
    List<LocalDate> dates =
        filled.stream()
            .flatMap(stored -> format.decode(stored, false).stream())
            .filter(DateGuesser::isLikely)
            .toList();
    return dates.isEmpty() || dates.size() < DateGuesser.FIT * filled.size()
        ? Optional.empty()
        : Optional.of(
            new Guess<>(
                this,
                "Together these columns are dates from %s to %s in %d of %d sampled rows."
                    .formatted(
                        Collections.min(dates),
                        Collections.max(dates),
                        dates.size(),
                        sample.rows())));
  }

  private String stored(Sample sample, int row) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Map.Entry<Column, Integer> part : weights.entrySet()) {
      String value = sample.values().getOrDefault(part.getKey(), List.of()).get(row);
      sum =
          sum.add(
              new BigDecimal(Objects.toString(value, "0"))
                  .multiply(BigDecimal.valueOf(part.getValue())));
    }
    return sum.toPlainString();
  }

  String sql() {
    return weights.entrySet().stream()
        .map(
            part ->
                Spelling.inSql(part.getKey().name())
                    + (part.getValue() == 1 ? "" : " * " + part.getValue()))
        .collect(Collectors.joining(" + "));
  }

  /** As "Invoice date", from "Invoice year". */
  String title() {
    Words first = Words.of(weights.keySet().iterator().next());
    String shared =
        first.described()
            ? first.title().replaceAll("(?i)\\b(century|year|yr|yy|date)\\b|-", "")
            : "";
    return StringUtils.normalizeSpace(shared + (format == DateFormat.YYYYMM ? " month" : " date"));
  }
}
