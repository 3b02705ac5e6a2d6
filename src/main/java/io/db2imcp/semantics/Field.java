package io.db2imcp.semantics;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Dimension;
import io.db2imcp.catalog.Column;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A dimension as it is on one system. Its SQL is made for a reference to its column. */
record Field(Dimension dimension, ModelTable source, Column column) {
  static Field of(Dimension dimension, Session session) {
    String subject = "The dimension " + dimension.name();
    ModelTable source = ModelTable.require(dimension.table(), subject, session);
    return new Field(dimension, source, source.column(dimension.column(), subject));
  }

  String name() {
    return dimension.name();
  }

  /** The column by which a path to this dimension must leave a table. */
  Optional<String> via(ModelTable table) {
    return dimension.via().entrySet().stream()
        .filter(step -> table.is(step.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  Storage storage() {
    return Storage.of(column);
  }

  boolean isDate() {
    return format().isPresent() || storage() == Storage.DATE || storage() == Storage.TIMESTAMP;
  }

  Optional<DateFormat> format() {
    return source.annotation().map(about -> about.format(column));
  }

  /** By code. Empty unless the column holds codes. */
  Map<String, String> labels() {
    return source.annotation().map(about -> about.labels(column)).orElse(Map.of());
  }

  /** What rows are grouped by: a DATE, a label, or the column as it is. */
  String value(String raw) {
    if (isDate()) {
      return digits(raw)
          .map(DigitDate::decoded)
          .orElse(storage() == Storage.DATE ? raw : "DATE(" + raw + ")");
    }
    if (labels().isEmpty()) {
      return raw;
    }
    StringBuilder sql = new StringBuilder("CASE " + raw);
    labels()
        .forEach(
            (code, label) -> sql.append(" WHEN " + code(code) + " THEN " + Literals.text(label)));
    return sql + (storage() == Storage.TEXT ? " ELSE RTRIM(" : " ELSE VARCHAR(") + raw + ") END";
  }

  String code(String code) {
    return Literals.of(code, column)
        .orElseThrow(() -> misfit("holds numbers, but \"" + code + "\" is among its codes."));
  }

  /** True for a date in one of the periods. */
  String within(List<Period> periods, String raw) {
    return digits(raw)
        .map(date -> date.within(periods))
        .orElseGet(
            () ->
                periods.stream()
                    .map(period -> range(period.within(Period.ALL.first(), Period.ALL.last()), raw))
                    .collect(Collectors.joining(" OR ", "(", ")")));
  }

  /** 24.00.00 is a time of its day, and sorts before the next day's start. */
  private String range(Period period, String raw) {
    if (period.isEmpty()) {
      return "1 = 0";
    }
    String template =
        storage() == Storage.DATE
            ? "%s BETWEEN DATE('%s') AND DATE('%s')"
            : period.last().equals(Period.ALL.last())
                ? "%s >= TIMESTAMP('%s-00.00.00')"
                : "%1$s >= TIMESTAMP('%2$s-00.00.00') AND %1$s < TIMESTAMP('%4$s-00.00.00')";
    return template.formatted(raw, period.first(), period.last(), period.last().plusDays(1));
  }

  private Optional<DigitDate> digits(String raw) {
    return format()
        .map(
            format ->
                DigitDate.of(format, column, raw)
                    .orElseThrow(
                        () -> misfit("is a " + column.dataType() + ", and takes no format.")));
  }

  private Failure misfit(String cause) {
    return new Failure(
        Failure.Kind.OTHER,
        "The dimension %s is unusable: %s.%s %s"
            .formatted(name(), source.name(), column.name(), cause));
  }
}
