package io.db2imcp.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.web.signin.SignInRoutes;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the console's page where it can sign in. Nothing of it is secret. */
@WebServlet(ConsoleSignIn.PATH)
public class ConsoleSignIn extends HttpServlet {
  static final String PATH = ConsoleServlet.FILES + "/sign-in.json";
  private static final long serialVersionUID = 1L;

  /**
   * @param home the console's address as it is registered, to which the code comes back
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private record Provider(
      String label, String metadata, String issuer, String clientId, String scope, String home) {}

  private final transient Settings settings;

  @Inject
  ConsoleSignIn(Settings settings) {
    this.settings = settings;
  }

  /** What the page's Content-Security-Policy must add to {@code connect-src}. */
  static String providerOrigin(Settings settings) {
    return settings.auth() instanceof AuthSettings.Jwt jwt && jwt.consoleClient() != null
        ? " " + jwt.issuer().replaceFirst("(?<=[^/:])/.*", "")
        : "";
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Provider provider = provider(PublicUrl.of(request, settings.http()));
    response.setHeader("Cache-Control", "no-cache");
    JsonBody.send(response, provider == null ? Map.of() : provider);
  }

  private @Nullable Provider provider(String base) {
    if (!settings.ui().console()) {
      return null;
    }
    if (settings.auth() instanceof SignInSettings own && own.oauth() != null) {
      return new Provider(
          "Sign in with your IBM i profile",
          ".well-known/oauth-authorization-server",
          base,
          SignInRoutes.CONSOLE_CLIENT,
          "",
          base + "/");
    }
    if (settings.auth() instanceof AuthSettings.Jwt jwt && jwt.consoleClient() != null) {
      List<String> scopes = jwt.scopes().isEmpty() ? List.of("openid") : jwt.scopes();
      return new Provider(
          "Sign in with your company account",
          jwt.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration",
          jwt.issuer(),
          jwt.consoleClient(),
          String.join(" ", scopes),
          base + "/");
    }
    return null;
  }
}
