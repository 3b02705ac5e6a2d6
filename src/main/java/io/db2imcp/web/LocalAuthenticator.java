package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.config.HttpSettings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;

/** No proof is asked, so the caller must be on this machine, and not a proxy for somebody else. */
record LocalAuthenticator(boolean allowRemote) implements Authenticator {
  private static final Caller ANONYMOUS = new Caller("anonymous", "anonymous");
  private static final List<String> FORWARDING_HEADERS =
      List.of(
          "Forwarded",
          "X-Forwarded-For",
          "X-Forwarded-Host",
          "X-Forwarded-Proto",
          "X-Real-IP",
          "Via",
          "$WSRA");

  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal {
    if (!allowRemote && !isLocal(request)) {
      throw HttpRefusal.forbidden(
          "With MCP_AUTH_MODE=none, only direct requests from this machine to a loopback address"
              + " are served. Choose jwt or token, or set MCP_ALLOW_UNAUTHENTICATED_HTTP=true.");
    }
    return ANONYMOUS;
  }

  private static boolean isLocal(HttpServletRequest request) {
    return HttpSettings.isLoopback(HttpSettings.hostName(request.getRemoteAddr()))
        && HttpSettings.isLoopback(HttpSettings.hostName(BrowserChecks.hostHeader(request)))
        && FORWARDING_HEADERS.stream().allMatch(header -> request.getHeader(header) == null);
  }
}
