package io.db2imcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.cli.Run;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the launcher tells Liberty. Nothing here connects. */
class LaunchPlanTest {
  private static final Installation SOURCES = Run.SOURCES;
  private static final String[] ONE_SYSTEM = {
    "DB2i_HOST", "erp.invalid", "DB2i_USER", "READER", "DB2i_PASS", "hunter2"
  };

  private static LaunchPlan plan(String[] base, String... more) {
    Map<String, String> settings =
        new HashMap<>(Map.of("MCP_AUTH_MODE", "none", "SECRET", "hunter2"));
    for (String[] pairs : new String[][] {base, more}) {
      for (int i = 0; i < pairs.length; i += 2) {
        settings.put(pairs[i], pairs[i + 1]);
      }
    }
    LaunchPlan launch = LaunchPlan.plan(settings, SOURCES);
    assertThat(launch.xml() + launch.notices()).doesNotContain("hunter2");
    return launch;
  }

  private static LaunchPlan profiles(String yaml) {
    return plan(ONE_SYSTEM, "DB2I_PROFILES", Scratch.file("profiles.yaml", yaml).toString());
  }

  private static String tools(String source, String security) {
    return Scratch.file(
            "tools.yaml",
            "sources:\n  plant: %s\ntools:\n  one: {source: plant, description: One, statement: VALUES 1, security: %s}\n"
                .formatted(source, security))
        .toString();
  }

  @ParameterizedTest
  @CsvSource({"60, '', 90000", "60, 10, 90000", "60, 1800, 1830000", "60, 0, 0", "0, 10, 0"})
  void theSocketOutwaitsQueriesAndExports(String query, String export, String millis) {
    LaunchPlan launch =
        plan(
            ONE_SYSTEM,
            "QUERY_TIMEOUT",
            query,
            "EXPORT_TIMEOUT",
            export,
            "EXPORT_ENABLED",
            "true",
            "EXPORT_DIR",
            "unused");

    assertThat(launch.xml()).contains("soTimeout=\"" + millis + "\"");
  }

