package io.db2imcp.web.signin;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationErrorResponse;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import io.db2imcp.signin.Attempt;
import io.db2imcp.signin.Login;
import io.db2imcp.signin.Sealer;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.signin.SignIns;
import io.db2imcp.web.signin.SignInRequest.Parameters;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code /oauth/authorize}: shows the sign-in page, and answers its form with a code. */
record AuthorizeRoute(SignIns signIns, OAuthClients clients, Resources resources, SignInPage page) {
  private static final Duration PAGE_LIFETIME = Duration.ofMinutes(10);
  private static final Duration CODE_LIFETIME = Duration.ofMinutes(2);
  private static final int MAX_STATE = 2000;
  private static final Sealer.Kind<Pending> PENDING =
      new Sealer.Kind<>("authorization request", Pending.class);

  /** A request that has been checked. It travels, sealed, in the page's form. */
  private record Pending(
      OAuthClient client,
      String redirect,
      @Nullable String state,
      String challenge,
      Instant expires) {}

  HTTPResponse get(SignInRequest request) {
    SignIns.requireEncrypted(request.encrypted());
    Parameters query = request.queryParameters();
    OAuthClient client =
        query.get("client_id").flatMap(id -> clients.find(id, request)).orElse(null);
    if (client == null) {
      return page.error(request, "errorUnknownClient");
    }
    String redirect = redirect(query, client).orElse(null);
    if (redirect == null) {
      return page.error(request, "errorRedirectUri");
    }
    String state = query.get("state").orElse(null);
    Optional<ErrorObject> fault = fault(query, request.baseUrl());
    if (fault.isPresent()) {
      return back(
          new AuthorizationErrorResponse(
              URI.create(redirect),
              fault.get(),
              State.parse(state),
              new Issuer(request.baseUrl()),
              ResponseMode.QUERY));
    }
    String challenge = query.get("code_challenge").orElseThrow();
    Pending pending =
        new Pending(client, redirect, state, challenge, signIns.now().plus(PAGE_LIFETIME));
    return page.form(request, form(pending, null, ""));
  }

  private static Optional<String> redirect(Parameters query, OAuthClient client) {
    if (!query.all().containsKey("redirect_uri") && client.redirects().size() == 1) {
      return Optional.of(client.redirects().get(0));
    }
    return query
        .get("redirect_uri")
        .filter(
            asked -> client.redirects().stream().anyMatch(own -> Redirects.matches(own, asked)));
  }

  private Optional<ErrorObject> fault(Parameters query, String baseUrl) {
    if (!query.get("response_type").orElse("").equals("code")) {
      return Optional.of(OAuth2Error.UNSUPPORTED_RESPONSE_TYPE);
    }
    if (!query.get("code_challenge_method").orElse("").equals("S256")
        || !query.get("code_challenge").orElse("").matches("[\\w-]{43}")) {
      return invalid("A PKCE code_challenge is required, with the method S256.");
    }
    if (query.get("state").orElse("").length() > MAX_STATE) {
      return invalid("The state may have " + MAX_STATE + " characters.");
    }
    try {
      return resources.areOurs(AuthorizationRequest.parse(query.all()).getResources(), baseUrl)
          ? Optional.empty()
          : Optional.of(OAuth2Error.INVALID_TARGET.setDescription(Resources.NOT_OURS));
    } catch (ParseException e) {
      return Optional.ofNullable(e.getErrorObject()).or(() -> invalid("The request is malformed."));
    }
  }

  private static Optional<ErrorObject> invalid(String description) {
    return Optional.of(OAuth2Error.INVALID_REQUEST.setDescription(description));
  }

  HTTPResponse post(SignInRequest request) {
    Parameters form = request.form();
    Pending pending =
        form.get("request")
            .flatMap(text -> signIns.sealer().open(PENDING, text))
            .filter(opened -> opened.expires().isAfter(signIns.now()))
            .orElse(null);
    if (pending == null) {
      return page.error(request, "errorExpired");
    }
    String system = form.get("system").orElse(null);
    String user = form.get("username").orElse("");
    String password = form.get("password").orElse("");
    if (user.isBlank() || password.isEmpty()) {
      return page.incomplete(request, form(pending, system, user));
    }
    Attempt attempt =
        new Attempt(
            system,
            user,
            password,
            form.get("code").map(String::strip).filter(code -> !code.isEmpty()).orElse(null),
            null,
            request.origin("oauth", pending.client()));
    try {
      return withCode(signIns.signIn(attempt, CODE_LIFETIME), pending, request.baseUrl());
    } catch (SignInRefusal refusal) {
      return page.refused(request, form(pending, system, user), refusal);
    }
  }

  private HTTPResponse withCode(Login login, Pending pending, String issuer) {
    OAuthTokens.Code code =
        new OAuthTokens.Code(login.id(), pending.redirect(), pending.challenge());
    return back(
        new AuthorizationSuccessResponse(
            URI.create(pending.redirect()),
            new AuthorizationCode(signIns.sealer().seal(OAuthTokens.CODE, code)),
            null,
            State.parse(pending.state()),
            new Issuer(issuer),
            ResponseMode.QUERY));
  }

  private SignInPage.Form form(Pending pending, @Nullable String system, String user) {
    return new SignInPage.Form(
        signIns.sealer().seal(PENDING, pending),
        pending.client().name(),
        URI.create(pending.redirect()),
        system,
        user);
  }

  /** Status 303, so that no browser posts the password on to the client. */
  private static HTTPResponse back(AuthorizationResponse answer) {
    HTTPResponse response = new HTTPResponse(303);
    response.setLocation(answer.toURI());
    return response;
  }
}
