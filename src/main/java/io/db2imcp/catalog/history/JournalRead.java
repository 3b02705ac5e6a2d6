package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A read of one file's journal entries in one period. The host reads all of them, and sends only
 * those that are asked for. The file is always named, since otherwise the profile would need the
 * authority to delete the journal.
 *
 * @param member null for all
 * @param imageBytes how much of each record image to fetch
 */
public record JournalRead(
    FileJournal journal,
    Table file,
    @Nullable String member,
    LocalDateTime from,
    LocalDateTime to,
    int imageBytes,
    int fieldCount) {

  /** Without its quotes, CURRENT_USER would be the special register: our own profile. */
  private static final String ENTRIES =
      """
      SELECT J.JOURNAL_ENTRY_TYPE, J.ENTRY_TIMESTAMP, J.RECEIVER_LIBRARY, J.RECEIVER_NAME,
        J.SEQUENCE_NUMBER, SUBSTRING(J."OBJECT", 21, 10) AS MEMBER_NAME, J.COUNT_OR_RRN,
        J."CURRENT_USER" AS CHANGED_BY, J.JOB_NUMBER, J.JOB_USER, J.JOB_NAME, J.PROGRAM_LIBRARY,
        J.PROGRAM_NAME, J.MINIMIZED_ENTRY_DATA, OCTET_LENGTH(J.ENTRY_DATA) AS IMAGE_LENGTH,
        CAST(SUBSTRING(J.ENTRY_DATA, 1, %d) AS BLOB(%d)) AS IMAGE,
        CAST(SUBSTRING(J.NULL_VALUE_INDICATORS, 1, %d) AS VARCHAR(%d)) AS NULL_FLAGS
      FROM TABLE(QSYS2.DISPLAY_JOURNAL(
        JOURNAL_LIBRARY => CAST(? AS VARCHAR(10)), JOURNAL_NAME => CAST(? AS VARCHAR(10)),
        STARTING_RECEIVER_NAME => '*CURAVLCHN', STARTING_TIMESTAMP => CAST(? AS TIMESTAMP),
        ENDING_TIMESTAMP => CAST(? AS TIMESTAMP), JOURNAL_CODES => 'R F',
        OBJECT_LIBRARY => CAST(? AS VARCHAR(10)), OBJECT_NAME => CAST(? AS VARCHAR(10)),
        OBJECT_OBJTYPE => '*FILE', OBJECT_MEMBER => CAST(? AS VARCHAR(10)))) J""";

  private static final String WANTED =
      """
      ((J.JOURNAL_CODE = 'F' AND J.JOURNAL_ENTRY_TYPE IN (%s))
        OR (J.JOURNAL_CODE = 'R'
          AND J.JOURNAL_ENTRY_TYPE IN ('PT', 'PX', 'UB', 'UP', 'DL', 'BR', 'UR', 'DR') AND (%s)))""";

  /**
   * A test of some bytes of an image.
   *
   * @param offset from 0
   * @param patterns for LIKE, on the bytes in hexadecimal. One of them must match
   */
  public record ByteTest(int offset, int length, List<String> patterns) {
    private String sql() {
      String like =
          "HEX(CAST(SUBSTRING(J.ENTRY_DATA, %d, %d) AS CHAR(%2$d) FOR BIT DATA)) LIKE CAST(? AS VARCHAR(%d))"
              .formatted(offset + 1, length, 2 * length + 1);
      return "(" + String.join(" OR ", Collections.nCopies(patterns.size(), like)) + ")";
    }
  }

  /** Newest first. The arguments are those of {@link #statement}. */
  public Page<JournalEntry> entries(
      Catalog catalog, @Nullable List<ByteTest> tests, Collection<Long> records, int limit) {
    BoundSql sql = statement(tests, records, limit + 1);
    return Page.of(Service.DISPLAY_JOURNAL.ask(() -> catalog.list(sql, JournalEntry::of)), limit);
  }

  /**
   * Selects each {@link MemberEvent}, and the entries of some records.
   *
   * @param tests selects the images that pass all of them; null to select none by its bytes
   * @param records selects these record numbers
   */
  BoundSql statement(@Nullable List<ByteTest> tests, Collection<Long> records, int limit) {
    List<String> choices = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    if (tests != null) {
      choices.add(
          tests.isEmpty()
              ? "1 = 1"
              : tests.stream().map(ByteTest::sql).collect(Collectors.joining(" AND ", "(", ")")));
      tests.forEach(test -> values.addAll(test.patterns()));
    }
    if (!records.isEmpty()) {
      choices.add(
          "J.COUNT_OR_RRN IN (%s)"
              .formatted(
                  String.join(", ", Collections.nCopies(records.size(), "CAST(? AS BIGINT)"))));
      values.addAll(records);
    }
    int bytes = Math.max(1, imageBytes);
    return new Select(
            ENTRIES.formatted(bytes, bytes, fieldCount, fieldCount),
            journal.library(),
            journal.name(),
            HostTime.text(from),
            HostTime.text(to),
            Spelling.ofSystemName(file.library().systemName()),
            Spelling.ofSystemName(file.systemName()),
            member == null ? "*ALL" : member)
        .where(
            WANTED.formatted(
                MemberEvent.sqlList(), choices.isEmpty() ? "1 = 0" : String.join(" OR ", choices)),
            values.toArray())
        .then(
            "ORDER BY J.ENTRY_TIMESTAMP DESC, J.SEQUENCE_NUMBER DESC FETCH FIRST ? ROWS ONLY",
            limit);
  }
}