  @Test
  void profilesReplaceTheVariablesAndTheFirstIsTheDefault() {
    LaunchPlan launch =
        profiles(
            """
            profiles:
              - {name: prod, host: prod.invalid, username: A, password: "${SECRET}", schema: sales,
                 allowedSchemas: [SALES, legacy], queryTimeout: 5, jdbcOptions: secure=true}
              - {name: dev, host: dev.invalid, username: B, passwordFile: %s, driver: odbc}
            """
                .formatted(Scratch.file("password", "\uFEFFhunter2\r\n")));
    assertThat(launch.xml())
        .contains("jdbc/db2i/prod", "jdbc/db2i/dev")
        .doesNotContain("erp.invalid", "demo.xml");
    assertThat(launch.properties())
        .containsEntry("DB2I_DEFAULT_SYSTEM", "prod")
        .containsEntry("db2i.system.prod.allowed-schemas", "SALES,legacy")
        .containsEntry("db2i.system.prod.query-timeout", "5")
        .containsEntry("db2i.system.dev.host", "dev.invalid");
    assertThat(launch.notices())
        .singleElement()
        .asString()
        .contains("dev (dev.invalid) is reached without TLS");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "password: hunter2 | so that the file holds no secret",
        "password: \"${UNSET}\" | The variable UNSET is not set",
        "password: \"${SECRET}\", allowedSchemas: [] | at least one item",
        "password: \"${SECRET}\", allowedSchemas: | allowedSchemas",
        "password: \"${SECRET}\", allowedSchema: [A] | Unknown key",
        "password: \"${SECRET}\", jdbcOptions: secrue=true | no jt400 property"
      })
  void aBadProfileIsNamedByLine(String rest, String cause) {
    assertThatThrownBy(
            () -> profiles("profiles:\n- {name: a, host: a.invalid, username: A, " + rest + " }"))
        .hasMessageContainingAll("profiles.yaml:2", cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void optionsOfAnotherDriverAndAnAccessOfOnesOwnAreNamed() {
    LaunchPlan launch =
        profiles(
            """
            profiles:
              - {name: a, host: a.invalid, username: A, password: "${SECRET}",
                 odbcOptions: DATABASE=IASP1, jdbcOptions: secure=true;access=all}
            """);

    assertThat(launch.notices())
        .satisfiesExactly(
            notice -> assertThat(notice).contains("profiles.yaml:3", "odbcOptions has no effect"),
            notice -> assertThat(notice).contains("a (a.invalid) has access=all"));
  }

  @Test
  void ibmsTraceSettingsKeepTheirMeaningUnlessTheSdksOwnAreGiven() {
    String[] traces = {
      "OTEL_ENABLED",
      "true",
      "OTEL_TRACES_SAMPLER_ARG",
      "0.1",
      "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
      "http://collector.invalid:4318/v1/traces"
    };

    assertThat(plan(traces).properties())
        .containsEntry("otel.exporter.otlp.traces.protocol", "http/protobuf")
        .containsEntry("otel.traces.sampler", "parentbased_traceidratio");
    assertThat(
            plan(traces, "OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", "OTEL_TRACES_SAMPLER", "always_on")
                .properties())
        .containsEntry("otel.exporter.otlp.traces.protocol", "grpc")
        .containsEntry("otel.traces.sampler", "always_on");
  }

  @Test
  void aSourceThatMatchesNoSystemBecomesOne() {
    String source =
        "{host: plant.invalid, user: U, password: '${SECRET}', port: 8076, jdbc-options: {libraries: [STOCK, QGPL]}}";
    LaunchPlan launch = plan(new String[0], "TOOLS_YAML_PATH", tools(source, "{}"));
    assertThat(launch.xml())
        .contains("jdbc/db2i/plant", "libraries=\"STOCK,QGPL\"", "access=\"read call\"")
        .doesNotContain("8076", "demo.xml");
    assertThat(launch.properties()).containsEntry("db2i.system.plant.schema", "STOCK");
  }

  @Test
  void aSourceOnAKnownHostSharesItsSystem() {
    String source =
        "{host: ERP.invalid, user: reader, password: x, jdbc-options: {libraries: STOCK}}";
    assertThat(plan(ONE_SYSTEM, "TOOLS_YAML_PATH", tools(source, "{}")).xml())
        .containsOnlyOnce("<dataSource")
        .contains("libraries=\"STOCK\"");
  }

  @Test
  void anUnsetVariableIsNeverTriedAsAPassword() {
    LaunchPlan launch =
        plan(
            ONE_SYSTEM,
            "TOOLS_YAML_PATH",
            tools("{host: plant.invalid, user: U, password: '${UNSET}'}", "{}"));
    assertThat(launch.xml()).doesNotContain("plant");
    assertThat(launch.notices())
        .anyMatch(notice -> notice.contains("source plant is not connected"));
  }

  @Test
  void onlyAToolThatMayWriteOpensTheDataSource() {
    String open = "access=\"all\"";
    String source = "{host: erp.invalid, user: READER, password: x}";
    assertThat(plan(ONE_SYSTEM, "IBMI_EXECUTE_SQL_READONLY", "false").xml()).doesNotContain(open);
    assertThat(plan(ONE_SYSTEM, "IBMI_ENABLE_EXECUTE_SQL", "TRUE ").xml()).doesNotContain(open);
    assertThat(
            plan(
                    ONE_SYSTEM,
                    "IBMI_ENABLE_EXECUTE_SQL",
                    "TRUE ",
                    "IBMI_EXECUTE_SQL_READONLY",
                    "false")
                .xml())
        .contains(open);
    assertThat(plan(ONE_SYSTEM, "TOOLS_YAML_PATH", tools(source, "{readOnly: false}")).xml())
        .contains(open);
  }

  @Test
  void onlyTheHostNameOfACertificateCanGoUnchecked() {
    assertThat(plan(ONE_SYSTEM, "DB2i_JDBC_OPTIONS", "secure=true").notices()).isEmpty();
    LaunchPlan unchecked =
        plan(ONE_SYSTEM, "DB2i_JDBC_OPTIONS", "secure=true", "DB2i_IGNORE_UNAUTHORIZED", "true");
    assertThat(unchecked.xml()).contains("verifyHostname=\"false\"");
    assertThatThrownBy(
            () -> plan(ONE_SYSTEM, "DB2i_JDBC_OPTIONS", "secure=true;tls truststore=*ANY"))
        .hasMessageContaining("always verified");
    assertThat(unchecked.notices()).singleElement().asString().contains("is not checked");
  }

  @Test
  void theLocalConnectionHasNoCredentialsAndNeedsTheNativeDriver() throws IOException {
    Map<String, String> local = Map.of("MCP_AUTH_MODE", "none", "DB2I_HOSTNAME", "localhost");
    Path jar = Scratch.folder().resolve("jt400.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("com/ibm/as400/access/NativeVersion.class"));
    }

    assertThatThrownBy(() -> LaunchPlan.plan(local, SOURCES)).hasMessageContaining("native-java11");
    assertThat(
            LaunchPlan.plan(local, new Installation(SOURCES.liberty(), SOURCES.server(), jar))
                .xml())
        .contains("serverName=\"localhost\"")
        .doesNotContain("user=", "password=");
  }

  @Test
  void systemsOnOneHostTrustAlike() {
    String yaml =
        """
        profiles:
          - {name: a, host: erp.invalid, username: A, password: "${SECRET}", jdbcOptions: secure=true}
          - {name: b, host: ERP.invalid, username: B, password: "${SECRET}", jdbcOptions: secure=true%s}
        """;

    assertThat(profiles(yaml.formatted("")).xml()).containsOnlyOnce("<outboundConnection");
    assertThatThrownBy(() -> profiles(yaml.formatted(";verify hostname=false")))
        .hasMessageContaining("systems a and b the same tls truststore");
  }

  @ParameterizedTest
  @CsvSource({"required, ''", "'', true"})
  void callersWhoSignInWithAPasswordNeedNoSharedProfile(String mode, String oauth) {
    String[] host = {"DB2I_HOSTNAME", "erp.invalid"};

    assertThat(plan(host, "MCP_AUTH_MODE", mode, "MCP_OAUTH_ENABLED", oauth).properties())
        .containsEntry("db2i.system.default.shared-profile", "false");
  }
}
