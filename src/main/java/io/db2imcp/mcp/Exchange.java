package io.db2imcp.mcp;

import io.db2imcp.json.Json;
import io.db2imcp.query.AnswerMemory;
import io.db2imcp.tools.request.Progress;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The response to one request: plain JSON, or an event stream once a call that asked for progress
 * has something to send early. The request's thread, a timed task's and a statement's all write.
 */
final class Exchange implements Progress {
  private static final Logger LOG = Logger.getLogger(Exchange.class.getName());
  private static final String EVENT_START = "event: message\ndata: ";
  private static final String EVENT_END = "\n\n";

  private final AsyncContext context;
  private final HttpServletResponse response;
  private final @Nullable Object progressToken;
  private final boolean streams;
  private boolean sent;

  /**
   * @param progressToken null unless the client wants progress and can read an event stream
   */
  Exchange(AsyncContext context, @Nullable Object progressToken) {
    this(context, progressToken, progressToken != null);
  }

  private Exchange(AsyncContext context, @Nullable Object progressToken, boolean streams) {
    this.context = context;
    this.response = (HttpServletResponse) context.getResponse();
    this.progressToken = progressToken;
    this.streams = streams;
  }

  /** For a request whose answer is a stream of notifications. */
  static Exchange streaming(AsyncContext context) {
    return new Exchange(context, null, true);
  }

  /**
   * A servlet learns that its client has gone only by writing. JSON may start with blanks, and a
   * stream may hold comments, so this sends one, which also keeps proxies from timing out.
   */
  boolean clientIsThere() {
    return sendEarly(streams ? ":\n\n" : " ");
  }

  @Override
  public void report(long done, String message) {
    if (progressToken != null) {
      Map<String, Object> params =
          Map.of("progressToken", progressToken, "progress", done, "message", message);
      announce(new JSONRPCNotification("notifications/progress", params));
    }
  }

  void announce(JSONRPCNotification notification) {
    sendEarly(event(notification));
  }

  private synchronized boolean sendEarly(String text) {
    if (sent) {
      return true;
    }
    try {
      if (!response.isCommitted()) {
        begin(response, 200, streams ? "text/event-stream" : "application/json");
        response.setHeader("X-Accel-Buffering", "no");
      }
      response.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
      response.flushBuffer();
      response.getOutputStream().flush(); // Liberty holds back what the first flush commits.
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * @param message a response, or a list of them for a batch
   */
  void send(int status, Object message) {
    send(new AnswerBytes(status, message), AnswerMemory.unshared());
  }

  void send(AnswerBytes answer, AnswerMemory.Share memory) {
    // From here on nobody else writes, so a client that reads slowly holds up no other thread.
    synchronized (this) {
      sent = true;
    }
    write(response, answer, streams && response.isCommitted(), memory);
  }

  synchronized void end() {
    sent = true;
    context.complete();
  }

  static void refuse(HttpServletResponse response, BadRequest problem) {
    write(
        response,
        new AnswerBytes(problem.status(), problem.response()),
        false,
        AnswerMemory.unshared());
  }

  private static void write(
      HttpServletResponse response,
      AnswerBytes answer,
      boolean asEvent,
      AnswerMemory.Share memory) {
    if (!response.isCommitted()) {
      begin(response, answer.status(), "application/json");
      response.setContentLengthLong(answer.size());
    }
    try {
      OutputStream out = response.getOutputStream();
      if (asEvent) {
        out.write(EVENT_START.getBytes(StandardCharsets.UTF_8));
      }
      answer.sendTo(out, memory);
      if (asEvent) {
        out.write(EVENT_END.getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      LOG.log(Level.FINE, "The client left before its answer", e);
    }
  }

  private static String event(Object message) {
    return EVENT_START + Json.MAPPER.writeValueAsString(message) + EVENT_END;
  }

  private static void begin(HttpServletResponse response, int status, String contentType) {
    response.setStatus(status);
    response.setContentType(contentType);
    response.setHeader("Cache-Control", "no-store");
  }
}
