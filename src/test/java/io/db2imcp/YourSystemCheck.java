package io.db2imcp;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Server;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * What {@code mvn verify -Pibmi} runs against the IBM i that the DB2I_ settings name. It only
 * reads: VALUES, the catalog, and the library in DB2I_SCHEMA with the last week of one journal. It
 * assumes nothing about the data, and signs on only with the password given. {@link StandInIT} runs
 * the same checks on the stand-in host.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class YourSystemCheck {
  Server server;
  McpClient client;
  String library;

  /** The library's first table or physical file. */
  String table;

  Map<String, String> connectionSettings() throws Exception {
    Map<String, String> settings = new HashMap<>(System.getenv());
    settings.keySet().removeIf(name -> !name.matches("(?i)DB2I_.*") || name.equals("DB2I_POLICY"));
    assertThat(settings.keySet())
        .withFailMessage(
            "Export DB2I_HOSTNAME, DB2I_USERNAME and DB2I_PASSWORD for your IBM i, and DB2I_SCHEMA"
                + " for a library on it that holds a table. A .env file is not read here.")
        .containsAnyOf("DB2I_HOSTNAME", "DB2i_HOST")
        .contains("DB2I_SCHEMA");
    return settings;
  }

  String libraryIn(Map<String, String> settings) {
    return settings.get("DB2I_SCHEMA");
  }

  @BeforeAll
  void start() throws Exception {
    Map<String, String> settings = connectionSettings();
    settings.put("MCP_AUTH_MODE", "none");
    settings.put("MCP_VOCABULARY", "both");
    settings.put("IBMI_ENABLE_DEFAULT_TOOLS", "true");
    settings.put("IBMI_ENABLE_EXECUTE_SQL", "true");
    settings.put("DB2I_TOOLSETS", "development,history,operations");
    server = Server.start(settings);
    client = server.client();
    JsonNode schemas = succeeds("list_schemas", Map.of("filter", libraryIn(settings) + "*"));
    assertThat(schemas.get("data")).as("the library in DB2I_SCHEMA").isNotEmpty();
    library = schemas.at("/data/0/schema_name").asString();
    table =
        succeeds("list_tables", Map.of("schema", library))
            .get("data")
            .valueStream()
            .filter(row -> row.get("table_type").asString().matches("[TP]"))
            .map(row -> row.get("table_name").asString())
            .findFirst()
            .orElseThrow(() -> new AssertionError("DB2I_SCHEMA must name a library with a table"));
  }

  @AfterAll
  void stop() throws Exception {
    if (server != null) {
      server.close();
    }
  }

  JsonNode succeeds(String tool, Object arguments) {
    return succeeds(client, tool, arguments);
  }

  private static JsonNode succeeds(McpClient endpoint, String tool, Object arguments) {
    JsonNode result = endpoint.callStrictly(tool, arguments);
    assertThat(result.get("success").asBoolean()).as("%s gave %s", tool, result).isTrue();
    return result;
  }

  String qualifiedTable() {
    return '"' + library + "\".\"" + table + '"';
  }

  @Test
  void valuesArriveExactly() {
    assertThat(
            client.rows(
                """
                SELECT CAST('12345678901234567890123456.78901' AS DECIMAL(31, 5)) AS LONG_NUMBER,
                  CAST(72.5 AS DECIMAL(9, 2)) AS PRICE,
                  DATE('0001-01-01') AS FIRST_DATE, DATE('9999-12-31') AS LAST_DATE,
                  TIME('23.59.58') AS LATE, TIMESTAMP('2024-03-31-02.30.00.123456') AS STAMP,
                  CAST(UX'004D00FC006C006C00650072002020AC' AS VARCHAR(20) CCSID 1208) AS WORDS
                FROM SYSIBM.SYSDUMMY1"""))
        .isEqualTo(
            json(
                """
                [{LONG_NUMBER: '12345678901234567890123456.78901', PRICE: 72.50,
                  FIRST_DATE: '0001-01-01', LAST_DATE: '9999-12-31', LATE: '23:59:58',
                  STAMP: '2024-03-31 02:30:00.123456', WORDS: 'Müller €'}]"""));
  }

  @Test
  void boundValuesStayValues() {
    String text = "Müller € '; DROP TABLE X --";
    JsonNode result =
        succeeds(
            "execute_query",
            Map.of(
                "sql",
                "SELECT CAST(? AS VARCHAR(60) CCSID 1208) AS T FROM SYSIBM.SYSDUMMY1",
                "params",
                new Object[] {text}));
    assertThat(result.at("/data/0/T").asString()).isEqualTo(text);
  }

  @Test
  void aBareValuesStatementPassesTheParseCheck() {
    assertThat(client.rows("VALUES 1 + 1").get(0).values()).containsExactly(json("2"));
  }

  @Test
  void aTableHasTheColumnsThatItsDescriptionGives() {
    JsonNode described = succeeds("describe_table", Map.of("schema", library, "table", table));
    JsonNode read =
        succeeds("execute_query", Map.of("sql", "SELECT * FROM " + qualifiedTable(), "limit", 1));
    assertThat(described.get("data").findValuesAsString("column_name"))
        .isNotEmpty()
        .containsAll(read.get("columns").findValuesAsString("name"));
  }

  @Test
  void theMetricsOfAnyLoadedYamlAreListed() {
    assertThat(succeeds("list_metrics", Map.of()).has("dimensions")).isTrue();
  }

  @Test
  void aMissingTableGetsDb2sOwnError() {
    JsonNode failed = client.query("SELECT * FROM \"" + library + "\".NO_SUCH_TABLE_4711");
    assertThat(failed.get("sqlstate").asString()).isEqualTo("42704");
    assertThat(failed.get("sqlcode").asInt()).isEqualTo(-204);
    assertThat(failed.get("cause").asString()).isNotBlank();
  }

  @ParameterizedTest
  @ValueSource(strings = {"list_views", "list_routines", "get_journal_info", "index_advice"})
  void aToolReadsTheLibrary(String tool) {
    JsonNode result = succeeds(tool, Map.of("schema", library, "limit", 5));
    assertThat(result.get("data")).hasSize(result.get("count").asInt());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "describe_table",
        "list_indexes",
        "get_table_constraints",
        "get_related_objects",
        "index_advice",
        "profile_table"
      })
  void aToolReadsTheTable(String tool) {
    JsonNode result = succeeds(tool, Map.of("schema", library, "table", table));
    assertThat(result.path("warnings").toString())
        .doesNotContain("was not found", "could not be read");
  }

  /** For one row of the first journaled table that has a primary key, and a short period. */
  @Test
  void aJournalIsReadIfTheLibraryHasOne() {
    JsonNode file =
        succeeds("get_journal_info", Map.of("schema", library))
            .get("data")
            .valueStream()
            .filter(
                row -> row.get("journaled").asBoolean() && row.get("has_primary_key").asBoolean())
            .findFirst()
            .orElse(null);
    assumeTrue(file != null, "DB2I_SCHEMA has no journaled table with a primary key");
    String name = file.get("table_name").asString();
    JsonNode key = succeeds("describe_table", Map.of("schema", library, "table", name)).get("key");
    String columns = String.join(", ", key.valueStream().map(JsonNode::toString).toList());
    JsonNode rows =
        client.rows(
            "SELECT %s FROM \"%s\".\"%s\" FETCH FIRST 1 ROWS ONLY"
                .formatted(columns, library, name));
    assumeFalse(rows.isEmpty(), name + " has no rows");

    JsonNode history =
        succeeds(
            "row_history",
            Map.of("schema", library, "table", name, "key", rows.get(0), "source", "journal"));

    assertThat(history.get("available_from").asString()).matches("\\d{4}-.*");
    assertThat(history.get("data").findValuesAsString("note"))
        .noneMatch(note -> note.contains("add up to"));
  }

  /** Set DB2I_PROGRAM_LIBRARIES if your programs are not in the table's library. */
  @Test
  void theUsersOfAFieldAreSearched() {
    String field =
        succeeds("describe_table", Map.of("schema", library, "table", table))
            .at("/data/0/column_name")
            .asString();
    JsonNode used =
        succeeds("where_used", Map.of("schema", library, "object", table, "field", field));
    assertThat(used.path("warnings").toString()).doesNotContain("could not be read");
    assertThat(used.get("not_seen")).isNotEmpty();
    for (JsonNode user :
        used.get("data").valueStream().filter(row -> row.has("lines")).limit(3).toList()) {
      String[] source = user.at("/source/0").asString().split("[/()]");
      JsonNode read =
          succeeds(
              "read_source",
              Map.of("schema", source[0], "file", source[1], "member", source[2], "lines", 1));
      assertThat(read.at("/data/0/line").asInt()).isEqualTo(1);
    }
  }

  @Test
  void theOperationsToolsReadTheSystem() {
    Map<String, String> about = Map.of("schema", library, "table", table);
    JsonNode jobs = succeeds("active_jobs", Map.of("job_name", "QZDAS*", "with_sql", true));
    assertThat(jobs.get("data")).isNotEmpty();
    for (JsonNode result :
        List.of(
            succeeds("system_health", "{}"),
            succeeds("who_locks", about),
            succeeds("who_can_access", about))) {
      assertThat(result.path("warnings").toString()).doesNotContain("could not be read");
    }
    // Without *JOBCTL, only the logs of the profile's own jobs can be read.
    assertThat(jobs.get("data").findValuesAsString("job"))
        .anyMatch(job -> client.call("job_log", Map.of("job", job)).get("success").asBoolean());
  }

  @Test
  void indexAdviceTakesADate() {
    assertThat(
            succeeds("index_advice", Map.of("schema", library, "since", "9999-12-31 23:59"))
                .get("data"))
        .isEmpty();
  }

  @Test
  void searchesFindTheTableAndItsColumn() {
    String column =
        succeeds("describe_table", Map.of("schema", library, "table", table))
            .at("/data/0/column_name")
            .asString();
    assertThat(
            succeeds("search_tables", Map.of("schema", library, "filter", table + "*"))
                .findValuesAsString("table_name"))
        .contains(table);
    assertThat(
            succeeds("search_columns", Map.of("schema", library, "filter", column + "*"))
                .get("data"))
        .isNotEmpty();
  }

  @Test
  void aMissingLibraryIsToldFromAnEmptyOne() {
    assertThat(client.error("list_routines", "{schema: 'NOLIB4711'}"))
        .startsWith("Library NOLIB4711 was not found.");
  }

  /** On IBM's table of one row, since a scan of yours could take long. */
  @Test
  void aProfileIsComputed() {
    assertThat(
            succeeds("profile_table", "{schema: 'SYSIBM', table: 'SYSDUMMY1', compute: true}")
                .at("/data/0/distinct_values")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void aRoutineAndAServiceOfIbmAreDescribed() {
    assertThat(
            succeeds("describe_routine", "{schema: 'QSYS2', name: 'PARSE_STATEMENT'}")
                .at("/data/0/call_template")
                .asString())
        .contains("SQL_STATEMENT => ?");
    assertThat(
            succeeds("search_ibmi_services", "{query: 'OBJECT_STATISTICS'}")
                .findValuesAsString("service_name"))
        .contains("OBJECT_STATISTICS");
  }

  @Test
  void aQueryIsValidated() {
    assertThat(
            succeeds("validate_query", Map.of("sql", "SELECT * FROM " + qualifiedTable()))
                .get("valid")
                .asBoolean())
        .isTrue();
    assertThat(
            succeeds(
                    "validate_query", Map.of("sql", "SELECT NO_SUCH_4711 FROM " + qualifiedTable()))
                .get("missingColumns"))
        .hasSize(1);
  }

  @Test
  void theDdlAndTheResourcesAgreeWithTheTools() {
    String ddl =
        succeeds("get_object_ddl", Map.of("schema", library, "object", table, "type", "TABLE"))
            .get("ddl")
            .asString();
    String uri =
        "db2i://"
            + URLEncoder.encode(library, StandardCharsets.UTF_8)
            + "/"
            + URLEncoder.encode(table, StandardCharsets.UTF_8);

    assertThat(ddl).contains("CREATE TABLE");
    assertThat(resource(uri + "/ddl")).isEqualTo(ddl);
    assertThat(json(resource(uri)).get("columns"))
        .isEqualTo(
            succeeds("describe_table", Map.of("schema", library, "table", table)).get("data"));
    assertThat(json(resource("db2i://business-context")).get("count"))
        .isEqualTo(succeeds("get_business_context", "{}").get("count"));
  }

  private String resource(String uri) {
    return client.result("resources/read", Map.of("uri", uri)).at("/contents/0/text").asString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"explore_library", "explain_table", "write_query"})
  void aPromptIsFilledInAndCompleted(String prompt) {
    Map<String, String> arguments =
        Map.of("schema", library, "table", table, "question", "How many rows?");
    assertThat(
            client
                .result("prompts/get", Map.of("name", prompt, "arguments", arguments))
                .at("/messages/0/content/text")
                .asString())
        .contains(library);
    JsonNode completed =
        client.result(
            "completion/complete",
            Map.of(
                "ref",
                Map.of("type", "ref/prompt", "name", prompt),
                "argument",
                Map.of("name", "schema", "value", library)));
    assertThat(completed.at("/completion/values")).map(JsonNode::asString).contains(library);
  }

  @Test
  void ibmsToolsLeadFromTheLibraryToARow() {
    McpClient ibm = server.ibmiClient();
    JsonNode schema =
        succeeds(ibm, "list_schemas", Map.of("filter", library, "include_system", true));
    assertThat(schema.findValuesAsString("SCHEMA_NAME")).contains(library);
    JsonNode listed =
        succeeds(
                ibm, "list_tables_in_schema", Map.of("schema_name", library, "table_filter", table))
            .at("/data/0");
    String name = listed.get("TABLE_NAME").asString();
    JsonNode columns =
        succeeds(ibm, "get_table_columns", Map.of("schema_name", library, "table_name", name));
    assertThat(columns.get("data")).hasSize(listed.get("COLUMN_COUNT").asInt());
    Map<String, JsonNode> file =
        Map.of(
            "library_name",
            schema.at("/data/0/SYSTEM_SCHEMA_NAME"),
            "file_name",
            listed.get("SYSTEM_TABLE_NAME"));
    assertThat(succeeds(ibm, "get_related_objects", file).has("warnings")).isFalse();
    String sql = "SELECT * FROM " + qualifiedTable() + " FETCH FIRST 1 ROWS ONLY";
    assertThat(
            succeeds(ibm, "validate_query", Map.of("sql_statement", sql))
                .at("/objectValidation/tables/valid"))
        .hasSize(1);
    assertThat(succeeds(ibm, "execute_sql", Map.of("sql", sql)).get("rowCount").asInt())
        .isBetween(0, 1);
    assertThat(
            succeeds(
                    ibm,
                    "describe_sql_object",
                    Map.of("object_name", table, "object_library", library))
                .get("sql")
                .asString())
        .contains("CREATE OR REPLACE TABLE");
  }
}
