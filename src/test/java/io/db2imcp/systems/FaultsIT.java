package io.db2imcp.systems;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.FaultProxy;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * One server, through jt400, with three systems on one stand-in host: {@code shaky} behind a
 * network that fails, {@code steady} reached directly, and {@code tiny} with a pool of one
 * connection.
 */
@SideBySide
@Order(1) // It is long, so it starts early.
class FaultsIT {
  private static final String PROXY = "127.0.0.44";
  private static final String HOST = "127.0.0.45";

  private static HostServer host;
  private static FaultProxy network;
  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    assumeTrue(
        HostServer.canBindPortMapper(HOST), "a cancel needs port 449, which cannot be bound");
    host = StandIn.at(HOST).user("TINY", "tiny").start();
    network = new FaultProxy(PROXY, HOST, 449, host.signOnPort(), host.databasePort());
    String profiles =
        """
        profiles:
          - {name: steady, host: %s, username: %s, password: "${SECRET}"}
          - {name: shaky, host: %s, username: %2$s, password: "${SECRET}", queryTimeout: 6,
             jdbcOptions: "block size=32;socket timeout=12000"}
        """
            .formatted(HOST, StandIn.USER, PROXY);
    String tiny =
        """
        <server><dataSource jndiName="jdbc/db2i/tiny" type="javax.sql.DataSource" transactional="false">
          <jdbcDriver libraryRef="jt400"/><connectionManager maxPoolSize="1" connectionTimeout="2s"/>
          <properties.db2.i.toolbox serverName="%s" user="TINY" password="tiny"/>
        </dataSource></server>"""
            .formatted(HOST);
    server =
        Server.start(
            Map.of(
                "MCP_AUTH_MODE",
                "none",
                "SECRET",
                StandIn.PASSWORD,
                "DB2I_PROFILES",
                Scratch.file("profiles.yaml", profiles).toString(),
                "DB2I_SYSTEMS_XML",
                Scratch.file("systems.xml", tiny).toString(),
                "QUERY_MAX_CONCURRENT_PER_CALLER",
                "3",
                "QUERY_QUEUE_TIMEOUT",
                "2"));
    Stream.of("steady", "shaky", "tiny").forEach(FaultsIT::assertWorks);
  }

  @AfterAll
  static void stop() throws Exception {
    if (server != null) {
      server.close();
      network.close();
      host.close();
    }
  }

  @AfterEach
  void nothingIsLeftRunningAndEverySystemWorksAgain() {
    network.heal();
    await().until(() -> host.busyJobs() == 0);
    if (server.command().process().isAlive()) {
      await()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(() -> assertThat(threadsAtWork()).isEmpty());
      Stream.of("steady", "shaky", "tiny").forEach(FaultsIT::assertWorks);
    }
  }

  @Test
  @Order(1)
  void connectionsThatDiedWhileIdleAreReplacedUnnoticed() throws IOException {
    inParallel(3, "shaky", "SELECT COUNT(*) FROM SALES.ORDER_LINES")
        .forEach(CompletableFuture::join);
    network.dropAll();
    assertWorks("shaky");
  }

  @Test
  @Order(2)
  void aResultThatBreaksOffIsAnErrorAndNotAShortResult() {
    String sql = "SELECT * FROM SALES.ORDER_LINES";
    assertThat(query("shaky", sql).get("rowCount").asInt()).isEqualTo(10_000);
    network.cutAfter(100_000);
    JsonNode failed = query("shaky", sql);
    assertThat(failed.has("data")).isFalse();
    assertThat(failed.get("error").asString()).contains("System \"shaky\" cannot be reached");
  }

  @Test
  @Order(3)
  void aSilentHostTimesOutAndHoldsUpNoOtherSystem() {
    network.fallSilent();
    List<CompletableFuture<JsonNode>> calls = inParallel(12, "shaky", "VALUES 1");
    assertWorks("steady");
    assertThat(calls).anyMatch(call -> !call.isDone());
    List<String> errors = calls.stream().map(call -> call.join().get("error").asString()).toList();
    assertThat(errors)
        .allMatch(
            error ->
                error.matches(".*(timed out after 6 seconds|QUERY_MAX_CONCURRENT_PER_CALLER).*"))
        .anyMatch(error -> error.contains("The cancel failed"));
  }

  @Test
  @Order(4)
  void anExhaustedPoolSaysSo() {
    host.events().clear();
    CompletableFuture<JsonNode> holder = inParallel(1, "tiny", StandIn.ENDLESS).get(0);
    StandIn.awaitEndlessQueries(host, 1);
    assertThat(query("tiny", "VALUES 1").get("error").asString())
        .contains("Every connection to system \"tiny\" is busy");
    Http.post(
        server.url("/mcp"),
        """
        {"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"tiny"}}""");
    assertThat(Patience.join(holder).get("error").asString()).contains("cancelled on the host");
  }

  @Test
  @Order(5)
  void sigtermUnderLoadAnswersEveryCallAndSignsOff() {
    host.events().clear();
    List<CompletableFuture<JsonNode>> calls = inParallel(2, "steady", StandIn.ENDLESS);
    StandIn.awaitEndlessQueries(host, 2);
    server.close();
    assertThat(calls)
        .allSatisfy(
            call ->
                assertThat(call.join().get("error").asString())
                    .contains("the server is stopping", "cancelled on the host"));
    assertThat(server.lastAudit().get("event").asString()).isEqualTo("shutdown");
    await().until(() -> host.openJobs() == 0);
  }

  /** The request's id is the system's name. */
  private static JsonNode query(String system, String sql) {
    String call =
        McpClient.callMessage(
            system, "execute_query", Map.of("system", system, "sql", sql, "limit", 10_000));
    return McpClient.json(Http.post(server.url("/mcp"), call).body())
        .at("/result/structuredContent");
  }

  private static List<CompletableFuture<JsonNode>> inParallel(
      int count, String system, String sql) {
    return Stream.generate(
            () ->
                CompletableFuture.supplyAsync(
                    () -> query(system, sql), task -> new Thread(task).start()))
        .limit(count)
        .toList();
  }

  private static void assertWorks(String system) {
    JsonNode result = query(system, "VALUES 1");
    assertThat(result.path("rowCount").asInt(0)).as("%s", result).isEqualTo(1);
  }

  /** The stack of each thread that is inside our code or the driver's, but for the launcher's. */
  private static List<String> threadsAtWork() throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process dump =
        new ProcessBuilder(jcmd, String.valueOf(server.command().process().pid()), "Thread.print")
            .start();
    String text = new String(dump.getInputStream().readAllBytes());
    assertThat(text).contains("db2i-mcp-timer");
    return Stream.of(text.split("\n\n"))
        .filter(
            stack ->
                stack.matches("(?s).*at (io.db2imcp.(?!cli)|com.ibm.as400.access.AS400JDBC).*"))
        .toList();
  }
}
