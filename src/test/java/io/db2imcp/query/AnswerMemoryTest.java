package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.MovableUptime;
import io.db2imcp.testing.Patience;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AnswerMemoryTest {
  private static final int MEGA = 1 << 20;

  private final MovableUptime uptime = new MovableUptime().stop();
  private final AnswerMemory memory = new AnswerMemory(10 * MEGA, uptime);
  private final List<String> dropped = new ArrayList<>();

  private long takeAtOnce(int megabytes) {
    return memory.open().take(megabytes * MEGA, () -> true) / MEGA;
  }

  @Test
  void aResultWaitsUntilAnotherAnswerHasLeft() {
    AnswerMemory.Share first = memory.open();
    first.take(8 * MEGA, () -> true);
    first.beginSending(7 * MEGA, () -> dropped.add("first"));
    assertThat(takeAtOnce(4)).isZero();

    CompletableFuture<Long> second =
        CompletableFuture.supplyAsync(() -> memory.open().take(4 * MEGA, () -> false));
    first.close();

    assertThat(Patience.join(second)).isEqualTo(4 * MEGA);
    assertThat(dropped).isEmpty();
  }

  @Test
  void anAnswerThatIsNotReadIsDroppedOnlyWhenMemoryIsShort() {
    AnswerMemory.Share reading = memory.open();
    reading.beginSending(4 * MEGA, () -> dropped.add("slow"));
    memory.open().beginSending(4 * MEGA, () -> dropped.add("stalled"));
    uptime.skip(Duration.ofSeconds(4));
    reading.progressed();

    assertThat(takeAtOnce(1)).isOne();
    assertThat(dropped).isEmpty();
    assertThat(takeAtOnce(4)).isEqualTo(4);
    assertThat(dropped).containsExactly("stalled");

    uptime.skip(Duration.ofSeconds(20));
    reading.progressed();
    assertThat(takeAtOnce(4)).isEqualTo(4);
    assertThat(dropped).containsExactly("stalled", "slow");
  }

  @Test
  void aResultThatGetsNoMemoryIsCutAndSaysWhy() {
    AnswerMemory.Share batch = memory.open();
    batch.take(9 * MEGA, () -> true);
    try (App app = App.start(Map.of())) {
      Request request =
          new Request(
              new Caller("ana", "ana"),
              Vocabulary.DB2I,
              App.BASE_URL,
              null,
              new Cancellation(),
              Progress.NONE,
              new AnswerSpace(AnswerSpace.NO_BUDGET, batch));

      JsonNode result = app.client(request).query("SELECT * FROM SALES.ORDERS");

      assertThat(result.get("truncated").asBoolean()).isTrue();
      assertThat(result.at("/warnings/0").asString())
          .contains("after " + result.get("data").size() + " rows", "the server's memory");
    }
  }
}
