package io.db2imcp.semantics.date;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for a value that holds dates: a DATE, a TIMESTAMP, or digits in some format.
 *
 * @param raw how the statement refers to the value
 */
public record DateColumn(String raw, Storage storage, @Nullable DigitDate digits) {
  /** Empty if the column holds no dates, or cannot hold the format. */
  public static Optional<DateColumn> of(@Nullable DateFormat format, Column column, String raw) {
    Storage storage = Storage.of(column);
    if (format != null) {
      return DigitDate.of(format, column, raw).map(digits -> new DateColumn(raw, storage, digits));
    }
    return storage == Storage.DATE || storage == Storage.TIMESTAMP
        ? Optional.of(new DateColumn(raw, storage, null))
        : Optional.empty();
  }

  /** A DATE, or null. */
  public String decoded() {
    return digits != null ? digits.decoded() : storage == Storage.DATE ? raw : "DATE(" + raw + ")";
  }

  /** True for a date in one of the periods. */
  public String within(List<Period> periods) {
    return digits != null
        ? digits.within(periods)
        : periods.stream()
            .map(period -> range(period.within(Period.ALL.first(), Period.ALL.last())))
            .collect(Collectors.joining(" OR ", "(", ")"));
  }

  /** 24.00.00 is a time of its day, and sorts before the next day's start. */
  private String range(Period period) {
    if (period.isEmpty()) {
      return "1 = 0";
    }
    String template =
        storage == Storage.DATE
            ? "%s BETWEEN DATE('%s') AND DATE('%s')"
            : period.last().equals(Period.ALL.last())
                ? "%s >= TIMESTAMP('%s-00.00.00')"
                : "%1$s >= TIMESTAMP('%2$s-00.00.00') AND %1$s < TIMESTAMP('%4$s-00.00.00')";
    return template.formatted(raw, period.first(), period.last(), period.last().plusDays(1));
  }
}
