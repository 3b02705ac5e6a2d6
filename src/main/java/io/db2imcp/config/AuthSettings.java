package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How callers prove who they are. */
public sealed interface AuthSettings
    permits AuthSettings.Jwt, AuthSettings.SharedToken, AuthSettings.None, SignInSettings {
  /** The values of {@code MCP_AUTH_MODE}. */
  enum Mode {
    JWT,
    REQUIRED,
    IBMI,
    TOKEN,
    NONE
  }

  /**
   * A token from the company's identity provider, which Liberty verifies.
   *
   * @param scopes those that clients are told to ask for
   * @param requiredScopes those that a token must have, which a provider may spell otherwise
   * @param consoleClient the provider's id for the console; null if a token must be pasted there
   */
  record Jwt(
      String issuer,
      List<String> audiences,
      List<String> scopes,
      List<String> requiredScopes,
      @Nullable String consoleClient)
      implements AuthSettings {}

  /** One bearer token for everybody. */
  record SharedToken(String token) implements AuthSettings {
    @Override
    public String toString() {
      return "SharedToken";
    }
  }

  /** Callers prove nothing, so by default only those on this machine are served. */
  record None(boolean allowRemote) implements AuthSettings {}

  static AuthSettings read(SettingSource source, HttpSettings http) {
    if (RunMode.read(source).isPrivate()) {
      return new SharedToken(UUID.randomUUID().toString()); // Nobody is ever told it.
    }
    Mode mode =
        source
            .choice("MCP_AUTH_MODE", Mode.class)
            .or(() -> impliedMode(source))
            .orElseThrow(
                () ->
                    new SettingException(
                        "MCP_AUTH_MODE",
                        "is not set. Choose jwt (company sign-on), required (each caller's IBM i"
                            + " password), token (one shared bearer token) or none (callers on"
                            + " this machine only)."));
    requireMode(source, SignInSettings.OAUTH, Mode.REQUIRED, mode);
    requireMode(source, SignInSettings.IBM_SWITCH, Mode.IBMI, mode);
    boolean allowRemote = source.flag("MCP_ALLOW_UNAUTHENTICATED_HTTP", false);
    return switch (mode) {
      case JWT -> jwt(source);
      case REQUIRED, IBMI -> SignInSettings.read(source, http, mode == Mode.IBMI);
      case TOKEN -> new SharedToken(source.required("MCP_AUTH_TOKEN", "MCP_AUTH_MODE=token"));
      case NONE -> none(http, allowRemote);
    };
  }

  /** The mode that other settings ask for, where MCP_AUTH_MODE is not set. */
  static Optional<Mode> impliedMode(SettingSource source) {
    if (source.text("MP_JWT_VERIFY_ISSUER").isPresent()) {
      return Optional.of(Mode.JWT);
    }
    return source.flag(SignInSettings.OAUTH, false) ? Optional.of(Mode.REQUIRED) : Optional.empty();
  }

  /**
   * Whether callers sign in with the password of their IBM i profile. It goes by the text, since a
   * command's server does not check the mode.
   */
  static boolean takesPasswords(SettingSource source) {
    return source
        .text("MCP_AUTH_MODE")
        .map(mode -> mode.matches("(?i)required|ibmi"))
        .orElse(source.text(SignInSettings.OAUTH).orElse("").matches("(?i)true|1"));
  }

  /** To ignore such a switch could leave more open than the operator meant. */
  private static void requireMode(SettingSource source, String setting, Mode needed, Mode mode) {
    if (source.flag(setting, false) && mode != needed) {
      throw new SettingException(
          setting, "needs MCP_AUTH_MODE=" + needed.name().toLowerCase(Locale.ROOT) + ".");
    }
  }

  private static Jwt jwt(SettingSource source) {
    String issuer = source.required("MP_JWT_VERIFY_ISSUER", "MCP_AUTH_MODE=jwt");
    // Without an audience, a token meant for any other application would open this one.
    source.required("MP_JWT_VERIFY_AUDIENCES", "MCP_AUTH_MODE=jwt");
    List<String> required = scopes(source, "MCP_AUTH_REQUIRED_SCOPES");
    List<String> advertised = scopes(source, "MCP_AUTH_SCOPES");
    String consoleClient = source.text("DB2I_CONSOLE_CLIENT_ID").orElse(null);
    if (consoleClient != null && !issuer.matches("https?://[\\w.:-]+(/\\S*)?")) {
      throw new SettingException(
          "DB2I_CONSOLE_CLIENT_ID",
          "needs a URL in MP_JWT_VERIFY_ISSUER, to find the provider by.");
    }
    return new Jwt(
        issuer,
        source.list("MP_JWT_VERIFY_AUDIENCES"),
        advertised.isEmpty() ? required : advertised,
        required,
        consoleClient);
  }

  private static List<String> scopes(SettingSource source, String setting) {
    return source.list(setting, "[!#-\\[\\]-~]+", "a comma-separated list of scopes");
  }

  private static None none(HttpSettings http, boolean allowRemote) {
    if (!allowRemote && !HttpSettings.isLoopback(HttpSettings.hostName(http.bindAddress()))) {
      throw new SettingException(
          "MCP_HTTP_HOST",
          "opens the server to the network, but MCP_AUTH_MODE is none. Choose jwt or token, or set"
              + " MCP_ALLOW_UNAUTHENTICATED_HTTP=true.");
    }
    return new None(allowRemote);
  }
}
