package io.db2imcp.mcp;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.SharedServer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.microshed.testing.jupiter.MicroShedTest;
import tools.jackson.databind.JsonNode;

@MicroShedTest
class TransportIT {
  private static final String META =
      """
      _meta: {'io.modelcontextprotocol/protocolVersion': '2026-07-28',
              'io.modelcontextprotocol/clientCapabilities': {},
              'io.modelcontextprotocol/clientInfo': {name: 'agent', version: '7'}}""";
  private static final String PING = McpClient.message(1, "ping", "{}");

  private final String url = SharedServer.get().url("/mcp");

  @ParameterizedTest
  @CsvSource({
    "2025-03-26, 2025-03-26",
    "2025-06-18, 2025-06-18",
    "2025-11-25, 2025-11-25",
    "2024-11-05, 2025-11-25"
  })
  void theHandshakeAgreesOnAVersion(String wanted, String agreed) {
    JsonNode result = Http.mcp(url).result("initialize", Map.of("protocolVersion", wanted));
    assertThat(result.get("protocolVersion").asString()).isEqualTo(agreed);
    assertThat(result.at("/serverInfo/name").asString()).isEqualTo("db2i-mcp");
    assertThat(result.get("capabilities").has("tools")).isTrue();
  }

  @Test
  void aBatchOfTheOldestVersionGetsAnAnswerForEachRequest() {
    String notification = "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}";
    List<String> batch =
        List.of(
            notification,
            McpClient.callMessage(
                "a", "execute_query", "{sql: 'SELECT 1 AS N FROM SYSIBM.SYSDUMMY1'}"),
            McpClient.message("b", "no/such", "{}"),
            PING);

    JsonNode answers = json(Http.post(url, batch.toString()).body());

    assertThat(answers.valueStream().map(answer -> answer.get("id").asString()))
        .containsExactly("a", "b", "1");
    assertThat(answers.at("/0/result/structuredContent/data")).isEqualTo(json("[{N: 1}]"));
    assertThat(answers.at("/1/error/code").asInt()).isEqualTo(-32601);
    assertThat(Http.post(url, "[" + notification + "]").statusCode()).isEqualTo(202);
  }

  @Test
  void eachHandshakeGetsATagOfItsOwnWhichNoRequestNeeds() {
    Supplier<String> tag =
        () ->
            Http.post(url, McpClient.message(1, "initialize", "{}"))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();

    assertThat(tag.get()).isNotEqualTo(tag.get());
    assertThat(Http.post(url, PING, "Mcp-Session-Id", "from-another-instance").statusCode())
        .isEqualTo(200);
  }

  @Test
  void aModernClientDiscoversListsAndCalls() {
    assertThat(
            modern("server/discover")
                .result("server/discover", "{" + META + "}")
                .get("supportedVersions"))
        .contains(json("'2026-07-28'"));
    assertThat(
            modern("tools/list")
                .result("tools/list", "{" + META + "}")
                .get("cacheScope")
                .asString())
        .isEqualTo("private");
    JsonNode result =
        modern("tools/call")
            .result(
                "tools/call",
                "{name: 'execute_query', arguments: {sql: 'SELECT 1 AS N FROM SYSIBM.SYSDUMMY1'}, "
                    + META
                    + "}");
    assertThat(result.at("/structuredContent/data")).isEqualTo(json("[{N: 1}]"));
    assertThat(result.get("resultType").asString()).isEqualTo("complete");
    assertThat(SharedServer.get().lastAudit().get("client"))
        .isEqualTo(json("{name: 'agent', version: '7'}"));
  }

  private McpClient modern(String method) {
    return Http.mcp(
        url,
        "MCP-Protocol-Version",
        "2026-07-28",
        "Mcp-Method",
        method,
        "Mcp-Name",
        "execute_query");
  }

  @Test
  void headersThatDisagreeWithTheBodyAreRefused() {
    String body = McpClient.message(1, "tools/call", "{name: 'list_schemas', " + META + "}");
    assertRefused(
        Http.post(
            url,
            body,
            "MCP-Protocol-Version",
            "2026-07-28",
            "Mcp-Method",
            "tools/call",
            "Mcp-Name",
            "list_tables"),
        400,
        "Mcp-Name");
    assertRefused(Http.post(url, PING, "MCP-Protocol-Version", "1999-01-01"), 400, "Unsupported");
  }

  @Test
  void badBodiesGetShortErrors() {
    assertRefused(Http.post(url, "{\"jsonrpc\": \n oops"), 400, "line 2");
    assertRefused(
        Http.post(url, "[" + PING + "]", "MCP-Protocol-Version", "2025-06-18"), 400, "not a batch");
    for (int size : List.of(0, 11)) {
      assertRefused(
          Http.post(url, Collections.nCopies(size, PING).toString()), 400, "from 1 to 10");
    }
    assertRefused(Http.post(url, List.of(PING, PING).toString()), 400, "the same id");
    assertRefused(Http.post(url, ""), 400, "JSON");
    assertRefused(Http.post(url, PING + PING), 400, "JSON");
    assertRefused(
        Http.post(url, PING.replace("method", "x".repeat(1000))), 400, "must have a method");
    assertRefused(Http.post(url, McpClient.message(1.5, "ping", "{}")), 400, "The id must be");
    assertRefused(Http.post(url, "{\"a\":" + "[".repeat(100_000)), 400, "nested past 100");
    assertRefused(Http.post(url, PING + " ".repeat(1 << 20)), 413, "1 MiB");
    assertRefused(Http.post(url, PING, "Content-Type", "text/plain"), 415, "application/json");
    assertRefused(Http.get(url), 405, "POST");
    byte[] latin1 = McpClient.message("ü", "ping", "{}").getBytes(StandardCharsets.ISO_8859_1);
    assertRefused(
        Http.send(Http.request(url).POST(HttpRequest.BodyPublishers.ofByteArray(latin1))),
        400,
        "UTF-8");
  }

  private static void assertRefused(HttpResponse<String> response, int status, String cause) {
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(json(response.body()).at("/error/message").asString()).contains(cause);
    assertThat(response.body()).hasSizeLessThan(400).doesNotContain("Exception");
  }

  @Test
  void aNotificationIsAcceptedWithNoBody() {
    HttpResponse<String> response =
        Http.post(url, "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    assertThat(response.statusCode()).isEqualTo(202);
    assertThat(response.body()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Host, evil.example.com, 403",
    "Host, 127.0.0.1.example.com, 403",
    "Host, localhost:9080, 200",
    "Origin, https://evil.example.com, 403",
    "Origin, null, 403",
    "X-Forwarded-For, 192.0.2.1, 403",
    "Authorization, Bearer anything, 200"
  })
  void withoutAuthenticationOnlyDirectLocalRequestsAreServed(
      String header, String value, int status) {
    assertThat(Http.post(url, PING, header, value).statusCode()).isEqualTo(status);
  }

  @Test
  void theCommandsEndpointIsClosed() {
    assertThat(Http.post(SharedServer.get().url("/commands/mcp"), PING).statusCode())
        .isEqualTo(404);
  }
}
