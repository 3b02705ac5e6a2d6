package io.db2imcp.launcher;

import io.db2imcp.config.Endpoints;
import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.StartException;
import io.db2imcp.json.Json;
import io.db2imcp.tools.schema.ToolJson;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A server in this process, and a client that calls it with the launcher's token. */
public final class PrivateServer {
  private static final String EVENT_DATA = "data: ";

  private final HttpClient http;
  private final LaunchPlan plan;
  private final String token;
  private final URI endpoint;
  private final PrintStream err;

  /** Starts the server, in any mode but HTTP, and prints the notices of its plan. */
  public PrivateServer(RunMode mode, Map<String, String> settings, Invocation invocation) {
    plan = LaunchPlan.plan(mode, settings, invocation.installation());
    token = plan.settings().privateAccess().orElseThrow().token();
    endpoint = URI.create(localUrl() + (mode.isCommand() ? Endpoints.COMMANDS : Endpoints.MAIN));
    err = invocation.err();
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY);
    if (plan.certificate() != null) {
      client.sslContext(plan.certificate().pinned());
    }
    http = client.build();
    new EmbeddedLiberty(invocation).start(plan);
    if (mode != RunMode.DOCTOR) { // The doctor puts them in its report.
      plan.notices().forEach(err::println);
    }
  }

  public String localUrl() {
    return plan.settings().http().localUrl();
  }

  /**
   * Calls a tool, and shows its progress on standard error.
   *
   * @throws StartException with the tool's message, if it fails
   */
  public <R extends Record> R call(String tool, Record arguments, Class<R> result) {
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
          last[0].at("/params/message").asStringOpt().ifPresent(err::println);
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

          // The returned future reports both an error and the end.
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
