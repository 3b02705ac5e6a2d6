package io.db2imcp.tools.budget;

import static io.db2imcp.testing.WideTables.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.json.Json;
import io.db2imcp.json.Validators;
import io.db2imcp.query.AnswerMemory;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.testing.WideTables;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ResultBudgetTest {
  private static final int BUDGET = 6000;
  private static final int SMALL = 2000;
  private static final int VIEWS = 120;
  private static final int MANY = 40;
  private static final int LINES = 500;
  private static final Pattern NEXT = Pattern.compile("offset (\\d+)\\.");

  private static String library;
  private static String all;

  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    library = WideTables.library();
    all = "SELECT * FROM " + library + ".WIDE";
    WideTables.create(library + ".WIDE", 270, 30);
    TestSystem.demo(Map.of())
        .execute(
            each(VIEWS, "CREATE VIEW ~.WIDE_VIEW_WITH_A_NAME_%d AS SELECT ID FROM ~.WIDE", ";")
                .replace("~", library)
                .split(";"));
    TestSystem.demo(Map.of()).execute(largeHistoryAndSource().replace("~", library).split(";"));
    String business =
        "version: 1\ntools:\n- {name: all_wide, title: T, description: D, sql: '"
            + all
            + "'}\nannotations:\n"
            + each(
                    VIEWS,
                    "  ~.WIDE_VIEW_WITH_A_NAME_%d: {description: One of many views of a wide file.}",
                    "\n")
                .replace("~", library);
    String ibm =
        """
        sources:
          demo: {host: localhost, user: u, password: p}
        tools:
          as_json: {source: demo, description: D, statement: %1$s}
          as_markdown: {source: demo, description: D, statement: %1$s, responseFormat: markdown}
        toolsets:
          wide: {description: %2$s, tools: [as_json, as_markdown]}
        """
            .formatted(all, "Größe ".repeat(1000));
    Map<String, String> settings =
        Map.of(
            "MCP_VOCABULARY",
            "both",
            "DB2I_TOOLSETS",
            "development,history,operations",
            "IBMI_ENABLE_DEFAULT_TOOLS",
            "true",
            "QUERY_JOURNAL_RATE",
            "1000",
            "IBMI_ENABLE_EXECUTE_SQL",
            "true",
            "EXPORT_ENABLED",
            "true",
            "EXPORT_DIR",
            Scratch.folder().resolve("exports").toString(),
            "MCP_CUSTOM_TOOLS",
            Scratch.file("business.yaml", business).toString(),
            "TOOLS_YAML_PATH",
            Scratch.file("ibm.yaml", ibm).toString());
    app = App.start(settings);
  }

  /** In a library of their own, so that the lists of the first one stay as they are. */
  private static String largeHistoryAndSource() {
    return String.join(
        ";",
        "CREATE SCHEMA X~",
        "CREATE TABLE X~.BUSY (ID INTEGER NOT NULL PRIMARY KEY, N INTEGER)",
        "INSERT INTO X~.BUSY VALUES (1, 0)",
        each(MANY, "UPDATE X~.BUSY SET N = %d", ";"),
        each(MANY, "CREATE INDEX X~.BUSY_%d ON X~.BUSY (N)", ";"),
        each(MANY, "ALTER TABLE X~.BUSY ADD CONSTRAINT X~.LIMIT_%1$d CHECK (N > -%1$d)", ";"),
        "CREATE PHYSICAL FILE X~.SRC (SRCSEQ NUMERIC(6, 2), SRCDAT NUMERIC(6, 0), SRCDTA CHAR(80)) MEMBERS (BIG)",
        "INSERT INTO X~.SRC VALUES " + each(LINES, "(%1$d, 0, 'total += amount(%1$d)')", ", "));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static McpClient client(App on, Vocabulary vocabulary, int budget) {
    return on.client(
        new Request(
            new Caller("ana", "ana"),
            vocabulary,
            App.BASE_URL,
            null,
            new Cancellation(),
            Progress.NONE,
            new AnswerSpace(budget, AnswerMemory.unshared())));
  }

  private static McpClient client(Vocabulary vocabulary) {
    return client(app, vocabulary, BUDGET);
  }

  /** Arguments that point any tool, also one that is added later, at the large objects. */
  private static Map<String, Object> largeArguments(JsonNode tool) {
    Map<String, Object> arguments = new HashMap<>();
    JsonNode schema = tool.get("inputSchema");
    List<String> required = schema.path("required").valueStream().map(JsonNode::asString).toList();
    for (String name : schema.get("properties").propertyNames()) {
      switch (name) {
        case "schema", "schema_name", "library_name", "object_library" ->
            arguments.put(name, library);
        case "sql", "sql_statement" -> arguments.put(name, all);
        case "limit" -> arguments.put(name, 500);
        default -> {
          if (required.contains(name)) {
            arguments.put(
                name, name.equals("type") ? "TABLE" : name.equals("filter") ? "I" : "WIDE");
          }
        }
      }
    }
    return arguments;
  }

  @Test
  void everyToolKeepsToTheBudgetAndToItsSchema() {
    List<String> cut = new ArrayList<>();
    for (Vocabulary vocabulary : List.of(Vocabulary.DB2I, Vocabulary.IBMI)) {
      McpClient client = client(vocabulary);
      for (JsonNode tool : client.tools()) {
        String name = tool.get("name").asString();
        JsonNode reply = client.reply(name, largeArguments(tool));
        String text = reply.at("/content/0/text").asString();
        JsonNode result = reply.path("structuredContent");
        assertThat(text).as(name).hasSizeLessThanOrEqualTo(BUDGET);
        assertThat(result.toString()).as(name).hasSizeLessThanOrEqualTo(BUDGET);
        if (text.contains("budget of " + BUDGET)) {
          cut.add(name);
          assertThat(Validators.of(tool.get("outputSchema")).validate(result)).as(name).isEmpty();
          assertThat(text.indexOf("budget of")).as("the warning of %s", name).isLessThan(300);
          assertThat(result.toString().split("\"(data|sample|ddl|sql)\":")[0])
              .as(name)
              .contains("\"truncated\":", "\"warnings\":");
        }
      }
    }
    assertThat(cut)
        .contains(
            "execute_query",
            "export_query",
            "all_wide",
            "list_tables",
            "list_views",
            "search_tables",
            "search_columns",
            "describe_table",
            "profile_table",
            "get_object_ddl",
            "get_related_objects",
            "get_business_context",
            "execute_sql",
            "as_json",
            "as_markdown",
            "list_tables_in_schema",
            "get_table_columns",
            "describe_sql_object");
  }

  @Test
  void everyResourceKeepsToTheBudget() {
    String table = "db2i://" + library + "/WIDE";
    for (String uri : List.of("db2i://business-context", table, table + "/ddl")) {
      String text =
          client(Vocabulary.DB2I)
              .result("resources/read", Map.of("uri", uri))
              .at("/contents/0/text")
              .asString();
      assertThat(text).as(uri).hasSizeBetween(BUDGET / 2, BUDGET);
      assertThat(text.substring(0, 40)).contains("Truncated to fit");
    }
    String blob =
        client(Vocabulary.IBMI)
            .result("resources/read", "{uri: 'toolsets://'}")
            .at("/contents/0/blob")
            .asString();
    assertThat(blob).hasSizeLessThanOrEqualTo(BUDGET);
    assertThat(Json.MAPPER.readTree(Base64.getDecoder().decode(blob)).get("truncated").asBoolean())
        .isTrue();
  }

  @Test
  void theResultViewIsNeverCutAndTheBusinessContextIsListedFirst() {
    McpClient client = client(Vocabulary.DB2I);
    assertThat(
            client
                .result("resources/read", "{uri: 'ui://db2i/result'}")
                .at("/contents/0/text")
                .asString()
                .strip())
        .endsWith("</html>");
    assertThat(client.result("resources/list", "{}").findValuesAsString("name"))
        .startsWith("business_context", "result_view");
  }

  @Test
  void theOffsetsOfCutPagesLeadThroughTheWholeListOnce() {
    List<String> names = new ArrayList<>();
    int offset = 0;
    for (boolean more = true; more; ) {
      JsonNode page =
          client(Vocabulary.DB2I)
              .call("list_tables", Map.of("schema", library, "offset", offset, "limit", 50));
      names.addAll(page.findValuesAsString("table_name"));
      assertThat(page.get("count").asInt()).isEqualTo(page.get("data").size()).isLessThan(50);
      assertThat(app.lastAudit().get("rowCount")).isEqualTo(page.get("count"));
      more = page.get("truncated").asBoolean();
      if (more) {
        List<String> offsets =
            NEXT.matcher(page.get("warnings").toString())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(offsets).hasSize(1);
        offset = Integer.parseInt(offsets.get(0));
      }
    }
    assertThat(names).hasSize(VIEWS + 1).doesNotHaveDuplicates();
  }

  /** Calls a tool under a small budget, and again as each cut result says, until one is whole. */
  private static List<JsonNode> follow(
      App on,
      Vocabulary vocabulary,
      String tool,
      String arguments,
      String next,
      Function<JsonNode, String> valueIn) {
    McpClient client = client(on, vocabulary, SMALL);
    ObjectNode sent = (ObjectNode) McpClient.json(arguments.replace("~", library));
    List<JsonNode> parts = new ArrayList<>();
    while (parts.size() < 100) {
      JsonNode part = client.callStrictly(tool, sent);
      assertThat(part.toString()).hasSizeLessThanOrEqualTo(SMALL);
      parts.add(part);
      if (!part.path("warnings").toString().contains("budget of")) {
        assertThat(parts).as("the parts of %s", tool).hasSizeGreaterThan(1);
        return parts;
      }
      assertThat(part.at("/warnings/0").asString()).contains("again with " + next);
      sent.put(next, valueIn.apply(part));
    }
    throw new AssertionError(tool + " does not advance.");
  }

  private static String nextOffset(JsonNode part) {
    return NEXT.matcher(part.get("warnings").toString())
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static JsonNode whole(App on, Vocabulary vocabulary, String tool, String arguments) {
    return client(on, vocabulary, 1_000_000).call(tool, arguments.replace("~", library));
  }

  private static List<JsonNode> rowsOf(List<JsonNode> parts) {
    return parts.stream().flatMap(part -> part.get("data").valueStream()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      DB2I | list_indexes          | {schema: 'X~', table: 'BUSY'}
      DB2I | get_table_constraints | {schema: 'X~', table: 'BUSY'}
      IBMI | get_related_objects   | {library_name: 'X~', file_name: 'BUSY'}
      DB2I | where_used            | {schema: 'X~', object: 'BUSY'}
      DB2I | read_source           | {schema: 'X~', file: 'SRC', member: 'BIG', from_line: 251}
      DB2I | read_source           | {schema: 'X~', file: 'SRC', member: 'BIG', search: 'amount(1'}
      """)
  void theOffsetsLeadToEveryRow(Vocabulary vocabulary, String tool, String arguments) {
    assertThat(
            rowsOf(
                follow(app, vocabulary, tool, arguments, "offset", ResultBudgetTest::nextOffset)))
        .containsExactlyElementsOf(whole(app, vocabulary, tool, arguments).get("data"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      DB2I | get_object_ddl      | ddl | {schema: '~', object: 'WIDE', type: 'TABLE'}
      IBMI | describe_sql_object | sql | {object_library: '~', object_name: 'WIDE'}
      """)
  void theOffsetsLeadThroughTheWholeDdl(
      Vocabulary vocabulary, String tool, String field, String arguments) {
    String joined =
        follow(app, vocabulary, tool, arguments, "offset", ResultBudgetTest::nextOffset).stream()
            .map(part -> part.get(field).asString().replace(Shortener.MARK, ""))
            .collect(Collectors.joining());
    String whole = whole(app, vocabulary, tool, arguments).get(field).asString();

    // The heading before the statement has the time of the call.
    assertThat(joined).hasSameSizeAs(whole).endsWith(whole.substring(whole.indexOf("CREATE")));
    assertThat(
            client(vocabulary)
                .error(tool, arguments.replace("~", library).replace("}", ", offset: 9999999}")))
        .contains("the text has " + whole.length() + " characters");
  }

  private static Function<JsonNode, String> lastRows(String field) {
    return part -> part.get("data").get(part.get("count").asInt() - 1).get(field).asString();
  }

  @Test
  void aCutHistorySaysHowToGoBack() {
    String row = "{schema: 'X~', table: 'BUSY', key: {ID: 1}}";
    List<JsonNode> parts =
        follow(app, Vocabulary.DB2I, "row_history", row, "until", lastRows("time"));

    // A period includes its end, so the last change of a part comes again.
    assertThat(rowsOf(parts).stream().distinct())
        .hasSize(MANY + 1)
        .containsExactlyElementsOf(whole(app, Vocabulary.DB2I, "row_history", row).get("data"));
  }

  /** The demo has few jobs, locks and authorities, so this host gives each of them many times. */
  @Test
  void theOperationsReportsOfABusySystemAreCutBetweenRows() throws Exception {
    String copies = "(SELECT ORDERNO AS COPY FROM SALES.ORDERS WHERE ORDERNO <= 12) COPIES";
    try (HostServer host =
            StandIn.at("127.0.0.122")
                .rewrite(
                    "FROM (TABLE\\(QSYS2.(JOBLOG|ACTIVE_JOB)_INFO|QSYS2.RECORD_LOCK_INFO|ENTRIES LEFT)",
                    "FROM " + copies + " CROSS JOIN $1")
                .rewrite("L.ORDINAL_POSITION", "(L.ORDINAL_POSITION + 10 * COPY)")
                .start();
        App busy =
            App.start(
                Map.of("DB2I_TOOLSETS", "operations"),
                Map.of("prod", host.dataSource(StandIn.USER, StandIn.PASSWORD)))) {
      String file = "{schema: 'LEGACY', table: 'INVHDR'}";
      Map.of("system_health", "{}", "active_jobs", "{}", "who_locks", file, "who_can_access", file)
          .forEach(
              (tool, arguments) -> {
                JsonNode part = client(busy, Vocabulary.DB2I, SMALL).callStrictly(tool, arguments);

                assertThat(part.toString()).as(tool).hasSizeLessThanOrEqualTo(SMALL);
                assertThat(part.get("truncated").asBoolean()).as(tool).isTrue();
                assertThat(part.get("data"))
                    .as(tool)
                    .isNotEmpty()
                    .hasSize(part.get("count").asInt());
                assertThat(part.at("/warnings/0").asString()).as(tool).contains("raise the budget");
              });
      String job = "{job: '205311/BATCH/INVDAY'}";
      assertThat(
              rowsOf(follow(busy, Vocabulary.DB2I, "job_log", job, "before", lastRows("position"))))
          .containsExactlyElementsOf(whole(busy, Vocabulary.DB2I, "job_log", job).get("data"));
    }
  }

  @Test
  void ibmsClientsGetTheNextPageFromOffsetAndLimit() {
    JsonNode page =
        client(Vocabulary.IBMI)
            .call(
                "list_tables_in_schema",
                Map.of("schema_name", library, "offset", 100, "limit", 50, "table_filter", "%"));
    JsonNode first =
        client(Vocabulary.IBMI).call("list_tables_in_schema", Map.of("schema_name", library));

    assertThat(page.get("hasMore").asBoolean())
        .isEqualTo(page.get("data").size() < VIEWS + 1 - 100);
    assertThat(first.get("hasMore").asBoolean()).isTrue();
    assertThat(List.of(first.get("limit").asInt(), first.get("rowCount").asInt()))
        .containsOnly(first.get("data").size());
  }

  @Test
  void aQueryIsCutBetweenRowsAndNeverInsideOne() {
    JsonNode some = client(app, Vocabulary.DB2I, 40_000).query(all);
    JsonNode none = client(app, Vocabulary.DB2I, 2000).query(all);

    assertThat(some.get("data"))
        .hasSize(some.get("rowCount").asInt())
        .isNotEmpty()
        .allMatch(row -> row.size() == 270);
    assertThat(some.get("columns")).hasSize(270);
    assertThat(some.get("warnings"))
        .singleElement()
        .asString()
        .contains("at " + some.get("rowCount") + " rows", "aggregate", "export_query");
    assertThat(none.get("data")).isEmpty();
    assertThat(none.get("truncated").asBoolean()).isTrue();
    assertThat(none.at("/warnings/0").asString()).contains("fewer or shorter columns");
  }

  @Test
  void whatIsCutIsNotMadeToLookSmallOrEmpty() {
    JsonNode columns =
        client(Vocabulary.DB2I).call("describe_table", Map.of("schema", library, "table", "WIDE"));
    String noRows =
        client(app, Vocabulary.IBMI, 2000)
            .reply("as_markdown", "{}")
            .at("/content/0/text")
            .asString();

    assertThat(columns.get("data")).hasSize(columns.get("count").asInt()).hasSizeLessThan(270);
    assertThat(columns.get("total_columns").asInt()).isEqualTo(270);
    assertThat(noRows).contains("Rows exist").doesNotContain("returned no rows");
  }

  @Test
  void aToolThatTheReleaseLackedHasABudgetByDefault() {
    JsonNode reply =
        app.client().reply("find_data", Map.of("question", "wide", "system", "x".repeat(50_000)));
    JsonNode released = app.client().reply("list_tables", Map.of("system", "x".repeat(50_000)));

    assertThat(reply.at("/content/0/text").asString()).hasSize(40_000);
    assertThat(released.at("/content/0/text").asString()).hasSizeGreaterThan(50_000);
  }

  @Test
  void whatACommandPrintsIsNeverCut() {
    JsonNode draft =
        client(app, Vocabulary.COMMANDS, 2000)
            .call(
                "draft_definitions",
                Map.of("library", "LEGACY", "tables", "", "join_to", List.of(), "rows", 10));

    assertThat(draft.toString()).hasSizeGreaterThan(2000).doesNotContain("budget");
  }

  @Test
  void aLongErrorIsCutToo() {
    JsonNode reply =
        client(app, Vocabulary.DB2I, 2000).reply("list_tables", Map.of("system", "x".repeat(5000)));

    assertThat(reply.at("/content/0/text").asString()).startsWith("Unknown system").hasSize(2000);
    assertThat(reply.get("structuredContent").toString())
        .contains("\"success\":false", "Unknown system")
        .hasSizeLessThanOrEqualTo(2000);
  }

  @Test
  void withoutABudgetNothingIsCutAndOfTwoTheSmallerHolds() {
    assertThat(app.client().query(all).get("data")).hasSize(30);
    try (App set =
        App.start(Map.of("MCP_RESULT_BUDGET", "20000", "MCP_RESPONSE_FORMAT", "markdown"))) {
      assertThat(
              client(set, Vocabulary.DB2I, 90_000)
                  .reply("execute_query", Map.of("sql", all))
                  .at("/content/0/text")
                  .asString())
          .startsWith("warnings: ")
          .contains("budget of 20000");
      assertThat(client(set, Vocabulary.DB2I, 15_000).query(all).toString())
          .contains("budget of 15000");
    }
  }
}
