package io.db2imcp.semantics.model;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.semantics.date.DateColumn;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A dimension in one table, as the rows of a metric reach it.
 *
 * @param path the joins that lead to the table
 * @param column the column, or what Db2 says of the expression
 */
public record Field(
    Dimension dimension,
    Dimension.Source source,
    List<Join> path,
    ModelTable table,
    Column column,
    @Nullable DateFormat format,
    Labels labels) {
  static Field of(Model model, Dimension dimension, Dimension.Source source, ModelTable table) {
    String subject = "The dimension " + dimension.name();
    SqlExpression sql = source.sql();
    Column column =
        sql != null
            ? model.typeOf(table, rows -> rows.value(sql, dimension.via(), subject))
            : table.column(Objects.requireNonNull(source.column()), subject);
    if (staysStored(model, dimension, source, table, column)) {
      return new Field(dimension, source, List.of(), table, column, null, Labels.NONE);
    }
    DateFormat annotated =
        sql != null ? null : table.annotation().map(about -> about.format(column)).orElse(null);
    DateFormat format = dimension.format() != null ? dimension.format() : annotated;
    Labels labels =
        sql != null || format != null ? Labels.NONE : Labels.of(model, dimension, table, column);
    return new Field(dimension, source, List.of(), table, column, format, labels);
  }

  /**
   * Whether this is a column of an SQL view whose date format or codes are only inherited. Release
   * 0.1.0 gave its stored values, and programs may rely on those.
   */
  public static boolean staysStored(
      Model model, Dimension dimension, Dimension.Source source, ModelTable table, Column column) {
    return source.sql() == null
        && dimension.format() == null
        && dimension.sources().size() == 1
        && table.target().filter(Table::hasQuery).isPresent()
        && !model.declaresDecoding(table, column)
        && table
            .annotation()
            .filter(about -> about.format(column) != null || !about.labels(column).isEmpty())
            .isPresent();
  }

  Field through(List<Join> joins) {
    return new Field(dimension, source, joins, table, column, format, labels);
  }

  public String name() {
    return dimension.name();
  }

  /** date, code, number, text or other. */
  public String kind() {
    return isDate()
        ? "date"
        : labels.exist() ? "code" : Storage.of(column).name().toLowerCase(Locale.ROOT);
  }

  public boolean isDate() {
    return format != null
        || Storage.of(column) == Storage.DATE
        || Storage.of(column) == Storage.TIMESTAMP;
  }

  /** Whether it holds months, and so no days. */
  public boolean isMonthly() {
    return format == DateFormat.YYYYMM;
  }

  public boolean isMasked(Model model) {
    return source.sql() == null && model.isMasked(table, column);
  }

  /**
   * The value before a date or a code is decoded. Conditions test this, so that an index serves.
   */
  public String raw(RowSource rows) {
    return rows.at(path, this::rawInOwnTable);
  }

  public String rawInOwnTable(RowSource own) {
    SqlExpression sql = source.sql();
    return sql != null
        ? "(" + own.value(sql, dimension.via(), subject()) + ")"
        : own.trueValue(column, subject());
  }

  /** What rows are grouped by: a DATE, a label, or the value without its padding. */
  public String value(RowSource rows) {
    if (isDate()) {
      return date(rows).decoded();
    }
    if (labels.codeFile() != null) {
      return rows.at(path, own -> labels.lookedUp(own, column));
    }
    return labels.sql(raw(rows), column);
  }

  public DateColumn date(RowSource rows) {
    rows.uses().add(new Uses.Date(table, subject(), format, column, this::rawInOwnTable));
    return DateColumn.of(format, column, raw(rows))
        .orElseThrow(
            () ->
                Refusals.unusable(
                    subject(),
                    "its values are of type %s, which cannot hold the format %s."
                        .formatted(column.dataType(), format == null ? "" : format.word())));
  }

  /** Whether its value follows from that of another field, as a period follows from a date. */
  public boolean followsFrom(Field other) {
    int shared = other.path.size();
    if (path.size() < shared || !path.subList(0, shared).equals(other.path)) {
      return false;
    }
    return other
        .columnNames()
        .containsAll(path.size() == shared ? columnNames() : path.get(shared).columns().keySet());
  }

  private List<String> columnNames() {
    SqlExpression sql = source.sql();
    return sql == null
        ? List.of(column.name())
        : sql.columns().stream()
            .map(
                use ->
                    use.qualifiers().isEmpty()
                        ? table.column(use.name(), subject()).name()
                        : use.toString())
            .toList();
  }

  private String subject() {
    return "The dimension " + name();
  }
}
