package io.db2imcp.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.testing.App;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolSelectionTest {
  @Test
  void disablingComesAfterEnablingAndBothIgnoreCase() {
    try (App app =
        App.start(
            Map.of(
                "MCP_TOOLS_ENABLED", "List_Tables, EXECUTE_QUERY,describe_table",
                "MCP_TOOLS_DISABLED", "execute_Query"))) {
      assertThat(app.client().toolNames()).containsExactly("describe_table", "list_tables");
      assertThat(
              app.client()
                  .request("tools/call", "{name: 'execute_query', arguments: {sql: 'VALUES 1'}}")
                  .at("/error/message")
                  .asString())
          .isEqualTo("Unknown tool: execute_query");
      assertThat(app.prepared()).isEmpty();
    }
  }

  @Test
  void anUnknownNameStopsTheStart() {
    assertThatThrownBy(() -> App.start(Map.of("MCP_TOOLS_DISABLED", "execute_querry")))
        .isInstanceOf(SettingException.class)
        .hasMessageStartingWith("MCP_TOOLS_DISABLED must be a list of tools (")
        .hasMessageEndingWith("not \"execute_querry\".");
  }
}
