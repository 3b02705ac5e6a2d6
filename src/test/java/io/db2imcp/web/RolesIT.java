package io.db2imcp.web;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.Tokens;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The same calls as four callers with signed tokens, under the example policy. */
class RolesIT {
  private static final String MAIN = "/mcp";
  private static final String IBM = "/ibmi/mcp";
  private static final String[] NO_ROLE = token("nobody", "guests");
  private static final String[] SALES = token("sam", "sales");
  private static final String[] FINANCE = token("fay", "finance");
  private static final String[] BOTH = token("bo", "sales", "finance");
  private static final String GERMAN = "(SELECT * FROM SALES.CUSTOMERS WHERE COUNTRY = 'DE')";
  private static Server server;

  /** What sales gets, beside finance. */
  private enum Sales {
    THE_SAME,
    LESS,
    AN_ERROR
  }

  private record Route(String path, String method, String params, Sales sales) {
    HttpResponse<String> send(String[] caller) {
      return Http.post(server.url(path), McpClient.message(1, method, params), caller);
    }

    /** The whole response, less its times. */
    String answer(String[] caller) {
      HttpResponse<String> response = send(caller);
      assertThat(response.statusCode()).isEqualTo(200);
      return response.body().strip().replaceAll("(?i)(execution_?Time\\W+)\\d+|\\d+ ?ms\\b", "$10");
    }
  }

  private static String[] token(String subject, String... groups) {
    return Tokens.header(subject, SignedInServer.claims(groups));
  }

  @BeforeAll
  static void start() {
    server = SignedInServer.get();
  }

  private static Route tool(String path, String name, String arguments, Sales sales) {
    return new Route(
        path, "tools/call", "{name: '" + name + "', arguments: " + arguments + "}", sales);
  }

  static Stream<Route> routes() {
    String hello =
        "{protocolVersion: '2025-11-25', capabilities: {}, clientInfo: {name: 't', version: '1'}}";
    String complete =
        "{ref: {type: 'ref/prompt', name: 'explain_table'}, argument: {name: '%s', value: ''}, context: {arguments: {schema: 'PAYROLL'}}}";
    List<Route> routes = new ArrayList<>();
    for (String path : List.of(MAIN, IBM)) {
      routes.add(new Route(path, "initialize", hello, Sales.THE_SAME));
      for (String list : List.of("tools", "prompts", "resources", "resources/templates")) {
        routes.add(new Route(path, list + "/list", "{}", Sales.THE_SAME));
      }
      routes.add(tool(path, "list_schemas", "{}", Sales.LESS));
    }
    routes.addAll(about("SALES", "ITEMS", Sales.THE_SAME));
    routes.addAll(about("PAYROLL", "EMPLOYEES", Sales.AN_ERROR));
    routes.addAll(
        List.of(
            tool(MAIN, "get_business_context", "{}", Sales.THE_SAME),
            tool(MAIN, "search_ibmi_services", "{}", Sales.THE_SAME),
            tool(MAIN, "describe_routine", "{name: 'ORDER_TOTAL'}", Sales.LESS),
            tool(MAIN, "search_tables", "{filter: 'EMP'}", Sales.LESS),
            tool(MAIN, "search_columns", "{filter: 'SALARY'}", Sales.LESS),
            tool(MAIN, "profile_table", "{table: 'CUSTOMERS'}", Sales.LESS),
            tool(MAIN, "profile_table", "{table: 'ORDERS', compute: true}", Sales.LESS),
            tool(MAIN, "sales_by_country", "{}", Sales.LESS),
            tool(MAIN, "query_metrics", "{metrics: ['revenue']}", Sales.LESS),
            tool(MAIN, "execute_query", "{sql: 'SELECT * FROM STAFF ORDER BY 1'}", Sales.AN_ERROR),
            tool(MAIN, "execute_query", "{sql: 'VALUES ORDER_TOTAL(1)'}", Sales.AN_ERROR),
            tool(IBM, "list_tables_in_schema", "{schema_name: 'SALES'}", Sales.LESS),
            tool(
                IBM,
                "validate_query",
                "{sql_statement: 'SELECT SALARY FROM PAYROLL.EMPLOYEES'}",
                Sales.LESS),
            new Route(MAIN, "resources/read", "{uri: 'db2i://business-context'}", Sales.THE_SAME),
            new Route(MAIN, "completion/complete", complete.formatted("schema"), Sales.LESS),
            new Route(MAIN, "completion/complete", complete.formatted("table"), Sales.LESS)));
    return routes.stream();
  }

