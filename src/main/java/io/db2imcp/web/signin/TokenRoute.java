package io.db2imcp.web.signin;

import com.nimbusds.common.contenttype.ContentType;
import com.nimbusds.oauth2.sdk.AccessTokenResponse;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.TokenErrorResponse;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.PlainClientSecret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.token.Tokens;
import io.db2imcp.signin.Login;
import io.db2imcp.signin.Logins;
import io.db2imcp.signin.SignIns;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/**
 * {@code /oauth/token}: exchanges a code or a refresh token, each of which works once.
 *
 * @param refreshLifetime zero for no refresh tokens
 */
record TokenRoute(
    SignIns signIns, OAuthClients clients, Resources resources, Duration refreshLifetime) {

  HTTPResponse post(SignInRequest request) {
    Optional<String> grantType = request.form().get("grant_type");
    if (grantType.filter(type -> !type.matches("authorization_code|refresh_token")).isPresent()) {
      return error(OAuth2Error.UNSUPPORTED_GRANT_TYPE);
    }
    if (grantType.isEmpty()) {
      return error(OAuth2Error.INVALID_REQUEST.setDescription("Send a form with one grant_type."));
    }
    TokenRequest asked;
    try {
      asked = TokenRequest.parse(forNimbus(request));
    } catch (ParseException e) {
      return error(Objects.requireNonNullElse(e.getErrorObject(), OAuth2Error.INVALID_REQUEST));
    }
    OAuthClient client = authenticated(asked, request).orElse(null);
    if (client == null) {
      HTTPResponse refusal = error(OAuth2Error.INVALID_CLIENT);
      refusal.setWWWAuthenticate("Basic realm=\"db2i-mcp\"");
      return refusal;
    }
    if (!resources.areOurs(asked.getResources(), request.baseUrl())) {
      return error(OAuth2Error.INVALID_TARGET.setDescription(Resources.NOT_OURS));
    }
    Optional<Login> login =
        asked.getAuthorizationGrant() instanceof AuthorizationCodeGrant code
            ? redeem(code, client)
            : refresh((RefreshTokenGrant) asked.getAuthorizationGrant(), client);
    return login
        .flatMap(good -> issue(good, client))
        .orElseGet(
            () ->
                error(
                    OAuth2Error.INVALID_GRANT.setDescription(
                        "The code or token is wrong, used, expired or revoked. Sign in again.")));
  }

  private static HTTPRequest forNimbus(SignInRequest request) {
    HTTPRequest http =
        new HTTPRequest(HTTPRequest.Method.POST, URI.create("https://localhost" + request.path()));
    http.setEntityContentType(ContentType.APPLICATION_URLENCODED);
    http.setBody(request.body());
    request.header("Authorization").ifPresent(http::setAuthorization);
    return http;
  }

  private Optional<OAuthClient> authenticated(TokenRequest asked, SignInRequest request) {
    ClientAuthentication proof = asked.getClientAuthentication();
    String secret =
        proof instanceof PlainClientSecret plain ? plain.getClientSecret().getValue() : "";
    return Optional.ofNullable(proof == null ? asked.getClientID() : proof.getClientID())
        .flatMap(id -> clients.find(id.getValue(), request))
        .filter(client -> !client.confidential() || clients.hasSecret(client, secret));
  }

  private Optional<Login> redeem(AuthorizationCodeGrant grant, OAuthClient client) {
    OAuthTokens.Code code =
        signIns
            .sealer()
            .open(OAuthTokens.CODE, grant.getAuthorizationCode().getValue())
            .orElse(null);
    if (code == null) {
      return Optional.empty();
    }
    Optional<Login> login = unused(code.login(), 0, client);
    URI redirect = grant.getRedirectionURI();
    // OAuth 2.1 lets a client leave the address out, since PKCE binds the code to the request.
    if ((redirect == null || redirect.toString().equals(code.redirect()))
        && grant.getCodeVerifier() != null
        && CodeChallenge.compute(CodeChallengeMethod.S256, grant.getCodeVerifier())
            .getValue()
            .equals(code.challenge())) {
      return login;
    }
    login.ifPresent(spoilt -> signIns.logins().end(spoilt, "a code came with the wrong proof"));
    return Optional.empty();
  }

  private Optional<Login> refresh(RefreshTokenGrant grant, OAuthClient client) {
    return signIns
        .sealer()
        .open(OAuthTokens.REFRESH, grant.getRefreshToken().getValue())
        .filter(token -> !refreshLifetime.isZero() && token.expires().isAfter(signIns.now()))
        .flatMap(token -> unused(token.login(), token.exchanges(), client))
        .flatMap(login -> signIns.renew(login).map(renewed -> login));
  }

  /** A second use means that a thief has it, or had it first. Either way the login ends. */
  private Optional<Login> unused(String loginId, int exchanges, OAuthClient client) {
    Logins logins = signIns.logins();
    Optional<Login> login = logins.find(loginId).filter(own -> client.id().equals(own.clientId()));
    if (login.filter(found -> found.exchanges() != exchanges).isPresent()) {
      logins.end(login.get(), Logins.USED_TWICE);
      return Optional.empty();
    }
    return login;
  }

  private Optional<HTTPResponse> issue(Login login, OAuthClient client) {
    Duration lifetime = signIns.settings().tokenLifetime();
    Instant now = signIns.now();
    Instant accessEnds = now.plus(lifetime);
    // A renewed profile token proves less than a sign-on, so such a login is not prolonged.
    Instant refreshEnds = (login.holdsPassword() ? now : login.started()).plus(refreshLifetime);
    boolean refreshes = client.refreshes() && refreshEnds.isAfter(now);
    return signIns
        .logins()
        .exchange(
            login, refreshes, refreshes ? ObjectUtils.max(accessEnds, refreshEnds) : accessEnds)
        .map(
            next -> {
              String access = signIns.accessToken(next, accessEnds);
              Tokens tokens =
                  new Tokens(
                      new BearerAccessToken(access, lifetime.toSeconds(), null),
                      refreshes ? refreshToken(next, refreshEnds) : null);
              return new AccessTokenResponse(tokens).toHTTPResponse();
            });
  }

  private RefreshToken refreshToken(Login login, Instant expires) {
    OAuthTokens.Refresh token = new OAuthTokens.Refresh(login.id(), login.exchanges(), expires);
    return new RefreshToken(signIns.sealer().seal(OAuthTokens.REFRESH, token));
  }

  private static HTTPResponse error(ErrorObject error) {
    return new TokenErrorResponse(error).toHTTPResponse();
  }
}
