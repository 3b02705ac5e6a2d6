package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.json;
import static io.db2imcp.web.signin.Instance.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Two companies have the same file, and a sign-in's {@code schema} chooses between them. */
class ChosenSchemaTest {
  private static final String NORTH = company(1);
  private static final String SOUTH = company(2);
  private static final String TOTAL = "SELECT SUM(AMOUNT) AS TOTAL FROM LEDGER";
  private static final String YAML =
      """
      version: 1
      tools:
        - { name: total, title: Total, description: The total., sql: "%s" }
      views:
        BOOKED: SELECT AMOUNT FROM LEDGER
      metrics:
        booked: { table: BOOKED, sql: SUM(AMOUNT) }
      """;
  private static final Instance SERVER =
      new Instance(
          settings(
              "DB2I_SCHEMA",
              NORTH,
              "MCP_CUSTOM_TOOLS",
              Scratch.file("ledger.yaml", YAML.formatted(TOTAL)).toString(),
              "IBMI_ENABLE_EXECUTE_SQL",
              "true",
              "IBMI_EXECUTE_SQL_READONLY",
              "false"));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static String company(int amount) {
    String name =
        "CO"
            + amount
            + Long.toString(System.currentTimeMillis() / 1000, 36).toUpperCase(Locale.ROOT);
    try {
      TestSystem.demo(Map.of())
          .execute(
              "CREATE SCHEMA " + name,
              "CREATE TABLE " + name + ".LEDGER (AMOUNT INTEGER)",
              "INSERT INTO " + name + ".LEDGER VALUES (" + amount + ")");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return name;
  }

  private static String token(Instance server, String schema) {
    String body = "{username: 'bob', password: 'bob-demo', schema: '%s'}".formatted(schema);
    return json(server.post("/auth", McpClient.json(body).toString()), 201)
        .get("access_token")
        .asString();
  }

  @Test
  void eachSignInOfOneProfileReadsItsOwnLibrary() {
    McpClient south = SERVER.client(token(SERVER, " " + SOUTH.toLowerCase(Locale.ROOT)));
    McpClient north = SERVER.client(token(SERVER, ""));

    assertThat(south.rows(TOTAL).at("/0/TOTAL").asInt()).isEqualTo(2);
    assertThat(north.rows(TOTAL).at("/0/TOTAL").asInt()).isEqualTo(1);
    assertThat(south.call("total", "{}").at("/data/0/TOTAL").asInt()).isEqualTo(2);
    assertThat(south.call("get_object_ddl", "{object: 'LEDGER', type: 'TABLE'}").toString())
        .contains(SOUTH)
        .doesNotContain(NORTH);
  }

  @Test
  void aMetricIsTheSameWhateverWasChosen() {
    McpClient south = SERVER.client(token(SERVER, SOUTH));

    assertThat(south.call("query_metrics", "{metrics: ['booked']}").at("/data/0/booked").asInt())
        .isEqualTo(1);
  }

  @Test
  void db2IsNeverLeftToSupplyTheOtherLibrary() {
    String south = token(SERVER, SOUTH);
    for (String register : List.of("current schema", "CURRENT_SCHEMA", "CURRENT SQLID")) {
      assertThat(SERVER.client(south).error("execute_query", Map.of("sql", "VALUES " + register)))
          .contains("not the schema of your sign-in");
    }
    McpClient ibm = SERVER.app.client(Vocabulary.IBMI, SERVER.caller(south).orElseThrow());

    assertThat(ibm.reply("execute_sql", Map.of("sql", "DROP TABLE LEDGER")).toString())
        .contains("sign in without schema");
    assertThat(SERVER.client(token(SERVER, NORTH)).rows("VALUES CURRENT SCHEMA")).hasSize(1);
  }

  @Test
  void theChoiceOpensNoLibrary() {
    try (Instance narrow = new Instance(settings("QUERY_ALLOWED_SCHEMAS", NORTH))) {
      McpClient south = narrow.client(token(narrow, SOUTH));

      assertThat(south.error("execute_query", Map.of("sql", TOTAL))).contains("allowed");
      assertThat(south.error("list_tables", "{}")).contains("allowed");
    }
  }
}
