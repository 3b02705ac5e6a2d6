package io.db2imcp.systems.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BitDataTest {
  @Test
  void bytesAreShownInHexadecimalAndTextStaysTextThroughBothDrivers() throws Exception {
    String library =
        "B"
            + OwnLibraries.create(
                """
        CREATE SCHEMA B~;
        CREATE TABLE B~.T (N INTEGER, F CHAR(4) FOR BIT DATA, V VARCHAR(9) FOR BIT DATA, T VARCHAR(4));
        INSERT INTO B~.T VALUES (1, X'00FF4040', X'251540', X'C105C2'), (2, 'AB', 'CD', 'EF');
        """);
    try (HostServer host =
        HostServer.builder(Demo.url())
            .address("127.0.0.1")
            .ports(Http.freePort(), Http.freePort())
            .user("READER", "secret")
            .start()) {
      String jt400 =
          "jdbc:as400://127.0.0.1:%d;user=READER;password=secret;prompt=false;translate binary=true"
              .formatted(host.databasePort());
      for (String url : List.of(Demo.url(), jt400)) {
        try (App app =
            App.start(
                Map.of("EXPORT_ENABLED", "true", "EXPORT_DIR", Scratch.folder().toString()),
                Map.of("demo", new DriverDataSource(url)))) {
          String sql = "SELECT F, V, T FROM " + library + ".T ORDER BY N";
          JsonNode answer = app.client().query(sql);
          JsonNode export = app.client().call("export_query", Map.of("sql", sql));

          assertThat(answer.get("data"))
              .as("%s: %s", url, answer)
              .isEqualTo(
                  McpClient.json(
                      "[{F: '00FF4040', V: '251540', T: 'A\\tB'}, {F: 'AB', V: 'CD', T: 'EF'}]"))
              .isEqualTo(export.get("sample"));
          assertThat(answer.get("warnings"))
              .isEqualTo(export.get("warnings"))
              .map(JsonNode::asString)
              .hasSize(2)
              .allMatch(text -> text.contains("hexadecimal"));
        }
      }
    }
  }
}
