package io.db2imcp.scheduling;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  @Test
  void aTaskGoesOnAfterItFailsAndWhileAnotherIsBlocked() {
    Scheduler scheduler = new Scheduler();
    CompletableFuture<Void> release = new CompletableFuture<>();
    AtomicInteger runs = new AtomicInteger();
    try {
      scheduler.every(Duration.ofMillis(1), release::join);
      scheduler.every(
          Duration.ofMillis(5),
          () -> {
            if (runs.incrementAndGet() == 1) {
              throw new IllegalStateException("Expected by the test");
            }
          });

      await().until(() -> runs.get() >= 3);
    } finally {
      scheduler.stop();
      release.complete(null);
    }
  }
}
