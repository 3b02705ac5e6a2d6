package io.db2imcp.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MethodsTest {
  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("RATE_LIMIT_MAX_REQUESTS", "2"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tools/list", "resources/list", "resources/templates/list", "prompts/list"})
  void aCursorThatWasNeverGivenOutIsRefused(String method) {
    assertThat(app.client().request(method, "{cursor: 'page-2'}").at("/error/code").asInt())
        .isEqualTo(-32602);
    assertThat(app.client().request(method, "{cursor: ''}").has("result")).isTrue();
    assertThat(app.client().request(method, "{cursor: null}").has("result")).isTrue();
  }

  @Test
  void completionsAreLimitedApartFromCalls() {
    String typed =
        "{ref: {type: 'ref/prompt', name: 'explore_library'}, argument: {name: 'schema', value: 'SA'}}";
    app.client().result("completion/complete", typed);
    app.client().result("completion/complete", typed);

    assertThat(app.client().request("completion/complete", typed).at("/error/message").asString())
        .startsWith("Rate limit exceeded");
    assertThat(app.client().rows("VALUES 1")).hasSize(1);
  }
}
