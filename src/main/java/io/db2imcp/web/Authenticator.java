package io.db2imcp.web;

import io.db2imcp.access.Caller;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;

/**
 * One {@code MCP_AUTH_MODE}. Nothing else decides who a caller is: roles, limits and the audit go
 * by the {@link Caller} that it returns.
 */
interface Authenticator {
  Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal, IOException, ServletException;

  static Optional<String> bearerToken(HttpServletRequest request) {
    String scheme = "Bearer ";
    return Optional.ofNullable(request.getHeader("Authorization"))
        .filter(header -> header.regionMatches(true, 0, scheme, 0, scheme.length()))
        .map(header -> header.substring(scheme.length()).strip());
  }
}
