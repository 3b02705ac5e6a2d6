package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class MaskedProfileTest {
  private static App app;

  @BeforeAll
  static void start() {
    Path yaml =
        Scratch.file(
            "masks.yaml",
            """
        version: 1
        masking:
          SALES.CUSMAS: { EMAIL: redact, CUTXID: last4 }
          LEGACY.INVHDR: { IHAMT: redact }
        """);
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", yaml.toString()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource({
    "SALES, CUSTOMERS, TAX_ID, last4",
    "SALES, CUSTOMER_CONTACTS, TIN, last4",
    "SALES, MAILING_LIST, ADDRESS, redact",
    "LEGACY, INVHDR, IHAMT, redact",
    "LEGACY, INVHDRL1, IHAMT, redact"
  })
  void countsStayAndExtremesAreWithheld(String schema, String table, String column, String rule) {
    for (boolean compute : List.of(false, true)) {
      JsonNode profile =
          app.client()
              .call(
                  "profile_table",
                  Map.of(
                      "schema",
                      schema,
                      "table",
                      table,
                      "columns",
                      List.of(column),
                      "compute",
                      compute));
      ObjectNode row = (ObjectNode) profile.at("/data/0").deepCopy();

      if (compute) {
        assertThat(row.get("distinct_values").asInt()).isGreaterThan(100);
        assertThat(profile.get("sql").asString()).doesNotContain("MIN(", "MAX(");
      }
      assertThat(row.retain("low", "high", "masked"))
          .isEqualTo(json("{low: null, high: null, masked: '" + rule + "'}"));
    }
  }

  @Test
  void aFileThatTheMaskClosesIsStillDescribed() {
    JsonNode described =
        app.client().call("describe_table", "{schema: 'LEGACY', table: 'INVHDRL2'}");

    assertThat(described.get("data").toString()).contains("IHAMT");
    assertThat(described.get("warnings").toString())
        .contains("It is not known which columns are masked", "Column masking rejected");
  }

  @Test
  void validationRefusesWhatTheMaskWould() {
    JsonNode result =
        app.client().call("validate_query", "{sql: 'SELECT UPPER(MAIL) FROM CUSTOMER_CONTACTS'}");

    assertThat(result.get("valid").asBoolean()).isFalse();
    assertThat(result.get("violations").toString()).containsIgnoringCase("mask");
  }
}
