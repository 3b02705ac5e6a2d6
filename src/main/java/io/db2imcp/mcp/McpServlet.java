package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.Client;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.query.AnswerMemory;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import jakarta.inject.Inject;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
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
  private static final Logger LOG = Logger.getLogger(McpServlet.class.getName());
  private static final Pattern BUDGET = Pattern.compile("(?:^|&)budget=([^&]*)");

  private final transient Settings settings;
  private final transient Endpoint endpoint;
  private final transient RunningRequests running;
  private final transient Listeners listeners;
  private final transient AnswerMemory memory;

  /** A request whose body is still unread, with what only the container's thread can ask of it. */
  private record Arrival(
      Caller caller,
      Vocabulary vocabulary,
      int budget,
      String baseUrl,
      HttpServletRequest http,
      InputStream body,
      HttpServletResponse response,
      AsyncContext context) {}

  @Inject
  McpServlet(
      Settings settings,
      Endpoint endpoint,
      RunningRequests running,
      Listeners listeners,
      AnswerMemory memory) {
    this.memory = memory;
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
      Arrival arrival =
          new Arrival(
              caller,
              vocabulary,
              budget(http.getQueryString()),
              (String) http.getAttribute(Endpoints.BASE_URL_ATTRIBUTE),
              http,
              http.getInputStream(),
              response,
              http.startAsync());
      arrival.context().setTimeout(0); // Each call has a deadline of its own.
      running.receive(caller, () -> serve(arrival));
    } catch (BadRequest e) {
      Exchange.refuse(response, e);
      if (http.isAsyncStarted()) {
        http.getAsyncContext().complete();
      }
    }
  }

  /** Not through {@code getParameter}, which would wait for the body of a form. */
  private static int budget(@Nullable String query) {
    Matcher given = BUDGET.matcher(Objects.toString(query, ""));
    if (!given.find()) {
      return AnswerSpace.NO_BUDGET;
    }
    int characters = NumberUtils.toInt(given.group(1));
    if (characters < QuerySettings.LEAST_BUDGET || characters > QuerySettings.MOST_BUDGET) {
      throw new BadRequest(
          400,
          ErrorCodes.INVALID_REQUEST,
          "The budget in the address must be a number of characters from %d to %d, as in ?budget=40000."
              .formatted(QuerySettings.LEAST_BUDGET, QuerySettings.MOST_BUDGET));
    }
    return characters;
  }

  private void serve(Arrival arrival) {
    try {
      MessageReader.Body body = MessageReader.read(arrival.http(), arrival.body());
      List<JSONRPCRequest> requests = new ArrayList<>();
      for (JSONRPCMessage message : body.messages()) {
        if (message instanceof JSONRPCRequest request) {
          requests.add(request);
        } else {
          accept(message, Sender.of(arrival.caller(), arrival.http()));
        }
      }
      if (!requests.isEmpty()) {
        answer(requests, body.isBatch(), arrival);
        return;
      }
      arrival.response().setStatus(202);
    } catch (BadRequest e) {
      Exchange.refuse(arrival.response(), e);
    } catch (IOException e) {
      Exchange.refuse(
          arrival.response(),
          new BadRequest(400, ErrorCodes.PARSE_ERROR, "The body did not arrive in full."));
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A request could not be read", e);
      Exchange.refuse(arrival.response(), BadRequest.internal(null));
    }
    arrival.context().complete();
  }

  /** The requests of a batch run one after another. */
  private void answer(List<JSONRPCRequest> messages, boolean isBatch, Arrival arrival) {
    HttpServletRequest http = arrival.http();
    JSONRPCRequest first = messages.get(0);
    if (first.method().equals("initialize")) {
      Sender.giveTag(arrival.response());
    }
    ProtocolVersion protocol = ProtocolVersion.of(http, first);
    if (protocol instanceof Protocol2026 && first.method().equals(Listener.METHOD)) {
      listeners.add(first, arrival.caller(), arrival.context());
      return;
    }
    Exchange exchange =
        new Exchange(arrival.context(), isBatch ? null : progressToken(http, first));
    try (AnswerMemory.Share share = memory.open()) {
      AnswerSpace space = new AnswerSpace(arrival.budget(), share);
      Map<Object, Cancellation> cancellations = new LinkedHashMap<>();
      List<Supplier<JSONRPCResponse>> answers = new ArrayList<>();
      for (JSONRPCRequest message : messages) {
        Request request =
            new Request(
                arrival.caller(),
                arrival.vocabulary(),
                arrival.baseUrl(),
                client(http, message),
                new Cancellation(),
                exchange,
                space);
        cancellations.put(message.id(), request.cancellation());
        answers.add(() -> protocol.answer(message, request, endpoint));
      }
      running.run(
          Sender.of(arrival.caller(), http),
          cancellations,
          exchange,
          () -> exchange.send(written(answers, isBatch, protocol), share));
    }
  }

  /** A method of its own, so that only the bytes are still held while the client reads them. */
  private static AnswerBytes written(
      List<Supplier<JSONRPCResponse>> answers, boolean isBatch, ProtocolVersion protocol) {
    List<JSONRPCResponse> responses = answers.stream().map(Supplier::get).toList();
    return new AnswerBytes(
        protocol.status(responses.get(0)), isBatch ? responses : responses.get(0));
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
    return Client.ofUserAgent(http.getHeader("User-Agent"));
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
