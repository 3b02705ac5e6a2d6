package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.semantics.date.FiscalYear;
import io.db2imcp.semantics.date.Grain;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dimension as a question names it, such as {@code invoice_date:month}.
 *
 * @param grain null for a dimension that is no date. If none is named, the finest that it has
 * @param monthly whether one of its tables keeps only the month
 */
record Split(String name, Dimension dimension, @Nullable Grain grain, boolean monthly) {
  /**
   * @param fields a dimension as each table of the question has it
   */
  static Split parse(String written, Function<String, List<Field>> fields) {
    String[] parts = parts(written);
    List<Field> found = fields.apply(parts[0]);
    Field field = found.get(0);
    boolean monthly = found.stream().anyMatch(Field::isMonthly);
    if (parts.length == 1) {
      return new Split(
          field.name(),
          field.dimension(),
          !field.isDate() ? null : monthly ? Grain.MONTH : Grain.DAY,
          monthly);
    }
    if (!field.isDate()) {
      throw Refusals.bad("%s is not a date, so it takes no :%s.", field.name(), parts[1]);
    }
    if (!Grain.words().contains(parts[1])) {
      throw Refusals.bad(
          "Unknown period \"%s\". A date takes :%s.", parts[1], String.join(", :", Grain.words()));
    }
    Grain grain = Grain.valueOf(Names.fold(parts[1]));
    if (monthly && grain.months() == 0) {
      throw Refusals.bad("%s holds only months, so it takes no :%s.", field.name(), parts[1]);
    }
    return new Split(String.join(":", parts), field.dimension(), grain, monthly);
  }

  /** The name of the dimension, without any grain. */
  static String dimensionOf(String written) {
    return parts(written)[0];
  }

  private static String[] parts(String written) {
    return written.strip().toLowerCase(Locale.ROOT).split("\\s*:\\s*", 2);
  }

  boolean isDate() {
    return grain != null;
  }

  /** Whether each of its groups is one value of the dimension. */
  boolean isFinest() {
    return grain == null || grain == (monthly ? Grain.MONTH : Grain.DAY);
  }

  String quoted() {
    return Names.quote(name);
  }

  /** The group that a value of the dimension falls in. */
  String group(String value, FiscalYear fiscal) {
    return grain == null ? value : grain.sql(value, fiscal);
  }
}
