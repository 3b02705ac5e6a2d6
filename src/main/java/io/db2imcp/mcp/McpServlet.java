package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.Client;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * MCP's Streamable HTTP transport, stateless, for the 2025 and 2026 protocols. The SDK's own
 * servlet serves only one of them, and cannot notice a client that hangs up while a statement runs.
 */
@WebServlet(
    urlPatterns = {Endpoints.MAIN, Endpoints.IBM, Endpoints.COMMANDS},
    asyncSupported = true)
public class McpServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final transient Settings settings;
  private final transient Endpoint endpoint;
  private final transient RunningRequests running;
  private final transient Listeners listeners;

  @Inject
  McpServlet(Settings settings, Endpoint endpoint, RunningRequests running, Listeners listeners) {
    this.settings = settings;
    this.endpoint = endpoint;
    this.running = running;
    this.listeners = listeners;
  }

  @Override
  protected void service(HttpServletRequest http, HttpServletResponse response) throws IOException {
    try {
      Vocabulary vocabulary = settings.vocabularyAt(http.getServletPath());
      if (vocabulary == null) {
        throw new BadRequest(
            404,
            ErrorCodes.INVALID_REQUEST,
            "No tools are served at this path: see MCP_VOCABULARY.");
      }
      if (!http.getMethod().equals("POST")) {
        response.setHeader("Allow", "POST");
        throw new BadRequest(
            405, ErrorCodes.INVALID_REQUEST, "Send MCP messages with POST: there is no stream.");
      }
      Caller caller = (Caller) Objects.requireNonNull(http.getAttribute(Caller.ATTRIBUTE));
      MessageReader.Body body = MessageReader.read(http);
      List<JSONRPCRequest> requests = new ArrayList<>();
      for (JSONRPCMessage message : body.messages()) {
        if (message instanceof JSONRPCRequest request) {
          requests.add(request);
        } else {
          accept(message, Sender.of(caller, http));
        }
      }
      if (requests.isEmpty()) {
        response.setStatus(202);
        return;
      }
      if (requests.get(0).method().equals("initialize")) {
        Sender.giveTag(response);
      }
      answer(requests, body.isBatch(), caller, vocabulary, http);
    } catch (BadRequest e) {
      Exchange.refuse(response, e);
    }
  }

  /** The requests of a batch run one after another. */
  private void answer(
      List<JSONRPCRequest> messages,
      boolean isBatch,
      Caller caller,
      Vocabulary vocabulary,
      HttpServletRequest http) {
    JSONRPCRequest first = messages.get(0);
    ProtocolVersion protocol = ProtocolVersion.of(http, first);
    if (protocol instanceof Protocol2026 && first.method().equals(Listener.METHOD)) {
      listeners.add(first, caller, http);
      return;
    }
    if (running.isFull()) {
      throw BadRequest.notNow(
          503, first.id(), "The server has too many calls in progress. Try again shortly.");
    }
    Exchange exchange =
        new Exchange(http.startAsync(), isBatch ? null : progressToken(http, first));
    String baseUrl = (String) http.getAttribute(Endpoints.BASE_URL_ATTRIBUTE);
    Map<Object, Cancellation> cancellations = new LinkedHashMap<>();
    List<Supplier<JSONRPCResponse>> answers = new ArrayList<>();
    for (JSONRPCRequest message : messages) {
      Request request =
          new Request(
              caller, vocabulary, baseUrl, client(http, message), new Cancellation(), exchange);
      cancellations.put(message.id(), request.cancellation());
      answers.add(() -> protocol.answer(message, request, endpoint));
    }
    running.run(
        Sender.of(caller, http),
        cancellations,
        exchange,
        () -> {
          List<JSONRPCResponse> responses = answers.stream().map(Supplier::get).toList();
          exchange.send(protocol.status(responses.get(0)), isBatch ? responses : responses.get(0));
        });
  }

  private static @Nullable Object progressToken(HttpServletRequest http, JSONRPCRequest message) {
    Object token = MessageReader.meta(message).get("progressToken");
    boolean readsEvents = String.valueOf(http.getHeader("Accept")).contains("text/event-stream");
    return readsEvents && (token instanceof String || token instanceof Number) ? token : null;
  }

  private static @Nullable Client client(HttpServletRequest http, JSONRPCRequest message) {
    if (MessageReader.meta(message).get(MetaKeys.CLIENT_INFO) instanceof Map<?, ?> info
        && info.get("name") instanceof String name) {
      return new Client(name, Objects.toString(info.get("version"), null), null);
    }
    String userAgent = http.getHeader("User-Agent");
    return userAgent == null ? null : new Client(null, null, userAgent);
  }

  private void accept(JSONRPCMessage message, Sender sender) {
    if (message instanceof JSONRPCNotification notification
        && notification.method().equals("notifications/cancelled")
        && notification.params() instanceof Map<?, ?> params
        && params.get("requestId") != null) {
      running.cancel(sender, params.get("requestId"));
    }
  }
}
