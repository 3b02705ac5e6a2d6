package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.TestSystem;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CatalogToolsTest {
  private static final int FILES = 110;

  private static String big;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    StringBuilder script = new StringBuilder("CREATE SCHEMA BIG~;\n");
    for (int i = 0; i < FILES; i++) {
      script.append("CREATE TABLE BIG~.F%03d (ID INTEGER);\n".formatted(i));
    }
    String wide =
        IntStream.range(0, 22)
            .mapToObj(i -> "C" + i + " INTEGER")
            .collect(Collectors.joining(", "));
    script.append(
        "CREATE TABLE BIG~.\"Wide one\" (\"Text\" VARCHAR(300), HUGE VARCHAR(5000), "
            + wide
            + ");\n");
    script.append("INSERT INTO BIG~.\"Wide one\" (\"Text\") VALUES ('a'), ('b'), (NULL);\n");
    script.append("CREATE INDEX BIG~.\"By id\" ON BIG~.F000 (ID);\n");
    big = "BIG" + OwnLibraries.create(script.toString());
    app = App.start(Map.of("QUERY_MAX_LIMIT", "25", "QUERY_DEFAULT_LIMIT", "25"));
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
      describe_table        | {schema: 'legacy', table: 'valutaå'}                    | /key/0                 | VAKOD
      describe_table        | {schema: 'legacy', table: 'invhdrl1'}                   | /key/1                 | IHDATE
      describe_table        | {schema: 'salesrpt', table: 'revenue_by_country'}       | /count                 | 3
      describe_table        | {table: 'staff'}                                        | /data/2/column_name    | SALARY
      describe_table        | {schema: 'salesrpt', table: 'reven00001'}               | /table/schema_name     | SALES_REPORTING
      describe_table        | {table: 'cusmas'}                                       | /table/table_name      | CUSTOMERS
      list_tables           | {filter: 'ordhdr'}                                      | /data/0/table_name     | ORDERS
      list_views            | {schema: 'salesrpt'}                                    | /data/0/view_name      | REVENUE_BY_COUNTRY
      search_columns        | {filter: '*kurså'}                                      | /data/0/column_name    | VAKURSÅ
      search_columns        | {filter: 'cutxid', schema: 'sales'}                     | /data/0/column_name    | TAX_ID
      search_tables         | {filter: 'sysixadv'}                                    | /count                 | 0
      search_tables         | {filter: 'sysixadv', include_system: true}              | /data/0/schema_name    | QSYS2
      search_tables         | {filter: "x' OR '1'='1"}                                | /count                 | 0
      list_indexes          | {schema: 'legacy', table: 'valutaå'}                    | /data/0/is_unique      | U
      list_indexes          | {schema: 'legacy', table: 'payhst'}                     | /count                 | 1
      get_table_constraints | {table: 'cusmas'}                                       | /data/1/column_name    | TAX_ID
      get_related_objects   | {table: 'customers', limit: 1}                          | /truncated             | true
      get_journal_info      | {filter: 'ordhdr'}                                      | /needsAttention        | 0
      get_object_ddl        | {schema: 'legacy', object: 'valutaå', type: 'TABLE'}    | /object                | VALUTAÅ
      get_object_ddl        | {object: 'net_price_percent', type: 'FUNCTION'}         | /success               | true
      get_object_ddl        | {object: 'orders_by_customer', type: 'INDEX'}           | /success               | true
      get_object_ddl        | {object: 'custo00001', type: 'INDEX'}                   | /success               | true
      get_object_ddl        | {schema: 'legacy', object: 'invhdrl1', type: 'INDEX'}   | /success               | true
      index_advice          | {table: 'orders', since: '2026-11-01T00:00:00.5'}       | /data/0/times_advised  | 4210
      index_advice          | {limit: 1, offset: 1}                                   | /data/0/table          | ORDER_LINES
      profile_table         | {schema: 'legacy', table: 'payhst2023', compute: true}  | /computed_rows         | 2
      profile_table         | {table: 'mailing_list'}                                 | /data/0/source         | none
      describe_routine      | {specific_name: 'net_price_standard'}                   | /count                 | 1
      describe_routine      | {name: 'get_order'}                                     | /data/0/call_template  | CALL SALES.GET_ORDER(ORDERNO => ?)
      search_ibmi_services  | {query: 'cusmas'}                                       | /count                 | 0
      search_ibmi_services  | {query: 'cusmas related', search_examples: true}        | /data/0/service_name   | RELATED_OBJECTS
      validate_query        | {sql: 'SELECT CUTXID FROM CUSMAS'}                      | /valid                 | true
      validate_query        | {sql: 'delete from orders'}                             | /statementType         | DELETE
      validate_query        | {sql: 'SELECT FROM'}                                    | /valid                 | false
      """)
  void findsWhatIsAskedFor(String tool, String arguments, String field, String expected) {
    JsonNode result = client.callStrictly(tool, arguments);
    assertThat(result.at(field).asString("")).as("%s", result).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      describe_table        | {table: 'ordres'}                         | true  | Table SALES.ORDRES was not found. Did you mean ORDERS
      describe_table        | {table: 'cusms'}                          | true  | Did you mean CUSMAS?
      describe_table        | {table: 'legacy.invhdr'}                  | true  | Give the library as schema
      list_indexes          | {table: 'ordres'}                         | true  | Did you mean ORDERS
      list_indexes          | {table: 'mailing_list'}                   | true  | the table underneath
      get_table_constraints | {table: 'ordres'}                         | true  | Did you mean ORDERS
      get_related_objects   | {table: 'ordres'}                         | true  | Did you mean ORDERS
      index_advice          | {table: 'ordres'}                         | true  | Did you mean ORDERS
      list_tables           | {schema: 'legasy'}                        | true  | Library LEGASY was not found. Did you mean LEGACY?
      search_columns        | {schema: 'legasy', filter: 'a'}           | true  | Did you mean LEGACY?
      describe_table        | {schema: 'legasy', table: 'invhdr'}       | true  | Did you mean LEGACY?
      get_journal_info      | {schema: 'legasy'}                        | false | Did you mean LEGACY?
      get_journal_info      | {schema: '*ALL'}                          | false | Library *ALL was not found
      list_routines         | {schema: 'legasy'}                        | false | Did you mean LEGACY?
      describe_routine      | {name: 'net_prise'}                       | false | Routine SALES.NET_PRISE was not found. Did you mean NET_PRICE?
      describe_routine      | {}                                        | false | name or its specific_name
      get_object_ddl        | {object: 'ordres', type: 'TABLE'}         | false | Did you mean ORDERS
      get_object_ddl        | {object: 'order_by_customer', type: 'INDEX'} | false | Did you mean ORDERS_BY_CUSTOMER?
      get_object_ddl        | {schema: 'legasy', object: 'x', type: 'TRIGGER'} | false | Did you mean LEGACY?
      profile_table         | {table: 'ordres'}                         | false | Did you mean ORDERS
      profile_table         | {table: 'orders', columns: ['totl']}      | false | Did you mean TOTAL?
      search_tables         | {filter: '*_*'}                           | false | wildcards alone
      index_advice          | {since: '2026-01-01T00:00Z'}              | false | give no zone
      index_advice          | {since: '2026-02-30'}                     | false | a real date
      """)
  void badInputIsNamed(String tool, String arguments, boolean success, String expected) {
    JsonNode result = client.callStrictly(tool, arguments);

    assertThat(result.get("success").asBoolean()).as("%s", result).isEqualTo(success);
    assertThat(result.at(success ? "/warnings/0" : "/error").asString()).contains(expected);
    assertThat(result.path("data")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"list_tables", "search_tables", "get_journal_info"})
  void aLargeLibraryComesInPagesThatTheHostCuts(String tool) {
    List<String> names = new ArrayList<>();
    JsonNode page;
    do {
      page =
          client.call(
              tool, Map.of("schema", big, "filter", "F*", "limit", 1000, "offset", names.size()));
      names.addAll(page.findValuesAsString("table_name"));
      assertThat(page.has("warnings")).isEqualTo(page.get("truncated").asBoolean());
      assertThat(app.prepared().get(app.prepared().size() - 1)).contains(" LIKE ", "FETCH FIRST");
    } while (page.get("truncated").asBoolean());

    assertThat(names).isEqualTo(IntStream.range(0, FILES).mapToObj("F%03d"::formatted).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      list_tables           | {}                           | 1
      search_columns        | {filter: 'NO'}               | 1
      describe_table        | {table: 'orders'}            | 0
      get_table_constraints | {table: 'order_lines'}       | 1
      get_related_objects   | {table: 'customers'}         | 1
      list_indexes          | {schema: 'legacy', table: 'invhdr'} | 3
      get_journal_info      | {}                           | 1
      index_advice          | {}                           | 4
      profile_table         | {table: 'customers'}         | 2
      list_routines         | {}                           | 1
      describe_routine      | {name: 'net_price'}          | 2
      search_ibmi_services  | {query: 'E'}                 | 0
      """)
  void aWarmCallSendsAFixedNumberOfStatementsForManyRows(
      String tool, String arguments, int statements) {
    client.call(tool, arguments);
    app.prepared().clear();

    assertThat(client.call(tool, arguments).get("count").asInt()).isGreaterThan(1);
    assertThat(app.prepared()).hasSize(statements);
  }

  @Test
  void aWideTableWithAMixedCaseNameIsProfiledInOneScanOfTwentyColumns() {
    JsonNode profile =
        client.callStrictly(
            "profile_table", Map.of("schema", big, "table", "wide one", "compute", true));

    assertThat(profile.get("count").asInt()).isEqualTo(20);
    assertThat(profile.get("truncated").asBoolean()).isTrue();
    assertThat(profile.at("/data/0"))
        .isEqualTo(
            json(
                """
        {column_name: 'Text', data_type: 'VARCHAR', source: 'computed', distinct_values: 2, null_count: 1,
         low: 'a', high: 'b', statistics_updated: null}"""));
    assertThat(profile.at("/data/1/null_count").asInt()).isEqualTo(3);
    assertThat(profile.at("/data/1/distinct_values").isNull()).isTrue();
    assertThat(app.lastAudit().get("sql").asString()).startsWith("sha256:");
  }

  @Test
  void anIndexWithAMixedCaseNameIsFoundWithoutItsQuotes() {
    JsonNode found =
        client.call("get_object_ddl", Map.of("schema", big, "object", "by ID", "type", "INDEX"));

    assertThat(found.get("ddl").asString()).startsWith("CREATE INDEX " + big + ".\"By id\"");
  }

  @Test
  void aRoutineIsCallableExactlyWhenItsTemplateRuns() {
    try (App limited = App.start(Map.of("QUERY_ALLOWED_SCHEMAS", "SALES"))) {
      Map<String, Boolean> callable = new TreeMap<>();
      for (String name :
          limited.client().call("list_routines", "{}").findValuesAsString("specific_name")) {
        JsonNode routine =
            limited.client().call("describe_routine", Map.of("specific_name", name)).at("/data/0");
        List<Integer> params = Collections.nCopies(routine.get("parameter_count").asInt(), 10);
        JsonNode ran =
            limited
                .client()
                .call(
                    "execute_query",
                    Map.of("sql", routine.get("call_template").asString(), "params", params));
        assertThat(routine.get("callable_with_execute_query"))
            .as("%s", ran)
            .isEqualTo(ran.get("success"));
        callable.put(name, !routine.has("note"));
      }
      assertThat(callable)
          .containsAllEntriesOf(
              Map.of(
                  "OPEN_ORDERS",
                  true,
                  "NET_PRICE_PERCENT",
                  true,
                  "CLOSE_ORDER",
                  false,
                  "CREDIT_SCORE",
                  false,
                  "GET_ORDER",
                  false));
    }
  }

  @Test
  void completionGivesAHundredNamesAndSaysThatThereAreMore() {
    JsonNode completion =
        client
            .result(
                "completion/complete",
                """
        {ref: {type: 'ref/prompt', name: 'write_query'}, argument: {name: 'table', value: 'f'},
         context: {arguments: {schema: '%s'}}}"""
                    .formatted(big))
            .get("completion");

    assertThat(completion.get("values")).hasSize(100);
    assertThat(completion.get("total").asInt()).isEqualTo(FILES);
    assertThat(completion.get("hasMore").asBoolean()).isTrue();
  }

  @Test
  void aTableThatWasMissingIsFoundAsSoonAsItExists() throws SQLException {
    Map<String, String> first = Map.of("schema", big, "table", "NEW1");
    Map<String, String> second = Map.of("sql", "SELECT ID FROM " + big + ".NEW2");
    assertThat(client.call("describe_table", first).get("data")).isEmpty();
    assertThat(client.call("validate_query", second).get("missingTables")).hasSize(1);

    TestSystem.demo(Map.of())
        .execute(
            "CREATE TABLE " + big + ".NEW1 (ID INTEGER)",
            "CREATE TABLE " + big + ".NEW2 (ID INTEGER)");

    assertThat(client.call("describe_table", first).get("data")).hasSize(1);
    assertThat(client.call("validate_query", second).get("valid").asBoolean()).isTrue();
  }

  @Test
  void validationRunsNothingAndAuditsItsVerdict() {
    app.prepared().clear();
    client.call("validate_query", "{sql: 'SELECT TOTAL FROM ORDERS'}");

    assertThat(app.prepared()).noneMatch(sql -> sql.contains("TOTAL"));
    assertThat(app.lastAudit().get("valid").asBoolean()).isTrue();
  }

  @Test
  void aMissingServiceNamesItsLevelAndDisablesNothingElse() {
    try (App old = onDemoWith("RELATED_OBJECTS|SERVICES_INFO|JOURNAL_IMAGES|QADBKATR", "$0_2")) {
      McpClient caller = old.client();
      assertThat(caller.error("get_related_objects", "{table: 'orders'}"))
          .startsWith("[42704] ")
          .contains("SF99704 level 10");
      assertThat(caller.error("get_journal_info", "{}")).contains("7.3 with Technology Refresh 2");
      assertThat(caller.error("search_ibmi_services", "{}"))
          .contains("QSYS2.SERVICES_INFO as of IBM i 7.3");
      JsonNode described = caller.call("describe_table", "{schema: 'legacy', table: 'invhdr'}");
      assertThat(described.get("count").asInt()).isEqualTo(5);
      assertThat(described.at("/warnings/0").asString())
          .startsWith("The file's key could not be read");
      assertThat(caller.rows("SELECT COUNT(*) FROM ORDERS")).hasSize(1);
    }
  }

  @Test
  void aLogicalFileWithDynamicSelectionIsFlaggedThoughItsIndexIsFull() {
    String dynamic = "'NO' AS SPARSE$1, REPLACE(L.SELECT_OMIT, 'Y', 'D') AS SELECT_OMIT";
    try (App other = onDemoWith("I.SPARSE(.*), L.SELECT_OMIT", dynamic)) {
      JsonNode indexes = other.client().call("list_indexes", "{schema: 'legacy', table: 'invhdr'}");

      assertThat(indexes.findValuesAsString("select_omit"))
          .containsExactly("false", "false", "true");
    }
  }

  @Test
  void aSearchFindsAnAllowedLibraryByItsSystemNameAndFiltersOnOneColumn() {
    try (App limited = App.start(Map.of("QUERY_ALLOWED_SCHEMAS", "SALESRPT"))) {
      JsonNode found = limited.client().call("search_columns", "{filter: 'COUNTRY'}");

      assertThat(found.findValuesAsString("schema_name")).containsExactly("SALES_REPORTING");
      assertThat(limited.prepared()).noneMatch(sql -> sql.contains("OR SYSTEM_TABLE_SCHEMA"));
    }
  }

  /** A system that differs from the demo, by a replacement in each statement that it is sent. */
  private static App onDemoWith(String pattern, String replacement) {
    DataSource source =
        rewriting(
            DataSource.class,
            new DriverDataSource(Demo.url()),
            sql -> sql.replaceAll(pattern, replacement));
    return App.start(Map.of(), Map.of("demo", source));
  }

  private static <T> T rewriting(Class<T> type, Object target, UnaryOperator<String> edit) {
    return type.cast(
        Proxy.newProxyInstance(
            CatalogToolsTest.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().equals("prepareStatement")) {
                arguments[0] = edit.apply(arguments[0].toString());
              }
              try {
                Object result = method.invoke(target, arguments);
                return result instanceof Connection
                    ? rewriting(Connection.class, result, edit)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
