package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.cli.Run;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A YAML tool either can run, or is named when its file is loaded. */
class UnrunnableToolsTest {
  private static Map<String, String> settings(String statement, boolean readOnly) {
    String yaml =
        """
        sources: { demo: { host: h, user: u, password: p } }
        tools:
          tried:
            source: demo
            description: For a test.
            security: { readOnly: %s }
            statement: |
              %s
        """;
    return new HashMap<>(
        Map.of(
            "MCP_AUTH_MODE",
            "none",
            "MCP_VOCABULARY",
            "both",
            "TOOLS_YAML_PATH",
            Scratch.file("tools.yaml", yaml.formatted(readOnly, statement)).toString()));
  }

  @Test
  void aReadOnlyToolMayReadFromTheNetworkAndACallerMayNot() {
    String sql =
        "WITH R (V, N) AS (SELECT OS_VERSION, OS_RELEASE FROM SYSIBMADM.ENV_SYS_INFO)"
            + " SELECT PTF_GROUP_ID FROM R, SYSTOOLS.GROUP_PTF_CURRENCY WHERE PTF_GROUP_RELEASE = 'R' CONCAT V CONCAT N CONCAT '0'";
    try (App app = App.start(settings(sql, true))) {
      assertThat(
              app.client(Vocabulary.IBMI).call("tried", "{}").at("/data/0/PTF_GROUP_ID").asString())
          .isEqualTo("SF99950");
      assertThat(app.client().error("execute_query", Map.of("sql", sql)))
          .contains("use the network");
    }
  }

  @Test
  void aToolForInstalledPtfGroupsRunsOnTheDemo() {
    String sql =
        "SELECT DISTINCT PTF_GROUP_TARGET_RELEASE AS R FROM QSYS2.GROUP_PTF_INFO WHERE COLLECTED_TIME IS NOT NULL";
    try (App app = App.start(settings(sql, true))) {
      assertThat(app.client(Vocabulary.IBMI).call("tried", "{}").at("/data/0/R").asString())
          .isEqualTo("V7R5M0");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          VALUES QSYS2.QCMDEXC('DSPJOB')           | true  |                                 | QCMDEXC has side effects
          VALUES QSYS2.QCMDEXC('DSPJOB')           | false |                                 |
          VALUES QSYS2.QCMDEXC('DSPJOB')           | true  | QUERY_ALLOWED_FUNCTIONS=QCMDEXC |
          SELECT SEND_EMAIL FROM SALES.CUSTOMERS   | true  |                                 |
          SELECT * FROM SYSTOOLS.GROUP_PTF_DETAILS | true  |                                 |
          VALUES NEXT VALUE FOR SALES.NUMBERS      | true  |                                 | refuses its statement
          CALL SALES.GET_ORDER(1)                  | false |                                 |
          SELECT * FROM PAYROLL.EMPLOYEES          | true  | QUERY_ALLOWED_SCHEMAS=SALES     | library of PAYROLL.EMPLOYEES
          SELECT * FROM SALES.ITEMS                | true  | QUERY_ALLOWED_SCHEMAS=SALES     |
          SELECT * FROM FROM                       | true  | QUERY_ALLOWED_SCHEMAS=SALES     | cannot read its statement
          """)
  void namedAtLoad(String statement, boolean readOnly, String setting, String reason) {
    Map<String, String> settings = settings(statement, readOnly);
    if (setting != null) {
      settings.put(setting.split("=")[0], setting.split("=")[1]);
    }

    var warnings = DefinitionFiles.read(Settings.read(SettingSource.of(settings))).warnings();

    Run checked = Run.of(settings, "validate-tools", settings.get("TOOLS_YAML_PATH"));

    assertThat(checked.exitCode()).isZero();
    assertThat(checked.err().lines())
        .containsExactlyElementsOf(warnings.stream().map(warning -> "warn " + warning).toList());
    if (reason == null) {
      assertThat(warnings).isEmpty();
    } else {
      assertThat(warnings)
          .singleElement()
          .asString()
          .contains("tools.yaml", "Tool tried can never run", reason);
      try (App app = App.start(settings)) {
        assertThat(app.client(Vocabulary.IBMI).error("tried", "{}"))
            .containsPattern("(?i)rejected|validation failed|could not be");
      }
    }
  }
}
