package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Searches by words, filters and pages, which keep an answer small. */
class NarrowingTest {
  private static final int ANNOTATED = 1200;

  private static String library;
  private static String yaml;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    String rows =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "(%d, %s, %d, '%s', %d.50, 'G%d', 'H%d', 'I%d')"
                        .formatted(
                            i,
                            i % 6 == 0 ? "NULL" : i % 6 == 1 ? "'V'" : "'OK'",
                            i % 3,
                            i % 2 == 0 ? "SECRET" : "HIDDEN",
                            i % 2,
                            i % 29,
                            i % 28,
                            i % 27))
            .collect(Collectors.joining(", "));
    library =
        "N"
            + OwnLibraries.create(
                """
                CREATE SCHEMA N~;
                CREATE TABLE N~.VOYHDR (VHNO INTEGER, VHST CHAR(2), VHDT NUMERIC(7, 0), VHPW CHAR(6), VHAM DECIMAL(5, 2), G CHAR(3), H CHAR(3), I CHAR(3));
                LABEL ON TABLE N~.VOYHDR IS 'Voyage File - Ferry Company';
                LABEL ON COLUMN N~.VOYHDR (VHDT TEXT IS 'Date - Sailing/Arrival', VHST TEXT IS 'Sailing status');
                CREATE TABLE N~.BERTHS (A INTEGER);
                CREATE TABLE N~.BERTH_PLAN (A INTEGER);
                CREATE TABLE N~.PILOTS (A INTEGER);
                INSERT INTO N~.VOYHDR VALUES %s;
                """
                    .formatted(rows));
    yaml =
        Scratch.file(
                "many.yaml",
                "version: 1\nmasking: { %s.VOYHDR: { VHPW: redact } }\nannotations:\n"
                        .formatted(library)
                    + IntStream.range(0, ANNOTATED)
                        .mapToObj("  FAR.F%d: { description: A file }\n"::formatted)
                        .collect(Collectors.joining()))
            .toString();
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", yaml));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static JsonNode call(String tool, String arguments) {
    return app.client().callStrictly(tool, "{schema: '%s', %s}".formatted(library, arguments));
  }

  @ParameterizedTest
  @CsvSource({
    "search_columns, sailing date, column_name, VHDT, false",
    "search_columns, date  vhdt, column_name, VHDT, false",
    "search_columns, *sailing date*, column_name, , false",
    "search_tables, ferry voyage, table_name, VOYHDR, false",
    "search_tables, voyages, table_name, VOYHDR, true",
    "search_tables, ferry companies, table_name, VOYHDR, true",
    "search_tables, berths, table_name, BERTHS, true",
    "search_tables, pilots, table_name, PILOTS, false",
    "search_tables, ferry cargo, table_name, , false"
  })
  void everyWordMustOccur(String tool, String filter, String field, String found, boolean near) {
    JsonNode result = call(tool, "filter: '%s'".formatted(filter));

    assertThat(result.findValuesAsString(field))
        .isEqualTo(found == null ? List.of() : List.of(found));
    assertThat(result.has("warnings")).isEqualTo(near);
    assertThat(result.path("hint").asString("").contains("find_data")).isEqualTo(found == null);
  }

  @Test
  void aPluralIsPagedByItselfEvenIfItsSingularFillsThePage() {
    JsonNode first = call("search_tables", "filter: 'berths', limit: 1");

    assertThat(first.findValuesAsString("table_name")).containsExactly("BERTHS");
    assertThat(first.get("truncated").asBoolean()).isFalse();
    assertThat(first.at("/warnings/0").asString()).contains("BERTH finds more");
    assertThat(call("search_tables", "filter: 'berths', offset: 1").get("data")).isEmpty();
    assertThat(
            call("search_columns", "filter: 'sailings', offset: 1")
                .findValuesAsString("column_name"))
        .containsExactly("VHDT");
  }

  @Test
  void aPluralCostsOneSearchOfTheCatalog() throws Exception {
    try (HostServer host = StandIn.at("127.0.0.121").start();
        App real =
            App.start(Map.of(), Map.of("prod", host.dataSource(StandIn.USER, StandIn.PASSWORD)))) {
      for (String filter : List.of("berths", "pilots", "voyages")) {
        assertThat(
                real.client()
                    .call("search_tables", Map.of("schema", library, "filter", filter))
                    .get("data"))
            .hasSize(1);
      }
      assertThat(host.events().of(Event.Execute.class))
          .filteredOn(run -> run.sql().contains(" LIKE "))
          .hasSize(3);
    }
  }

  @Test
  void aServiceIsFoundBySomeOfTheWords() {
    JsonNode result = app.client().callStrictly("search_ibmi_services", "{query: 'user profile'}");

    assertThat(result.at("/data/0/service_name").asString()).isEqualTo("USER_INFO");
    assertThat(result.at("/warnings/0").asString()).startsWith("No service has all");
    assertThat(app.client().call("search_ibmi_services", "{query: 'zebra'}").has("hint")).isTrue();
  }

  @Test
  void columnsAreFilteredAndPaged() {
    JsonNode first = call("describe_table", "table: 'VOYHDR', filter: 'sailings', limit: 1");
    JsonNode second = call("describe_table", "table: 'VOYHDR', filter: 'sailings', offset: 1");

    assertThat(first.findValuesAsString("column_name")).containsExactly("VHST");
    assertThat(first.get("truncated").asBoolean()).isTrue();
    assertThat(first.at("/warnings/0").asString()).endsWith("offset 1.");
    assertThat(second.findValuesAsString("column_name")).containsExactly("VHDT");
    assertThat(second.has("truncated")).isFalse();
    assertThat(second.get("total_columns").asInt()).isEqualTo(8);
    assertThat(
            call("describe_table", "table: 'VOYHDR', filter: 'cargo'").at("/warnings/0").asString())
        .startsWith("No column matched");
  }

  @Test
  void metricsAreFilteredAndPagedWithTheirOwnDimensions() {
    try (App shop =
        App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business", "MCP_RESULT_BUDGET", "4000"))) {
      JsonNode found =
          shop.client().callStrictly("list_metrics", "{filter: 'invoices outstanding'}");
      assertThat(found.get("data").findValuesAsString("name")).containsExactly("outstanding");
      assertThat(found.get("dimensions").findValues("name"))
          .containsExactlyInAnyOrderElementsOf(found.at("/data/0/dimensions"));

      JsonNode first = shop.client().callStrictly("list_metrics", "{}");
      int shown = first.get("count").asInt();
      assertThat(first.at("/warnings/0").asString()).endsWith("offset " + shown + ".");
      JsonNode overlap =
          shop.client().call("list_metrics", Map.of("offset", shown - 1, "limit", 2));
      assertThat(overlap.at("/data/0")).isEqualTo(first.get("data").get(shown - 1));
      assertThat(first.get("data")).doesNotContain(overlap.get("data").get(1));
    }
  }

  @Test
  void businessContextIsWholeUnlessAPageIsAskedFor() {
    JsonNode page = app.client().callStrictly("get_business_context", "{limit: 2, offset: 5}");

    assertThat(page.findValuesAsString("table")).containsExactly("FAR.F5", "FAR.F6");
    assertThat(page.get("truncated").asBoolean()).isTrue();
    assertThat(app.client().call("get_business_context", "{}").get("data")).hasSize(ANNOTATED);
  }

  @ParameterizedTest
  @CsvSource({"'', 200000", "20000, 20000"})
  void thePagesOfResourcesHoldEachOnce(String budget, int longestPage) {
    List<String> uris = new ArrayList<>();
    int pages = 0;
    try (App paged = App.start(Map.of("MCP_CUSTOM_TOOLS", yaml, "MCP_RESULT_BUDGET", budget))) {
      String cursor = "";
      do {
        JsonNode page = paged.client().result("resources/list", Map.of("cursor", cursor));
        assertThat(page.toString()).hasSizeLessThanOrEqualTo(longestPage);
        uris.addAll(page.findValuesAsString("uri"));
        cursor = page.path("nextCursor").asString("");
        pages++;
      } while (!cursor.isEmpty());
    }

    assertThat(pages).isGreaterThan(1);
    assertThat(uris).doesNotHaveDuplicates();
    assertThat(uris).filteredOn(uri -> uri.startsWith("db2i://FAR/")).hasSize(ANNOTATED);
  }

  @Test
  void onlyOpenColumnsOfCodesHaveFrequentValues() {
    JsonNode result = call("profile_table", "table: 'VOYHDR', compute: true");
    JsonNode rows = result.get("data");

    assertThat(rows.get(1).get("frequent_values"))
        .isEqualTo(json("[{value: 'OK', count: 40}, {value: 'V', count: 10}]"));
    assertThat(rows.get(2).findValuesAsString("count")).containsExactly("20", "20", "20");
    assertThat(rows.get(7).get("frequent_values")).hasSize(10);
    assertThat(rows.at("/7/frequent_values/0")).isEqualTo(json("{value: 'I0', count: 3}"));
    assertThat(List.of(0, 3, 4)).noneMatch(column -> rows.get(column).has("frequent_values"));
    assertThat(result.toString()).doesNotContain("SECRET", "HIDDEN");
  }
}
