package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings of mcp-server-db2i and ibmi-mcp-server that have no effect here. */
public final class UnsupportedSettings {
  private record Group(String instead, List<String> names) {
    Group(String instead, String names) {
      this(instead, List.of(names.split(" ")));
    }

    /** The names of this group that are set, and what replaces them. */
    Optional<String> mention(SettingSource source) {
      List<String> set = names.stream().filter(name -> source.raw(name).isPresent()).toList();
      return set.isEmpty()
          ? Optional.empty()
          : Optional.of(String.join(", ", set) + " (" + instead + ")");
    }
  }

  private static final String USE_JWT = "use MCP_AUTH_MODE=jwt";

  /** To ignore one of these would open more than the operator meant to. */
  private static final List<Group> RESTRICTING =
      List.of(
          new Group(USE_JWT, "MCP_AUTH_SECRET_KEY"),
          new Group("use MP_JWT_VERIFY_ISSUER and its companions", "OAUTH_ISSUER_URL"));

  /**
   * These would open more too if ignored, as they are when bin/db2i-mcp did not start the server.
   */
  private static final List<Group> NEED_THE_LAUNCHER =
      List.of(
          new Group("end TLS in Liberty or a proxy", "MCP_TLS_ENABLED"),
          new Group("set the properties on the data source", "DB2I_JDBC_OPTIONS DB2i_JDBC_OPTIONS"),
          new Group(
              "define a data source and db2i.system.NAME settings for each system",
              "DB2I_PROFILES"));

  private static final List<Group> IGNORED =
      List.of(
          new Group(
              "the driver is jt400: use DB2I_JDBC_OPTIONS",
              "DB2I_DRIVER DB2I_ODBC_OPTIONS DB2I_MAPEPIRE_OPTIONS DB2I_PORT DB2i_PORT"
                  + " DB2I_DATABASE"),
          new Group(
              "the server is stateless", "MCP_SESSION_MODE MCP_STATEFUL_SESSION_STALE_TIMEOUT_MS"),
          new Group(
              "a port in use stops the start",
              "MCP_HTTP_MAX_PORT_RETRIES MCP_HTTP_PORT_RETRY_DELAY_MS"),
          new Group("use QUERY_PARSE_CHECK", "IBMI_EXECUTE_SQL_PARSE_VALIDATION"),
          new Group("there is no development mode", "NODE_ENV MCP_RATE_LIMIT_SKIP_DEV"),
          new Group("the version is the product's own", "MCP_SERVER_VERSION OTEL_SERVICE_VERSION"),
          new Group(
              "the server calls no model and no other database",
              "OPENROUTER_API_KEY OPENROUTER_APP_URL OPENROUTER_APP_NAME LLM_DEFAULT_MODEL"
                  + " LLM_DEFAULT_TEMPERATURE LLM_DEFAULT_TOP_P LLM_DEFAULT_MAX_TOKENS"
                  + " LLM_DEFAULT_TOP_K LLM_DEFAULT_MIN_P SUPABASE_URL SUPABASE_ANON_KEY"
                  + " SUPABASE_SERVICE_ROLE_KEY"),
          new Group(
              "Liberty's connection pool decides",
              "MCP_POOL_IDLE_TIMEOUT MCP_POOL_IDLE_TIMEOUT_MS"),
          new Group(
              "jt400 sizes each fetch: use block size in DB2I_JDBC_OPTIONS",
              "IBMI_PAGINATION_DEFAULT_PAGE_SIZE"),
          new Group("Liberty formats the log", "LOG_PRETTY LOG_COLORS OTEL_LOG_LEVEL"),
          new Group(
              "the server asks the user no questions",
              "MCP_CUSTOM_TOOLS_ASK MCP_ELICITATION_SECRET EXPORT_CONFIRM_ROWS"),
          new Group("passwords need TLS or loopback", "IBMI_AUTH_ALLOW_HTTP"),
          new Group("a token ends at its expiry", "IBMI_AUTH_CLEANUP_INTERVAL_SECONDS"),
          new Group(
              USE_JWT,
              "OAUTH_AUDIENCE OAUTH_JWKS_URI OAUTH_PROXY_ISSUER_URL"
                  + " OAUTH_PROXY_AUTHORIZATION_URL OAUTH_PROXY_TOKEN_URL OAUTH_PROXY_REVOCATION_URL"
                  + " OAUTH_PROXY_SERVICE_DOCUMENTATION_URL OAUTH_PROXY_DEFAULT_CLIENT_REDIRECT_URIS"));

