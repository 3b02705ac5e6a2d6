package io.db2imcp.web.signin;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.limit.Allowances;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.signin.SignIns;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.logging.Logger;

/** The sign-in routes that the settings switch on. Thread-safe. An answer may wait for a host. */
public final class SignInRoutes {
  /** The client that the console is. It needs no registration. */
  public static final String CONSOLE_CLIENT = "console";

  static final String AUTHORIZE = "/oauth/authorize";
  static final String TOKEN = "/oauth/token";
  static final String REGISTER = "/oauth/register";
  static final String REVOKE = "/oauth/revoke";
  static final String KEYS = "/oauth/jwks";

  private static final String PASSWORD = "/auth";
  private static final String IBM = "/api/v1/auth";
  private static final String IBM_KEY = IBM + "/public-key";
  private static final String METADATA = "/.well-known/oauth-authorization-server";
  private static final String OPENID = "/.well-known/openid-configuration";

  /** Of every mode. None of them needs a token. */
  public static final List<String> PATHS =
      List.of(PASSWORD, IBM, IBM_KEY, METADATA, OPENID, AUTHORIZE, TOKEN, REGISTER, REVOKE, KEYS);

  private static final Logger LOG = Logger.getLogger(SignInRoutes.class.getName());
  private static final int MAX_ADDRESSES = 100_000;

  private interface Handler extends Function<SignInRequest, HTTPResponse> {}

  /** Words a refusal as one family of routes does. */
  private interface Wording extends BiFunction<SignInRequest, SignInRefusal, HTTPResponse> {}

  private record Route(Map<String, Handler> byMethod, Wording wording) {}

  private final Map<String, Route> routes = new HashMap<>();
  private final SignIns signIns;

  /** For a mode that has no sign-in routes. */
  public static HTTPResponse notFound(String path) {
    String cause = "This route is off. See MCP_AUTH_MODE and MCP_OAUTH_ENABLED.";
    return path.startsWith(IBM)
        ? IbmRoutes.notFound(cause)
        : Replies.error(404, "not_found", cause);
  }

  public SignInRoutes(Settings settings, SignIns signIns, ProfileSignIn host) {
    this.signIns = signIns;
    PasswordRoute passwords = new PasswordRoute(signIns, host);
    SignInSettings.IbmKeys ibmKeys = signIns.settings().ibmKeys();
    if (ibmKeys == null) {
      Wording wording = (request, refusal) -> Replies.refusal(refusal, "service_unavailable");
      routes.put(PASSWORD, new Route(Map.of("POST", passwords::post), wording));
    } else {
      IbmRoutes ibm = new IbmRoutes(passwords, ibmKeys);
      Wording wording = (request, refusal) -> IbmRoutes.refusal(refusal);
      routes.put(IBM, new Route(Map.of("POST", ibm::post), wording));
      routes.put(IBM_KEY, new Route(Map.of("GET", request -> ibm.publicKey()), wording));
    }
    addOAuth(REVOKE, "POST", this::revoke);
    SignInSettings.OAuth oauth = signIns.settings().oauth();
    if (oauth != null) {
      addOAuthServer(oauth, settings, new SignInPage(host, settings.source()));
    }
  }

  private void addOAuthServer(SignInSettings.OAuth oauth, Settings settings, SignInPage page) {
    OAuthClients clients = new OAuthClients(signIns, new Redirects(oauth.redirects()));
    Resources resources = new Resources(settings);
    OAuthMetadata metadata = new OAuthMetadata(!oauth.refreshLifetime().isZero());
    AuthorizeRoute authorize = new AuthorizeRoute(signIns, clients, resources, page);
    TokenRoute tokens = new TokenRoute(signIns, clients, resources, oauth.refreshLifetime());
    Allowances allowed =
        new Allowances(oauth.requests().count(), oauth.requests().window(), MAX_ADDRESSES);
    addOAuth(METADATA, "GET", metadata::get);
    addOAuth(OPENID, "GET", metadata::getAsOpenId);
    addOAuth(KEYS, "GET", request -> Replies.json(200, new JWKSet().toJSONObject()));
    addOAuth(REGISTER, "POST", limited(allowed, clients::register));
    addOAuth(TOKEN, "POST", limited(allowed, tokens::post));
    routes.put(
        AUTHORIZE,
        new Route(
            Map.of(
                "GET", limited(allowed, authorize::get), "POST", limited(allowed, authorize::post)),
            page::refused));
  }

  private void addOAuth(String path, String method, Handler handler) {
    Wording wording = (request, refusal) -> Replies.refusal(refusal, "temporarily_unavailable");
    routes.put(path, new Route(Map.of(method, handler), wording));
  }

  private static Handler limited(Allowances allowed, Handler handler) {
    return request -> {
      allowed
          .spend(request.address())
          .ifPresent(
              seconds -> {
                throw SignInRefusal.tooManyRequests(Duration.ofSeconds(seconds));
              });
      return handler.apply(request);
    };
  }

  /** Whoever holds a token may end its login, and is not told whether there was one (RFC 7009). */
  private HTTPResponse revoke(SignInRequest request) {
    String token =
        request
            .form()
            .get("token")
            .orElseThrow(() -> SignInRefusal.badRequest("Send a form with the field token."));
    signIns
        .sealer()
        .open(OAuthTokens.REFRESH, token)
        .flatMap(refresh -> signIns.logins().find(refresh.login()))
        .or(() -> signIns.loginOf(token))
        .ifPresent(login -> signIns.logins().end(login, "revoked"));
    return new HTTPResponse(200);
  }

  public HTTPResponse answer(SignInRequest request) {
    Route route = routes.get(request.path());
    if (route == null) {
      return notFound(request.path());
    }
    Handler handler = route.byMethod().get(request.method());
    if (handler == null) {
      String methods = String.join(", ", new TreeSet<>(route.byMethod().keySet()));
      HTTPResponse response = Replies.error(405, "invalid_request", "Use " + methods + ".");
      response.setHeader("Allow", methods);
      return response;
    }
    try {
      if (request.body().length() > SignInRequest.MAX_BODY) {
        throw SignInRefusal.badRequest("The body may have " + SignInRequest.MAX_BODY + " bytes.");
      }
      return handler.apply(request);
    } catch (SignInRefusal refusal) {
      return route.wording().apply(request, refusal);
    } catch (UncheckedIOException e) {
      LOG.severe("The folder of sign-ins (MCP_OAUTH_STATE_DIR) cannot be used: " + e.getMessage());
      return busy(request);
    }
  }

  /** For a request that cannot be served now. */
  public HTTPResponse busy(SignInRequest request) {
    Route route = routes.get(request.path());
    return route == null
        ? notFound(request.path())
        : route.wording().apply(request, SignInRefusal.busy());
  }
}
