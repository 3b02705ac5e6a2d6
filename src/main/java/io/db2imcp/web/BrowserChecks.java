package io.db2imcp.web;

import io.db2imcp.config.HttpSettings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Keeps other sites' pages out: by Host against DNS rebinding, and by Origin. */
record BrowserChecks(HttpSettings settings) {
  void check(HttpServletRequest request, HttpServletResponse response) throws HttpRefusal {
    String host = hostHeader(request);
    String name = HttpSettings.hostName(host);
    if (!HttpSettings.isLoopback(name) && !listed(settings.allowedHosts(), name)) {
      throw HttpRefusal.forbidden(
          "This Host is not allowed. Name it in MCP_PUBLIC_URL or MCP_ALLOWED_HOSTS.");
    }
    String origin = request.getHeader("Origin");
    if (origin == null || isOwn(origin, host)) {
      return;
    }
    if (!listed(settings.allowedOrigins(), origin.toLowerCase(Locale.ROOT))) {
      throw HttpRefusal.forbidden("This Origin is not allowed. Name it in MCP_CORS_ORIGINS.");
    }
    response.setHeader("Access-Control-Allow-Origin", origin);
    response.setHeader("Access-Control-Expose-Headers", "WWW-Authenticate, Mcp-Session-Id");
    response.addHeader("Vary", "Origin");
  }

  /** HTTP/2 has no Host header. Liberty gives its :authority as the server's name and port. */
  static String hostHeader(HttpServletRequest request) {
    String host = request.getHeader("Host");
    if (host != null || !request.getProtocol().startsWith("HTTP/2")) {
      return Objects.requireNonNullElse(host, "");
    }
    int port = request.getServerPort();
    return request.getServerName() + (port == (request.isSecure() ? 443 : 80) ? "" : ":" + port);
  }

  static void answerPreflight(HttpServletResponse response) {
    response.setStatus(204);
    response.setHeader("Access-Control-Allow-Methods", "GET, POST");
    response.setHeader(
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id");
  }

  private boolean isOwn(String origin, String host) {
    URI publicUrl = settings.publicUrl();
    return origin.equalsIgnoreCase("http://" + host)
        || origin.equalsIgnoreCase("https://" + host)
        || (publicUrl != null
            && origin.equalsIgnoreCase(publicUrl.getScheme() + "://" + publicUrl.getAuthority()));
  }

  private static boolean listed(Set<String> allowed, String value) {
    return allowed.contains("*") || allowed.contains(value);
  }
}
