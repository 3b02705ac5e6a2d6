package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.business.BusinessTool;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IbmFilesTest {
  private static final String SOURCE = "sources: {s: {host: h, user: u, password: hunter2}}\n";

  private static String tool(String name, String keys) {
    return "tools: {%s: {source: s, description: D, %s}}\n".formatted(name, keys);
  }

  private static String tool(String name) {
    return tool(name, "statement: VALUES 1");
  }

  private static IbmFiles load(Map<String, String> given, String... files) throws IOException {
    Path folder = Scratch.folder();
    for (int i = 0; i < files.length; i++) {
      Files.writeString(folder.resolve(i + ".yaml"), files[i]);
    }
    Map<String, String> settings = new HashMap<>(given);
    settings.put("TOOLS_YAML_PATH", folder.toString());
    return IbmFiles.read(SettingSource.of(settings));
  }

  private static IbmFiles load(String... files) throws IOException {
    return load(Map.of(), files);
  }

  private static List<String> names(IbmFiles files) {
    return files.business().tools().stream().map(BusinessTool::name).toList();
  }

  @Test
  void givesTheLauncherEachSourceButNeverShowsAPassword() throws IOException {
    IbmFiles files =
        load(
            Map.of("H", "ibmi.example.com", "P", "a #b: c", "LAX", "true"),
            """
            sources:
              plant:
                host: ${H}
                user: reader
                password: ${P}
                port: 8076
                ignore-unauthorized: ${LAX}
                jdbc-options: { libraries: [STOCK, QGPL], date format: iso }
            """);
    SourceConnection plant = files.sources().get(0);

    assertThat(plant)
        .isEqualTo(
            new SourceConnection(
                plant.source(),
                "reader",
                "a #b: c",
                Map.of("libraries", "STOCK,QGPL", "date format", "iso"),
                true))
        .hasToString("plant (reader@ibmi.example.com)");
    assertThat(files.business().toString()).doesNotContain("#b");
  }

  @Test
  void acceptsASourceThatIsRepeatedAlike() throws IOException {
    String other = SOURCE.replace("hunter2", "hunter3");

    assertThat(load(SOURCE, SOURCE).sources()).hasSize(1);
    assertThatThrownBy(() -> load(SOURCE, other))
        .hasMessageContainingAll("1.yaml:1: Another source s is at", "YAML_ALLOW_DUPLICATE_SOURCES")
        .hasMessageNotContaining("hunter");
    assertThat(load(Map.of("YAML_ALLOW_DUPLICATE_SOURCES", "true"), SOURCE, other).sources())
        .map(SourceConnection::password)
        .containsExactly("hunter3");
  }

  @Test
  void aLaterToolWinsOnlyIfThatIsAllowed() throws IOException {
    Map<String, String> allowed = Map.of("YAML_ALLOW_DUPLICATE_TOOLS", "true");
    String later = tool("a", "statement: VALUES 2");

    assertThatThrownBy(() -> load(SOURCE + tool("a"), later))
        .hasMessageContaining("Another tool a");
    assertThat(load(allowed, SOURCE + tool("a"), later).business().tools())
        .map(tool -> tool.statement().text())
        .containsExactly("VALUES 2");
    assertThat(names(load(allowed, SOURCE + tool("a"), tool("a", "enabled: false")))).isEmpty();
  }

  @Test
  void joinsAndSelectsToolsets() throws IOException {
    String[] files = {
      SOURCE + tool("a") + "toolsets: {x: {title: X, tools: [a]}}",
      tool("b") + "toolsets: {x: {tools: [b]}, y: {tools: [b]}}",
      tool("c")
    };

    assertThat(load(files).toolsets())
        .map(set -> set.name() + " " + set.title() + " " + set.tools())
        .containsExactly("x X [a, b]", "y null [b]");
    assertThat(load(Map.of("YAML_MERGE_ARRAYS", "false"), files).toolsets().get(0).tools())
        .containsExactly("b");
    assertThat(names(load(files))).containsExactly("a", "b", "c");
    assertThat(names(load(Map.of("SELECTED_TOOLSETS", "y"), files))).containsExactly("b");
    assertThatThrownBy(() -> load(Map.of("SELECTED_TOOLSETS", "z"), files))
        .hasMessageContaining("toolsets in TOOLS_YAML_PATH (x, y), not \"z\"");
  }

  @Test
  void checksReferencesUnlessToldNotTo() throws IOException {
    String loose = tool("a") + "toolsets: {x: {tools: [a, b]}}";

    assertThatThrownBy(() -> load(loose)).hasMessageContaining(":1: No file defines the source s.");
    assertThatThrownBy(() -> load(SOURCE + loose))
        .hasMessageContaining(":3: The toolset x lists b,");
    assertThat(load(Map.of("YAML_VALIDATE_MERGED", "false"), loose).toolsets().get(0).tools())
        .containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          statement: CALL A.B()                 | Write operations detected: CALL is not a query
          statement: VALUES 1, security: {maxQueryLength: 5}                     | Query exceeds maximum length
          statement: drop table a, security: {readOnly: false, forbiddenKeywords: [DROP]} | Forbidden keywords detected: DROP.
          statement: VALUES 1, security: {readOnly: no}                          | readOnly must be true or false.
          statement: ""                         | statement must not be empty.
          statement: VALUES 1, rowsToFetch: 0   | rowsToFetch must be a whole number from 1 up.
          statement: VALUES 1, maxDisplayRows: 1001                              | maxDisplayRows must be a whole number from 1 to 1000.
          statement: VALUES 1, parameters: [{name: p, type: date}]               | type must be one of string,
          statement: VALUES 1, parameters: [{name: p, type: string, pattern: (}] | pattern is not a regular expression
          statement: VALUES 1, parameters: [{name: p, type: integer, min: 1, default: 0}] | The default of p must have a minimum value of 1.
          """)
  void skipsAFileThatBreaksARule(String keys, String reason) throws IOException {
    IbmFiles files = load(SOURCE + tool("good"), tool("bad", keys));

    assertThat(names(files)).containsExactly("good");
    assertThat(files.warnings())
        .singleElement()
        .asString()
        .contains("1.yaml:1: " + reason)
        .endsWith("The file is skipped.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tools: {a: [}                        | This is not valid YAML
          metadata: {version: 1}               | holds no valid file
          tools: [{name: a}]                   | This is business YAML, which MCP_CUSTOM_TOOLS loads.
          {sources: {t: {}}, tools: {a: {source: s}}} | The file has sources, but not s.
          {tools: {}, masking: {A.B: {C: redact}}}    | Masks belong in a file that MCP_CUSTOM_TOOLS names.
          """)
  void stopsTheStart(String file, String message) {
    assertThatThrownBy(() -> load(file)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VALUES {{p}}      | {{p}} would paste a value into the SQL. Write :p.
          VALUES (:p, ?)    | The statement mixes ? with :name markers.
          VALUES (?, ?)     | The statement has more ? markers than parameters.
          VALUES :P         | :P is not a parameter.
          VALUES `a`        | The statement could not be parsed
          """)
  void aStatementThatCannotBeBoundCostsOnlyItsOwnTool(String sql, String defect)
      throws IOException {
    IbmFiles files =
        load(SOURCE + tool("a", "statement: '" + sql + "', parameters: [{name: p, type: string}]"));

    assertThat(names(files)).containsExactly("a");
    assertThat(files.warnings()).singleElement().asString().contains("a will fail. " + defect);
  }

  @Test
  void loadsWhatIbmsOwnFilesRelyOn() {
    IbmFiles files =
        IbmFiles.read(
            SettingSource.of(
                Map.of("TOOLS_YAML_PATH", "src/test/resources/io/db2imcp/definitions/ibm/*.yaml")));

    assertThat(files.warnings()).isEmpty();
    assertThat(names(files)).hasSize(9).doesNotContain("table_source");
    assertThat(files.sources()).singleElement().matches(s -> s.source().meansDefaultSystem());
  }

  @Test
  void needsAnEndpointWithIbmsVocabulary() {
    Map<String, String> settings =
        Map.of("TOOLS_YAML_PATH", "tools", "MCP_VOCABULARY", "db2i", "MCP_AUTH_MODE", "none");

    assertThatThrownBy(() -> Settings.read(SettingSource.of(settings)))
        .hasMessageEndingWith("Set MCP_VOCABULARY to ibmi or both.");
  }
}
