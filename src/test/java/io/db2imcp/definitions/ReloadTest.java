package io.db2imcp.definitions;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.definitions.yaml.YamlPaths;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.MovableUptime;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReloadTest {
  private static final Logger LOG = Logger.getLogger(CurrentDefinitions.class.getName());
  private static final String LOADED = "The changed YAML is loaded.";

  private final BlockingQueue<String> logged = new LinkedBlockingQueue<>();
  private final Path folder = Scratch.folder();

  @BeforeEach
  void listen() {
    LOG.setFilter(line -> !logged.add(line.getMessage()));
  }

  @AfterEach
  void stopListening() {
    LOG.setFilter(null);
  }

  private static String business(String tool) {
    return "version: 1\ntools: [{name: %s, title: T, description: D, sql: VALUES 1}]"
        .formatted(tool);
  }

  private static String ibm(String tool, String statement) {
    return """
        sources: {demo: {host: h, user: u, password: p}}
        tools: {%s: {source: demo, description: D, statement: %s}}"""
        .formatted(tool, statement);
  }

  /** As editors save: to another name, which then replaces the file. */
  private static void save(Path file, String text) throws IOException {
    Files.move(Files.writeString(file.resolveSibling(".swap"), text), file, ATOMIC_MOVE);
  }

  private String afterSaving(String name, String text) throws Exception {
    save(folder.resolve(name), text);
    return logged.poll(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
  }

  @Test
  void aValidSetReplacesTheOldAndAnInvalidOneDoesNot() throws Exception {
    save(folder.resolve("a.yaml"), business("first"));
    Map<String, String> settings =
        Map.of(
            "MCP_CUSTOM_TOOLS", folder.toString(),
            "MCP_CUSTOM_TOOLS_WATCH", "true",
            "MCP_TOOLS_DISABLED", "first");
    try (App app = App.start(settings)) {
      assertThat(afterSaving("b.yaml", business("second"))).isEqualTo(LOADED);
      assertThat(app.client().call("second", "{}").get("rowCount").asInt()).isEqualTo(1);

      assertThat(afterSaving("b.yaml", business("Third")))
          .contains("last good set stays", "b.yaml:2");
      assertThat(app.client().toolNames()).endsWith("second");

      assertThat(afterSaving("b.yaml", business("third"))).isEqualTo(LOADED);
      assertThat(afterSaving("a.yaml", business("renamed"))).contains("MCP_TOOLS_DISABLED must be");
      assertThat(app.client().toolNames()).endsWith("third").doesNotContain("second", "renamed");
    }
  }

  @Test
  void ibmFilesReloadByDefaultAndLeaveUnwatchedFilesAlone() throws Exception {
    Path unwatched = Scratch.file("a.yaml", business("first"));
    save(folder.resolve("a.yaml"), ibm("a", "VALUES 1"));
    Map<String, String> settings =
        Map.of("TOOLS_YAML_PATH", folder.toString(), "MCP_CUSTOM_TOOLS", unwatched.toString());
    try (App app = App.start(settings)) {
      save(unwatched, business("second"));
      assertThat(afterSaving("b.yaml", ibm("b", "VALUES 1"))).isEqualTo(LOADED);
      assertThat(afterSaving("b.yaml", ibm("b", "DROP TABLE T"))).contains("last good set stays");

      assertThat(app.client(Vocabulary.IBMI).toolNames()).endsWith("a", "b");
      assertThat(app.client().toolNames()).endsWith("first");
    }
  }

  private String next() throws InterruptedException {
    return logged.poll(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
  }

  /** Not by renaming, so the server can see any part of the text. */
  private String afterWriting(Path file, String text) throws Exception {
    Files.writeString(file, text);
    String line = next();
    return line.contains("last good set stays")
        ? next()
        : line; // It may have looked while the file was empty.
  }

  @Test
  void aPolicyThatIsHalfWrittenNeverComesIntoForceAndAWholeOneWaitsTenSeconds() throws Exception {
    String head = "rep:\n  groups: [sales]\n  libraries: [SALES]\n";
    Map<String, String> settings =
        Policies.with(head + "  rows: {SALES.CUSTOMERS: \"COUNTRY = 'DE'\"}", Map.of());
    Path file = Path.of(settings.get("DB2I_POLICY"));
    String whole = Scratch.read(file);
    String half = whole.substring(0, whole.indexOf("    rows:"));
    String lifted = "The role rep loses or changes SALES.CUSTOMERS in rows.";
    try (App app = App.start(settings)) {
      MovableUptime uptime = app.bean(MovableUptime.class);
      uptime.stop();
      McpClient rep = Policies.as(app, "{groups: ['sales']}");
      String countries = "SELECT DISTINCT COUNTRY FROM SALES.CUSTOMERS";

      assertThat(afterWriting(file, half)).contains("waits", lifted);
      uptime.skip(Duration.ofSeconds(9));
      assertThat(rep.rows(countries)).hasSize(1);
      assertThat(afterWriting(file, whole)).isEqualTo(LOADED);

      assertThat(afterWriting(file, half)).contains("waits");
      uptime.skip(Duration.ofSeconds(9));
      assertThat(logged.poll(500, TimeUnit.MILLISECONDS)).isNull();
      uptime.skip(Duration.ofSeconds(1));
      assertThat(next()).contains("is loaded", lifted);
      assertThat(rep.rows(countries)).hasSizeGreaterThan(1);

      List<JsonNode> loads =
          app.audit().stream()
              .filter(line -> line.path("event").asString("").equals("policy_loaded"))
              .toList();
      assertThat(loads)
          .map(load -> load.get("policyHash").asString())
          .containsExactlyElementsOf(
              Stream.of(whole, whole, half).map(DigestUtils::sha256Hex).toList());
      assertThat(loads)
          .map(load -> load.at("/lifted/0").asString(""))
          .containsExactly("", "", lifted);
    }
  }

  @Test
  void aMaskAndAToolsLimitsOutlastAHalfWrittenFile() throws Exception {
    Path masks =
        Scratch.file("a.yaml", business("first") + "\nmasking: {SALES.CUSTOMERS: {EMAIL: redact}}");
    String tools = "sources: {demo: {host: h, user: u, password: p}}\ntools:\n";
    String kept = "  kept: {source: demo, description: D, statement: VALUES 1}\n";
    String off = "  off: {source: demo, description: D, statement: VALUES 2, enabled: false}\n";
    String cut =
        "  cut: {source: demo, description: D, statement: SELECT 1 FROM SALES.ORDERS WHERE 1 = 0}\n";
    Path ibm = Scratch.file("ibm.yaml", tools + kept + off + cut);
    try (App app =
        App.start(
            Map.of(
                "MCP_CUSTOM_TOOLS",
                masks.toString(),
                "MCP_CUSTOM_TOOLS_WATCH",
                "true",
                "TOOLS_YAML_PATH",
                ibm.toString()))) {
      app.bean(MovableUptime.class).stop();

      assertThat(afterWriting(ibm, tools + kept)).isEqualTo(LOADED);
      assertThat(
              afterWriting(
                  ibm,
                  tools
                      + kept
                      + off.replace(", enabled: false", "")
                      + cut.replace(" WHERE 1 = 0", "")))
          .contains("waits", "off is switched on", "cut is changed");
      assertThat(afterWriting(masks, business("first")))
          .contains("waits", "The mask on SALES.CUSTOMERS.EMAIL");
      assertThat(app.client(Vocabulary.IBMI).toolNames())
          .contains("kept")
          .doesNotContain("off", "cut");

      app.bean(MovableUptime.class).skip(Duration.ofSeconds(10));
      assertThat(next()).contains("is loaded");
      assertThat(app.lastAudit().toString()).contains("yaml_loaded", "SALES.CUSTOMERS.EMAIL");
    }
  }

  @Test
  void noticesAConfigMapSwapOnceItHasSettled() throws IOException {
    for (String version : List.of("..v1", "..v2")) {
      Path file = Files.createDirectory(folder.resolve(version)).resolve("a.yaml");
      Files.setLastModifiedTime(Files.writeString(file, version), FileTime.fromMillis(0));
    }
    Files.createSymbolicLink(folder.resolve("..data"), Path.of("..v1"));
    Files.createSymbolicLink(folder.resolve("a.yaml"), Path.of("..data/a.yaml"));
    YamlPaths paths = new YamlPaths("PATHS", List.of(folder.toString()));
    FileWatch watch = new FileWatch(List.of(paths));
    assertThat(paths.files()).containsExactly(folder.resolve("a.yaml"));
    assertThat(watch.hasSettledChange()).isFalse();

    Path next = Files.createSymbolicLink(folder.resolve("..data_tmp"), Path.of("..v2"));
    Files.move(next, folder.resolve("..data"), ATOMIC_MOVE);

    assertThat(
            List.of(watch.hasSettledChange(), watch.hasSettledChange(), watch.hasSettledChange()))
        .containsExactly(false, true, false);
  }

  @Test
  void watchingNeedsFiles() {
    assertThatThrownBy(() -> App.start(Map.of("MCP_CUSTOM_TOOLS_WATCH", "true")))
        .hasMessage("MCP_CUSTOM_TOOLS_WATCH needs files in MCP_CUSTOM_TOOLS.");
  }
}
