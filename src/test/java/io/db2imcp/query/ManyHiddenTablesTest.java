package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.admin.PolicyCoverage;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Under a deny, the statements for a list or a report do not grow with the number of files. */
class ManyHiddenTablesTest {
  private static final int FILES = 30;
  private static final int MOST_STATEMENTS = 14;

  private static String library;
  private static Map<String, String> settings;

  @BeforeAll
  static void create() throws SQLException {
    library =
        Masks.library(
            each("""
            CREATE TABLE L.F# (ID INTEGER, EMSSN CHAR(9));
            CREATE LOGICAL FILE L.K# AS SELECT * FROM L.F#;
            CREATE FUNCTION L.N# () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(ID) FROM L.K#;
            """)
                .strip());
    String business =
        "version: 1\nmasking: {'*.*': {'*SSN': redact}}\ntools:\n"
            + each("  - {name: t#, title: T, description: T, sql: SELECT ID FROM K#}\n")
            + "metrics:\n"
            + each("  m#: {table: " + library + ".K#, sql: COUNT(*)}\n");
    settings =
        Policies.with(
            "most: {groups: [most], libraries: [%1$s], deny: [%1$s.F1]}".formatted(library),
            Map.of(
                "MCP_CUSTOM_TOOLS",
                Scratch.file("business.yaml", business).toString(),
                "DB2I_SCHEMA",
                library));
  }

  private static String each(String text) {
    return IntStream.rangeClosed(1, FILES)
        .mapToObj(i -> text.replace("#", String.valueOf(i)))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource({"tools/list, t", "list_routines, N", "list_metrics, m", "policy_coverage, K"})
  void aListTakesAFewStatements(String route, String prefix) {
    try (App app = App.start(settings)) {
      McpClient client = Policies.as(app, "{groups: ['most']}");
      app.prepared().clear();
      JsonNode reply =
          switch (route) {
            case "tools/list" -> client.result(route, "{}");
            case PolicyCoverage.NAME -> app.client(Vocabulary.COMMANDS).call(route, "{}");
            default -> client.call(route, "{}");
          };

      assertThat(reply.toString()).contains(prefix + "2\"").doesNotContain(prefix + "1\"");
      assertThat(app.prepared()).hasSizeLessThanOrEqualTo(MOST_STATEMENTS);
    }
  }
}
