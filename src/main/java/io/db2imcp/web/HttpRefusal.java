package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.RefusedRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that is refused before it reaches a servlet. */
final class HttpRefusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String error;
  private final @Nullable String challenge;

  private HttpRefusal(int status, String error, String message, @Nullable String challenge) {
    super(message, null, false, false);
    this.status = status;
    this.error = error;
    this.challenge = challenge;
  }

  static HttpRefusal forbidden(String message) {
    return new HttpRefusal(403, "forbidden", message, null);
  }

  static HttpRefusal insufficientScope(String message, String challenge) {
    return new HttpRefusal(403, "insufficient_scope", message, challenge);
  }

  /** For a fault that is not the caller's, so that their client tries again and keeps its token. */
  static HttpRefusal unavailable(String message) {
    return new HttpRefusal(503, "temporarily_unavailable", message, null);
  }

  static HttpRefusal unauthorized(String message, String challenge) {
    return new HttpRefusal(401, "unauthorized", message, challenge);
  }

  static HttpRefusal invalidToken(String message, String challenge) {
    return new HttpRefusal(401, "invalid_token", message, challenge);
  }

  RefusedRequest forAudit(HttpServletRequest request) {
    Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
    return RefusedRequest.of(
        status,
        String.valueOf(getMessage()),
        request.getServletPath(),
        request.getRemoteAddr(),
        caller,
        request.getHeader("User-Agent"));
  }

  void send(HttpServletResponse response) throws IOException {
    response.setStatus(status);
    if (challenge != null) {
      response.setHeader("WWW-Authenticate", challenge);
    }
    if (status == 503) {
      response.setHeader("Retry-After", "10");
    }
    Map<String, String> body =
        Map.of("error", error, "error_description", String.valueOf(getMessage()));
    JsonBody.send(response, body);
  }
}
