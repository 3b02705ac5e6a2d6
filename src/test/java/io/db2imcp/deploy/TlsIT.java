package io.db2imcp.deploy;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.json.Json;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TlsFront;
import io.db2imcp.testing.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One launched server with everything on: TLS on both sides, tokens, stdio and spans. */
@SideBySide
@Order(1) // Liberty waits 30 seconds when this server stops, so other classes should run meanwhile.
class TlsIT {
  private static final String PROFILE =
      """
        - {name: %s, host: %s, username: MCPREAD, password: "${SECRET}", jdbcOptions: "%s"}
      """;
  private static final List<JsonNode> SPANS = new CopyOnWriteArrayList<>();
  private static final Map<String, TlsFront> FRONTS = new HashMap<>();

  private static Certificates ca;
  private static HostServer host;
  private static HttpServer collector;
  private static Server server;
  private static HttpClient https;

  @BeforeAll
  static void start() throws Exception {
    ca =
        new Certificates()
            .issue("server", "rsa:2048", "127.0.0.1")
            .issue("trusted", Certificates.EC, "127.0.0.63")
            .issue("renewed", Certificates.EC, "127.0.0.64")
            .issue("unknown", Certificates.EC, "127.0.0.67");
    ca.openssl("pkey -in server.key -traditional -out pkcs1.key");
    https = ca.client();
    host = StandIn.at("127.0.0.63").start();
    SSLContext stranger =
        new Certificates().issue("other", Certificates.EC, "127.0.0.64").server("other");
    String trust = ";tls truststore=" + ca.file("root.pem");
    String profiles =
        "profiles:\n"
            + profile("trusted", "127.0.0.63", ca.server("trusted"), trust)
            + profile("renewed", "127.0.0.64", stranger, trust)
            + profile("misnamed", "127.0.0.65", ca.server("trusted"), trust)
            + profile(
                "anyname", "127.0.0.66", ca.server("trusted"), trust + ";verify hostname=false")
            + profile("unknown", "127.0.0.67", ca.server("unknown"), "");
    collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          try (exchange) {
            InputStream body = exchange.getRequestBody();
            boolean zipped = exchange.getRequestHeaders().containsKey("Content-Encoding");
            Json.MAPPER.readTree(zipped ? new GZIPInputStream(body) : body).forEach(SPANS::add);
            exchange.sendResponseHeaders(202, -1);
          }
        });
    collector.start();

    Map<String, String> settings = new HashMap<>(Tokens.settings());
    settings.put("DB2I_PROFILES", Scratch.file("profiles.yaml", profiles).toString());
    settings.put("SECRET", StandIn.PASSWORD);
    settings.put("MCP_TRANSPORT", "both");
    settings.put("MCP_TLS_ENABLED", "true");
    settings.put("MCP_TLS_CERT_PATH", ca.joined("server.pem", "middle.pem").toString());
    settings.put("MCP_TLS_KEY_PATH", ca.file("pkcs1.key").toString());
    settings.put("EXPORT_ENABLED", "true");
    settings.put("EXPORT_DIR", Scratch.folder().resolve("exports").toString());
    settings.put("METRICS_ENABLED", "false");
    settings.put("OTEL_ENABLED", "true");
    settings.put("OTEL_TRACES_EXPORTER", "zipkin");
    settings.put(
        "OTEL_EXPORTER_ZIPKIN_ENDPOINT", "http://127.0.0.1:" + collector.getAddress().getPort());
    settings.put("OTEL_BSP_SCHEDULE_DELAY", "100");
    server = Server.start(settings);
  }

  private static String profile(String name, String address, SSLContext shown, String options)
      throws IOException {
    TlsFront front = new TlsFront(address, host, shown);
    FRONTS.put(name, front);
    return PROFILE.formatted(name, address, front.options() + options);
  }

  @AfterAll
  static void stop() throws Exception {
    if (ca == null) {
      return;
    }
    server.close();
    collector.stop(0);
    for (TlsFront front : FRONTS.values()) {
      front.close();
    }
    host.close();
  }

  private static String url(String path) {
    return "https://127.0.0.1:" + server.port() + path;
  }

  private static McpClient client(String... headers) {
    return Http.mcp(https, url("/mcp"), ArrayUtils.addAll(Tokens.header("ann"), headers));
  }

  private static String answerOf(String system) {
    JsonNode result = client().call("execute_query", Map.of("sql", "VALUES 1", "system", system));
    return result.path("error").asString("rows");
  }

  @Test
  void callersAreServedOverTlsAlone() {
    assertThat(server.log()).contains("is ready at " + url("/mcp"));
    assertThat(client().toolNames()).contains("execute_query");
    assertThatThrownBy(() -> Http.get(server.url("/healthz")))
        .hasCauseInstanceOf(IOException.class);
  }

  /** Browsers and curl choose HTTP/2 over TLS, and then send no Host header. */
  @Test
  void anHttp2ClientIsServedAndKnownByItsAuthority() {
    HttpClient http2 =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_2)
            .sslContext(https.sslContext())
            .build();

    HttpResponse<String> metadata =
        Http.send(
            http2,
            Http.request(url("/.well-known/oauth-protected-resource/mcp"), "Origin", url("")));

    assertThat(metadata.version()).isEqualTo(HttpClient.Version.HTTP_2);
    assertThat(metadata.body()).contains(url("/mcp"));
    assertThat(Http.mcp(http2, url("/mcp"), Tokens.header("ann")).rows("VALUES 1")).hasSize(1);
  }

  @Test
  void theDesktopClientIsServedToo() throws IOException {
    OutputStream input = server.command().process().getOutputStream();
    input.write((McpClient.message(1, "tools/list", "{}") + "\n").getBytes(StandardCharsets.UTF_8));
    input.flush();

    await().until(() -> server.command().out().contains("execute_query"));
  }

  @Test
  void noKeyOrPasswordIsOnDiskInClear() throws IOException {
    String keyLine = Scratch.read(ca.file("pkcs1.key")).lines().toList().get(10);
    String keyBytes = new String(Base64.getDecoder().decode(keyLine), StandardCharsets.ISO_8859_1);
    try (Stream<Path> files = Files.walk(server.command().folder())) {
      assertThat(files.filter(Files::isRegularFile).toList())
          .anyMatch(file -> file.endsWith("callers.p12"))
          .noneMatch(
              Failable.asPredicate(
                  file ->
                      Stream.of(keyLine, keyBytes, StandIn.PASSWORD)
                          .anyMatch(
                              Files.readString(file, StandardCharsets.ISO_8859_1)::contains)));
    }
  }

  @Test
  void aSystemIsTrustedOnlyThroughItsOwnStoreAndUnderItsOwnName() {
    assertThat(answerOf("trusted")).isEqualTo("rows");
    assertThat(answerOf("anyname")).isEqualTo("rows");
    assertThat(answerOf("misnamed"))
        .contains("The TLS certificate of system \"misnamed\" is not accepted");
    assertThat(answerOf("unknown"))
        .contains("The TLS certificate of system \"unknown\" is not accepted");
  }

  @Test
  void anUntrustedCertificateCostsNoSignOnAndNoRestart() throws Exception {
    assertThat(answerOf("renewed"))
        .contains("The TLS certificate of system \"renewed\" is not accepted");
    assertThat(host.events().failedSignOns()).isEmpty();

    FRONTS.get("renewed").show(ca.server("renewed"));

    assertThat(answerOf("renewed")).isEqualTo("rows");
  }

  @Test
  void metricsCanBeSwitchedOff() {
    assertThat(Http.send(https, Http.request(url("/metrics"), Tokens.header("ann"))).statusCode())
        .isEqualTo(404);
  }

  @Test
  void spansJoinTheCallersTraceAndHoldNoValueErrorTextOrLink() {
    String trace = "0af7651916cd43dd8448eb211c80319c";
    String[] parent = {"traceparent", "00-" + trace + "-b7ad6b7169203331-01"};
    client(parent).query("SELECT PRIVATE_NAME FROM SALES.CUSTOMERS WHERE CITY = 'PRIVATE_VALUE'");
    String link =
        client(parent)
            .call("export_query", "{sql: 'VALUES 1', format: 'csv'}")
            .get("url")
            .asString();
    assertThat(Http.send(https, Http.request(link, parent)).statusCode()).isEqualTo(200);

    // Three requests, and two calls.
    List<JsonNode> spans =
        await()
            .until(
                () ->
                    SPANS.stream()
                        .filter(span -> span.get("traceId").asString().equals(trace))
                        .toList(),
                found -> found.size() == 5);

    assertThat(spans)
        .filteredOn(span -> span.get("name").asString().equals("execute_query"))
        .singleElement()
        .satisfies(
            span -> assertThat(span.at("/tags/db2i.sqlstate").asString()).isEqualTo("42703"));
    assertThat(SPANS.toString()).doesNotContain("PRIVATE_", link.substring(link.lastIndexOf('/')));
  }
}