  private static List<Route> about(String library, String table, Sales sales) {
    List<Route> routes = new ArrayList<>();
    String query = "'SELECT COUNT(*) AS N FROM " + library + "." + table + "'";
    String names = "{schema: '" + library + "', table: '" + table + "'}";
    for (String name :
        List.of(
            "list_tables",
            "list_views",
            "list_routines",
            "get_journal_info",
            "index_advice",
            "describe_table",
            "list_indexes",
            "get_table_constraints",
            "get_related_objects",
            "profile_table")) {
      routes.add(tool(MAIN, name, names, sales));
    }
    routes.add(tool(MAIN, "execute_query", "{sql: " + query + "}", sales));
    routes.add(
        tool(
            MAIN,
            "validate_query",
            "{sql: " + query + "}",
            sales == Sales.THE_SAME ? sales : Sales.LESS));
    routes.add(
        new Route(MAIN, "resources/read", "{uri: 'db2i://" + library + "/" + table + "'}", sales));
    routes.add(
        new Route(
            MAIN, "resources/read", "{uri: 'db2i://" + library + "/" + table + "/ddl'}", sales));
    for (String prompt : List.of("explore_library", "explain_table", "write_query")) {
      routes.add(
          new Route(
              MAIN,
              "prompts/get",
              "{name: '" + prompt + "', arguments: " + names.replace("}", ", question: 'Why?'}}"),
              sales));
    }
    routes.add(tool(IBM, "execute_sql", "{sql: " + query + "}", sales));
    routes.add(
        tool(
            IBM,
            "get_table_columns",
            "{schema_name: '" + library + "', table_name: '" + table + "'}",
            sales));
    routes.add(
        tool(
            IBM,
            "get_related_objects",
            "{library_name: '" + library + "', file_name: '" + table + "'}",
            sales));
    routes.add(
        tool(
            IBM,
            "describe_sql_object",
            "{object_library: '" + library + "', object_name: '" + table + "'}",
            sales));
    return routes;
  }

  @ParameterizedTest
  @MethodSource("routes")
  void eachCallerGetsTheirOwnAnswer(Route route) {
    String finance = route.answer(FINANCE);
    String sales = route.answer(SALES);

    assertThat(route.send(NO_ROLE).statusCode()).isEqualTo(403);
    assertThat(route.answer(BOTH)).isEqualTo(finance);
    assertThat(isError(finance)).as(finance).isFalse();
    assertThat(sales.equals(finance))
        .as("%s\nbeside\n%s", sales, finance)
        .isEqualTo(route.sales() == Sales.THE_SAME);
    if (route.sales() == Sales.AN_ERROR) {
      assertThat(isError(sales)).as(sales).isTrue();
    }
    assertThat(finance).doesNotContain("LEGACY", "INVHDR");
    for (String hidden : List.of("LEGACY", "PAYROLL", "EMPLOYEES", "EMPNO", "TX-")) {
      assertThat(sales.contains(hidden) && !route.params().contains(hidden))
          .as("%s in %s", hidden, sales)
          .isFalse();
    }
  }

