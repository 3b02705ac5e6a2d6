package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MissingClaimsTest {
  private static final String ROLES =
      """
      rep:
        groups: [sales]
        libraries: [SALES]
        rows: {SALES.CUSTOMERS: "COUNTRY IN (:claim.country)"}
      """;
  private static final String CUSTOMERS = "SELECT NAME FROM SALES.CUSTOMERS";

  @Test
  void aResultSaysWhichClaimItsRuleLacked() {
    try (App app = App.start(Policies.with(ROLES, Map.of()))) {
      for (String claim : List.of("", ", country: ' '", ", country: []")) {
        JsonNode result = Policies.as(app, "{groups: ['sales']" + claim + "}").query(CUSTOMERS);
        assertThat(result.get("data")).isEmpty();
        assertThat(result.get("warnings").toString()).contains("no value for the claim", "country");
      }
      assertThat(Policies.as(app, "{groups: ['sales'], country: 'DE'}").query(CUSTOMERS).toString())
          .doesNotContain("no value for the claim");
      assertThat(
              Policies.as(app, "{groups: ['sales']}")
                  .query("SELECT COUNT(*) FROM SALES.ORDERS")
                  .toString())
          .contains("data")
          .doesNotContain("no value for the claim");
    }
  }
}
