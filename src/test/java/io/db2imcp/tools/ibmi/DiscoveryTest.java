package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DiscoveryTest {
  private static String open;
  private static String hidden;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    open =
        IbmApp.library(
            "CREATE TABLE ~.T (ID INTEGER NOT NULL PRIMARY KEY); CREATE VIEW ~.A_VIEW AS SELECT ID FROM ~.T; CREATE TABLE ~.U (ID INTEGER)");
    hidden =
        IbmApp.library(
            """
            CREATE TABLE ~.SECRET (PIN INTEGER); CREATE VIEW ~.SPY AS SELECT ID FROM %1$s.T;
            CREATE ALIAS %1$s.DOOR FOR ~.SECRET;
            CREATE FUNCTION ~.F (N INTEGER) RETURNS INTEGER LANGUAGE SQL RETURN N"""
                .formatted(open));
    app = IbmApp.start("QUERY_ALLOWED_SCHEMAS=SALES," + open);
    client = app.client(Vocabulary.IBMI);
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  /** In the arguments, OPEN and HIDDEN stand for the two libraries. */
  private static JsonNode call(String tool, String arguments) {
    return client.callStrictly(tool, arguments.replace("OPEN", open).replace("HIDDEN", hidden));
  }

  private static JsonNode validate(String sql) {
    return call("validate_query", "{sql_statement: '" + sql + "'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "false | false | describe_sql_object",
        "false | true | describe_sql_object execute_sql",
        "true | false | describe_sql_object get_related_objects get_table_columns list_schemas list_tables_in_schema validate_query"
      })
  void theSwitchesAreIndependent(boolean discovery, boolean execute, String tools) {
    try (App own =
        IbmApp.start(
            "IBMI_ENABLE_DEFAULT_TOOLS=" + discovery, "IBMI_ENABLE_EXECUTE_SQL=" + execute)) {
      assertThat(own.client(Vocabulary.IBMI).toolNames()).containsExactly(tools.split(" "));
    }
  }

  @Test
  void everyToolOnlyReadsAndTakesASystemWhenThereAreSeveral() {
    DataSource demo = new DriverDataSource(Demo.url());
    try (App two =
        App.start(
            IbmApp.settings("db2i.system.b.allowed-schemas=LEGACY"),
            Map.of("a", demo, "b", demo))) {
      McpClient ibm = two.client(Vocabulary.IBMI);
      assertThat(ibm.tools())
          .hasSize(7)
          .allSatisfy(
              tool -> {
                assertThat(tool.at("/inputSchema/properties/system/enum"))
                    .isEqualTo(json("['a', 'b']"));
                assertThat(tool.get("annotations"))
                    .isEqualTo(
                        json("{readOnlyHint: true, destructiveHint: false, openWorldHint: false}"));
              });
      assertThat(ibm.call("list_schemas", "{system: 'b'}").findValuesAsString("SCHEMA_NAME"))
          .containsExactly("LEGACY");
      assertThat(ibm.call("list_schemas", "{filter: 'qsys_'}").get("data")).isEmpty();
      assertThat(
              ibm.call("list_schemas", "{filter: 'qsys_', include_system: true}")
                  .findValuesAsString("SCHEMA_NAME"))
          .containsExactly("QSYS2");
    }
  }

  @Test
  void aYamlToolOfTheSameNameWins() {
    String yaml =
        """
        sources: {demo: {host: demo, user: u, password: p}}
        tools: {validate_query: {source: demo, description: Mine, statement: VALUES 1}}
        """;
    try (App own = IbmApp.start("TOOLS_YAML_PATH=" + Scratch.file("tools.yaml", yaml))) {
      assertThat(own.client(Vocabulary.IBMI).toolNames()).hasSize(7);
      assertThat(own.client(Vocabulary.IBMI).tool("validate_query").get("description").asString())
          .isEqualTo("Mine");
    }
  }

  @Test
  void pagesFollowEachOtherByTypeThenName() {
    JsonNode first = call("list_tables_in_schema", "{schema_name: 'OPEN', limit: 2}");
    JsonNode last = call("list_tables_in_schema", "{schema_name: 'OPEN', limit: 1, offset: 2}");
    assertThat(first.findValuesAsString("TABLE_NAME")).containsExactly("T", "U");
    assertThat(first.get("hasMore").asBoolean()).isTrue();
    assertThat(last.findValuesAsString("TABLE_NAME")).containsExactly("A_VIEW");
    assertThat(last.get("hasMore").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{limit: 501}", "{limit: 'five'}", "{offset: -1}", "{include_system: 'yes'}"})
  void badArgumentsGetTextAlone(String arguments) {
    assertThat(client.error("list_schemas", arguments))
        .startsWith("MCP error -32602: Input validation error");
    assertThat(client.call("list_schemas", arguments)).isNull();
  }

  @Test
  void aMissingTableIsNoFailureButIsSaid() {
    JsonNode result = call("get_table_columns", "{schema_name: 'sales', table_name: 'orderz'}");
    assertThat(result.get("data")).isEmpty();
    assertThat(result.at("/warnings/0").asString()).contains("was not found", "ORDERS");
    assertThat(
            client
                .reply("get_related_objects", "{library_name: 'SALES', file_name: 'NONE'}")
                .at("/content/0/text")
                .asString())
        .startsWith("No dependent objects found.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "list_tables_in_schema | {schema_name: 'HIDDEN'}",
        "get_table_columns | {schema_name: 'HIDDEN', table_name: 'SECRET'}",
        "get_table_columns | {schema_name: 'OPEN', table_name: 'DOOR'}",
        "get_related_objects | {library_name: 'HIDDEN', file_name: 'SECRET'}",
        "describe_sql_object | {object_name: 'SYSTABLES'}",
        "describe_sql_object | {object_name: 'SECRET', object_library: 'HIDDEN'}",
        "describe_sql_object | {object_name: 'DOOR', object_library: 'OPEN', object_type: 'ALIAS'}",
        "describe_sql_object | {object_name: 'HIDDEN', object_library: 'OPEN', object_type: 'SCHEMA'}"
      })
  void aHiddenLibraryIsRefused(String tool, String arguments) {
    JsonNode result = call(tool, arguments);
    assertThat(result.at("/error/code").asString()).isEqualTo("-32007");
    assertThat(result.at("/error/message").asString()).contains("is not in the allowed schemas");
    assertThat(result.toString().contains(hidden)).isEqualTo(arguments.contains("HIDDEN"));
  }

  @Test
  void listsLeaveAHiddenLibraryOut() {
    assertThat(call("list_schemas", "{include_system: true}").findValuesAsString("SCHEMA_NAME"))
        .containsExactly(open, "SALES");
    assertThat(
            call("get_related_objects", "{library_name: 'OPEN', file_name: 'T'}")
                .findValuesAsString("SQL_NAME"))
        .containsExactly("A_VIEW");
  }

  @Test
  void validationCannotTellAHiddenNameFromAMissingOne() {
    String sql = "SELECT PIN, HIDDEN.%s(1) FROM HIDDEN.%s";
    String real = validate(sql.formatted("F", "SECRET")).get("objectValidation").toString();
    String invented = validate(sql.formatted("G", "NOTHING")).get("objectValidation").toString();
    assertThat(real.replace("SECRET", "NOTHING").replace("\"F\"", "\"G\"")).isEqualTo(invented);
    JsonNode throughAlias = validate("SELECT PIN FROM OPEN.DOOR");
    assertThat(throughAlias.get("valid").asBoolean()).isFalse();
    assertThat(throughAlias.at("/objectValidation/columns/valid")).isEmpty();
    assertThat(throughAlias.toString()).doesNotContain(hidden);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "VALUES 1 | SQL validation passed.",
        "SELECT IBMREQD FROM SYSIBM.SYSDUMMY1; | SQL validation passed.",
        "SELECT NOPE FROM SALES.ORDERS | '  Columns not verified: NOPE'",
        "SELECT * FROM SALES.NOPE | '  Tables not found: SALES.NOPE'",
        "VALUES SALES.NOPE(1) | '  Routines not verified: SALES.NOPE'",
        "WITH C (N) AS (SELECT 1 FROM SALES.ORDERS) SELECT N FROM C | 'Skipped column validation: N'",
        "DELETE FROM SALES.ORDERS | SQL validation passed.",
        "SELECT FROM WHERE | 'SQL validation failed: Db2 could not parse the statement. A syntax error is likely.'"
      })
  void theTextOfAValidationHasTheLine(String sql, String line) {
    JsonNode reply = client.reply("validate_query", Map.of("sql_statement", sql));
    assertThat(reply.at("/content/0/text").asString().lines()).contains(line);
    assertThat(reply.at("/structuredContent/success").asBoolean()).isTrue();
  }

  @Test
  void aStatementWithBadArgumentsIsStillHashedInTheTrail() {
    client.reply("validate_query", Map.of("sql_statement", "Confidential".repeat(1000)));
    assertThat(app.lastAudit().toString()).contains("sha256:").doesNotContain("Confidential");
  }

  @Test
  void aSchemaNeedsNoLibraryAndAFailureKeepsTheObject() {
    assertThat(
            call("describe_sql_object", "{object_name: 'OPEN', object_type: 'SCHEMA'}")
                .get("sql")
                .asString())
        .startsWith("CREATE SCHEMA " + open);
    ObjectNode failed =
        (ObjectNode) call("describe_sql_object", "{object_name: 'NOPE', object_library: 'SALES'}");
    assertThat(failed.remove("error").get("code").asString()).isEqualTo("-32010");
    assertThat(failed.<JsonNode>without("executionTime"))
        .isEqualTo(
            json(
                "{success: false, object_name: 'NOPE', object_library: 'SALES', object_type: 'TABLE'}"));
  }
}
