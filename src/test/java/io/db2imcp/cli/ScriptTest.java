package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  /** A strict shell that shares the faults of the ksh88 which is PASE's sh. */
  private static final Path POSH = Path.of("/usr/bin/posh");

  @Test
  void anOldKornShellStartsJavaWithNoArguments() throws IOException {
    assumeTrue(Files.isExecutable(POSH), "posh is not installed");

    assertThat(javaArguments(POSH.toString(), Map.of()))
        .contains(" -XX:+UseSerialGC ")
        .endsWith(" io.db2imcp.cli.Bootstrap\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"})
  void theUsersCollectorReplacesOurs(String variable) throws IOException {
    assertThat(javaArguments("sh", Map.of(variable, "-Xmx4g -XX:+UseG1GC")))
        .contains("io.db2imcp.cli.Bootstrap")
        .doesNotContain("UseSerialGC");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xms32m", "-Xmn200m", "-XX:MinHeapFreeRatio=50"})
  void theUsersHeapSizesCannotClashWithOurs(String option) throws IOException {
    assertThat(javaArguments("sh", Map.of("JAVA_OPTS", option)))
        .contains("UseSerialGC", option)
        .doesNotContain("NewSize", "MaxHeapFreeRatio");
  }

  @ParameterizedTest
  @CsvSource({
    "'', doctor, true",
    "'', --execute-sql --transport stdio, true",
    "http, --transport=stdio, true",
    "stdio, --execute-sql, true",
    "stdio, --transport http, false",
    "stdio, audit verify, false",
    "both, --tools stdio, false"
  })
  void onlyLightWorkGoesWithoutTheOptimizingCompiler(String transport, String line, boolean light)
      throws IOException {
    String arguments = javaArguments("sh", Map.of("MCP_TRANSPORT", transport), line.split(" "));
    assertThat(arguments).endsWith(" " + line + "\n");
    assertThat(arguments.contains("-XX:TieredStopAtLevel=1")).isEqualTo(light);
  }

  @ParameterizedTest
  @CsvSource({
    "1.8.0_391, false",
    "9, false",
    "11.0.21, false",
    "16, false",
    "17.0.15, true",
    "21, true"
  })
  void anOldJavaIsNamedAndNoJavaNeedsToReadAnOptionsFile(String version, boolean runs)
      throws IOException {
    String output = output(Scratch.folder(), version, "sh", Map.of());

    assertThat(output)
        .containsPattern(
            runs ? "^--add-opens java.base/java.util=ALL-UNNAMED -D" : "older than Java 17");
    assertThat(output.contains("Bootstrap")).isEqualTo(runs);
  }

  @Test
  void anArchiveOfClassesIsGivenOnlyToTheJavaThatMadeIt() throws IOException {
    Path home = Files.createDirectory(Scratch.folder().resolve("my server"));
    String before = output(home, "17.0.15", "sh", Map.of());
    Path archive = Path.of(before.replaceAll("(?s).*-Ddb2i.archive=(.*\\.jsa).*", "$1"));
    Files.createFile(archive);

    assertThat(before).doesNotContain("SharedArchiveFile", "-Xlog");
    assertThat(output(home, "17.0.15", "sh", Map.of())).contains("SharedArchiveFile=" + archive);
    assertThat(output(home, "17.0.16", "sh", Map.of()))
        .doesNotContain("SharedArchiveFile", "-Xlog");
    assertThat(
            output(home, "17.0.15", "sh", Map.of("JAVA_OPTS", "-XX:ArchiveClassesAtExit=my.jsa")))
        .doesNotContain("SharedArchiveFile");
  }

  @ParameterizedTest
  @CsvSource({"17.0.2, false", "17.0.15, true"})
  void onlyAJavaThatCanTrimItsMemoryIsAskedTo(String version, boolean asked) throws IOException {
    String output = output(Scratch.folder(), version, "sh", Map.of());

    assertThat(output).contains("Bootstrap");
    assertThat(output.contains("TrimNativeHeapInterval")).isEqualTo(asked);
  }

  private static String javaArguments(
      String shell, Map<String, String> variables, String... arguments) throws IOException {
    return output(Scratch.folder(), "17.0.15", shell, variables, arguments);
  }

  /** Runs the script in a folder whose Java only repeats its arguments. */
  private static String output(
      Path home, String version, String shell, Map<String, String> variables, String... arguments)
      throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    Files.writeString(
        Files.createDirectories(home.resolve("wlp/lib/platform/java")).resolve("java9.options"),
        "# A comment\n--add-opens\njava.base/java.util=ALL-UNNAMED\n");
    String java =
        """
        #!/bin/sh
        case "%1$s $*" in
          '17.0.2 '*Trim*) echo "Unrecognized VM option 'TrimNativeHeapInterval'" >&2; exit 1 ;;
          *' -version') echo 'java version "%1$s" 2024-01-16' >&2 ;;
          *) echo "$@" ;;
        esac
        """;
    Files.writeString(bin.resolve("java"), java.formatted(version)).toFile().setExecutable(true);
    Path copy =
        Files.copy(
            Path.of("src/main/sh/db2i-mcp"),
            bin.resolve("db2i-mcp"),
            StandardCopyOption.REPLACE_EXISTING);
    ProcessBuilder script = new ProcessBuilder(shell, copy.toString());
    script.command().addAll(List.of(arguments));
    script.environment().keySet().retainAll(Set.of("PATH"));
    script.environment().putAll(variables);
    script.environment().put("JAVA_HOME", home.toString());
    byte[] output = script.redirectErrorStream(true).start().getInputStream().readAllBytes();
    return new String(output, StandardCharsets.UTF_8);
  }
}
