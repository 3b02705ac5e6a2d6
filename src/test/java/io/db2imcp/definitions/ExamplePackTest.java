package io.db2imcp.definitions;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExamplePackTest {
  private static final App APP = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"));
  private static final McpClient CLIENT = APP.client();

  @AfterAll
  static void stop() {
    APP.close();
  }

  @Test
  void everyNameAndStatementFitsTheDemo() {
    assertThat(APP.client(Vocabulary.COMMANDS).call("check_definitions", "{}"))
        .isEqualTo(json("{success: true, findings: []}"));
  }

  @Test
  void everyReservedNameIsThatOfABuiltInTool() {
    try (App all =
        App.start(
            Map.of(
                "MCP_CUSTOM_TOOLS",
                "liberty/business",
                "EXPORT_ENABLED",
                "true",
                "EXPORT_DIR",
                Scratch.folder().toString()))) {
      assertThat(all.client().tools())
          .filteredOn(tool -> !tool.path("_meta").has("db2i-mcp/tool"))
          .map(tool -> tool.get("name").asString())
          .isNotEmpty()
          .containsAll(BusinessToolReader.RESERVED);
    }
  }

  @Test
  void findsACustomerByPartOfItsName() {
    JsonNode customer =
        CLIENT.rows("SELECT CUSTNO, NAME FROM CUSTOMERS WHERE DELFLG = 'N' ORDER BY 1").get(0);
    String part = customer.get("NAME").asString().substring(1);

    assertThat(CLIENT.callStrictly("find_customers", Map.of("name", part)).get("data"))
        .map(row -> row.get("CUSTNO"))
        .contains(customer.get("CUSTNO"));
    assertThat(CLIENT.call("find_customers", Map.of("name", part, "country", "zz")).get("data"))
        .isEmpty();
  }

  @Test
  void theOtherToolsAgreeWithPlainSql() {
    JsonNode closed = CLIENT.rows("SELECT * FROM ORDERS WHERE CUSTNO = 1001 AND STATUS = 'O'");
    JsonNode counted =
        CLIENT.rows(
            "SELECT COUNT(*) AS N, MAX(YEAR(ORDER_DATE)) AS Y FROM ORDERS WHERE STATUS <> 'H' AND"
                + " CUSTNO IN (SELECT CUSTNO FROM CUSTOMERS WHERE DELFLG = 'N')");
    JsonNode byCountry = CLIENT.call("sales_by_country", "{include_held: false}").get("data");

    assertThat(CLIENT.call("customer_orders", "{customer: 1001, status: 'O'}").get("data"))
        .hasSameSizeAs(closed)
        .isNotEmpty();
    assertThat(byCountry.valueStream().mapToInt(row -> row.get("ORDERS").asInt()).sum())
        .isEqualTo(counted.at("/0/N").asInt());
    assertThat(CLIENT.call("sales_by_country", "{since: '2999-01-01'}").get("data")).isEmpty();
    assertThat(CLIENT.call("top_items", Map.of("year", counted.at("/0/Y"))).get("data"))
        .hasSize(10);
  }
}
