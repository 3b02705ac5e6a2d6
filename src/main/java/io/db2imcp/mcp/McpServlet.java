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
import java.util.Map;
import java.util.Objects;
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
      JSONRPCMessage message = MessageReader.read(http);
      if (message instanceof JSONRPCRequest request) {
        answer(request, caller, vocabulary, http);
      } else {
        accept(message, caller);
        response.setStatus(202);
      }
    } catch (BadRequest e) {
      Exchange.refuse(response, e);
    }
  }

  private void answer(
      JSONRPCRequest message, Caller caller, Vocabulary vocabulary, HttpServletRequest http) {
    ProtocolVersion protocol = ProtocolVersion.of(http, message);
    if (protocol instanceof Protocol2026 && message.method().equals(Listener.METHOD)) {
      listeners.add(message, caller, http);
      return;
    }
    if (running.isFull()) {
      throw BadRequest.notNow(
          503, message.id(), "The server has too many calls in progress. Try again shortly.");
    }
    Exchange exchange = new Exchange(http.startAsync(), progressToken(http, message));
    Request request =
        new Request(
            caller,
            vocabulary,
            (String) http.getAttribute(Endpoints.BASE_URL_ATTRIBUTE),
            client(http, message),
            new Cancellation(),
            exchange);
    running.run(
        request,
        message.id(),
        exchange,
        () -> {
          JSONRPCResponse response = protocol.answer(message, request, endpoint);
          exchange.send(protocol.status(response), response);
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

  private void accept(JSONRPCMessage message, Caller caller) {
    if (message instanceof JSONRPCNotification notification
        && notification.method().equals("notifications/cancelled")
        && notification.params() instanceof Map<?, ?> params
        && params.get("requestId") != null) {
      running.cancel(caller, params.get("requestId"));
    }
  }
}
