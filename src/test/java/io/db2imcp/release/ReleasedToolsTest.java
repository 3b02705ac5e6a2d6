package io.db2imcp.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ReleasedToolsTest {
  private static final String TOOL =
      """
      [{name: 't',
        inputSchema: {type: 'object', required: ['sql'], properties: {
          sql: {type: 'string'},
          limit: {type: 'integer', minimum: 1, maximum: 100, default: 10},
          format: {type: 'string', enum: ['csv', 'xlsx']},
          params: {type: 'array', items: {anyOf: [{type: 'string'}, {type: 'number'}]}}}},
        outputSchema: {type: 'object', required: ['success'], properties: {
          success: {type: 'boolean'},
          columns: {type: 'array', items: {type: 'object', properties: {name: {type: 'string'}}}}}}}]
      """;

  @Test
  void bothEndpointsStillOfferEveryToolOfTheRelease() {
    DataSource demo = new DriverDataSource(Demo.url());
    try (App app = App.start(Release.everythingOn(), Map.of("demo", demo, "other", demo))) {
      assertThat(changes(app, Vocabulary.DB2I, "tools-db2i.json")).isEmpty();
      assertThat(changes(app, Vocabulary.IBMI, "tools-ibmi.json")).isEmpty();
    }
  }

  @Test
  void aServerThatOffersLessIsNoticed() {
    Map<String, String> less = Release.everythingOn();
    less.put("EXPORT_ENABLED", "false");
    try (App app = App.start(less)) {
      assertThat(changes(app, Vocabulary.DB2I, "tools-db2i.json"))
          .contains("export_query: removed", "execute_query.inputSchema.system: removed");
    }
  }

  private static List<String> changes(App app, Vocabulary vocabulary, String released) {
    return ToolChanges.between(
        Release.json(released).get("tools"),
        app.client(vocabulary).result("tools/list", "{}").get("tools"));
  }

  @ParameterizedTest(name = "{0} {1} = {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          /inputSchema/properties                | limit    |                       | true
          /inputSchema                           | required | ['sql', 'limit']      | true
          /inputSchema                           | additionalProperties | false     | true
          /inputSchema/properties/sql            | type     | 'array'               | true
          /inputSchema/properties/sql            | maxLength | 10                   | true
          /inputSchema/properties/sql            | pattern  | 'a'                   | true
          /inputSchema/properties/sql            | enum     | ['a']                 | true
          /inputSchema/properties/limit          | maximum  | 99                    | true
          /inputSchema/properties/limit          | minimum  | 2                     | true
          /inputSchema/properties/limit          | default  | 11                    | true
          /inputSchema/properties/format         | enum     | ['csv']               | true
          /inputSchema/properties/params/items   | anyOf    | [{type: 'string'}]    | true
          /outputSchema                          | required | []                    | true
          /outputSchema/properties/success       | type     | ['boolean', 'null']   | true
          /outputSchema/properties/columns/items/properties | name |                | true
          /inputSchema/properties                | offset   | {type: 'integer'}     | false
          /inputSchema                           | required | []                    | false
          /inputSchema/properties/sql            | description | 'Reworded.'        | false
          /inputSchema/properties/sql            | type     | ['string', 'null']    | false
          /inputSchema/properties/limit          | maximum  | 101                   | false
          /inputSchema/properties/limit          | minimum  |                       | false
          /inputSchema/properties/format         | enum     | ['csv', 'xlsx', 'ods'] | false
          /outputSchema/properties               | hint     | {type: 'string'}      | false
          """)
  void onlyAChangeThatCouldBreakAClientIsReported(
      String parent, String key, String value, boolean breaks) {
    JsonNode changed = McpClient.json(TOOL);
    ObjectNode node = (ObjectNode) changed.at("/0" + parent);
    if (value == null) {
      node.remove(key);
    } else {
      node.set(key, McpClient.json(value));
    }

    assertThat(ToolChanges.between(McpClient.json(TOOL), changed)).hasSize(breaks ? 1 : 0);
  }
}
