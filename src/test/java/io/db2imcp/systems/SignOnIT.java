package io.db2imcp.systems;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * One server's life: its host is down, comes up, is slow, refuses the password, and takes a new
 * one.
 */
@SideBySide
class SignOnIT {
  private static final HostServerBuilder HOST = StandIn.at("127.0.0.41");
  private static final Path PASSWORD_FILE = Scratch.file("secret", StandIn.PASSWORD);
  private static Server server;

  @BeforeAll
  static void startWhileTheHostIsDown() throws Exception {
    Map<String, String> settings;
    try (HostServer host = HOST.start()) {
      settings = StandIn.settings(host);
    }
    settings.put("QUERY_TIMEOUT", "5");
    settings.remove("DB2I_PASSWORD");
    settings.put("DB2I_PASSWORD_FILE", PASSWORD_FILE.toString());
    settings.put("DB2I_IDLE_TIMEOUT", "3");
    server = Server.start(settings);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  @Order(1)
  void callsFailWithTheReasonAndWorkWhenTheHostIsBack() throws Exception {
    assertThat(state()).isEqualTo("not_contacted");
    assertThat(server.client().error("list_schemas", "{}"))
        .contains("System \"default\" cannot be reached");
    assertThat(state()).isEqualTo("down");
    try (HostServer host = HOST.start()) {
      assertThat(state()).isEqualTo("down");
      assertThat(host.events().all()).as("what a probe sends").isEmpty();
      assertThat(server.client().rows("VALUES 1")).hasSize(1);
      assertThat(state()).isEqualTo("up");
    }
  }

  @Test
  @Order(2)
  void aQueryPastItsTimeIsCancelledOnTheHost() throws Exception {
    try (HostServer host = HOST.start()) {
      assumeTrue(StandIn.hasPortMapper(host), "a cancel needs port 449, which cannot be bound");
      JsonNode failed = server.client().query(StandIn.ENDLESS);
      assertThat(failed.get("error").asString())
          .startsWith("[57014] The query timed out after 5 seconds")
          .contains("cancelled on the host");
      assertThat(host.events().of(Event.Cancel.class)).isNotEmpty();
      assertThat(host.busyJobs()).isZero();
      assertThat(server.client().rows("VALUES 1")).hasSize(1);
    }
  }

  @Test
  @Order(3)
  void twentyCallsWithAWrongPasswordCostOneFailedSignOn() throws Exception {
    ExecutorService callers = Executors.newFixedThreadPool(20);
    try (HostServer host = HOST.user(StandIn.USER, "changed").start()) {
      Callable<String> call = () -> server.client().error("list_schemas", "{}");
      List<Future<String>> errors = callers.invokeAll(Collections.nCopies(20, call));
      for (Future<String> error : errors) {
        assertThat(error.get()).contains("refused the sign-on", "DB2I_PASSWORD", "restart");
      }
      assertThat(state()).isEqualTo("sign_on_refused");
      assertThat(host.events().failedSignOns()).hasSize(1);
      assertThat(server.log()).doesNotContain(StandIn.PASSWORD);
    } finally {
      callers.shutdown();
    }
  }

  @Test
  @Order(4)
  void aCorrectedPasswordFileNeedsNoRestartNorDoesAnExitProgramsDenial() throws Exception {
    try (HostServer host = HOST.user(StandIn.USER, "changed").start()) {
      Files.writeString(PASSWORD_FILE, "changed\n");
      host.denyByExitProgram(true);
      assertThat(server.client().error("list_schemas", "{}")).contains("exit programs");

      host.denyByExitProgram(false);
      assertThat(server.client().rows("VALUES 1")).hasSize(1);
      assertThat(state()).isEqualTo("up");
      Patience.await().until(() -> host.openJobs() == 0);
    }
  }

  /** Readiness stays up whatever the state. */
  private static String state() {
    JsonNode health = json(Http.get(server.url("/health/ready")).body());
    assertThat(health.get("status").asString()).isEqualTo("UP");
    return health.get("checks").findValue("default").asString(); // The checks have no fixed order.
  }
}
