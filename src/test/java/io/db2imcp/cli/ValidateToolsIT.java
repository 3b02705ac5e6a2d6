package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SideBySide;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SideBySide
class ValidateToolsIT {
  private static final Path MASKS =
      Scratch.file("masks.yaml", "version: 1\nmasking: {SALES.CUSTOMERS: {EMAIL: redact}}");
  private static final Path BROKEN = Scratch.file("broken.yaml", "version: 1\nmasks: {}");
  private static final Path IBM =
      Scratch.file(
          "ibm.yaml",
          """
          sources: {demo: {host: h, user: u, password: p}}
          tools: {one: {source: demo, description: D, statement: VALUES 1}}
          """);

  @Test
  void reportsEachFileAndThenWhatSpansThem() {
    Path again = Scratch.file("again.yaml", Scratch.read(MASKS));

    Run run =
        Run.of(Map.of(), "validate-tools", "" + BROKEN, "none", "" + MASKS, "" + again, "" + IBM);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out().lines())
        .containsExactly(
            "ok   " + MASKS + ": 0 tools, 0 annotations, 1 mask",
            "ok   " + again + ": 0 tools, 0 annotations, 1 mask",
            "ok   " + IBM + ": 1 tool, 0 toolsets, 1 source",
            "3 ok, 3 failed");
    assertThat(run.err())
        .containsSubsequence(
            "FAIL " + BROKEN + ":2: Unknown key \"masks\"",
            "FAIL The command names none, which does not exist",
            "FAIL " + again + ":2: The mask of SALES.CUSTOMERS.EMAIL is already at " + MASKS);
    assertThat(Run.of(Map.of(), "validate-tools", "" + MASKS).exitCode()).isZero();
  }

  @Test
  void connectHoldsNamesAndStatementsAgainstTheSystem() {
    Path wrong =
        Scratch.file(
            "wrong.yaml",
            """
            version: 1
            masking: {SALES.CUSTOMERS: {TAXID: last4}, SALES.NOWHERE: {A: redact}}
            annotations:
              SALES.CUSMAS: {columns: {CUTXID: x, GONE: y}, filters: [{sql: x, columns: [DELFLAG]}]}
            tools: [{name: t, title: T, description: D, sql: SELECT NOPE FROM SALES.ORDERS}]
            """);

    // It would stop the start, since it names a mask of files that are not being checked.
    Path otherPolicy =
        Scratch.file(
            "policy.yaml",
            "version: 1\nroles: {hr: {groups: [hr], libraries: [PAYROLL], unmask: [PAYROLL.EMPLOYEES.SSN]}}");
    Command run =
        Command.run(
            Map.of("DB2I_POLICY", "" + otherPolicy),
            "validate-tools",
            "--connect",
            "" + MASKS,
            "" + wrong);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).startsWith("ok   " + MASKS).endsWith("\n1 ok, 4 failed\n");
    assertThat(run.err())
        .contains(
            ":2: A mask names the column TAXID, which SALES.CUSTOMERS lacks on system demo."
                + " Did you mean TAX_ID?",
            ":2: A mask names SALES.NOWHERE, which no system has.",
            "warn " + wrong + ":4: An annotation names the column GONE",
            "FAIL " + wrong + ":4: A filter names the column DELFLAG",
            "FAIL " + wrong + ":5: t: [42703]");
  }

  @Test
  void aBadFileStopsTheLauncherBeforeLibertyStarts() {
    Command run = Command.run(Map.of("MCP_CUSTOM_TOOLS", "" + BROKEN));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .startsWith("db2i-mcp: " + BROKEN + ":2: Unknown key \"masks\"");
  }
}
