package io.db2imcp.definitions.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlFileTest {
  private static YamlNode read(String text) {
    return YamlFile.read(Scratch.file("a.yaml", text));
  }

  private static Path saved(String text, Charset charset) throws IOException {
    return Files.write(Scratch.folder().resolve("a.yaml"), text.getBytes(charset));
  }

  @Test
  void readsAFileHoweverItWasSaved() throws IOException {
    String text = "\uFEFFname: Müller 😀\r\nsql: |\r\n  SELECT 1\r\n  FROM T\r\n";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      YamlNode root = YamlFile.read(saved(text, charset));

      assertThat(root.untyped())
          .isEqualTo(Map.of("name", "Müller 😀", "sql", "SELECT 1\nFROM T\n"));
      assertThat(root.require("sql").origin().line()).isEqualTo(2);
    }
  }

  @Test
  void saysWhenAFileIsInACodePage() throws IOException {
    Path file = saved("name: Müller\n", ISO_8859_1);

    assertThatThrownBy(() -> YamlFile.read(file))
        .hasMessage(file + ": The file is not Unicode text. Save it as UTF-8.");
  }

  @Test
  void keepsTextAsWritten() {
    assertThat(read("[N, no, on, 007, 1.50, 2026-01-31, true]").items())
        .map(YamlNode::string)
        .containsExactly("N", "no", "on", "007", "1.50", "2026-01-31", "true");
  }

  @Test
  void mergesAnchorsUnderTheKeysWrittenBesideThem() {
    YamlNode root = read("a: &a {x: a, y: a}\nb: &b {y: b, z: b}\nc: {x: c, <<: [*a, *b]}\nd: *b");

    assertThat(root.require("c").untyped()).isEqualTo(Map.of("x", "c", "y", "a", "z", "b"));
    assertThat(root.require("d").origin().line()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a #b", "a: b", "'\"", "*x", "$1\\", "null", "{", " a "})
  void aVariablesValueIsNeverReadAsYaml(String value) {
    Path file = Scratch.file("a.yaml", "a: ${V}\nb: {c: ${V}, d: \"${V}\"}\ne: ${UNSET}");

    assertThat(YamlFile.read(file, SettingSource.of(Map.of("V", value))::raw).untyped())
        .isEqualTo(Map.of("a", value, "b", Map.of("c", value, "d", value), "e", "${UNSET}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: 1\\na: 2                 | 2: The key "a" is already on line 1.
          a: 1\\nb: *hunter2          | 2: No anchor above has this name
          a: &a [*a]                  | 1: No anchor above has this name
          a: 1\\nb: !hunter2          | 2: Tags are not supported
          a:\\n  b: hunter2: x        | 2: This is not valid YAML: mapping values are not allowed
          a:\\n\\tb: hunter2          | 2: This is not valid YAML
          a: "hunter2\\nb: 1          | (while scanning a quoted scalar from line 1)
          a: 1\\n---\\na: 2           | 3: A second YAML document starts here
          a: 1\\nb: \\7               | 2: YAML does not allow the character U+0007
          a: 1\\nb:\\240hunter2       | 2: A no-break space (U+00A0) stands
          a:\\n\\240\\240b: 1          | 2: A no-break space (U+00A0) stands
          [a]: 1                      | 1: A key must be text, not a list
          """)
  void namesTheLineAndTheCauseButNoValue(String text, String message) {
    assertThatThrownBy(() -> read(text.translateEscapes()))
        .hasMessageContaining("a.yaml:")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void refusesWhatPassesALimit() {
    StringBuilder laughs = new StringBuilder("a0: &a0 ha\n");
    StringBuilder chain = new StringBuilder("a0: &a0 ha\n");
    for (int i = 1; i < 60; i++) {
      laughs.append("a%d: &a%1$d [%s]\n".formatted(i, ("*a" + (i - 1) + " ,").repeat(9)));
      chain.append("a%d: &a%1$d [*a%d]\n".formatted(i, i - 1));
    }

    assertThatThrownBy(() -> read(laughs.toString())).hasMessageContaining("Aliases expand");
    assertThatThrownBy(() -> read(chain.toString())).hasMessageContaining("more than 50 deep");
    assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("more than 50 deep");
    assertThatThrownBy(() -> read("#".repeat(YamlFile.MAX_BYTES + 1)))
        .hasMessageContaining("larger than 2097152 bytes");
  }

  @Test
  void findsFilesInPathOrderAndSkipsDotEntries() throws IOException {
    Path root = Scratch.folder();
    for (String name : "b.yaml a/z.YML a/deep/y.yaml .x.yaml .old/c.yaml notes.txt".split(" ")) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.createFile(root.resolve(name));
    }

    assertThat(found(root, "", "/b.yaml")).containsExactly("a/deep/y.yaml", "a/z.YML", "b.yaml");
    assertThat(found(root, "/**/*.yaml")).containsExactly("a/deep/y.yaml", "b.yaml");
    assertThat(found(root, "/*/{y,z}.*")).containsExactly("a/z.YML");
    assertThatThrownBy(() -> found(root, "/none")).hasMessageContaining("which does not exist");
    assertThatThrownBy(() -> found(root, "/x*")).hasMessageContaining("holds no .yaml or .yml");
  }

  private static List<String> found(Path root, String... endings) {
    List<String> entries = List.of(endings).stream().map(ending -> root + ending).toList();
    return new YamlPaths("PATHS", entries)
        .files().stream().map(file -> root.relativize(file).toString()).toList();
  }
}
