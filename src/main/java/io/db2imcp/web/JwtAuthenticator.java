package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.json.Json;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.jwt.JsonWebToken;

/**
 * Takes the token that Liberty has verified. The mpJwt feature may be off in the other modes, so
 * its types stay out of method signatures, which Liberty reads at start.
 */
record JwtAuthenticator(AuthSettings.Jwt settings, HttpSettings http) implements Authenticator {
  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal, IOException, ServletException {
    Optional<String> bearer = Authenticator.bearerToken(request);
    if (bearer.isEmpty()) {
      throw HttpRefusal.unauthorized("Sign in, and send the access token.", challenge(request, ""));
    }
    if (!request.getHeader("Authorization").startsWith("Bearer ")) {
      // Unasked, Liberty looks only at that spelling of the scheme.
      request.authenticate(new Unanswered(response));
    }
    // A shared server may accept other applications' tokens, and their single sign-on cookies.
    if (request.getUserPrincipal() instanceof JsonWebToken token
        && bearer.get().equals(token.getRawToken())
        && settings.issuer().equals(token.getIssuer())
        && token.getAudience() != null
        && !Collections.disjoint(settings.audiences(), token.getAudience())) {
      String identity = token.getName();
      for (String claim : List.of("email", "upn", "preferred_username")) {
        identity = token.<Object>getClaim(claim) instanceof String name ? name : identity;
      }
      return new Caller(
          identity,
          token.getIssuer() + " " + token.getName(),
          token.getSubject(),
          claims(bearer.get()));
    }
    throw HttpRefusal.unauthorized(
        "The access token has expired, or its signature, issuer or audience is not accepted.",
        challenge(request, ", error=\"invalid_token\""));
  }

  /** From the verified text, which unlike Liberty's view of it has each claim as JSON. */
  private static Claims claims(String token) {
    String[] parts = token.split("\\.");
    // An encrypted token has five parts, and its claims are not read.
    return parts.length == 3
        ? new Claims(Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1])))
        : Claims.NONE;
  }

  private String challenge(HttpServletRequest request, String error) {
    String path = request.getServletPath();
    String endpoint =
        path.equals(Endpoints.IBM) || path.equals(http.endpointPath()) ? path : Endpoints.MAIN;
    String metadata = PublicUrl.of(request, http) + ResourceMetadata.PATH + endpoint;
    String scope =
        settings.scopes().isEmpty() ? "" : ", scope=\"" + String.join(" ", settings.scopes()) + '"';
    return "Bearer resource_metadata=\"" + metadata + '"' + scope + error;
  }

  /** Keeps Liberty from sending its own challenge in place of ours. */
  private static final class Unanswered extends HttpServletResponseWrapper {
    Unanswered(HttpServletResponse response) {
      super(response);
    }

    @Override
    public void sendError(int status) {}

    @Override
    public void sendError(int status, String message) {}
  }
}
