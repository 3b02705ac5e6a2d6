package io.db2imcp.cli;

import io.db2imcp.config.Endpoints;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.PrivateAccess.Purpose;
import io.db2imcp.json.Json;
import io.db2imcp.tools.schema.ToolJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A server in this process, and the launcher's private way in. It stops when the JVM does. */
final class PrivateServer {
  private static final String EVENT_DATA = "data: ";

  private final HttpClient http;
  private final String token = UUID.randomUUID().toString();
  private final Launch launch;
  private final URI endpoint;

  private PrivateServer(Map<String, String> given, Purpose purpose) {
    Map<String, String> settings = new HashMap<>(given);
    settings.put(PrivateAccess.TOKEN, token);
    settings.put(PrivateAccess.PURPOSE, purpose.name());
    Installation installation = Installation.current();
    launch = Launch.plan(settings, installation);
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY);
    if (launch.certificate() != null) {
      client.sslContext(launch.certificate().pinned());
    }
    http = client.build();
    HttpSettings address = launch.http();
    endpoint =
        URI.create(
            address.localUrl() + (purpose == Purpose.STDIO ? Endpoints.MAIN : Endpoints.COMMANDS));
    new EmbeddedLiberty(installation).start(launch);
  }

  /**
   * For a command that needs a system. Its work is a tool of {@code Vocabulary.COMMANDS}. The
   * server leaves alone the port, the audit log and the exports of one that runs with the same
   * settings.
   */
  static PrivateServer forCommand(Map<String, String> given) {
    Map<String, String> settings = closedToOthers(given);
    settings.put("MCP_AUDIT_LOG", "off");
    settings.put("EXPORT_ENABLED", "false");
    settings.put("RATE_LIMIT_ENABLED", "false");
    settings.put(MonitoringFeatures.SPANS_OFF, "true");
    settings.keySet().removeAll(List.of("LOG_DIR", "LOGS_DIR"));
    return new PrivateServer(settings, Purpose.COMMAND);
  }

  static PrivateServer forStdio(Map<String, String> given, Transport transport) {
    return new PrivateServer(
        transport == Transport.BOTH ? given : closedToOthers(given), Purpose.STDIO);
  }

  static Map<String, String> closedToOthers(Map<String, String> given) {
    Map<String, String> settings = new HashMap<>(given);
    settings.put("MCP_HTTP_HOST", "127.0.0.1");
    settings.put("MCP_HTTP_PORT", String.valueOf(freePort()));
    settings.put("MCP_TLS_ENABLED", "false");
    settings.put(MonitoringFeatures.METRICS, "false");
    settings.put("MCP_AUTH_MODE", "token");
    settings.put("MCP_AUTH_TOKEN", UUID.randomUUID().toString());
    return settings;
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Launch launch() {
    return launch;
  }

  /**
   * Calls a tool, and shows its progress on standard error.
   *
   * @throws StartException with the tool's message, if it fails
   */
  <R extends Record> R call(String tool, Record arguments, Class<R> result) {
    Map<String, Object> params =
        Map.of("name", tool, "arguments", arguments, "_meta", Map.of("progressToken", 1));
    byte[] request =
        ToolJson.MAPPER.writeValueAsBytes(
            Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params));
    JsonNode[] last = {Json.MAPPER.missingNode()};
    post(
        request,
        Map.of(),
        text -> {
          last[0] = Json.MAPPER.readTree(text);
          last[0].at("/params/message").asStringOpt().ifPresent(Main.CONSOLE::println);
        });
    JsonNode answer = last[0].at("/result/structuredContent");
    if (!answer.path("success").asBoolean(false)) {
      throw new StartException(last[0].at("/result/content/0/text").asString(last[0].toString()));
    }
    return ToolJson.MAPPER
        .readerFor(result)
        .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .readValue(answer);
  }

  /** Sends one message, and hands over each that comes back, as one line of JSON. */
  void post(byte[] message, Map<String, String> headers, Consumer<String> replies) {
    try (Stream<String> lines =
        http.send(request(message, headers), HttpResponse.BodyHandlers.ofLines()).body()) {
      lines.forEach(line -> deliver(line, replies));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** As {@link #post}, for an answer that stays open: no thread waits for it. Cancel to hang up. */
  CompletableFuture<?> listen(
      byte[] message, Map<String, String> headers, Consumer<String> replies) {
    Flow.Subscriber<String> lines =
        new Flow.Subscriber<>() {
          @Override
          public void onSubscribe(Flow.Subscription subscription) {
            subscription.request(Long.MAX_VALUE);
          }

          @Override
          public void onNext(String line) {
            deliver(line, replies);
          }

          // The future tells of either end.
          @Override
          public void onError(Throwable error) {}

          @Override
          public void onComplete() {}
        };
    return http.sendAsync(
        request(message, headers), HttpResponse.BodyHandlers.fromLineSubscriber(lines));
  }

  private HttpRequest request(byte[] message, Map<String, String> headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(endpoint)
            .header(PrivateAccess.HEADER, token)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofByteArray(message));
    headers.forEach(request::setHeader);
    return request.build();
  }

  private static void deliver(String line, Consumer<String> replies) {
    String data = line.startsWith(EVENT_DATA) ? line.substring(EVENT_DATA.length()) : line.strip();
    if (data.startsWith("{")) {
      replies.accept(data);
    }
  }
}
