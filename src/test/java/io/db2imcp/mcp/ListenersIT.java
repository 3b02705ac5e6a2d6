package io.db2imcp.mcp;

import static io.db2imcp.testing.McpClient.json;
import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.SharedServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.microshed.testing.jupiter.MicroShedTest;
import tools.jackson.databind.JsonNode;

/** The stream's opening and limits. The TypeScript client's checks hear of real reloads. */
@MicroShedTest
class ListenersIT {
  private static final String META =
      "_meta: {'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {}}";

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private HttpResponse<Stream<String>> send(String method, String params) throws Exception {
    String body = McpClient.message("s1", method, "{" + params + META + "}");
    return http.send(
        HttpRequest.newBuilder(URI.create(SharedServer.get().url("/mcp")))
            .headers(
                "Content-Type",
                "application/json",
                "MCP-Protocol-Version",
                "2026-07-28",
                "Mcp-Method",
                method)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofLines());
  }

  private HttpResponse<Stream<String>> listen() throws Exception {
    return send(
        Listener.METHOD, "notifications: {toolsListChanged: true, promptsListChanged: true}, ");
  }

  @Test
  void onlyClientsThatCanListenArePromisedChanges() throws Exception {
    JsonNode modern =
        json(send("server/discover", "").body().collect(Collectors.joining()))
            .at("/result/capabilities");
    assertThat(modern.at("/tools/listChanged").asBoolean()).isTrue();
    assertThat(modern.at("/resources/listChanged").asBoolean()).isTrue();

    McpClient older = SharedServer.get().client();
    assertThat(older.result("initialize", "{}").findValuesAsString("listChanged"))
        .doesNotContain("true");
    assertThat(older.request(Listener.METHOD, "{notifications: {}}").at("/error/code").asInt())
        .isEqualTo(-32601);
  }

  @Test
  void aRequestWithoutAFilterIsRefused() throws Exception {
    assertThat(send(Listener.METHOD, "").statusCode()).isEqualTo(400);
  }

  @Test
  @Timeout(90) // Each answer must come at once, and not with the first keep-alive.
  void aCallerHasOnlySoManyStreamsAndGetsThemBackByHangingUp() throws Exception {
    List<Stream<String>> streams = new ArrayList<>();
    try {
      while (streams.size() < Listeners.MOST_FOR_A_CALLER) {
        streams.add(listen().body());
      }
      assertThat(
              json(
                  streams
                      .get(0)
                      .filter(line -> line.startsWith("data: "))
                      .findFirst()
                      .orElseThrow()
                      .substring(6)))
          .isEqualTo(
              json(
                  """
              {jsonrpc: '2.0', method: 'notifications/subscriptions/acknowledged', params: {
                notifications: {toolsListChanged: true},
                _meta: {'io.modelcontextprotocol/subscriptionId': 's1'}}}"""));
      assertThat(listen().statusCode()).isEqualTo(429);
      assertThat(SharedServer.get().client().rows("VALUES 1")).hasSize(1);
    } finally {
      streams.forEach(Stream::close);
    }
    await()
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              HttpResponse<Stream<String>> again = listen();
              again.body().close();
              assertThat(again.statusCode()).isEqualTo(200);
            });
  }
}
