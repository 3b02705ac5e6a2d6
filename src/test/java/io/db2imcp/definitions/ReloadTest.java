package io.db2imcp.definitions;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.definitions.yaml.YamlPaths;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
