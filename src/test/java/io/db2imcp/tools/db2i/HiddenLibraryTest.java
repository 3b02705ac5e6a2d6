package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Every route by which an allowed library could tell of one that is not. */
class HiddenLibraryTest {
  private static String open;
  private static String hidden;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    String suffix =
        OwnLibraries.create(
            """
        CREATE SCHEMA OPEN~;
        CREATE SCHEMA OPEX~;
        CREATE TABLE OPEX~.SECRETS (SECRET_ID INTEGER NOT NULL PRIMARY KEY);
        CREATE TABLE OPEN~.THINGS (ID INTEGER NOT NULL PRIMARY KEY, OWNER INTEGER CONSTRAINT OWNED REFERENCES OPEX~.SECRETS, SIZE INTEGER);
        CREATE INDEX OPEX~.SECRET_INDEX ON OPEN~.THINGS (SIZE);
        CREATE VIEW OPEX~.SECRET_VIEW AS SELECT ID FROM OPEN~.THINGS;
        CREATE VIEW OPEN~.OWN_VIEW AS SELECT ID FROM OPEN~.THINGS;
        CREATE VIEW OPEN~.WINDOW_VIEW (N) AS SELECT SECRET_ID FROM OPEX~.SECRETS;
        CREATE SCHEMA "OPEX~ b";
        CREATE TABLE "OPEX~ b".SECRETS (N INTEGER);
        CREATE VIEW OPEN~.QUOTED_VIEW AS SELECT N FROM "OPEX~ b" . SECRETS;
        CREATE SCHEMA SYSFUN;
        CREATE FUNCTION OPEN~.WRAPPER (N INTEGER) RETURNS INTEGER LANGUAGE RPGLE NO SQL EXTERNAL NAME 'SYSFUN/IBMS(X)' PARAMETER STYLE SQL;
        CREATE ALIAS OPEN~.DOOR FOR OPEX~.SECRETS;
        CREATE FUNCTION OPEN~.SCORE (N INTEGER) RETURNS INTEGER LANGUAGE RPGLE NO SQL EXTERNAL NAME 'OPEX~/SECRET(X)' PARAMETER STYLE SQL;
        """);
    open = "OPEN" + suffix;
    hidden = "OPEX" + suffix;
    Path yaml =
        Scratch.file(
            "notes.yaml",
            """
        version: 1
        annotations:
          OPEN~.THINGS:
            description: Our things
            relations:
              - { table: OPEX~.SECRETS, join: { OWNER: SECRET_ID } }
          OPEX~.SECRETS:
            description: Secret
        """
                .replace("~", suffix));
    app =
        App.start(
            Map.of(
                "QUERY_ALLOWED_SCHEMAS",
                open,
                "DB2I_SCHEMA",
                open,
                "MCP_CUSTOM_TOOLS",
                yaml.toString()));
    client = app.client();
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      list_schemas          | {}                                        | schema_name
      search_tables         | {filter: 'S', include_system: true}       | THINGS
      search_columns        | {filter: 'ID'}                            | THINGS
      describe_table        | {table: 'THINGS'}                         | Our things
      describe_table        | {table: 'DOOR'}                           | not in the allowed schemas
      describe_table        | {table: 'SEKRETS'}                        | was not found
      get_table_constraints | {table: 'THINGS'}                         | OWNED
      list_indexes          | {table: 'THINGS'}                         | "count":0
      list_indexes          | {table: 'DOOR'}                           | not in the allowed schemas
      get_related_objects   | {table: 'THINGS'}                         | OWN_VIEW
      profile_table         | {table: 'DOOR'}                           | not in the allowed schemas
      index_advice          | {table: 'DOOR'}                           | not in the allowed schemas
      get_object_ddl        | {object: 'THINGS', type: 'TABLE'}         | Constraints and triggers are left out
      get_object_ddl        | {object: 'OWN_VIEW', type: 'VIEW'}        | CREATE VIEW
      get_object_ddl        | {object: 'DOOR', type: 'TABLE'}           | not in the allowed schemas
      get_object_ddl        | {object: 'DOOR', type: 'ALIAS'}           | not in the allowed schemas
      get_object_ddl        | {object: 'WINDOW_VIEW', type: 'VIEW'}     | not in the allowed schemas
      get_object_ddl        | {object: 'QUOTED_VIEW', type: 'VIEW'}     | not in the allowed schemas
      get_object_ddl        | {object: 'SCORE', type: 'FUNCTION'}       | not in the allowed schemas
      get_object_ddl        | {object: 'WRAPPER', type: 'FUNCTION'}     | SYSFUN/IBMS
      get_object_ddl        | {object: '%', type: 'TRIGGER'}            | would match several
      list_routines         | {}                                        | "external_name":null
      describe_routine      | {name: 'SCORE'}                           | "external_name":null
      """)
  void noToolTellsOfIt(String tool, String arguments, String expected) {
    assertThat(client.callStrictly(tool, arguments).toString())
        .contains(expected)
        .doesNotContain(hidden)
        .doesNotContainIgnoringCase("secret");
  }

  @Test
  void noResourcePromptOrCompletionTellsOfIt() {
    Map<String, String> requests =
        Map.of(
            "resources/list",
            "{}",
            "resources/read",
            "{uri: 'db2i://" + open + "/THINGS'}",
            "prompts/get",
            "{name: 'write_query', arguments: {question: 'Q', schema: '"
                + open
                + "', table: 'THINGS'}}",
            "completion/complete",
            "{ref: {type: 'ref/prompt', name: 'explore_library'}, argument: {name: 'schema', value: ''}}");
    requests.forEach(
        (method, params) ->
            assertThat(client.result(method, params).toString())
                .contains(open)
                .doesNotContain(hidden)
                .doesNotContainIgnoringCase("secret"));
    assertThat(
            client
                .request("resources/read", "{uri: 'db2i://" + open + "/DOOR/ddl'}")
                .get("error")
                .toString())
        .contains("-32602", "not in the allowed schemas")
        .doesNotContain(hidden);
    assertThat(
            client
                .result(
                    "completion/complete",
                    "{ref: {type: 'ref/prompt', name: 'explain_table'}, argument: {name: 'table', value: ''}, context: {arguments: {schema: '"
                        + hidden
                        + "'}}}")
                .at("/completion/values"))
        .isEmpty();
  }

  @Test
  void theNearNamesOfAMissingLibraryLeaveItOut() {
    String missing = hidden.replace("OPEX", "OPEY");
    try (App other = App.start(Map.of("QUERY_ALLOWED_SCHEMAS", open + "," + missing))) {
      assertThat(other.client().error("list_routines", Map.of("schema", missing)))
          .isEqualTo("Library %s was not found. Did you mean %s?", missing, open);
    }
  }

  @Test
  void everyToolAndPromptRefusesItBeforeAnyQuery() {
    Map<String, String> arguments =
        Map.of(
            "schema",
            hidden,
            "table",
            "SECRETS",
            "filter",
            "X",
            "object",
            "X",
            "name",
            "X",
            "question",
            "Q");
    List<JsonNode> tools =
        client.tools().stream()
            .filter(tool -> tool.at("/inputSchema/properties").has("schema"))
            .toList();
    String refusal = "Library %s is not in the allowed schemas (%s)".formatted(hidden, open);
    app.prepared().clear();

    assertThat(tools).hasSizeGreaterThan(10);
    for (JsonNode tool : tools) {
      Map<String, String> given = new HashMap<>(arguments);
      tool.at("/inputSchema/properties/type/enum")
          .forEach(type -> given.put("type", type.asString()));
      assertThat(client.error(tool.get("name").asString(), given)).isEqualTo(refusal);
    }
    for (String prompt : List.of("explore_library", "explain_table", "write_query")) {
      assertThat(
              client
                  .request("prompts/get", Map.of("name", prompt, "arguments", arguments))
                  .at("/error/message")
                  .asString())
          .isEqualTo(refusal);
    }
    assertThat(
            client
                .request("resources/read", Map.of("uri", "db2i://" + hidden + "/SECRETS"))
                .get("error"))
        .isEqualTo(json("{code: -32602, message: '" + refusal + "'}"));
    assertThat(app.prepared()).isEmpty();
  }

  @Test
  void theBusinessContextIsAboutNoSystemSoNoAllowlistApplies() {
    assertThat(client.call("get_business_context", "{}").get("count").asInt()).isEqualTo(2);
  }
}
