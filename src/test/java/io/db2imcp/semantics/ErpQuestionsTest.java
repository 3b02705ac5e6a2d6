package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Scratch;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The worked questions about the demo's ERP library, through the real jt400. */
class ErpQuestionsTest {
  private static HostServer host;
  private static App app;

  @BeforeAll
  static void start() throws Exception {
    host =
        HostServer.builder(Demo.url())
            .address("127.0.0.1")
            .ports(Http.freePort(), Http.freePort())
            .user("READER", "secret")
            .start();
    String url =
        "jdbc:as400://127.0.0.1:%d;user=READER;password=secret;prompt=false;date format=iso"
            .formatted(host.databasePort());
    app =
        App.start(
            Map.of(
                "MCP_CUSTOM_TOOLS",
                "liberty/business",
                "EXPORT_ENABLED",
                "true",
                "EXPORT_DIR",
                Scratch.folder().toString()),
            Map.of("demo", new DriverDataSource(url)));
  }

  @AfterAll
  static void stop() throws Exception {
    app.close();
    host.close();
  }

  static Stream<Arguments> questions() {
    return Scratch.jsonLines(Path.of("src/test/resources/io/db2imcp/semantics/erp-questions.jsonl"))
        .stream()
        .map(line -> Arguments.of(line.get("question").asString(), line));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("questions")
  void theAnswerIsTheWorkedOneAndItsSqlExportsWithNoWarning(String question, JsonNode worked) {
    JsonNode answer = app.client().callStrictly("query_metrics", worked.get("arguments"));
    if (worked.has("error")) {
      assertThat(answer.path("error").asString()).contains(worked.get("error").asString());
      return;
    }
    assertThat(answer.has("warnings") || answer.has("error")).as("%s", answer).isFalse();
    assertThat(rows(answer.get("data")))
        .containsExactlyInAnyOrderElementsOf(rows(worked.get("rows")));

    JsonNode export =
        app.client().call("export_query", Map.of("sql", answer.get("sql"), "format", "csv"));
    assertThat(export.path("rowCount")).isEqualTo(answer.get("rowCount"));
    assertThat(export.path("warnings")).isEmpty();
  }

  private static List<Map<String, String>> rows(JsonNode rows) {
    return rows.valueStream()
        .map(
            row ->
                row.propertyStream()
                    .collect(Collectors.toMap(Map.Entry::getKey, cell -> text(cell.getValue()))))
        .toList();
  }

  private static String text(JsonNode cell) {
    return cell.asString().matches("-?[\\d.]+")
        ? new BigDecimal(cell.asString()).setScale(8, RoundingMode.HALF_UP).toPlainString()
        : cell.asString();
  }
}
