package io.db2imcp.systems.execution;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.SystemSettings.Concurrency;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @Test
  void eachLimitIsNamedWhenItRefuses() {
    Admission admission = new Admission("prod", new Concurrency(2, 1, Duration.ZERO));
    admission.enter("ana", new Cancellation());
    assertThatThrownBy(() -> admission.enter("ana", new Cancellation()))
        .hasMessageContaining("(QUERY_MAX_CONCURRENT_PER_CALLER)");
    admission.enter("ben", new Cancellation());
    assertThatThrownBy(() -> admission.enter("cai", new Cancellation()))
        .hasMessageContaining("(QUERY_MAX_CONCURRENT)");
    assertThat(admission.load()).isEqualTo(new Load(2, 0));
  }

  @Test
  void oneCallersQueueHoldsUpNobodyElse() {
    Admission admission = new Admission("prod", new Concurrency(2, 1, Duration.ofHours(1)));
    admission.enter("ana", new Cancellation());
    admission.enter("ben", new Cancellation());
    Cancellation anaGivesUp = new Cancellation();
    CompletableFuture<Void> ana = queue(admission, "ana", anaGivesUp);
    CompletableFuture<Void> cai = queue(admission, "cai", new Cancellation());
    admission.leave("ben");
    cai.join();
    assertThat(admission.load()).isEqualTo(new Load(2, 1));
    anaGivesUp.cancel();
    assertThatThrownBy(ana::join).hasMessageContaining("cancelled. Nothing was run.");
    assertThat(admission.load()).isEqualTo(new Load(2, 0));
  }

  private static CompletableFuture<Void> queue(
      Admission admission, String caller, Cancellation cancellation) {
    int before = admission.load().waiting();
    CompletableFuture<Void> turn =
        CompletableFuture.runAsync(
            () -> admission.enter(caller, cancellation), task -> new Thread(task).start());
    await().until(() -> admission.load().waiting() > before);
    return turn;
  }
}
