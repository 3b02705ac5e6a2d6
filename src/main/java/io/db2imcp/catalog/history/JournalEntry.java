package io.db2imcp.catalog.history;

import io.db2imcp.systems.value.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * An entry about one record, or about a whole member. No mask or row rule has been applied to it.
 *
 * @param type such as PT for an added record
 * @param sequence it can start again in a new receiver
 * @param record the relative record number
 */
public record JournalEntry(
    String type,
    LocalDateTime time,
    String receiver,
    BigDecimal sequence,
    String member,
    long record,
    Author author,
    Image image) {

  /** Each part is null if it was not recorded. */
  public record Author(
      @Nullable String user,
      @Nullable String job,
      @Nullable String programLibrary,
      @Nullable String program) {}

  /**
   * A record as it was stored.
   *
   * @param bytes as many as were asked for
   * @param length that of the whole image; 0 if the entry has none
   * @param nulls a 1 for each null field and a 0 for each other. Empty if no field can be null
   */
  public record Image(ByteBuffer bytes, long length, String nulls, boolean minimized) {}

  static JournalEntry of(Row row) {
    String number = recorded(row, "JOB_NUMBER");
    String name = recorded(row, "JOB_NAME");
    return new JournalEntry(
        row.text("JOURNAL_ENTRY_TYPE"),
        HostTime.parse(row.text("ENTRY_TIMESTAMP")),
        row.text("RECEIVER_LIBRARY") + "/" + row.text("RECEIVER_NAME"),
        new BigDecimal(row.text("SEQUENCE_NUMBER")),
        row.text("MEMBER_NAME"),
        row.count("COUNT_OR_RRN"),
        new Author(
            recorded(row, "CHANGED_BY"),
            number == null || name == null
                ? null
                : number + "/" + row.text("JOB_USER") + "/" + name,
            recorded(row, "PROGRAM_LIBRARY"),
            recorded(row, "PROGRAM_NAME")),
        new Image(
            ByteBuffer.wrap(HexFormat.of().parseHex(row.text("IMAGE"))),
            row.count("IMAGE_LENGTH"),
            row.text("NULL_FLAGS"),
            !row.text("MINIMIZED_ENTRY_DATA").equals("0")));
  }

  /** No name starts with an asterisk, as *OMITTED and *NONE do. */
  private static @Nullable String recorded(Row row, String column) {
    String name = row.optionalText(column);
    return name == null || name.startsWith("*") ? null : name;
  }
}
