package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private static String javaArguments(
      String shell, Map<String, String> variables, String... arguments) throws IOException {
    Path javaHome = Scratch.folder();
    Path java = Files.createDirectory(javaHome.resolve("bin")).resolve("java");
    Files.createSymbolicLink(java, Path.of("/bin/echo"));
    ProcessBuilder script = new ProcessBuilder(shell, "src/main/sh/db2i-mcp");
    script.command().addAll(List.of(arguments));
    script.environment().keySet().retainAll(Set.of("PATH"));
    script.environment().putAll(variables);
    script.environment().put("JAVA_HOME", javaHome.toString());

    byte[] output = script.redirectErrorStream(true).start().getInputStream().readAllBytes();
    return new String(output, StandardCharsets.UTF_8);
  }
}
