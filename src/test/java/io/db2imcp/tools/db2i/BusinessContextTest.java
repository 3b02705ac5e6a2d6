package io.db2imcp.tools.db2i;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BusinessContextTest {
  private static final Path YAML =
      Scratch.file(
          "notes.yaml",
          """
      version: 1
      instructions: Amounts are in euros.
      tools:
        - name: count_items
          title: Count items
          description: How many items there are
          sql: SELECT COUNT(*) AS N FROM SALES.ITEMS
      annotations:
        SALES.ORDHDR: { entity: sales_order, description: An order }
        SALES.ORDER_LINES: { entity: sales_order_line }
        "SALES.ORD#X": { entity: note }
        LEGACY.INVHDR: { entity: sales_invoice }
      """);

  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", YAML.toString(), "MCP_TOOL_INTENT", "true"));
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
      {entity: 'Sales Order'}                     | false | sales_order
      {entity: 'sales-order', table: 'ordhdr'}    | false | sales_order
      {table: 'legacy.invhdr'}                    | false | sales_invoice
      {entity: 'order'}                           | true  | sales_order sales_order_line
      {entity: 'order', table: 'order_lines'}     | true  | sales_order_line
      {entity: 'delivery_notes'}                  | true  | note
      {entity: 'line of order'}                   | true  | sales_order_line
      {entity: 'sales quote'}                     | true  | sales_order sales_order_line sales_invoice
      {entity: 'no'}                              | false | ``
      {entity: 'note', table: 'invhdr'}           | false | ``
      """)
  void entitiesAreMatchedExactlyThenInPartThenByWords(
      String arguments, boolean partial, String entities) {
    JsonNode result = app.client().callStrictly("get_business_context", arguments);

    assertThat(String.join(" ", result.findValuesAsString("entity"))).isEqualTo(entities);
    assertThat(result.has("partial_match")).isEqualTo(partial);
    assertThat(result.has("hint")).isEqualTo(partial || entities.isEmpty());
    assertThat(result.has("available_entities")).isEqualTo(entities.isEmpty());
    assertThat(result.has("available_tables"))
        .isEqualTo(entities.isEmpty() && arguments.contains("table"));
  }

  @Test
  void itAsksNoSystem() {
    app.prepared().clear();
    assertThat(app.client().call("get_business_context", "{}").get("count").asInt()).isEqualTo(4);
    assertThat(app.prepared()).isEmpty();
  }

  @Test
  void anAnnotationBySystemNameReachesTheTableAndIsListedEncoded() {
    assertThat(
            app.client()
                .call("describe_table", "{table: 'orders'}")
                .get("business_description")
                .asString())
        .isEqualTo("An order");
    assertThat(app.client().result("resources/list", "{}").findValuesAsString("uri"))
        .contains("db2i://SALES/ORD%23X");
  }

  @Test
  void instructionsComeInOrderAndOnlyForTheirVocabulary() {
    String[] paragraphs =
        app.client().result("initialize", "{}").get("instructions").asString().split("\n\n");

    assertThat(paragraphs).hasSize(5);
    assertThat(paragraphs[0]).contains("start with find_data");
    assertThat(paragraphs[1]).contains("prefer it to SQL of your own");
    assertThat(paragraphs[2]).contains("get_business_context");
    assertThat(paragraphs[3]).isEqualTo("Amounts are in euros.");
    assertThat(paragraphs[4]).contains("context argument");
    assertThat(app.client().tool("execute_query").get("description").asString())
        .endsWith(paragraphs[2]);
    assertThat(app.client(Vocabulary.IBMI).result("initialize", "{}").toString())
        .doesNotContain("get_business_context");
  }

  @Test
  void withNothingLoadedThereIsAHintAndNoInstruction() {
    try (App bare = App.start(Map.of("MCP_TOOLS_DISABLED", "find_data"))) {
      assertThat(bare.client().call("get_business_context", "{entity: 'x'}").propertyNames())
          .containsExactly("success", "count", "hint", "data");
      assertThat(bare.client().result("initialize", "{}").has("instructions")).isFalse();
    }
  }
}
