package io.db2imcp.web;

import io.db2imcp.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Everyone who holds the shared token is the same caller. */
final class TokenAuthenticator implements Authenticator {
  private static final Caller HOLDER = new Caller("token", "token");

  private final String token;

  TokenAuthenticator(String token) {
    this.token = token;
  }

  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal {
    if (!matches(Authenticator.bearerToken(request).orElse(null), token)) {
      throw HttpRefusal.unauthorized(
          "Send the server's token in the header Authorization: Bearer TOKEN.",
          "Bearer realm=\"db2i-mcp\"");
    }
    return HOLDER;
  }

  /** In a time that does not depend on how much of the token is right. */
  static boolean matches(@Nullable String given, String token) {
    return given != null
        && MessageDigest.isEqual(
            given.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
  }
}
