package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WideMarkersTest {
  private static final String TOOLS =
      """
      sources:
        host: {host: unused, user: U, password: P}
      tools:
        bare:
          source: host
          description: Counts the orders of a state, or all.
          statement: SELECT COUNT(*) AS N FROM SALES.ORDERS WHERE :s = '*ALL' OR STATUS = :s
          parameters: [{name: s, type: string, default: '*ALL'}]
        cast:
          source: host
          description: Counts the orders of a state.
          statement: SELECT COUNT(*) AS N FROM SALES.ORDERS WHERE STATUS = CAST(:s AS CHAR(1))
          parameters: [{name: s, type: string}]
      """;

  @Test
  void aValueLongerThanItsColumnIsComparedWholeThroughJt400() throws Exception {
    try (HostServer host =
            HostServer.builder(Demo.url())
                .address("127.0.0.72")
                .user("READER", "Secret-1")
                .freePorts()
                .start();
        App app = start(host)) {
      assertComparedWhole(app.client(Vocabulary.IBMI));
    }
  }

  @Test
  void andOnTheDemo() {
    String tools = TOOLS.replace("  host: {", "  demo: {").replace("source: host", "source: demo");
    try (App app = IbmApp.start("TOOLS_YAML_PATH=" + Scratch.file("tools.yaml", tools))) {
      assertComparedWhole(app.client(Vocabulary.IBMI));
    }
  }

  private static void assertComparedWhole(McpClient client) {
    assertThat(client.call("bare", Map.of()).get("data")).isEqualTo(json("[{N: 10000}]"));
    for (String state : new String[] {"OPEN", "*ALL BUT THE HELD"}) {
      assertThat(client.call("bare", Map.of("s", state)).get("data")).isEqualTo(json("[{N: 0}]"));
    }
    assertThat(client.call("cast", Map.of("s", "OPEN")).path("error").asString(""))
        .contains("would be cut");
  }

  private static App start(HostServer host) {
    String url =
        "jdbc:as400://%s;prompt=false;portNumber=%d;user=READER;password=Secret-1"
            .formatted(host.address(), host.databasePort());
    return App.start(
        IbmApp.settings("TOOLS_YAML_PATH=" + Scratch.file("tools.yaml", TOOLS)),
        Map.of("host", new DriverDataSource(url)));
  }
}
