package io.db2imcp.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.history.JournalEntry;
import io.db2imcp.history.RecordLayout.Reading;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Orders of entries that the demo never writes. No image is decoded, so only record numbers count.
 */
class RecordChangesTest {
  private static final long CURRENT = 7;
  private static final LocalDateTime ALTERED = LocalDateTime.of(2026, 1, 1, 0, 1);

  /**
   * @param entries each as its type, receiver, sequence number, minute and user
   */
  private static List<String> usersOf(String... entries) {
    return RecordChanges.of(
            Stream.of(entries).map(RecordChangesTest::entry).toList(),
            entry -> new Reading(null, false, "it is minimized"),
            ALTERED,
            CURRENT,
            false)
        .stream()
        .map(change -> change.author().user() + (change.rolledBack() ? " undone" : ""))
        .toList();
  }

  private static JournalEntry entry(String text) {
    String[] parts = text.split(" ");
    return new JournalEntry(
        parts[0],
        LocalDateTime.of(2026, 1, 1, 0, Integer.parseInt(parts[3])),
        parts[1],
        new BigDecimal(parts[2]),
        "M",
        CURRENT,
        new JournalEntry.Author(parts[4], null, null, null),
        new JournalEntry.Image(ByteBuffer.allocate(1), 1, "", true));
  }

  @Test
  void theFormerRowOfAReusedRecordIsNotThisRow() {
    assertThat(usersOf("UP A 1 1 ann", "DL A 2 2 bob", "PX A 3 3 cy", "UP A 4 4 di"))
        .containsExactly("di", "cy");
  }

  @Test
  void aReorganizationRenumbersTheRecords() {
    assertThat(usersOf("UP A 1 1 ann", "RG A 2 2 bob", "UP A 3 3 cy")).containsExactly("cy");
  }

  @Test
  void alteringTheFileCanRenumberTheRecordsToo() {
    assertThat(usersOf("UP A 1 0 ann", "UP A 2 2 bob")).containsExactly("bob");
  }

  @Test
  void theOrderSurvivesANewSequenceAndAClockThatGoesBack() {
    assertThat(usersOf("UP B 2 20 cy", "UP B 1 30 bob", "UP A 900 10 ann"))
        .containsExactly("cy", "bob", "ann");
  }

  @Test
  void aRollbackUndoesTheNewestChangesFirst() {
    assertThat(
            usersOf(
                "PT A 1 1 ann",
                "UP A 2 2 bob",
                "DL A 3 3 bob",
                "UR A 4 4 cy",
                "BR A 5 4 cy",
                "UR A 6 4 cy"))
        .containsExactly("cy", "cy", "bob undone", "bob undone", "ann");
  }
}
