package io.db2imcp.mcp;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContentProvidersTest {
  @Test
  void bothVocabulariesDeclareAndListResourcesAndPrompts() {
    try (App app = App.start(Map.of())) {
      for (Vocabulary vocabulary : Vocabulary.values()) {
        McpClient client = app.client(vocabulary);
        assertThat(client.result("initialize", "{}").get("capabilities").propertyNames())
            .contains("resources", "prompts", "completions");
        assertThat(client.result("resources/list", "{}").get("resources").isArray()).isTrue();
        assertThat(client.result("prompts/list", "{}").get("prompts").isArray()).isTrue();
        assertThat(client.request("resources/read", "{uri: 'other://x'}").get("error"))
            .isEqualTo(
                json(
                    "{code: -32002, message: 'Resource not found: other://x', data: {uri: 'other://x'}}"));
      }
    }
  }
}
