package io.db2imcp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.admin.PolicyCoverage;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.schema.ToolJson;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyCoverageCommandTest {
  private static App app;

  @BeforeAll
  static void start() {
    String roles =
        """
        rep: {groups: [sales], libraries: [SALES], rows: {SALES.CUSTOMERS: "COUNTRY = :claim.country"}}
        controller: {groups: [sales], libraries: [SALES, PAYROLL], deny: [SALES.ITEMS], unmask: [SALES.CUSTOMERS.TAX_ID]}
        """;
    Path masks =
        Scratch.file("masks.yaml", "version: 1\nmasking: {SALES.CUSTOMERS: {TAX_ID: last4}}");
    app = App.start(Policies.with(roles, Map.of("MCP_CUSTOM_TOOLS", masks.toString())));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static String report(String arguments) {
    return app.client(Vocabulary.COMMANDS)
        .call(PolicyCoverage.NAME, arguments)
        .get("roles")
        .valueStream()
        .map(role -> ToolJson.MAPPER.treeToValue(role, PolicyCoverage.Coverage.class))
        .flatMap(role -> PolicyCoverageCommand.lines(role).stream())
        .collect(Collectors.joining("\n"));
  }

  @Test
  void aRoleIsShownAloneWithItsPersonalColumnsFirst() {
    assertThat(report("{role: 'rep'}"))
        .containsSubsequence(
            "Role rep on system demo",
            "looks personal",
            "SALES.CUSTOMERS.EMAIL: its name",
            "Readable",
            "SALES.CUSTOMERS: some rows",
            "masked: TAX_ID",
            "SALES.ORDERS: all rows")
        .doesNotContain("SALES.CUSTOMERS.TAX_ID:", "PAYROLL.EMPLOYEES:", "controller");
    assertThat(report("{role: 'controller'}"))
        .containsSubsequence(
            "PAYROLL.", "SALES.CUSTOMERS.TAX_ID: its", "Readable", "SALES.CUSTOMERS: all rows")
        .doesNotContain("SALES.ITEMS");
  }

  @Test
  void aLibraryNarrowsTheReport() {
    assertThat(report("{library: 'payroll'}"))
        .containsSubsequence("Role rep", "Readable: none", "Role controller", "PAYROLL.")
        .doesNotContain("SALES.");
  }

  @ParameterizedTest
  @CsvSource({
    "role, 'The choices are: rep, controller'",
    "target, 'The choices are: demo'",
    "library, was not found"
  })
  void aNameThatIsWrongIsRefused(String argument, String error) {
    assertThat(app.client(Vocabulary.COMMANDS).error(PolicyCoverage.NAME, Map.of(argument, "nope")))
        .contains(error);
  }
}
