package io.db2imcp.cli;

import static io.db2imcp.testing.McpClient.callMessage;
import static io.db2imcp.testing.McpClient.json;
import static io.db2imcp.testing.McpClient.message;
import static io.db2imcp.testing.Patience.awaitProcess;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.json.Json;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@SideBySide
class StdioIT {
  @Test
  void speaksOnlyProtocolOnStdoutAndEndsWithStdin() throws IOException {
    Command command = Command.start(Map.of("MCP_TRANSPORT", "http"), "--transport", "stdio");
    try (Writer in = command.process().outputWriter(StandardCharsets.UTF_8)) {
      for (String line :
          new String[] {
            message("start", "initialize", "{protocolVersion: '2025-06-18'}"),
            "",
            "not JSON",
            message(
                "listen",
                "subscriptions/listen",
                """
                {notifications: {toolsListChanged: true},
                 _meta: {'io.modelcontextprotocol/protocolVersion': '2026-07-28'}}"""),
            callMessage("cancelled", "execute_query", Map.of("sql", StandIn.ENDLESS)),
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":\"cancelled\"}}",
            callMessage(
                "query",
                "execute_query",
                Map.of("sql", "SELECT WORDS FROM EDGE_VALUES WHERE WORDS = 'Müller €'")),
            message(
                "modern",
                "tools/call",
                """
                {name: 'list_tables', _meta: {'io.modelcontextprotocol/protocolVersion': '2026-07-28',
                 'io.modelcontextprotocol/clientCapabilities': {}}}""")
          }) {
        in.write(line + "\r\n");
      }
      in.flush();
      awaitProcess().until(() -> command.out().contains("subscriptions/acknowledged"));
    }
    assertThat(command.exitCode()).isZero();
    Map<String, JsonNode> replies =
        command
            .out()
            .lines()
            .map(Json.MAPPER::readTree)
            .filter(line -> !line.has("method"))
            .collect(
                Collectors.toMap(reply -> reply.path("id").asString("none"), Function.identity()));
    assertThat(replies).containsOnlyKeys("start", "none", "query", "modern");
    assertThat(replies.get("none").at("/error/code").asInt()).isEqualTo(-32700);
    assertThat(replies.get("query").at("/result/structuredContent/data"))
        .isEqualTo(json("[{WORDS: 'Müller €'}]"));
    assertThat(replies.get("modern").at("/result/resultType").asString()).isEqualTo("complete");
    assertThat(command.err()).contains("\"identity\":\"stdio\"");
  }
}
