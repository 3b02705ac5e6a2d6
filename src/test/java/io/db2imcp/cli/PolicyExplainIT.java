package io.db2imcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.SideBySide;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SideBySide
class PolicyExplainIT {
  private static final String POLICY = Path.of("liberty/policy.yaml").toAbsolutePath().toString();

  @Test
  void explainsTheRightsOfTheExamplePolicy() {
    Command command =
        Command.run(
            Map.of("DB2I_POLICY", POLICY),
            "policy",
            "explain",
            "--group",
            "sales",
            "--claim",
            "country=DE",
            "--sql",
            "SELECT NAME FROM CUSTOMERS");

    assertThat(command.exitCode()).as(command.err()).isZero();
    assertThat(command.out())
        .containsSubsequence(
            "Roles: sales_rep",
            "Libraries: SALES\n",
            "Mask: SALES.CUSTOMERS.TAX_ID (last4)",
            "Row rule: SALES.CUSTOMERS (sales_rep): COUNTRY IN (:claim.country)",
            "Allowed",
            "WHERE (COUNTRY IN (?)",
            "Bound from claims: DE");
  }
}
