package io.db2imcp.config;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** How callers prove who they are. */
public sealed interface AuthSettings {
  /** The values of {@code MCP_AUTH_MODE}. */
  enum Mode {
    JWT,
    TOKEN,
    NONE
  }

  /**
   * A token from the company's identity provider, which Liberty verifies.
   *
   * @param scopes those that clients are told to ask for
   * @param requiredScopes those that a token must have, which a provider may spell otherwise
   */
  record Jwt(
      String issuer, List<String> audiences, List<String> scopes, List<String> requiredScopes)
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
    Optional<Mode> mode = source.choice("MCP_AUTH_MODE", Mode.class);
    if (mode.isEmpty() && source.text("MP_JWT_VERIFY_ISSUER").isEmpty()) {
      throw new SettingException(
          "MCP_AUTH_MODE",
          "is not set. Choose jwt (company sign-on), token (one shared bearer token)"
              + " or none (callers on this machine only).");
    }
    boolean allowRemote = source.flag("MCP_ALLOW_UNAUTHENTICATED_HTTP", false);
    return switch (mode.orElse(Mode.JWT)) {
      case JWT -> jwt(source);
      case TOKEN -> new SharedToken(source.required("MCP_AUTH_TOKEN", "MCP_AUTH_MODE=token"));
      case NONE -> none(http, allowRemote);
    };
  }

  private static Jwt jwt(SettingSource source) {
    String issuer = source.required("MP_JWT_VERIFY_ISSUER", "MCP_AUTH_MODE=jwt");
    // Without an audience, a token meant for any other application would open this one.
    source.required("MP_JWT_VERIFY_AUDIENCES", "MCP_AUTH_MODE=jwt");
    List<String> required = scopes(source, "MCP_AUTH_REQUIRED_SCOPES");
    List<String> advertised = scopes(source, "MCP_AUTH_SCOPES");
    return new Jwt(
        issuer,
        source.list("MP_JWT_VERIFY_AUDIENCES"),
        advertised.isEmpty() ? required : advertised,
        required);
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
