package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Values on their way from the real driver to a caller's JSON. */
class RowsOnJt400Test {
  private static HostServer host;
  private static App app;

  @BeforeAll
  static void start() throws IOException, SQLException {
    host = StandIn.at("127.0.0.151").withoutEvents().start();
    app = App.start(Map.of(), Map.of("prod", StandIn.dataSource(host)));
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    app.close();
    host.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 / (N - 2)", "1.5 / (N - 2)", "CAST(1 AS DOUBLE) / (N - 2)", "DATE(D)"})
  void aValueThatDb2CouldNotGiveIsNoSilentNull(String value) {
    JsonNode result =
        app.client()
            .query(
                "SELECT CAST(NULL AS INTEGER) AS EMPTY, %s AS V FROM (VALUES (1, '2025-01-31'), (2, '2025-02-31'), (3, '2025-03-31')) AS T (N, D) ORDER BY N"
                    .formatted(value));

    assertThat(result.path("data"))
        .as("%s", result)
        .extracting(row -> row.get("V").isNull())
        .containsExactly(false, true, false);
    assertThat(result.path("warnings").toString())
        .contains("Column V shows null")
        .doesNotContain("Column EMPTY");
  }

  @Test
  void textAndLongNumbersArriveUnchanged() {
    JsonNode row =
        app.client()
            .rows(
                """
                SELECT UX'D83DDE00000A0022005C0000' AS "a""b\\", 1234567890123456789012.123456789 AS D,
                  9223372036854775807 AS B, -999999999999999 AS S FROM SYSIBM.SYSDUMMY1""")
            .get(0);

    assertThat(row.path("a\"b\\").asString()).isEqualTo("😀\n\"\\\0");
    assertThat(row.get("D")).isEqualTo(json("'1234567890123456789012.123456789'"));
    assertThat(row.get("B")).isEqualTo(json("'9223372036854775807'"));
    assertThat(row.get("S")).isEqualTo(json("-999999999999999"));
  }
}
