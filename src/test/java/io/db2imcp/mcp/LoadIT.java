package io.db2imcp.mcp;

import static io.db2imcp.testing.WideTables.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.testing.Tokens;
import io.db2imcp.testing.WideTables;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Loads that must not end or stall the server, with half of its usual heap and through jt400. */
@SideBySide
class LoadIT {
  private static final String ROLES =
      """
      all: {groups: [all], libraries: [~]}
      ruled: {groups: [ruled], libraries: [~], rows: {~.WIDE: "ID = 1"}}
      """;

  private static String library;
  private static HostServer host;
  private static Server server;

  @BeforeAll
  static void start() throws IOException, SQLException {
    library = WideTables.library();
    WideTables.create(library + ".WIDE", 270, 1000);
    WideTables.create(library + ".WIDEST", 1000, 1);
    TestSystem demo = TestSystem.demo(Map.of());
    demo.execute(
        own("CREATE VIEW ~.V0 AS SELECT ID FROM ~.WIDE"),
        own("CREATE TABLE ~.NOTES (TEXT CLOB(1M))"),
        own("INSERT INTO ~.NOTES VALUES ('" + "x".repeat(30_000) + "')"));
    for (int i = 1; i <= 5; i++) {
      demo.execute(
          own(
              "CREATE VIEW ~.V%d AS SELECT ID FROM ~.V%2$d UNION ALL SELECT ID FROM ~.V%2$d"
                  .formatted(i, i - 1)));
    }
    host = StandIn.at("127.0.0.83").withoutEvents().start();
    Map<String, String> settings = Policies.with(own(ROLES), StandIn.settings(host));
    settings.put(
        "JAVA_OPTS", Command.environment(Scratch.folder()).get("JAVA_OPTS") + " -Xms256m -Xmx256m");
    settings.put("DB2I_SCHEMA", library);
    settings.put("RATE_LIMIT_MAX_REQUESTS", "10000");
    settings.put("QUERY_QUEUE_TIMEOUT", "120");
    server = Server.start(settings);
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    server.close();
    host.close();
  }

  private static String own(String text) {
    return text.replace("~", library);
  }

  private static String[] header(String name, String group) {
    return Tokens.header(name, Map.of("groups", List.of(group)));
  }

  private static String wideCall() {
    return McpClient.callMessage(1, "execute_query", "{sql: 'SELECT * FROM WIDE'}");
  }