  private static final Group IGNORED_WITHOUT_SIGN_IN =
      new Group(
          "only for MCP_AUTH_MODE=required or ibmi",
          "MCP_TOKEN_EXPIRY MCP_MAX_SESSIONS MCP_TRUST_PROXY AUTH_RATE_LIMIT_MAX_ATTEMPTS"
              + " AUTH_RATE_LIMIT_WINDOW_MS AUTH_PROFILE_MAX_ATTEMPTS AUTH_PROFILE_LOCK_MINUTES"
              + " OAUTH_RATE_LIMIT_MAX_REQUESTS OAUTH_RATE_LIMIT_WINDOW_MS MCP_OAUTH_SECRET"
              + " MCP_OAUTH_SECRET_FILE MCP_OAUTH_STATE_DIR MCP_OAUTH_STATE_FILE"
              + " MCP_OAUTH_REDIRECT_URIS MCP_OAUTH_REFRESH_EXPIRY MCP_OAUTH_BRAND_NAME"
              + " MCP_OAUTH_LOGO MCP_OAUTH_TITLE MCP_OAUTH_SYSTEM_LABEL MCP_OAUTH_ACCENT"
              + " MCP_OAUTH_ACCENT_DARK MCP_OAUTH_FONT_FAMILY MCP_OAUTH_FONT_FILE"
              + " MCP_OAUTH_LANGUAGE MCP_OAUTH_STRINGS IBMI_AUTH_TOKEN_EXPIRY_SECONDS"
              + " IBMI_AUTH_KEY_ID IBMI_AUTH_MAX_CONCURRENT_SESSIONS IBMI_AUTH_PRIVATE_KEY_PATH"
              + " IBMI_AUTH_PUBLIC_KEY_PATH MCP_AUTH_ALLOWED_DB_HOSTS");

  private static final Group IGNORED_WITHOUT_THE_LAUNCHER =
      new Group("use Liberty's mpTelemetry feature", "OTEL_ENABLED");

  private UnsupportedSettings() {}

  public static Stream<String> names() {
    return Stream.of(RESTRICTING, NEED_THE_LAUNCHER, IGNORED, List.of(IGNORED_WITHOUT_SIGN_IN))
        .flatMap(List::stream)
        .flatMap(group -> group.names().stream());
  }

  static void refuseRestricting(SettingSource source) {
    refuse(RESTRICTING, "is not supported", source);
    if (!source.flag(Settings.LAUNCHED, false)) {
      refuse(NEED_THE_LAUNCHER, "is read only by bin/db2i-mcp", source);
    }
  }

  private static void refuse(List<Group> groups, String problem, SettingSource source) {
    for (Group group : groups) {
      for (String name : group.names()) {
        if (source.text(name).filter(value -> !value.matches("(?i)false|0")).isPresent()) {
          throw new SettingException(
              name,
              problem
                  + ", and ignoring it would leave more open than you meant. Remove it, and "
                  + group.instead()
                  + ".");
        }
      }
    }
  }

  /** One warning that names every ignored setting that is set. */
  static Optional<String> warning(SettingSource source) {
    List<Group> groups = new ArrayList<>(IGNORED);
    if (!AuthSettings.takesPasswords(source)) {
      groups.add(IGNORED_WITHOUT_SIGN_IN);
    }
    if (!source.flag(Settings.LAUNCHED, false)) {
      groups.add(IGNORED_WITHOUT_THE_LAUNCHER);
    }
    String ignored =
        groups.stream()
            .flatMap(group -> group.mention(source).stream())
            .collect(Collectors.joining("; "));
    return ignored.isEmpty()
        ? Optional.empty()
        : Optional.of("These settings have no effect: " + ignored + ".");
  }
}
