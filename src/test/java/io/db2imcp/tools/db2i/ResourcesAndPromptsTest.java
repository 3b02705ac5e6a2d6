package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.tools.intercept.RateLimiter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ResourcesAndPromptsTest {
  private static final String WRITE_QUERY =
      "{name: 'write_query', arguments: {question: 'Q', schema: 'SALES', table: 'ITEMS'}}";

  private static JsonNode tablesOf(String library, String typed, McpClient client) {
    return client
        .result(
            "completion/complete",
            """
        {ref: {type: 'ref/prompt', name: 'explain_table'}, argument: {name: 'table', value: '%s'},
         context: {arguments: {schema: '%s'}}}"""
                .formatted(typed, library))
        .at("/completion/values");
  }

  @Test
  void readsAreAuditedAndCounted() {
    try (App app = App.start(Map.of("RATE_LIMIT_MAX_REQUESTS", "3"))) {
      McpClient client = app.client();
      client.result("resources/read", "{uri: 'db2i://legacy/valuta%C3%A5'}");
      assertThat(
              client
                  .request("resources/read", "{uri: 'db2i://SALES/ORDRES/ddl'}")
                  .at("/error/code")
                  .asInt())
          .isEqualTo(-32002);
      client.result("prompts/get", WRITE_QUERY);
      assertThat(
              client
                  .request("resources/read", "{uri: 'db2i://SALES/ITEMS'}")
                  .at("/error/message")
                  .asString())
          .startsWith("Rate limit exceeded");

      assertThat(app.audit())
          .map(line -> line.get("tool").asString() + " " + line.get("outcome").asString())
          .containsExactly(
              "resource:table success",
              "resource:table_ddl error",
              "prompt:write_query success",
              "resource:table rate_limited");
      assertThat(app.audit().get(0).get("args"))
          .isEqualTo(json("{schema: 'legacy', table: 'valutaå'}"));
    }
  }

  @Test
  void completionFetchesAListOnceCountsItAndIsNotAudited() {
    try (App app = App.start(Map.of("RATE_LIMIT_MAX_REQUESTS", "3"))) {
      McpClient client = app.client();
      // Three completions may be asked for, and one call is left for fetching a list.
      RateLimiter limiter = app.bean(RateLimiter.class);
      limiter.spend(new Caller("anonymous", "anonymous"));
      limiter.spend(new Caller("anonymous", "anonymous"));
      assertThat(tablesOf("legacy", "v", client)).isEqualTo(json("['VALUTAÅ']"));
      app.prepared().clear();

      assertThat(tablesOf("legacy", "payhst2", client)).isEqualTo(json("['PAYHST2023']"));
      assertThat(tablesOf("sales", "", client)).as("past the rate limit").isEmpty();
      assertThat(app.prepared()).isEmpty();
      assertThat(app.audit()).isEmpty();
    }
  }

  @Test
  void whatIsOfferedFollowsTheEnabledTools() {
    try (App app = App.start(Map.of("MCP_TOOLS_ENABLED", "describe_table"))) {
      McpClient client = app.client();
      assertThat(client.result("prompts/list", "{}").get("prompts"))
          .map(prompt -> prompt.get("name").asString())
          .containsExactly("explain_table", "write_query");
      assertThat(client.result("resources/templates/list", "{}").findValuesAsString("name"))
          .containsExactly("table");
      assertThat(client.result("resources/list", "{}").toString())
          .doesNotContain("db2i://business-context");
      for (String uri : List.of("db2i://SALES/ITEMS/ddl", "db2i://business-context")) {
        assertThat(client.request("resources/read", Map.of("uri", uri)).at("/error/code").asInt())
            .isEqualTo(-32002);
      }
      assertThat(
              client
                  .request("prompts/get", "{name: 'explore_library', arguments: {schema: 'SALES'}}")
                  .at("/error/message")
                  .asString())
          .isEqualTo("Unknown prompt: explore_library");
      assertThat(client.result("prompts/get", WRITE_QUERY).toString())
          .contains("Do not try to run it")
          .doesNotContain("execute_query", "validate_query");
    }
  }

  @Test
  void badRequestsSayWhatIsWrong() {
    try (App app = App.start(Map.of())) {
      McpClient client = app.client();
      Map<JsonNode, String> errors =
          Map.of(
              client.request("resources/read", "{}"), "\"uri\" is required",
              client.request("resources/read", "{uri: 'db2i://SALES/A%2'}"), "two hex digits",
              client.request("resources/read", Map.of("uri", "db2i://SALES/" + "X".repeat(129))),
                  "at most 128",
              client.request(
                      "prompts/get", "{name: 'explain_table', arguments: {schema: 'SALES'}}"),
                  "\"table\" is required",
              client.request("prompts/get", WRITE_QUERY.replace("ITEMS", "ITEM")),
                  "Did you mean ITEMS?",
              client.request(
                      "completion/complete", "{ref: {type: 'ref/prompt', name: 'write_query'}}"),
                  "\"name\" is required");
      errors.forEach(
          (response, message) -> {
            assertThat(response.at("/error/code").asInt()).isEqualTo(-32602);
            assertThat(response.at("/error/message").asString()).contains(message);
          });
    }
  }
}
