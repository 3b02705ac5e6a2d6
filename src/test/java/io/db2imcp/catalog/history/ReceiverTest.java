package io.db2imcp.catalog.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceiverTest {
  private static final Receiver ATTACHED = new Receiver(day(9), null, true, false);

  private static LocalDateTime day(int day) {
    return LocalDateTime.of(2026, 1, day, 0, 0);
  }

  @Test
  void theChainEndsAtAMissingReceiver() {
    Receiver previous = new Receiver(day(8), day(9).minusSeconds(1), true, false);

    assertThat(
            Receiver.unbroken(
                List.of(ATTACHED, previous, new Receiver(day(1), day(2), true, false))))
        .containsExactly(ATTACHED, previous);
    assertThat(Receiver.unbroken(List.of(previous))).isEmpty();
  }

  @Test
  void theChainEndsAtAReceiverWhoseStorageWasFreed() {
    assertThat(
            Receiver.unbroken(
                List.of(
                    ATTACHED,
                    new Receiver(day(8), day(9), false, false),
                    new Receiver(day(7), day(8), true, false))))
        .containsExactly(ATTACHED);
  }
}
