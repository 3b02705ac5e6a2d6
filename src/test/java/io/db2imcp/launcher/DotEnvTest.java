package io.db2imcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DotEnvTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsTheFileAsWindowsSavesIt(String charset) throws IOException {
    String text =
        "\uFEFFA=plain\r\n\r\n# note\r\nexport B = 'two # words' # note\r\nC=pä#ss=x\r\nD=x # note\r\nE=\r\n";
    Files.writeString(folder.resolve(".env"), text, Charset.forName(charset));
    assertThat(DotEnv.under(Map.of(), folder))
        .isEqualTo(Map.of("A", "plain", "B", "two # words", "C", "pä#ss=x", "D", "x", "E", ""));
  }

  @Test
  void letterCaseDoesNotMatterAndTheEnvironmentStillWins() throws IOException {
    Files.writeString(
        folder.resolve(".env"),
        "query_allowed_schemas=SALES\nDB2i_POLICY=p.yaml\nQUERY_TIMEOUT=1\ndb2i_host=h\nDb2i.System.Prod.Allowed-Schemas=LEGACY\n");

    SettingSource source = SettingSource.of(DotEnv.under(Map.of("Query_Timeout", "2"), folder));

    assertThat(SystemSettings.read(source, "test").allowedLibraries().listed())
        .containsExactly("SALES");
    assertThat(SystemSettings.read(source, "prod").allowedLibraries().listed())
        .containsExactly("LEGACY");
    assertThat(SystemSettings.read(source, "test").queryTimeout()).hasSeconds(2);
    assertThat(source.text("DB2I_POLICY")).contains("p.yaml");
    assertThat(source.text("DB2i_HOST")).contains("h");
  }

  @Test
  void theEnvironmentWinsUnlessItIsBlankAndTheParentFolderIsSearched() throws IOException {
    Files.writeString(folder.resolve(".env"), "A=file\nB=file\n");
    assertThat(DotEnv.under(Map.of("A", "given", "B", ""), folder.resolve("below")))
        .isEqualTo(Map.of("A", "given", "B", "file"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "P=\"hunter2", "P=“hunter2”", "P: hunter2"})
  void aBadLineIsNamedButNotQuoted(String line) throws IOException {
    Files.writeString(folder.resolve(".env"), "A=1\n" + line);
    assertThatThrownBy(() -> DotEnv.under(Map.of(), folder))
        .hasMessageContaining(".env:2:")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileThatIsMissingOrInAnotherEncodingStopsTheStart() throws IOException {
    assertThatThrownBy(() -> DotEnv.under(Map.of("MCP_SERVER_CONFIG", "gone"), folder))
        .hasMessageContaining("cannot be read");
    Files.writeString(folder.resolve(".env"), "P=pä", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> DotEnv.under(Map.of(), folder)).hasMessageContaining("is not UTF-8");
  }
}
