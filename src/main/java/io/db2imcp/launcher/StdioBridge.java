package io.db2imcp.launcher;

import io.db2imcp.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** MCP's stdio transport: a message on each line, carried to the private server and back. */
public final class StdioBridge {
  private static final int CALLS_AT_ONCE = 32;
  private static final int DRAIN_SECONDS = 30;

  private final PrivateServer server;
  private final PrintStream out;
  private final ExecutorService calls = Executors.newFixedThreadPool(CALLS_AT_ONCE);
  private final Map<JsonNode, Future<?>> running = new ConcurrentHashMap<>();
  private final Map<String, String> clientHeader =
      new ConcurrentHashMap<>(Map.of("User-Agent", "stdio"));

  public StdioBridge(PrivateServer server, PrintStream out) {
    this.server = server;
    this.out = out;
  }

  /** Returns when the input has ended and what was asked has been answered. */
  public void serve(InputStream in) throws IOException, InterruptedException {
    // Latin-1 keeps every byte as it is, so that the server alone judges the encoding.
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(in, StandardCharsets.ISO_8859_1));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!line.isBlank()) {
        accept(line.getBytes(StandardCharsets.ISO_8859_1));
      }
    }
    calls.shutdown();
    calls.awaitTermination(DRAIN_SECONDS, TimeUnit.SECONDS);
    running.values().forEach(open -> open.cancel(true)); // A subscription has no end to wait for.
  }

  private void accept(byte[] bytes) {
    // What is not JSON goes to the server too, whose error says where.
    JsonNode message = Json.treeOrMissing(bytes);
    JsonNode id = message.path("id");
    if (message.path("method").asString("").equals("notifications/cancelled")) {
      // Hanging up is how the server is told, and a cancelled request gets no answer.
      Future<?> cancelled = running.remove(message.at("/params/requestId"));
      if (cancelled != null) {
        cancelled.cancel(true);
      }
      return;
    }
    message
        .at("/params/clientInfo/name")
        .asStringOpt()
        .ifPresent(name -> clientHeader.put("User-Agent", printable(name)));
    if (message.path("method").asString("").equals("subscriptions/listen")) {
      CompletableFuture<?> stream = server.listen(bytes, headers(message), this::write);
      running.put(id, stream);
      stream.whenComplete((response, error) -> running.remove(id, stream));
      return;
    }
    FutureTask<Boolean> task = new FutureTask<>(() -> carry(bytes, message), true);
    running.put(id, task);
    calls.execute(
        () -> {
          task.run();
          running.remove(id, task);
        });
  }

  private void carry(byte[] bytes, JsonNode message) {
    try {
      server.post(bytes, headers(message), this::write);
    } catch (UncheckedIOException e) {
      if (running.containsKey(message.path("id")) && message.has("id")) {
        String reason = "No answer: the message is over 1 MiB, or the server is stopping.";
        Map<String, Object> error = Map.of("code", -32603, "message", reason);
        write(
            Json.MAPPER.writeValueAsString(
                Map.of("jsonrpc", "2.0", "id", message.get("id"), "error", error)));
      }
    }
  }

  /** Over HTTP, protocol 2026-07-28 needs headers that repeat the version, method and name. */
  private Map<String, String> headers(JsonNode message) {
    Map<String, String> headers = new HashMap<>(clientHeader);
    JsonNode params = message.path("params");
    String version =
        params.path("_meta").path("io.modelcontextprotocol/protocolVersion").asString("");
    if (!version.isEmpty()) {
      String name = params.path("name").asString(params.path("uri").asString(""));
      headers.put("MCP-Protocol-Version", printable(version));
      headers.put("Mcp-Method", printable(message.path("method").asString("")));
      headers.put(
          "Mcp-Name",
          "=?base64?"
              + Base64.getEncoder().encodeToString(name.getBytes(StandardCharsets.UTF_8))
              + "?=");
    }
    return headers;
  }

  private static String printable(String text) {
    return StringUtils.left(text, 200).replaceAll("[^ -~]", "?");
  }

  private synchronized void write(String line) {
    out.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8));
    out.flush();
  }
}
