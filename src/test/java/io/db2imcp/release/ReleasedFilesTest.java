package io.db2imcp.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.audit.Verification;
import io.db2imcp.audit.Verifier;
import io.db2imcp.cli.Run;
import io.db2imcp.config.AuditKey;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.export.Download;
import io.db2imcp.export.Exports;
import io.db2imcp.export.LinkId;
import io.db2imcp.json.Json;
import io.db2imcp.launcher.LaunchPlan;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Tokens;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The files that an operator of the release has on disk must open whole after an upgrade. */
class ReleasedFilesTest {
  private static final Path KEY = Release.file("not-a-secret.txt");

  @Test
  void itsYamlGivesTheSameAnswers() {
    try (App app = App.start(Release.everythingOn())) {
      assertThat(Release.json("answers.json").values())
          .isNotEmpty()
          .allSatisfy(
              released -> {
                McpClient client =
                    app.client(Vocabulary.valueOf(released.get("vocabulary").asString()));
                JsonNode result =
                    client.call(released.get("tool").asString(), released.get("arguments"));
                assertHolds(result, released.get("result"));
              });
    }
  }

  /** Objects may have gained fields. All else is as it was. */
  private static void assertHolds(JsonNode current, JsonNode released) {
    if (released.isObject()) {
      released.forEachEntry((name, value) -> assertHolds(current.path(name), value));
    } else if (released.isArray()) {
      assertThat(current.size()).as("the size of %s", current).isEqualTo(released.size());
      for (int i = 0; i < released.size(); i++) {
        assertHolds(current.path(i), released.get(i));
      }
    } else {
      assertThat(current.toString()).isEqualTo(released.toString());
    }
  }

  @Test
  void itsPolicyStillLimitsRowsLibrariesAndMasks() {
    Map<String, String> settings = Release.everythingOn();
    settings.putAll(Tokens.settings());
    settings.put("MCP_AUTH_MODE", "jwt");
    settings.put("DB2I_POLICY", Release.file("policy.yaml").toString());
    String taxIds = "SELECT TAX_ID FROM SALES.CUSTOMERS WHERE COUNTRY = 'DE' ORDER BY CUSTNO";
    try (App app = App.start(settings)) {
      McpClient rep = Policies.as(app, "{groups: ['sales'], country: 'DE'}");
      McpClient controller = Policies.as(app, "{groups: ['finance']}");

      assertThat(rep.rows("SELECT DISTINCT COUNTRY FROM SALES.CUSTOMERS"))
          .isEqualTo(McpClient.json("[{COUNTRY: 'DE'}]"));
      assertThat(rep.rows(taxIds).toString()).contains("***");
      assertThat(controller.rows(taxIds).toString()).contains("TAX_ID").doesNotContain("***");
      assertThat(rep.call("list_schemas", "{}").toString()).doesNotContain("PAYROLL");
      assertThat(controller.call("list_schemas", "{}").toString()).contains("PAYROLL");
    }
  }

