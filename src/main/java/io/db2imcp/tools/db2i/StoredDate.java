package io.db2imcp.tools.db2i;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.semantics.date.DigitDate;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import org.jspecify.annotations.Nullable;

/** A date that a column keeps in digits, as callers get it. */
public record StoredDate(
    String format,
    @Doc("SQL that gives the DATE, or null for zero and invalid dates.") String expression,
    @OmitIfNull @Nullable String note) {
  /** Null if the format does not fit the column's type. */
  public static @Nullable StoredDate of(DateFormat format, Column column) {
    return DigitDate.of(format, column, Spelling.inSql(column.name()))
        .map(date -> new StoredDate(format.word(), date.decoded(), null))
        .orElse(null);
  }

  /** Where no system is asked, so that the column's type is not known. */
  public static StoredDate of(DateFormat format, String column) {
    return new StoredDate(
        format.word(),
        DigitDate.ofUsualColumn(format, Spelling.inSql(column)).decoded(),
        format == DateFormat.ISO
            ? null
            : "For a numeric column. If it holds text, take the expression from describe_table.");
  }
}
