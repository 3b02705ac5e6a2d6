package io.db2imcp.config.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingNamesTest {
  private static List<String> review(Map<String, String> given) {
    return SettingNames.review(SettingNames.withProperNames(given));
  }

  @ParameterizedTest
  @CsvSource({
    "QUERY_ALLOWED_SCHEMA, QUERY_ALLOWED_SCHEMAS",
    "query_alowed_schemas, QUERY_ALLOWED_SCHEMAS",
    "DB2I_ALLOWED_SCHEMAS, QUERY_ALLOWED_SCHEMAS",
    "DB21_POLICY, DB2I_POLICY",
    "DB2I_POLCIY, DB2I_POLICY",
    "DB2I_POLICY_FILE, DB2I_POLICY",
    "MCP_POLICY, DB2I_POLICY",
    "MCP_TOOLS_DISABLE, MCP_TOOLS_DISABLED",
    "MCP_AUTH_REQUIRED_SCOPE, MCP_AUTH_REQUIRED_SCOPES",
    "db2i.system.prod-eu.allowed-schema, DB2I_SYSTEM_NAME_ALLOWED_SCHEMAS"
  })
  void aNearMissOfARestrictingSettingStopsTheStart(String written, String meant) {
    assertThatThrownBy(() -> review(Map.of(written, "x")))
        .isInstanceOf(SettingException.class)
        .hasMessageStartingWith(written + " is not a setting")
        .hasMessageEndingWith("Did you mean " + meant + "?");
  }

  @ParameterizedTest
  @CsvSource({
    "QUERY_TIMOUT, QUERY_TIMEOUT",
    "export_max_row, EXPORT_MAX_ROWS",
    "ALLOWED_SCHEMAS, QUERY_ALLOWED_SCHEMAS"
  })
  void anyOtherNearMissIsWarnedOf(String written, String meant) {
    assertThat(review(Map.of(written, "x")))
        .containsExactly(
            written + " is not a setting, and has no effect. Did you mean " + meant + "?");
  }

  @Test
  void aNearMissBesideTheRealSettingOnlyWarns() {
    assertThat(review(Map.of("QUERY_ALLOWED_SCHEMA", "A", "QUERY_ALLOWED_SCHEMAS", "A")))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PATH",
        "LOGNAME",
        "PROD_PASSWORD",
        "KAFKA_TLS_ENABLED",
        "DB2I_MCP_PORT",
        "DB2I_SECURE",
        "DB2I_KEYSTORE_PASSWORD",
        "MCP_TIMEOUT",
        "db2i.system.host_b.query-timeout",
        "db2i.http.port"
      })
  void otherNamesAreLeftAlone(String name) {
    assertThat(review(Map.of(name, "x"))).isEmpty();
  }

  @Test
  void aSettingThatAllowsMoreMustBeWrittenExactly() {
    Map<String, String> all =
        SettingNames.withProperNames(Map.of("ibmi_execute_sql_readonly", "false"));

    assertThat(SettingSource.of(all).flag("IBMI_EXECUTE_SQL_READONLY", true)).isTrue();
    assertThat(SettingNames.review(all))
        .singleElement()
        .asString()
        .endsWith("written exactly: IBMI_EXECUTE_SQL_READONLY.");
  }

  @Test
  void aSettingOfAMisspeltSystemIsWarnedOf() {
    Map<String, String> given =
        Map.of(
            "db2i.system.prd.allowed-schemas",
            "A",
            "db2i.system.prod-eu.schema",
            "A",
            "DB2I_SYSTEMS_XML",
            "a.xml");

    assertThat(
            SettingNames.reviewSystems(
                SettingNames.withProperNames(given), List.of("prod", "prod-eu")))
        .containsExactly(
            "DB2I_SYSTEM_PRD_ALLOWED_SCHEMAS has no effect, since it names no system. The systems are: prod, prod-eu.");
  }

  @Test
  void everyDocumentedSettingIsKnown() {
    Pattern name =
        Pattern.compile("`((?!JAVA_|HTTP_|MALLOC_|DB2I_SYSTEM_)[A-Z][A-Z0-9i]*(_[A-Z]+)+)[`=]");
    Stream<String> documented =
        Stream.of("settings", "sign-on", "password-sign-in", "exports", "ibm-yaml")
            .flatMap(page -> name.matcher(Scratch.read(Path.of("docs", page + ".md"))).results())
            .map(found -> found.group(1))
            .filter(
                setting -> !setting.equals("QUERY_ALLOWED_SCHEMA")); // The example of a near miss.

    assertThat(documented.collect(Collectors.toSet()))
        .hasSizeGreaterThan(80)
        .isSubsetOf(KnownSettings.ALL);
  }
}
