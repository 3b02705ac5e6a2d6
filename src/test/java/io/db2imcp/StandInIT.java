package io.db2imcp;

import static io.db2imcp.testing.McpClient.json;
import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The shipped server and the real jt400 driver, given only a host, a user and a password. */
@SideBySide
class StandInIT extends YourSystemCheck {

  private HostServer host;

  @Override
  Map<String, String> connectionSettings() throws Exception {
    host = StandIn.at("127.0.0.40").start();
    return StandIn.settings(host);
  }

  @Override
  String libraryIn(Map<String, String> settings) {
    return "SALES";
  }

  @AfterAll
  @Override
  void stop() throws Exception {
    super.stop();
    host.close();
  }

  @Test
  void storedExtremesArriveExactly() {
    assertThat(client.rows("SELECT * FROM SALES.EDGE_VALUES ORDER BY ID"))
        .isEqualTo(
            json(
                """
                [{ID: 1, AMOUNT: '99999999999999999999999999.99999', BIG: '9223372036854775807',
                  ON_DATE: '9999-12-31', AT_TIME: '23:59:59', STAMP: '9999-12-31 23:59:59.999999',
                  WORDS: 'Müller €', CODE: 'AB', BYTES: '00FF', DOCUMENT: 'Größe 大'},
                 {ID: 2, AMOUNT: '-12345678901234567890123456.78901', BIG: '-9223372036854775808',
                  ON_DATE: '0001-01-01', AT_TIME: '00:00:00', STAMP: '0001-01-01 00:00:00.000000',
                  WORDS: '', CODE: '', BYTES: '', DOCUMENT: ''},
                 {ID: 3, AMOUNT: null, BIG: null, ON_DATE: null, AT_TIME: null, STAMP: null,
                  WORDS: null, CODE: null, BYTES: null, DOCUMENT: null}]"""));
  }

  @Test
  void theShippedServerDecodesAJournalEntry() {
    assertThat(
            succeeds(
                    "row_history",
                    "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1012}, since: '2026-01-01'}")
                .at("/data/0/after"))
        .isEqualTo(json("{DELFLG: 'Y'}"));
  }

  @Test
  void aWarmQuerySendsTheHostOneStatement() {
    String sql = "SELECT ORDERNO FROM SALES.ORDERS WHERE ORDERNO = 7";
    // The catalog's cache may expire between any two calls, but not between each of three.
    List<Integer> statements =
        Stream.generate(
                () -> {
                  host.events().clear();
                  client.rows(sql);
                  return host.events().of(Event.Execute.class).size();
                })
            .limit(3)
            .toList();
    assertThat(statements).contains(1);
  }

  @Test
  void aValueTooLongForItsMarkerIsRefusedNotCut() {
    assertThat(
            client.error(
                "execute_query",
                "{sql: 'SELECT * FROM SALES.ORDERS WHERE STATUS = ?', params: ['OPEN']}"))
        .contains("marker 1", "would be cut");
  }

  @Test
  void aCancelNotificationStopsTheStatementOnTheHost() {
    CompletableFuture<HttpResponse<String>> call = startEndlessQuery("slow");
    Http.post(
        server.url("/mcp"),
        """
        {"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"slow"}}""");
    JsonNode failed = json(Patience.join(call).body()).at("/result/structuredContent");
    assertThat(failed.get("error").asString()).contains("cancelled on the host");
    assertThat(host.busyJobs()).isZero();
  }

  @Test
  void aClientThatHangsUpStopsTheStatementOnTheHost() {
    startEndlessQuery("abandoned").cancel(true);
    await().until(() -> host.busyJobs() == 0);
    assertThat(host.events().of(Event.Cancel.class)).isNotEmpty();
  }

  private CompletableFuture<HttpResponse<String>> startEndlessQuery(String id) {
    assumeTrue(StandIn.hasPortMapper(host), "a cancel needs port 449, which cannot be bound");
    host.events().clear();
    String body = McpClient.callMessage(id, "execute_query", Map.of("sql", StandIn.ENDLESS));
    CompletableFuture<HttpResponse<String>> call =
        Http.CLIENT.sendAsync(
            Http.request(server.url("/mcp"))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    StandIn.awaitEndlessQueries(host, 1);
    return call;
  }

  @Test
  void thePasswordIsInNoFileThatTheServerWrote() throws IOException {
    Collection<File> written = FileUtils.listFiles(server.command().folder().toFile(), null, true);
    written.removeIf(
        file -> file.getPath().contains("/.manager/")); // Lock files, which come and go.
    assertThat(written).anyMatch(file -> file.getName().equals("launch.xml"));
    for (File file : written) {
      assertThat(Files.readString(file.toPath(), StandardCharsets.ISO_8859_1).contains("${x}//#"))
          .as("the password in %s", file)
          .isFalse();
    }
  }
}
