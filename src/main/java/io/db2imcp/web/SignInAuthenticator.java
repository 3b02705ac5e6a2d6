package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.signin.SignIns;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Takes the tokens that this server gave for an IBM i password. */
record SignInAuthenticator(SignIns signIns, HttpSettings http) implements Authenticator {
  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal {
    Optional<String> token = Authenticator.bearerToken(request);
    if (token.isEmpty()) {
      String route = signIns.settings().ibmKeys() == null ? "/auth" : "/api/v1/auth";
      throw HttpRefusal.unauthorized(
          "Sign in with your IBM i profile at POST " + route + ", and send the access token.",
          challenge(request));
    }
    try {
      return signIns
          .callerOf(token.get())
          .orElseThrow(
              () ->
                  HttpRefusal.invalidToken(
                      "The access token is wrong or has expired, or its sign-in has ended.",
                      challenge(request) + ", error=\"invalid_token\""));
    } catch (UncheckedIOException e) {
      throw HttpRefusal.unavailable(
          "The token cannot be checked, because the folder of sign-ins (MCP_OAUTH_STATE_DIR)"
              + " cannot be read. Try again later.");
    }
  }

  private String challenge(HttpServletRequest request) {
    return signIns.settings().oauth() == null
        ? "Bearer realm=\"db2i-mcp\""
        : "Bearer resource_metadata=\"%s%s\""
            .formatted(ResourceMetadata.addressFor(request, http), ResourceMetadata.query(request));
  }
}
