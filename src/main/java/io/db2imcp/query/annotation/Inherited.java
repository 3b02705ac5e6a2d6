package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's annotation with what it inherits, and what could not be told of that.
 *
 * @param doubts for the columns of a view or logical file that may hold stored values, though no
 *     annotation says so
 * @param untraced whether something under it could not be followed
 */
public record Inherited(
    Optional<Annotation> annotation, Map<Column, Inherited.Doubt> doubts, boolean untraced) {
  /**
   * How the values that go into a column are stored: with implied decimals, or in a date format.
   *
   * @param decimals those that are left in the column, negative if a view divides by an amount
   */
  public record Doubt(int decimals, @Nullable DateFormat format) {}

  /** The implied decimals that a column may have, though no annotation says so. */
  public int doubtedDecimals(Column column) {
    Doubt doubt = doubts.get(column);
    return doubt == null ? 0 : doubt.decimals();
  }

  /**
   * The doubts as sentences. They name nothing that lies underneath, which may be hidden.
   *
   * @param matters picks the columns to speak of
   */
  public List<String> warnings(Table table, BiPredicate<Column, Doubt> matters) {
    Stream<String> whole =
        untraced
            ? Stream.of(
                (table.kind() == TableKind.LOGICAL_FILE
                        ? "The physical file under %s could not be found, so its filters, date formats and implied decimals were not considered."
                        : "%s could not be followed to the tables under it, so their filters, date formats and implied decimals were not considered.")
                    .formatted(table.qualifiedName()))
            : Stream.of();
    return Stream.concat(
            whole,
            doubts.entrySet().stream()
                .filter(doubt -> matters.test(doubt.getKey(), doubt.getValue()))
                .map(doubt -> warning(new TableColumn(table, doubt.getKey()), doubt.getValue())))
        .toList();
  }

  private static String warning(TableColumn column, Doubt doubt) {
    if (column.table().kind() == TableKind.LOGICAL_FILE) {
      return "%s is not a field of the physical file, and may be a new name for one that %s. An annotation of the logical file would settle this."
          .formatted(
              column,
              doubt.format() != null
                  ? "holds dates as " + doubt.format().word()
                  : "has %d implied decimals".formatted(doubt.decimals()));
    }
    return doubt.format() != null
        ? "The view makes %s from dates that are stored as %s, so some or all of its values may have that format. An annotation of the view with formats would settle this."
            .formatted(column, doubt.format().word())
        : "The view makes %s from values with %d implied decimals, and does not scale those away. If it is an amount, it may need to be multiplied by %s. An annotation of the view with decimals would settle this."
            .formatted(
                column,
                Math.abs(doubt.decimals()),
                BigDecimal.ONE.movePointLeft(doubt.decimals()).toPlainString());
  }
}
