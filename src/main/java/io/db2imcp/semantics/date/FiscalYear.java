package io.db2imcp.semantics.date;

import io.db2imcp.failure.Failure;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The business's year, which is named for the calendar year in which it ends.
 *
 * @param starts its first month, from 1; null if no file defines a calendar
 */
public record FiscalYear(@Nullable Integer starts) {
  /** It is never assumed, since a wrong month would give plausible figures. */
  int firstMonth() {
    if (starts == null) {
      throw Failure.badParams(
          "There are no fiscal periods: the business YAML has no calendar with fiscal_year_starts.");
    }
    return starts;
  }

  LocalDate firstDay(int name) {
    return LocalDate.of(firstMonth() == 1 ? name : name - 1, firstMonth(), 1);
  }

  String nameSql(String date) {
    String template =
        firstMonth() == 1
            ? "'FY' CONCAT VARCHAR(YEAR(%1$s))"
            : "'FY' CONCAT VARCHAR(YEAR(%1$s) + CASE WHEN MONTH(%1$s) >= %2$s THEN 1 ELSE 0 END)";
    return template.formatted(date, firstMonth());
  }

  String quarterSql(String date) {
    return "VARCHAR(MOD(MONTH(%s) + %s, 12) / 3 + 1)".formatted(date, 12 - firstMonth());
  }
}
