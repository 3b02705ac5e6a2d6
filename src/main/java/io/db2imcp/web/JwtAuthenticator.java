package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.access.issuer.IssuerKeys;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.json.Json;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Takes the token that Liberty has verified. The mpJwt feature may be off in the other modes, so
 * its types stay out of method signatures, which Liberty reads at start.
 *
 * @param keys null where Liberty's own configuration holds the keys
 */
record JwtAuthenticator(AuthSettings.Jwt settings, HttpSettings http, @Nullable IssuerKeys keys)
    implements Authenticator {
  private static final int DOTS_IF_ENCRYPTED = 4;

  @Override
  public Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal, IOException, ServletException {
    Optional<String> bearer = Authenticator.bearerToken(request);
    if (bearer.isEmpty()) {
      throw HttpRefusal.unauthorized("Sign in, and send the access token.", challenge(request, ""));
    }
    String token = bearer.get();
    // Its signature is out of our sight, so nothing would tell that its key has been withdrawn.
    if (StringUtils.countMatches(token, '.') == DOTS_IF_ENCRYPTED) {
      throw invalid(request, "An encrypted token is not accepted. The issuer must only sign it.");
    }
    if (!request.getHeader("Authorization").startsWith("Bearer ")) {
      // Unasked, Liberty looks only at that spelling of the scheme.
      request.authenticate(new Unanswered(response));
    }
    if (keys != null) {
      verifyWithCurrentKeys(request, response, token, keys);
    }
    Caller caller =
        verified(request, token)
            .orElseThrow(
                () ->
                    invalid(
                        request,
                        "The access token has expired, or its signature, issuer or audience is not accepted."));
    if (!caller.claims().isAccessToken()) {
      throw invalid(
          request, "This is not an access token. An ID token or a refresh token is not accepted.");
    }
    request.setAttribute(Caller.ATTRIBUTE, caller); // So that the record of a refusal names them.
    if (!caller.claims().scopes().containsAll(settings.requiredScopes())) {
      throw HttpRefusal.insufficientScope(
          "The access token must have these scopes: "
              + String.join(", ", settings.requiredScopes())
              + ".",
          challenge(request, ", error=\"insufficient_scope\""));
    }
    return caller;
  }

  /** Liberty has looked at the token before this filter, with the keys that were held then. */
  private void verifyWithCurrentKeys(
      HttpServletRequest request, HttpServletResponse response, String token, IssuerKeys keys)
      throws HttpRefusal, IOException, ServletException {
    JsonNode header = part(token, 0);
    if (request.getUserPrincipal() == null && header.has("alg")) {
      // It may be signed with a key that the issuer has only just published.
      if (!keys.holds(header.path("kid").stringValue("")) && !keys.refresh()) {
        throw noKeys();
      }
      request.authenticate(new Unanswered(response));
    }
    if (!keys.areFresh()) {
      throw noKeys();
    }
    // Liberty remembers the tokens that it has accepted, and does not check their signatures again.
    if (header.has("alg") && !keys.haveSigned(token, header.path("alg").stringValue(""))) {
      throw invalid(
          request, "The access token is not signed with a key that the issuer publishes.");
    }
  }

  private static HttpRefusal noKeys() {
    return HttpRefusal.unavailable(
        "The token cannot be checked, because the server cannot fetch the identity provider's keys. Try again later.");
  }

  private Optional<Caller> verified(HttpServletRequest request, String bearer) {
    // A shared server may accept other applications' tokens, and their single sign-on cookies.
    if (request.getUserPrincipal() instanceof JsonWebToken token
        && bearer.equals(token.getRawToken())
        && settings.issuer().equals(token.getIssuer())
        && token.getAudience() != null
        && !Collections.disjoint(settings.audiences(), token.getAudience())) {
      String identity = token.getName();
      for (String claim : List.of("email", "upn", "preferred_username")) {
        identity = token.<Object>getClaim(claim) instanceof String name ? name : identity;
      }
      // From the verified text, which unlike Liberty's view of it has each claim as JSON.
      Claims claims = new Claims(part(bearer, 1));
      return Optional.of(
          new Caller(
              identity, token.getIssuer() + " " + token.getName(), token.getSubject(), claims));
    }
    return Optional.empty();
  }

  /** The header or the claims of a signed token. */
  private static JsonNode part(String token, int index) {
    String[] parts = token.split("\\.");
    return parts.length == 3
        ? Json.treeOrMissing(Base64.decodeBase64(parts[index]))
        : Json.MAPPER.missingNode();
  }

  private HttpRefusal invalid(HttpServletRequest request, String reason) {
    return HttpRefusal.unauthorized(reason, challenge(request, ", error=\"invalid_token\""));
  }

  private String challenge(HttpServletRequest request, String error) {
    String metadata = ResourceMetadata.addressFor(request, http);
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
