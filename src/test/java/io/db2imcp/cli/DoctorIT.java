package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TlsFront;
import io.db2imcp.testing.Tokens;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@SideBySide
@Order(1) // It is long, so it starts early.
class DoctorIT {
  private static final String ADDRESS = "127.0.0.69";

  private static List<Event.SignOn> signOns(HostServer host) {
    return host.events().of(Event.SignOn.class);
  }

  @Test
  void aSoundSystemPassesOverTlsWithOneSignOn() throws Exception {
    Certificates ca = new Certificates().issue("ibmi", Certificates.EC, ADDRESS);
    try (OutputStream store = Files.newOutputStream(ca.file("trust.p12"))) {
      ca.trustStore().store(store, Certificates.PASSWORD.toCharArray());
    }
    try (HostServer host = StandIn.at(ADDRESS).start();
        TlsFront tls = new TlsFront(ADDRESS, host, ca.server("ibmi"))) {
      Map<String, String> settings = StandIn.settings(host);
      settings.remove("MCP_AUTH_MODE");
      settings.putAll(Tokens.settings());
      settings.put("MCP_CUSTOM_TOOLS", Path.of("liberty/business").toAbsolutePath().toString());
      settings.put("DB2I_SCHEMA", "SALES");
      settings.put("MCP_AUDIT_LOG", "audit.jsonl");
      settings.put("EXPORT_ENABLED", "true");
      settings.put("EXPORT_DIR", "new/exports");
      String policy =
          """
          version: 1
          roles:
            rep: {groups: [sales], libraries: [SALES], rows: {SALES.CUSTOMERS: "COUNTRY = :claim.country"}}
          """;
      settings.put("DB2I_POLICY", Scratch.file("policy.yaml", policy).toString());
      settings.put(
          "DB2I_JDBC_OPTIONS",
          "%s;tls truststore=%s;tls truststore password=%s"
              .formatted(tls.options(), ca.file("trust.p12"), Certificates.PASSWORD));

      Command doctor = Command.run(settings, "doctor");

      assertThat(doctor.out())
          .contains(
              "OK   settings, YAML and policy",
              "OK   token issuer's keys: 1 key",
              "OK   default: connection",
              "OK   default: DDL",
              "OK   YAML on the systems",
              " 0 failed");
      assertThat(doctor.exitCode()).isZero();
      assertThat(signOns(host)).hasSize(1);
    }
  }

  @Test
  void theReportForABugNamesEachFaultAndNoSecret() throws Exception {
    Certificates ca = new Certificates().issue("ibmi", Certificates.EC, "127.0.0.70");
    try (HostServer host = StandIn.at(ADDRESS).start();
        TlsFront tls = new TlsFront("127.0.0.70", host, ca.server("ibmi"))) {
      String profiles =
          """
          profiles:
            - {name: stale, host: %s, username: MCPREAD, password: "${OLD}", jdbcOptions: "portNumber=%d"}
            - {name: untrusted, host: 127.0.0.70, username: MCPREAD, password: "${OLD}", jdbcOptions: "%s"}
          """
              .formatted(ADDRESS, host.databasePort(), tls.options());

      Command doctor =
          Command.run(
              Map.of(
                  "DB2I_PROFILES", Scratch.file("profiles.yaml", profiles).toString(),
                  "OLD", "hunter2",
                  "MCP_AUTH_MODE", "hunter2"),
              "doctor",
              "--json");

      assertThat(McpClient.json(doctor.out()).get("checks").values())
          .filteredOn(check -> check.get("status").asString().equals("FAIL"))
          .map(check -> check.get("name").asString() + ": " + check.get("summary").asString())
          .satisfiesExactly(
              line -> assertThat(line).endsWith("Correct MCP_AUTH_MODE."),
              line ->
                  assertThat(line).startsWith("stale: connection").contains("sign-on was refused"),
              line -> assertThat(line).startsWith("untrusted: connection").contains("certificate"));
      assertThat(doctor.out()).doesNotContain("hunter2", StandIn.USER);
      assertThat(doctor.exitCode()).isEqualTo(1);
      assertThat(signOns(host)).hasSize(1);
    }
  }

  @Test
  void aPolicyFailsWithBothTransportsAsItDoesAtTheStart() {
    Map<String, String> settings = new HashMap<>(Tokens.settings());
    settings.put("MCP_TRANSPORT", "both");
    settings.put(
        "DB2I_POLICY",
        Scratch.file("policy.yaml", "no policy, so that no server starts").toString());

    assertThat(Run.of(settings, "doctor").out())
        .startsWith("FAIL settings")
        .contains("DB2I_POLICY cannot be used with stdio");
  }

  @Test
  void aMisspeltAllowlistFails() {
    assertThat(Run.of(Map.of("QUERY_ALLOWED_SCHEMA", "SALES"), "doctor").out())
        .startsWith("FAIL settings")
        .contains("Did you mean QUERY_ALLOWED_SCHEMAS?");
  }

  @Test
  void stdioNeedsNoAuthModeButPlacesThatCannotBeWrittenFail() throws Exception {
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      Map<String, String> settings = StandIn.settings(host);
      settings.remove("MCP_AUTH_MODE");
      settings.put("MCP_TRANSPORT", "stdio");
      settings.put("MCP_AUDIT_LOG", "missing/audit.jsonl");
      settings.put("EXPORT_ENABLED", "true");
      settings.put("EXPORT_DIR", Scratch.file("file", "").resolve("exports").toString());

      Command doctor = Command.run(settings, "doctor");

      assertThat(doctor.out())
          .contains(
              "OK   settings, YAML and policy",
              "FAIL audit log: Set MCP_AUDIT_LOG",
              "FAIL export folder: Set EXPORT_DIR",
              "OK   default: connection",
              " 2 failed");
      assertThat(doctor.exitCode()).isEqualTo(1);
    }
  }

  @Test
  void aFileThatDoesNotLoadIsALineOfTheReport() {
    Path broken = Scratch.file("tools.yaml", "tools: [");

    Run doctor = Run.of(Map.of("MCP_CUSTOM_TOOLS", broken.toString()), "doctor");

    assertThat(doctor.out())
        .startsWith("FAIL settings, YAML and policy: Correct " + broken)
        .contains("0 OK, 1 to look at, 1 failed");
    assertThat(doctor.exitCode()).isEqualTo(1);
  }
}
