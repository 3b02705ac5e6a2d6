package io.db2imcp.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.history.ColumnDetails;
import io.db2imcp.catalog.history.JournalEntry;
import io.db2imcp.catalog.history.JournalRead.ByteTest;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's columns lie in a record image. The catalog has no offsets, so the lengths are
 * added up, and an image is decoded only if it has that very length.
 *
 * @param fields up to the first column that cannot be decoded
 * @param obstacle why no image can be decoded; null if there is a field for every column
 * @param since when the file was last altered. An older image may have another layout
 */
record RecordLayout(List<Field> fields, @Nullable String obstacle, LocalDateTime since) {
  /**
   * What one image says.
   *
   * @param values null if it was not decoded
   * @param fault why it was not
   */
  record Reading(
      @Nullable Map<Column, @Nullable Object> values, boolean holdsKey, @Nullable String fault) {}

  static RecordLayout of(
      List<Column> columns,
      Map<String, ColumnDetails> details,
      LocalDateTime altered,
      IntSupplier jobCcsid) {
    List<Field> fields = new ArrayList<>();
    for (Column column : columns) {
      ColumnDetails own = details.get(column.name());
      if (own == null || own.encoded()) {
        String why = own == null ? "has just been dropped" : "has a field procedure";
        return new RecordLayout(fields, "column " + column.name() + " " + why, altered);
      }
      Optional<Field> field = Field.of(column, own, lengthOf(fields), jobCcsid);
      if (field.isEmpty()) {
        String ccsid =
            column.dataType().matches(".*(CHAR|GRAPHIC|VARG)")
                ? " with CCSID " + column.ccsid()
                : "";
        return new RecordLayout(
            fields,
            "column %s has the type %s%s".formatted(column.name(), column.dataType(), ccsid),
            altered);
      }
      fields.add(field.get());
    }
    return new RecordLayout(fields, null, altered);
  }

  int length() {
    return lengthOf(fields);
  }

  private static int lengthOf(List<Field> fields) {
    return fields.isEmpty() ? 0 : fields.get(fields.size() - 1).end();
  }

  private Optional<Field> field(RowKey.Part part) {
    return fields.stream().filter(field -> field.column().equals(part.column())).findFirst();
  }

  /** What an image with the key must pass. Null if the key's place is not known. */
  @Nullable List<ByteTest> tests(RowKey key) {
    return key.parts().stream().allMatch(part -> field(part).isPresent())
        ? key.parts().stream()
            .flatMap(part -> field(part).flatMap(field -> KeyBytes.test(field, part)).stream())
            .toList()
        : null;
  }

  Reading read(JournalEntry entry, RowKey key) {
    String fault = fault(entry);
    if (fault != null) {
      return new Reading(null, holds(entry.image(), key), fault);
    }
    Map<Column, @Nullable Object> values = new HashMap<>();
    for (Field field : fields) {
      values.put(
          field.column(),
          isNull(field, entry.image()) ? null : field.read(entry.image().bytes().array()));
    }
    return new Reading(values, holds(entry.image(), key), null);
  }

  /** Even an image that cannot be decoded usually has its key in the same place. */
  boolean holds(JournalEntry.Image image, RowKey key) {
    byte[] bytes = image.bytes().array();
    return !image.minimized()
        && key.parts().stream()
            .allMatch(
                part ->
                    field(part)
                        .filter(field -> field.end() <= bytes.length && !isNull(field, image))
                        .filter(field -> field.holds(part, bytes))
                        .isPresent());
  }

  /** A null field still has its bytes. */
  private static boolean isNull(Field field, JournalEntry.Image image) {
    return image.nulls().startsWith("1", field.column().position() - 1);
  }

  /** Why an image cannot be decoded; null if it can. */
  @Nullable String fault(JournalEntry entry) {
    JournalEntry.Image image = entry.image();
    if (obstacle != null) {
      return obstacle;
    }
    if (image.length() == 0) {
      return "the journal keeps only after images";
    }
    if (image.minimized()) {
      return "the journal keeps only the changed bytes (MINENTDTA)";
    }
    if (entry.time().isBefore(since)) {
      return "the file has been altered since, so its layout may have changed";
    }
    if (image.length() != length()) {
      return "the image has %d bytes, and the columns add up to %d"
          .formatted(image.length(), length());
    }
    if (image.bytes().capacity() != length()) {
      return "the image is longer than QUERY_MAX_LOB_LENGTH";
    }
    boolean knowsNulls =
        image.nulls().matches("[01]{%d}".formatted(fields.size()))
            || fields.stream().noneMatch(field -> field.column().nullable());
    return knowsNulls ? null : "the entry does not say which columns are null";
  }
}
