package io.db2imcp.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings read(Map<String, String> given) {
    Map<String, String> all = new HashMap<>(Map.of("MCP_AUTH_MODE", "none"));
    all.putAll(given);
    return Settings.read(SettingSource.of(all));
  }

  @Test
  void theDefaultsAreTheDocumentedOnes() {
    Settings settings = read(Map.of());
    assertThat(settings.http().localUrl()).isEqualTo("http://127.0.0.1:9080");
    assertThat(settings.endpoints()).isEqualTo(Endpoints.DB2I);
    assertThat(settings.query().rowLimit(null)).isEqualTo(1000);
    assertThat(settings.query().rowLimit(99_999)).isEqualTo(10_000);
    assertThat(settings.query().maxLength()).isEqualTo(32_768);
    assertThat(settings.query().parseCheck()).isTrue();
    assertThat(settings.rateLimit())
        .isEqualTo(new RateLimitSettings(true, 600, Duration.ofMinutes(1)));
    assertThat(settings.audit().enabled()).isTrue();
    assertThat(SystemSettings.read(settings.source(), "any").queryTimeout()).hasSeconds(120);
  }

  @Test
  void ignoredSettingsAreNamedWithOneReasonForEachGroup() {
    Map<String, String> given =
        Map.of(
            "DB2i_PORT",
            "8076",
            "IBMI_AUTH_KEY_ID",
            "dev",
            "IBMI_AUTH_ALLOW_HTTP",
            "false",
            "OPENROUTER_API_KEY",
            "",
            "IBMI_EXECUTE_SQL_PARSE_VALIDATION",
            "always");
    assertThat(read(given).ignoredSettingsWarning())
        .contains(
            "These settings have no effect: DB2i_PORT (the driver is jt400: use DB2I_JDBC_OPTIONS);"
                + " IBMI_EXECUTE_SQL_PARSE_VALIDATION (use QUERY_PARSE_CHECK);"
                + " IBMI_AUTH_ALLOW_HTTP (passwords need TLS or loopback);"
                + " IBMI_AUTH_KEY_ID (only for MCP_AUTH_MODE=required or ibmi).");
  }

  @Test
  void theTelemetrySwitchIsIgnoredOnlyWithoutTheLauncher() {
    assertThat(read(Map.of("OTEL_ENABLED", "true")).ignoredSettingsWarning()).isPresent();
    assertThat(
            read(Map.of("OTEL_ENABLED", "true", Settings.LAUNCHED, "true"))
                .ignoredSettingsWarning())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "QUERY_MAX_LIMIT, 0",
    "QUERY_MAX_LIMIT, 1e3",
    "QUERY_TIMEOUT, -1",
    "QUERY_PARSE_CHECK, flase",
    "QUERY_ALLOWED_SCHEMAS, ','",
    "QUERY_ALLOWED_SCHEMAS, SALES PAYROLL",
    "MCP_AUTH_MODE, oauth",
    "MCP_AUDIT_SQL, all",
    "MCP_HTTP_PORT, 65536",
    "MCP_PUBLIC_URL, mcp.example.com",
    "MCP_CORS_ORIGINS, example.com",
    "MCP_VOCABULARY, ibm",
    "MCP_UI_ENABLED, maybe",
    "DB2I_CONSOLE, maybe",
    "MCP_OAUTH_ENABLED, true"
  })
  void aBadValueIsNamed(String name, String value) {
    assertThatThrownBy(() -> read(Map.of(name, value)))
        .isInstanceOf(SettingException.class)
        .hasMessageStartingWith(name + " ");
  }

  @Test
  void anIssuerChoosesJwtAndNeedsAnAudience() {
    assertThatThrownBy(() -> read(Map.of("MCP_AUTH_MODE", "", "MP_JWT_VERIFY_ISSUER", "https://x")))
        .hasMessage("MP_JWT_VERIFY_AUDIENCES is needed with MCP_AUTH_MODE=jwt.");
  }

  @Test
  void aSystemsOwnSettingsComeBeforeTheSharedOnesInEitherSpelling() {
    SettingSource source =
        SettingSource.of(
            Map.of(
                "query.allowed.schemas", "sales, \"Mixed\"",
                "DB2I_SYSTEM_PROD_EU_ALLOWED_SCHEMAS", "legacy",
                "db2i.system.prod-eu.query-timeout", "5"));
    assertThat(SystemSettings.read(source, "test").allowedLibraries().listed())
        .isEqualTo(List.of("SALES", "Mixed"));
    assertThat(SystemSettings.read(source, "prod-eu").allowedLibraries().listed())
        .containsExactly("LEGACY");
    assertThat(SystemSettings.read(source, "prod-eu").queryTimeout()).hasSeconds(5);
  }

  @Test
  void oneOfIbmsSwitchesChoosesIbmsVocabulary() {
    assertThat(read(Map.of("IBMI_ENABLE_DEFAULT_TOOLS", "true")).endpoints())
        .isEqualTo(Endpoints.IBMI);
  }
}
