package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Callers sign in with the password of their IBM i profile.
 *
 * @param secret null if each start makes up its own, which signs everybody out
 * @param stateFolder null for the default folder
 * @param allowedHosts only the systems at these hosts take a sign-in; empty for all systems
 * @param oauth null unless the OAuth server is on
 * @param ibmKeys null unless the mode is IBM's
 */
public record SignInSettings(
    @Nullable String secret,
    @Nullable Path stateFolder,
    Duration tokenLifetime,
    int maxLogins,
    Limit wrongPerAddress,
    Limit wrongPerProfile,
    TrustedProxies trustedProxies,
    List<String> allowedHosts,
    @Nullable OAuth oauth,
    @Nullable IbmKeys ibmKeys)
    implements AuthSettings {
  public static final String SECRET = "MCP_OAUTH_SECRET";
  public static final String STATE_FOLDER = "MCP_OAUTH_STATE_DIR";
  public static final String OAUTH = "MCP_OAUTH_ENABLED";
  public static final String ALLOWED_HOSTS = "MCP_AUTH_ALLOWED_DB_HOSTS";
  static final String IBM_SWITCH = "IBMI_HTTP_AUTH_ENABLED";

  private static final int DAY = 86_400;
  private static final int LARGEST = 1_000_000_000;

  /** An https address, a plain one on loopback, or one in an application's own scheme. */
  private static final String REDIRECT =
      "(?i)(https://[^\\s/*#@]+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?(?=[/?]|$)"
          + "|(?!https?:)[a-z][a-z0-9+.-]*:(?=/))[^\\s*#]*((?<=/)\\*)?";

  private static final List<String> DEFAULT_REDIRECTS =
      List.of(
          "https://claude.ai/api/mcp/auth_callback",
          "https://claude.com/api/mcp/auth_callback",
          "cursor://anysphere.cursor-mcp/oauth/callback");

  /**
   * @param window zero if the count never lapses
   */
  public record Limit(int count, Duration window) {}

  /**
   * @param redirects exact addresses, or prefixes that end in {@code /*}
   * @param refreshLifetime zero for no refresh tokens
   */
  public record OAuth(List<String> redirects, Duration refreshLifetime, Limit requests) {}

  /** The RSA keys with which IBM's clients encrypt a password. */
  public record IbmKeys(String id, Path privateKey, Path publicKey) {
    public static final String PRIVATE = "IBMI_AUTH_PRIVATE_KEY_PATH";
    public static final String PUBLIC = "IBMI_AUTH_PUBLIC_KEY_PATH";
  }

  static SignInSettings read(SettingSource source, HttpSettings http, boolean ibm) {
    if (http.endpointPath().matches("/(auth|oauth|api)(/.*)?")) {
      throw SettingSource.invalid(
          "MCP_HTTP_ENDPOINT_PATH", "a path that sign-in does not use", http.endpointPath());
    }
    return read(source, ibm);
  }

  /** For a command that changes only the state folder, and so needs no mode, port or key. */
  public static SignInSettings ofLocks(SettingSource source) {
    return read(source, false);
  }

  private static SignInSettings read(SettingSource source, boolean ibm) {
    String secret = secret(source).orElse(null);
    String lifetime = source.firstSet("MCP_TOKEN_EXPIRY", "IBMI_AUTH_TOKEN_EXPIRY_SECONDS");
    String logins = source.firstSet("MCP_MAX_SESSIONS", "IBMI_AUTH_MAX_CONCURRENT_SESSIONS");
    return new SignInSettings(
        secret,
        stateFolder(source, secret != null).orElse(null),
        Duration.ofSeconds(atLeast(1, source, lifetime, 3600)),
        atLeast(1, source, logins, 10_000),
        new Limit(
            atLeast(1, source, "AUTH_RATE_LIMIT_MAX_ATTEMPTS", 5),
            window(source, "AUTH_RATE_LIMIT_WINDOW_MS")),
        new Limit(
            source.integer("AUTH_PROFILE_MAX_ATTEMPTS", 2, 1, 24),
            Duration.ofMinutes(source.integer("AUTH_PROFILE_LOCK_MINUTES", 0, 0, 43_200))),
        TrustedProxies.read(source),
        source.list(ALLOWED_HOSTS),
        source.flag(OAUTH, false) ? oauth(source) : null,
        ibm ? ibmKeys(source) : null);
  }

  private static Optional<String> secret(SettingSource source) {
    String file = SECRET + "_FILE";
    Optional<String> secret =
        source
            .text(file)
            .map(path -> TextFile.firstLine(file, Path.of(path)))
            .or(() -> source.text(SECRET));
    if (secret.filter(text -> text.length() < 32).isPresent()) {
      throw new SettingException(
          source.firstSet(file, SECRET),
          "must give a secret of at least 32 characters, as `openssl rand -hex 32` prints.");
    }
    return secret;
  }

  /** The state file of mcp-server-db2i is left as it is, and the folder is made beside it. */
  private static Optional<Path> stateFolder(SettingSource source, boolean hasSecret) {
    String file = "MCP_OAUTH_STATE_FILE";
    Optional<String> folder =
        source.text(STATE_FOLDER).or(() -> source.text(file).map(name -> name + ".d"));
    if (folder.isPresent() && !hasSecret) {
      throw new SettingException(
          SECRET, "is needed with " + source.firstSet(STATE_FOLDER, file) + ".");
    }
    return folder.map(name -> Path.of(name).toAbsolutePath().normalize());
  }

  private static OAuth oauth(SettingSource source) {
    List<String> redirects =
        source.list(
            "MCP_OAUTH_REDIRECT_URIS",
            REDIRECT,
            "a list of addresses, each exact or ending in /*, with plain http only on loopback");
    return new OAuth(
        redirects.isEmpty() ? DEFAULT_REDIRECTS : redirects,
        Duration.ofSeconds(atLeast(0, source, "MCP_OAUTH_REFRESH_EXPIRY", 7 * DAY)),
        new Limit(
            atLeast(1, source, "OAUTH_RATE_LIMIT_MAX_REQUESTS", 120),
            window(source, "OAUTH_RATE_LIMIT_WINDOW_MS")));
  }

  private static Duration window(SettingSource source, String setting) {
    return Duration.ofMillis(Math.max(1000, atLeast(1, source, setting, 60_000)));
  }

  /** The peers set no upper limit, so their users write a huge number to mean none. */
  private static int atLeast(int least, SettingSource source, String setting, int byDefault) {
    return (int) Math.min(source.number(setting, byDefault, least, Long.MAX_VALUE), LARGEST);
  }

  private static IbmKeys ibmKeys(SettingSource source) {
    String mode = "MCP_AUTH_MODE=ibmi";
    return new IbmKeys(
        source.required("IBMI_AUTH_KEY_ID", mode),
        Path.of(source.required(IbmKeys.PRIVATE, mode)),
        Path.of(source.required(IbmKeys.PUBLIC, mode)));
  }

  @Override
  public String toString() {
    return "SignInSettings";
  }
}
