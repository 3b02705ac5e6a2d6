package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValidationTest {
  private static List<String> warnings(Path file, Map<String, String> settings) {
    return new Validation(List.of(file.toString()), SettingSource.of(settings)).warnings();
  }

  @Test
  void aToolIsSaidNeverToRunOnlyWhereThatIsCertain() {
    Path tool =
        Scratch.file(
            "tool.yaml",
            "version: 1\ntools: [{name: t, title: T, description: D, system: prod, sql: \"SELECT QCMDEXC(C) FROM A.B\"}]");
    String policy =
        Scratch.file(
                "policy.yaml",
                "version: 1\nroles: {ops: {groups: [ops], libraries: [A], functions: [QCMDEXC]}}")
            .toString();

    assertThat(warnings(tool, Map.of()))
        .singleElement()
        .asString()
        .contains("Tool t can never run");
    assertThat(warnings(tool, Map.of("DB2I_POLICY", policy))).isEmpty();
    assertThat(warnings(tool, Map.of("DB2I_POLICY", policy, "QUERY_ALLOWED_SCHEMAS", "C")))
        .singleElement()
        .asString()
        .contains("library of A.B");
    assertThat(
            warnings(
                tool,
                Map.of(
                    "DB2I_POLICY",
                    policy,
                    "QUERY_ALLOWED_SCHEMAS",
                    "C",
                    "DB2I_PROFILES",
                    "profiles.yaml")))
        .isEmpty();
    assertThat(warnings(tool, Map.of("QUERY_MAX_LENGTH", "long")))
        .singleElement()
        .asString()
        .contains("not checked", "QUERY_MAX_LENGTH");
  }

  @Test
  void rolesThatLiftEachOthersRulesAreNamed() {
    Path policy =
        Scratch.file(
            "policy.yaml",
            """
            version: 1
            roles:
              one: {groups: [one], libraries: [A], rows: {A.B: "X = 1"}}
              two: {groups: [two], libraries: [A], rows: {A.C: "X = 1"}}
            """);

    assertThat(warnings(policy, Map.of()))
        .hasSize(2)
        .first()
        .asString()
        .contains("sees every row of A.B");
  }

  @Test
  void aFileThatRepeatsItselfDoesNotAlsoPass() {
    Path file =
        Scratch.file("twice.yaml", "version: 1\nmasking:\n  A.B: {C: redact}\n  a.b: {c: last4}");

    Validation validation = new Validation(List.of(file.toString()), SettingSource.of(Map.of()));

    assertThat(validation.passed()).isEmpty();
    assertThat(validation.failures())
        .containsExactly(file + ":4: The mask of A.B.C is already at " + file + ":3.");
  }
}