  @Test
  void itsProfilesFileStillMakesTheSameSystems() {
    LaunchPlan launch =
        LaunchOutcome.plan(
            Map.of(
                "MCP_AUTH_MODE", "none",
                "PROD_PASSWORD", "not-a-secret",
                "DB2I_PROFILES", Release.file("profiles.yaml").toString()));

    assertThat(launch.xml())
        .contains("jdbc/db2i/prod", "jdbc/db2i/test", "user=\"MCPREAD\"", "secure=\"true\"");
    assertThat(launch.properties())
        .containsEntry("DB2I_DEFAULT_SYSTEM", "prod")
        .containsEntry("db2i.system.prod.schema", "SALES")
        .containsEntry("db2i.system.prod.allowed-schemas", "SALES,LEGACY")
        .containsEntry("db2i.system.prod.query-timeout", "30")
        .containsEntry("db2i.system.test.host", "test.invalid");
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "audit-keyed"})
  void itsAuditLogVerifiesAndWhoSawAnswersAsItDid(String folder) {
    String log = Release.file(folder).resolve("audit.jsonl").toString();

    assertThat(output("audit", "verify", "--key-file", KEY.toString(), "--allow-unkeyed", log))
        .isEqualTo(Scratch.read(Release.file(folder + "-verify.txt")));
    assertThat(output("audit", "who-saw", "SALES.CUSTOMERS.TAX_ID", log))
        .isEqualTo(Scratch.read(Release.file(folder + "-who-saw.txt")));
  }

  private static String output(String... arguments) {
    Run run = Run.of(Map.of(), arguments);
    assertThat(run.exitCode()).isZero();
    return run.out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "audit-keyed"})
  void aNewRecordChainsOnToItsAuditLog(String folder) throws IOException {
    Path log = Release.copyOf(folder).resolve("audit.jsonl");
    Verification.Chain released = chainOf(log);

    serveOneCall(log, released.keyed());

    assertThat(chainOf(log))
        .extracting(Verification.Chain::id, Verification.Chain::first, Verification.Chain::last)
        .containsExactly(released.id(), 1L, released.last() + 2); // The call, and the shutdown.
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "audit-keyed"})
  void itsHeadFileCarriesTheChainPastARotation(String folder) throws IOException {
    Path log = Release.copyOf(folder).resolve("audit.jsonl");
    Path rotated = Files.move(log, log.resolveSibling("audit.jsonl.1"));
    Verification.Chain released = chainOf(rotated);

    serveOneCall(log, released.keyed());

    assertThat(chainOf(rotated, log).last()).isGreaterThan(released.last());
  }

  private static void serveOneCall(Path log, boolean keyed) {
    Map<String, String> settings = new HashMap<>(Map.of("MCP_AUDIT_LOG", log.toString()));
    if (keyed) {
      settings.put("MCP_AUDIT_KEY_FILE", KEY.toString());
    }
    try (App app = App.start(settings)) {
      app.client().rows("VALUES 1");
    }
  }

  private static Verification.Chain chainOf(Path... logs) throws IOException {
    Verification verdict =
        Verifier.verify(
            List.of(logs),
            new Verifier.Options(List.of(AuditKey.fromFile("key", KEY)), List.of(), true, false));
    assertThat(verdict.faults()).isEmpty();
    assertThat(verdict.chains()).hasSize(1);
    return verdict.chains().get(0);
  }

  @Test
  void itsExportsAreServedByteForByteForTheDownloadsThatAreLeft() throws IOException {
    Path folder = Release.copyOf("exports");
    for (File export : folder.toFile().listFiles()) {
      postponeExpiry(export.toPath().resolve("export.json"));
    }
    try (App app = App.start(Map.of("EXPORT_ENABLED", "true", "EXPORT_DIR", folder.toString()))) {
      Exports exports = app.bean(Exports.class);
      assertThat(Release.json("links.json").values()).hasSize(2);
      for (JsonNode link : Release.json("links.json")) {
        LinkId id = new LinkId(link.get("id").asString());
        Path stored = folder.resolve(DigestUtils.sha256Hex(id.secret())).resolve("export.json");
        JsonNode description = Json.MAPPER.readTree(Scratch.read(stored));
        for (int left = link.get("downloadsLeft").asInt(); left > 0; left--) {
          try (Download download = exports.find(id).orElseThrow()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            assertThat(download.claim()).isTrue();
            download.sendTo(bytes);

            assertThat(DigestUtils.sha256Hex(bytes.toByteArray()))
                .isEqualTo(link.get("sha256").asString());
            assertHolds(Json.MAPPER.valueToTree(download.export()), description);
          }
        }
        assertThat(exports.find(id)).isEmpty();
      }
    }
  }

  /** Changes only the time in the copy, so that the test passes on any date. */
  private static void postponeExpiry(Path description) throws IOException {
    Instant later = Instant.now().plus(1, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS);
    Files.writeString(
        description,
        Scratch.read(description).replaceFirst("(?<=\"expiresAt\":\")[^\"]+", later.toString()));
  }
}
