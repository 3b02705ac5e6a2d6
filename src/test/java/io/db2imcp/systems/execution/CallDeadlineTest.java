package io.db2imcp.systems.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.systems.Db2Client;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.testing.MovableUptime;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallDeadlineTest {
  private final MovableUptime uptime = new MovableUptime();

  private Db2Client client(String queryTimeout) {
    return TestSystem.demo(Map.of("QUERY_TIMEOUT", queryTimeout))
        .system()
        .client(new HostIdentity("ana", "ana"), new Cancellation().timedBy(uptime));
  }

  @Test
  void theStatementsOfOneCallShareOneDeadline() {
    Db2Client client = client("60");
    uptime.skip(Duration.ofSeconds(70));
    client.prepare("VALUES 1");

    uptime.skip(Duration.ofSeconds(89).minus(uptime.now()));
    assertThatThrownBy(() -> client.list(BoundSql.of(StandIn.ENDLESS), row -> row))
        .hasMessageContainingAll(
            "[57014] The call timed out", "90 seconds (QUERY_TIMEOUT and 30 more)");
    uptime.skip(Duration.ofSeconds(1));
    assertThatThrownBy(() -> client.prepare("VALUES 1"))
        .hasMessageContaining("No statement was running");
  }

  @Test
  void withoutALimitForStatementsACallHasNone() {
    Db2Client client = client("0");
    uptime.skip(Duration.ofDays(1));

    assertThat(
            client.list(BoundSql.of("SELECT 1 AS N FROM SYSIBM.SYSDUMMY1"), row -> row.count("N")))
        .containsExactly(1L);
  }
}
