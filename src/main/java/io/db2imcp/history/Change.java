package io.db2imcp.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.history.JournalEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change to a row.
 *
 * @param before null if there was no row, or its values are not known. The same holds for after
 * @param rolledBack whether a later rollback undid it
 * @param note why values are missing
 */
public record Change(
    String time,
    Action action,
    JournalEntry.Author author,
    @Nullable Map<Column, @Nullable Object> before,
    @Nullable Map<Column, @Nullable Object> after,
    boolean rolledBack,
    @Nullable String note) {

  /** What happened to the row. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE,
    ROLLBACK,
    /** Under a row rule, a version may follow one that is hidden. */
    INSERT_OR_UPDATE,
    DELETE_OR_UPDATE
  }

  /** Stands for a value whose bytes are not valid for its type. */
  record Invalid(String hex) {}

  /** The rows before and after, as far as they are known. */
  Stream<Map<Column, @Nullable Object>> rows() {
    return Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after));
  }

  /** The columns that have a value in it. */
  public Stream<Column> columns() {
    return rows().flatMap(row -> row.keySet().stream());
  }

  Change undone() {
    return new Change(time, action, author, before, after, true, note);
  }

  /**
   * With only those of the columns that changed, or all of them if only one side is known.
   *
   * @param othersMasked if so, a change to none of the columns is left out: it would tell that a
   *     masked one changed
   */
  Optional<Change> showing(List<Column> columns, boolean othersMasked) {
    List<Column> changed =
        columns.stream()
            .filter(
                column ->
                    before == null
                        || after == null
                        || !Objects.equals(before.get(column), after.get(column)))
            .toList();
    if (changed.isEmpty() && othersMasked && before != null && after != null) {
      return Optional.empty();
    }
    List<String> invalid =
        changed.stream()
            .filter(column -> rows().anyMatch(row -> row.get(column) instanceof Invalid))
            .map(Column::name)
            .toList();
    String remark =
        changed.isEmpty() && note == null
            ? "The values that were read are the same before and after."
            : note;
    if (!invalid.isEmpty()) {
      remark =
          (Objects.toString(remark, "")
                  + " Values that are not valid for their type are left out: "
                  + String.join(", ", invalid)
                  + ".")
              .strip();
    }
    return Optional.of(
        new Change(
            time, action, author, only(changed, before), only(changed, after), rolledBack, remark));
  }

  private static @Nullable Map<Column, @Nullable Object> only(
      List<Column> columns, @Nullable Map<Column, @Nullable Object> row) {
    if (row == null) {
      return null;
    }
    Map<Column, @Nullable Object> kept = new LinkedHashMap<>();
    columns.stream()
        .filter(column -> !(row.get(column) instanceof Invalid))
        .forEach(column -> kept.put(column, row.get(column)));
    return kept;
  }
}