  /** Sends a request, of whose body only so many bytes arrive, and reads nothing. */
  private static Socket send(String authorization, String body, int bytes) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.connect(new InetSocketAddress("127.0.0.1", server.port()));
    String head =
        "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nAuthorization: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
            .formatted(server.port(), authorization, body.length());
    socket
        .getOutputStream()
        .write((head + body.substring(0, bytes)).getBytes(StandardCharsets.UTF_8));
    return socket;
  }

  private static void assertWideAnswer(String caller) {
    HttpRequest.Builder call =
        Http.request(server.url("/mcp"), header(caller, "all"))
            .timeout(Duration.ofMinutes(3))
            .POST(HttpRequest.BodyPublishers.ofString(wideCall()));
    String answer = Http.send(call).body();
    assertThat(
            List.of(
                answer.contains("\"rowCount\":1000,"),
                answer.contains("\"truncated\":false"),
                answer.endsWith("}")))
        .as(StringUtils.left(answer, 400))
        .containsOnly(true);
  }

  @Test
  void twentyCallersEachGetAThousandRowsOf270Columns() {
    CompletableFuture.allOf(
            IntStream.range(0, 20)
                .mapToObj(
                    i ->
                        CompletableFuture.runAsync(
                            () -> assertWideAnswer("caller" + i), TestSystem.WORKERS))
                .toArray(CompletableFuture[]::new))
        .join();
  }

  @Test
  void aClientThatNeverReadsLosesItsAnswersAndOthersAreServed() throws IOException {
    int before = server.audit().size();
    List<Socket> sockets = new ArrayList<>();
    try {
      for (int i = 0; i < 35; i++) {
        sockets.add(send(header("deaf", "all")[1], wideCall(), wideCall().length()));
      }
      assertWideAnswer("other");
      Patience.awaitProcess()
          .until(() -> Scratch.read(server.auditLog()).lines().count() == before + 36);
      assertWideAnswer("other");
    } finally {
      IOUtils.close(sockets.toArray(Socket[]::new));
    }
  }

  @Test
  void halfSentBodiesHoldNoneOfTheContainersThreads() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    try {
      for (int i = 0; i < 100; i++) {
        sockets.add(send(i % 2 == 0 ? header("slow", "all")[1] : "Bearer none", wideCall(), 20));
      }

      assertThat(Http.get(server.url("/health/live")).statusCode()).isEqualTo(200);
      assertThat(server.client(header("other", "all")).rows("SELECT ID FROM WIDEST")).hasSize(1);
      Patience.await().until(() -> threadsReadingABody("db2i-mcp-call") == 50);
      assertThat(threadsReadingABody("Default Executor")).isZero();
    } finally {
      IOUtils.close(sockets.toArray(Socket[]::new));
    }
  }

  private static long threadsReadingABody(String name) throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Process dump =
        new ProcessBuilder(
                jcmd.toString(), String.valueOf(server.command().process().pid()), "Thread.print")
            .start();
    return Stream.of(
            new String(dump.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\n\n"))
        .filter(thread -> thread.startsWith('"' + name) && thread.contains("HttpInputStreamImpl"))
        .count();
  }

  @Test
  void aStatementThatRulesWouldBlowUpIsRefused() {
    McpClient ruled = server.client(header("ana", "ruled"));
    for (int references : List.of(30, 990)) {
      assertThat(
              ruled.error(
                  "execute_query",
                  Map.of("sql", "SELECT 1 FROM " + each(references, "V5 A%d", ","))))
          .contains("would add more than 250000 characters");
    }
    assertThat(ruled.rows("SELECT A.ID FROM V2 A, V1 B")).hasSize(4 * 2);
  }

  @Test
  void aStatementOfMillionsOfColumnsIsRefused() {
    String sql = "SELECT 1 FROM " + each(490, "(SELECT *,*,*,*,*,*,*,* FROM WIDEST) A%d", ",");

    assertThat(server.client(header("ana", "all")).error("execute_query", Map.of("sql", sql)))
        .contains("more than 50000 columns together");
  }

  @Test
  void aRowOfManyLargeObjectsIsNotReadPastTheSizeLimit() {
    String sql = "SELECT " + each(900, "TEXT T%d", ",") + " FROM NOTES";

    JsonNode result = server.client(header("ana", "all")).query(sql);

    assertThat(result.at("/warnings/0").asString(""))
        .as("%s", result.path("error"))
        .contains("after 0 rows", "QUERY_MAX_RESULT_BYTES");
  }

  @Test
  void theBudgetInTheAddressHoldsForASignedInCaller() {
    String[] ana = header("ana", "all");
    String challenge =
        Http.post(server.url("/mcp?budget=40000"), wideCall())
            .headers()
            .firstValue("WWW-Authenticate")
            .orElseThrow();
    String metadata = "/.well-known/oauth-protected-resource/mcp";

    assertThat(challenge).contains(metadata + '"');
    assertThat(Http.get(server.url(metadata + "?budget=40000")).body())
        .isEqualTo(Http.get(server.url(metadata)).body())
        .contains("/mcp\"");
    assertThat(
            Http.mcp(server.url("/mcp?budget=40000"), ana).query("SELECT * FROM WIDE").toString())
        .hasSizeBetween(30_000, 40_000);
    assertThat(Http.post(server.url("/mcp?budget=40k"), wideCall(), ana).body())
        .contains("must be a number of characters");
  }

  @Test
  void theServerIsNotReadyWhileItsAuditLogCannotBeWritten() throws IOException {
    McpClient client = server.client(header("ana", "all"));
    Files.move(server.auditLog(), server.auditLog().resolveSibling("aside"));
    Files.createDirectory(server.auditLog());
    try {
      assertThat(client.error("execute_query", "{sql: 'VALUES 1'}")).contains("audit log");
      HttpResponse<String> ready = Http.get(server.url("/health/ready"));
      assertThat(ready.statusCode()).isEqualTo(503);
      assertThat(ready.body())
          .contains("MCP_AUDIT_LOG", "Is a directory")
          .doesNotContain("audit.jsonl");
      assertThat(Http.get(server.url("/healthz")).body()).contains("degraded");
      assertThat(Http.get(server.url("/health/live")).statusCode()).isEqualTo(200);
    } finally {
      Files.delete(server.auditLog());
    }

    Patience.await().until(() -> Http.get(server.url("/health/ready")).statusCode() == 200);
    assertThat(server.lastAudit().get("event").asString()).isEqualTo("resumed");
  }
}
