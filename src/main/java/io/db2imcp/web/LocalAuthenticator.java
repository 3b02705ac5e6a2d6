package io.db2imcp.web;

import io.db2imcp.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** No proof is asked, so the caller must be on this machine, and not a proxy for somebody else. */
record LocalAuthenticator(boolean allowRemote) implements Authenticator {
  private static final Caller ANONYMOUS = new Caller("anonymous", "anonymous");

  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal {
    if (!allowRemote && !Peer.isLocal(request)) {
      throw HttpRefusal.forbidden(
          "With MCP_AUTH_MODE=none, only direct requests from this machine to a loopback address"
              + " are served. Choose jwt or token, or set MCP_ALLOW_UNAUTHENTICATED_HTTP=true.");
    }
    return ANONYMOUS;
  }
}
