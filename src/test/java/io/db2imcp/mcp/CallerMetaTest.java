package io.db2imcp.mcp;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CallerMetaTest {
  @Test
  void theHandshakeTellsOfTheCallerOnlyWhenAskedAndContactsNoSystem() {
    try (App app = App.start(Map.of())) {
      JsonNode ana = told(app, new Caller("ana", "issuer ana", "1"));
      JsonNode namesake = told(app, new Caller("ana", "issuer ana", "2"));

      assertThat(ana.at("/systems/0/state")).isEqualTo(json("'not_contacted'"));
      assertThat(ana).isEqualTo(told(app, new Caller("ana", "issuer ana", "1")));
      assertThat(ana.get("id")).isNotEqualTo(namesake.get("id"));
      assertThat(app.client().result("initialize", "{}").has("_meta")).isFalse();
      assertThat(app.prepared()).isEmpty();
    }
  }

  private static JsonNode told(App app, Caller caller) {
    return app.client(Vocabulary.DB2I, caller)
        .result("initialize", "{_meta: {'db2i-mcp/caller': true}}")
        .get("_meta")
        .get(CallerMeta.KEY);
  }
}
