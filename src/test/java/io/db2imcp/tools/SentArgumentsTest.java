package io.db2imcp.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each call in a form that clients send must give what its clean form gives. */
class SentArgumentsTest {
  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      list_tables     | {limit: '2', offset: ' 1 ', schema: '', filter: ' '} | {limit: 2, offset: 1}
      list_tables     | {limit: '', offset: '', system: ''}                | {}
      find_data       | {question: '2 orders', schema: ' ', limit: '2'}    | {question: 'orders', limit: 2}
      profile_table   | {table: 'ITEMS', compute: 'true', columns: '["PRICE"]'} | {table: 'ITEMS', compute: true, columns: ['PRICE']}
      execute_query   | {sql: 'VALUES CAST(? AS VARCHAR(9))', params: '["[1]"]', chart: ''} | {sql: 'VALUES CAST(? AS VARCHAR(9))', params: ['[1]']}
      customer_orders | {customer: '1001'}                                 | {customer: 1001}
      query_metrics   | {metrics: '["revenue"]', by: 'country', top: '2'}  | {metrics: ['revenue'], by: ['country'], top: {n: 2}}
      """)
  void jsonTextAndBlanksMeanWhatTheySay(String tool, String sent, String clean) {
    JsonNode expected = app.client().call(tool, clean);

    assertThat(expected.get("data")).isNotEmpty();
    assertThat(app.client().call(tool, sent)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{dimension: 'country', op: 'in', values: '[\"DE\",\"US\"]'}]",
        "{dimension: 'country', op: 'in', value: '[\"DE\",\"US\"]'}",
        "'[{\"dimension\": \"country\", \"op\": \"in\", \"values\": [\"DE\",\"US\"]}]'"
      })
  void aListOfValuesAsTextIsAList(String where) {
    assertThat(
            app.client()
                .call("query_metrics", "{metrics: ['revenue'], where: " + where + "}")
                .at("/data/0/revenue")
                .decimalValue())
        .isEqualByComparingTo(
            app.client()
                .rows(
                    "SELECT SUM(TOTAL) AS T FROM ORDERS JOIN CUSTOMERS USING (CUSTNO) WHERE COUNTRY IN ('DE', 'US')")
                .at("/0/T")
                .decimalValue());
  }

  @Test
  void textThatIsNotWhatTheSchemaWantsIsRefused() {
    McpClient client = app.client();

    assertThat(
            client.error(
                "query_metrics",
                "{metrics: ['revenue'], where: [{dimension: 'country', op: 'in', values: \"['DE','US']\"}]}"))
        .contains("values: this text is not a JSON list");
    assertThat(client.error("list_tables", "{limit: '2 rows'}")).contains("limit");
    assertThat(client.error("list_tables", "{limit: '1e999999999'}")).contains("limit");
    assertThat(client.error("describe_table", "{table: ''}")).contains("table");
    assertThat(client.error("customer_orders", "{customer: 1001, status: ''}")).contains("status");
  }

  @Test
  void theDefaultToolsTakeLittleOfAnAgentsContext() {
    try (App bare = App.start(Map.of())) {
      List<JsonNode> tools = bare.client().tools();

      assertThat(tools).hasSizeGreaterThan(20);
      assertThat(
              tools.stream()
                  .mapToInt(
                      tool ->
                          ((ObjectNode) tool)
                              .retain("name", "description", "inputSchema")
                              .toString()
                              .length())
                  .sum())
          .isLessThan(25_000);
    }
  }
}