  private static boolean isError(String answer) {
    JsonNode response = json(answer);
    return response.has("error") || response.at("/result/isError").asBoolean(false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CUSTNO, NAME, EMAIL FROM @ C ORDER BY 1",
        "SELECT STATUS, SUM(TOTAL) AS T FROM ORDHDR WHERE CUSTNO IN (SELECT CUSTNO FROM @ C) GROUP BY STATUS ORDER BY 1",
        "SELECT COUNT(*) AS N FROM ORDER_LINES JOIN ORDERS USING (ORDERNO) JOIN @ C USING (CUSTNO)"
      })
  void salesGetsWhatFinanceGetsByAskingForOneCountry(String sql) {
    JsonNode expected = server.client(FINANCE).rows(sql.replace("@", GERMAN));
    String plain = sql.replace("@", "CUSMAS");

    assertThat(expected).isNotEmpty().isNotEqualTo(server.client(FINANCE).rows(plain));
    assertThat(server.client(SALES).rows(plain)).isEqualTo(expected);
    JsonNode ibm = server.ibmiClient(SALES).call("execute_sql", Map.of("sql", plain));
    assertThat(ibm.get("data")).isEqualTo(expected);
    assertThat(ibm.toString()).contains("A row rule applied to SALES.");
  }

  @Test
  void onlyFinanceSeesTaxIdsAndTheRecordSaysSo() {
    String sql = "SELECT TIN FROM CUSTOMER_CONTACTS";

    assertThat(server.client(BOTH).rows(sql).at("/0/TIN").asString()).startsWith("TX-");
    assertThat(server.lastAudit().get("roles")).isEqualTo(json("['sales_rep', 'controller']"));
    assertThat(server.lastAudit().get("columns").findValuesAsString("masked"))
        .containsOnly("false");
    assertThat(server.client(SALES).rows(sql).at("/0/TIN").asString()).startsWith("****");
    assertThat(server.lastAudit().get("columns").findValuesAsString("masked")).contains("true");
  }

  @Test
  void rowCountsAreWithheldOnlyWhereARuleBears() {
    Map<String, Boolean> withheld = new HashMap<>();
    server
        .ibmiClient(SALES)
        .call("list_tables_in_schema", "{schema_name: 'SALES'}")
        .get("data")
        .forEach(
            row -> withheld.put(row.get("TABLE_NAME").asString(), row.get("NUMBER_ROWS").isNull()));

    assertThat(withheld)
        .containsAllEntriesOf(Map.of("CUSTOMERS", true, "ORDERS", true, "ITEMS", false));
  }

  @Test
  void anExportHoldsOnlyPermittedRows() {
    String link =
        server
            .client(SALES)
            .call("export_query", "{sql: 'SELECT DISTINCT COUNTRY FROM CUSTOMERS', format: 'csv'}")
            .get("url")
            .asString();
    String url = SignedInServer.localUrl(link);

    assertThat(Http.get(url, NO_ROLE).statusCode()).isEqualTo(403);
    assertThat(server.audit())
        .anySatisfy(record -> assertThat(record.toString()).contains("request_refused", "nobody"));
    assertThat(Http.get(url, FINANCE).statusCode()).isEqualTo(404);
    assertThat(Http.get(url, SALES).body().lines().skip(1)).containsExactly("DE");
  }

  @Test
  void whoamiTellsTheRightsThatHold() {
    ObjectNode sales =
        (ObjectNode) server.client(SALES).callStrictly("whoami", "{}").at("/systems/0");
    ObjectNode both = (ObjectNode) server.client(BOTH).call("whoami", "{}").at("/systems/0");

    assertThat(sales.get("row_rules").findValuesAsString("table"))
        .containsExactly("SALES.CUSTOMERS", "SALES.ORDERS", "SALES.ORDER_LINES");
    assertThat(sales.get("masks")).hasSize(2);
    assertThat(both.without("tools"))
        .isEqualTo(
            json(
                """
        {system: 'demo', roles: ['sales_rep', 'controller'], libraries: ['SALES', 'PAYROLL'],
         masks: [{column: 'SALES.CUSTOMERS.EMAIL', rule: 'redact'}], row_rules: []}"""));
  }

  @Test
  void theCallersNameIsNeverStaleOnAConnection() {
    for (int turn = 0; turn < 6; turn++) {
      JsonNode row =
          server
              .client(turn % 2 == 0 ? SALES : FINANCE)
              .rows("SELECT CURRENT CLIENT_USERID AS U FROM SYSIBM.SYSDUMMY1");
      assertThat(row.at("/0/U").asString()).isEqualTo(turn % 2 == 0 ? "sam" : "fay");
    }
  }
}
