package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.access.Grant;
import io.db2imcp.access.Rights;
import io.db2imcp.admin.CheckDefinitions;
import io.db2imcp.admin.ExplainPolicy;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.definitions.CurrentDefinitions;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleLists;
import io.db2imcp.systems.Systems;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * A role's {@code tables}, {@code deny} and {@code functions}, masks by pattern, and quoted names.
 */
class TableGrantsTest {
  private static String library;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    library =
        Masks.library(
            """
        CREATE TABLE L.WAGES_OF_STAFF FOR SYSTEM NAME WAGMST (ID INTEGER NOT NULL PRIMARY KEY, WAGE INTEGER);
        CREATE INDEX L.WAGE_IX ON L.WAGES_OF_STAFF (WAGE);
        CREATE VIEW L.WAGE_VIEW AS SELECT * FROM L.WAGES_OF_STAFF;
        CREATE LOGICAL FILE L.WAGEL1 AS SELECT * FROM L.WAGES_OF_STAFF;
        CREATE ALIAS L.WAGE_ALIAS FOR L.WAGES_OF_STAFF;
        CREATE FUNCTION L.TOP_PAY () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(WAGE) FROM L.WAGE_VIEW;
        CREATE TABLE L.BADGES (ID INTEGER REFERENCES L.WAGES_OF_STAFF, EMSSN CHAR(9), REGION CHAR(2));
        INSERT INTO L.BADGES VALUES (NULL, '123456789', 'EU'), (NULL, '987654321', 'US');
        CREATE FUNCTION L.BADGE_COUNT () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT COUNT(*) FROM L.BADGES;
        CREATE TABLE L.ZONES (ID INTEGER); INSERT INTO L.ZONES VALUES 1;
        CREATE FUNCTION L.ZONE_COUNT () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT COUNT(*) FROM L.ZONES;
        CREATE TABLE L."A.CUST" ("Card no" CHAR(4), CUSSN CHAR(9), ZONE INTEGER);
        INSERT INTO L."A.CUST" VALUES ('4444', '555555555', 1), ('3333', '666666666', 2)""");
    String business =
        named(
            """
        version: 1
        masking:
          "*.*": {"*SSN": redact}
          L."A.CUST": {'"Card no"': redact}
        annotations:
          L.WAGMST: {entity: wage, description: Wages}
          L.WAGEL1: {description: Wages by key}
          L.BADGES:
            entity: badge
            relations: [{table: L.WAGES_OF_STAFF, join: {ID: ID}}]
          L."A.CUST": {description: Old customers}
        metrics:
          wage_sum: {table: L.WAGE_VIEW, sql: SUM(WAGE), description: All wages}
          old_customers: {table: 'L."A.CUST"', sql: COUNT(*), description: How many}
        tools:
          - {name: wage_list, title: Wages, description: Wages, sql: SELECT * FROM L.WAGES_OF_STAFF}
          - {name: top_pay, title: T, description: D, sql: SELECT L.TOP_PAY() AS N FROM SYSIBM.SYSDUMMY1}
          - {name: top_pay_here, title: T, description: D, sql: SELECT TOP_PAY() AS N FROM SYSIBM.SYSDUMMY1}
          - {name: zone_count, title: T, description: D, sql: SELECT ABS(L.ZONE_COUNT()) AS N FROM SYSIBM.SYSDUMMY1}
          - {name: badge_count, title: T, description: D, sql: SELECT L.BADGE_COUNT() AS N FROM SYSIBM.SYSDUMMY1}
          - {name: delay, title: T, description: D, sql: "SELECT QSYS2.QCMDEXC('DLYJOB 1') AS N FROM SYSIBM.SYSDUMMY1"}
        """);
    String roles =
        named(
            """
        all: {groups: [all], libraries: [L, QSYS2]}
        no_pay: {groups: [no_pay], libraries: [L], tools: [list_schemas], deny: ["L.WAGM*"]}
        few: {groups: [few], libraries: [L], tables: ["L.Z*", L.BADGES]}
        zones: {groups: [zones], libraries: [L], tables: [L.ZONES], functions: [L.TOP_PAY]}
        europe: {groups: [europe], libraries: [L], rows: {L.BADGES: "REGION = 'EU'"}}
        old: {groups: [old], libraries: [L], rows: {L."A.CUST": ZONE = 1}, unmask: ['L."A.CUST"."Card no"', L."A.CUST".CUSSN]}
        commands: {groups: [commands], libraries: [QSYS2], functions: [QCMDEXC]}
        statistics: {groups: [statistics], libraries: [QSYS2], functions: [SYSCOLUMNSTAT]}
        astray: {groups: [astray], libraries: "*", rows: {ELSEWHERE.BADGES: "REGION = 'EU'"}, deny: [L.NO_SUCH_FILE]}""");
    app =
        App.start(
            Policies.with(
                roles,
                Map.of(
                    "MCP_CUSTOM_TOOLS",
                    Scratch.file("business.yaml", business).toString(),
                    "DB2I_SCHEMA",
                    library,
                    "IBMI_ENABLE_DEFAULT_TOOLS",
                    "true")));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static String named(String text) {
    return text.replaceAll("\\bL\\b", library);
  }

  private static String claims(String groups) {
    return "{groups: ['" + groups.replace(" ", "', '") + "']}";
  }

  private static McpClient as(String groups) {
    return Policies.as(app, claims(groups));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT * FROM WAGES_OF_STAFF
      SELECT * FROM WAGMST
      SELECT * FROM WAGE_VIEW
      SELECT * FROM WAGEL1
      SELECT * FROM WAGE_ALIAS
      SELECT * FROM ZONES WHERE ID IN (SELECT ID FROM WAGE_VIEW)
      VALUES TOP_PAY()
      """)
  void aHiddenTableCannotBeReadInAnyWay(String sql) {
    assertThat(as("all").query(sql).has("error")).isFalse();
    for (String groups : List.of("all no_pay", "few")) {
      assertThat(as(groups).query(sql).path("error").asString())
          .contains("is not among the tables that your roles may see");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"all no_pay", "few"})
  void nothingNamesAHiddenTable(String groups) {
    for (String shown : everything("all")) {
      assertThat(shown).containsIgnoringCase("wag");
    }
    for (String shown : everything(groups)) {
      assertThat(shown).doesNotContainIgnoringCase("wag");
    }
    assertThat(as(groups).call("whoami", "{}").toString())
        .contains("roles")
        .doesNotContainIgnoringCase("wag");
  }

  private static List<String> everything(String groups) {
    McpClient client = as(groups);
    McpClient ibm = Policies.as(app, Vocabulary.IBMI, claims(groups));
    return Stream.of(
            client.toolNames(),
            client.call("list_tables", "{}"),
            client.call("list_views", "{}"),
            client.call("search_tables", "{filter: 'AG'}"),
            client.call("search_columns", "{filter: 'ID'}"),
            client.call("get_journal_info", "{}"),
            client.call("get_table_constraints", "{table: 'BADGES'}"),
            client.call("describe_table", "{table: 'BADGES'}"),
            client.call("describe_table", "{table: 'VAGMST'}"),
            client.query("SELECT * FROM VAGMST"),
            client.call("get_object_ddl", named("{schema: 'L', object: 'BADGES', type: 'TABLE'}")),
            client.call(
                "get_object_ddl", named("{schema: 'L', object: 'TOP_PAY', type: 'FUNCTION'}")),
            client.call("get_business_context", "{}"),
            client.call("list_metrics", "{}"),
            client.result("resources/list", "{}"),
            client.result(
                "completion/complete",
                named(
                    "{ref: {type: 'ref/prompt', name: 'explain_table'}, argument: {name: 'table', value: ''}, context: {arguments: {schema: 'L'}}}")),
            ibm.result(
                "tools/call",
                named("{name: 'list_tables_in_schema', arguments: {schema_name: 'L'}}")))
        .map(Object::toString)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"describe_table", "profile_table", "list_indexes", "get_table_constraints"})
  void aHiddenTableIsDescribedAsAMissingOneIs(String tool) {
    McpClient client = as("all no_pay");

    assertThat(client.call(tool, "{table: 'WAGE_VIEW'}").toString().replace("WAGE_VIEW", "X"))
        .isEqualTo(client.call(tool, "{table: 'WAGE_NONE'}").toString().replace("WAGE_NONE", "X"));
  }

  @Test
  void hiddenTablesLeaveNoGapsInPages() {
    List<String> names = new ArrayList<>();
    for (int offset = 0; offset < 4; offset++) {
      as("all no_pay")
          .call("list_tables", Map.of("limit", 1, "offset", offset))
          .get("data")
          .forEach(row -> names.add(row.get("table_name").asString()));
    }
    assertThat(names).containsExactly("A.CUST", "BADGES", "ZONES");
  }

  @Test
  void theCatalogIsClosedToACallerWithHiddenTables() {
    assertThat(as("all no_pay").query("SELECT * FROM QSYS2.SYSTABLES").path("error").asString())
        .contains("could tell of tables that your roles may not see");
  }

  @Test
  void aRoleLiftsNoRuleOnATableThatItDoesNotGrant() {
    assertThat(as("europe zones").rows("SELECT REGION FROM BADGES")).hasSize(1);
    assertThat(as("europe few").rows("SELECT REGION FROM BADGES")).hasSize(2);
  }

  @Test
  void aRoleWithTablesHasTheFunctionsThatReadOnlyThoseOrThatItNames() {
    assertThat(as("few").rows("VALUES ZONE_COUNT()")).hasSize(1);
    assertThat(as("zones").rows("VALUES TOP_PAY()")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "all, top_pay top_pay_here zone_count",
    "all no_pay, zone_count",
    "few, zone_count",
    "zones, top_pay top_pay_here zone_count",
    "europe, top_pay top_pay_here zone_count"
  })
  void aToolOverAFunctionIsListedOnlyWhereItCanRun(String groups, String listed) {
    McpClient client = as(groups);

    assertThat(client.toolNames())
        .filteredOn(name -> name.matches("top_pay.*|.*_count|delay"))
        .containsExactly(listed.split(" "));
    for (String tool : listed.split(" ")) {
      assertThat(client.call(tool, "{}").get("data")).hasSize(1);
    }
    assertThat(client.query("VALUES BADGE_COUNT()").has("error")).isTrue();
  }

  @Test
  void aToolOverAFunctionThatActsIsListedForTheRoleThatNamesIt() {
    assertThat(as("commands").toolNames()).contains("delay");
  }

  @Test
  void aRolesFunctionsAreItsOwn() {
    String sql = "SELECT 1 FROM QSYS2.SYSCOLUMNSTAT WHERE 1 = 0";

    assertThat(as("statistics").query(sql).has("error")).isFalse();
    assertThat(as("all").query(sql).path("error").asString()).contains("QUERY_ALLOWED_FUNCTIONS");
  }

  @Test
  void patternsAndQuotedNamesMaskAndUnmask() {
    assertThat(as("all").rows("SELECT * FROM \"A.CUST\" WHERE ZONE = 1"))
        .isEqualTo(json("[{'Card no': '****', CUSSN: '****', ZONE: 1}]"));
    assertThat(as("old").rows("SELECT * FROM \"A.CUST\""))
        .isEqualTo(json("[{'Card no': '4444', CUSSN: '555555555', ZONE: 1}]"));
    assertThat(as("old").rows("SELECT EMSSN FROM BADGES").toString()).doesNotContain("123");
    assertThat(as("old").call("query_metrics", "{metrics: ['old_customers']}").get("data"))
        .isEqualTo(json("[{old_customers: 1}]"));
  }

  @Test
  void aRuleInTheWrongLibraryClosesTheFileAndIsReported() {
    assertThat(as("astray").query("SELECT REGION FROM BADGES").path("error").asString())
        .contains("may be the table meant by a row rule");
    assertThat(
            as("astray").call("whoami", "{}").at("/systems/0/row_rules/0/not_in_force").asString())
        .isEqualTo("This system has no table of that name.");
    assertThat(app.client(Vocabulary.COMMANDS).call(CheckDefinitions.NAME, "{}").toString())
        .contains(
            "The row rule on ELSEWHERE.BADGES does not fit",
            library + ".BADGES",
            "NO_SUCH_FILE hides nothing");

    PolicyMonitor monitor = app.bean(PolicyMonitor.class);
    monitor.reviewWhatIsDue();
    assertThat(monitor.notInForce(app.bean(Systems.class).all().iterator().next())).isEqualTo(2);
  }

  @Test
  void rolesThatLiftEachOthersRulesAreWarnedOf() {
    JsonNode report =
        app.client(Vocabulary.COMMANDS)
            .call(
                ExplainPolicy.NAME,
                Map.of(
                    "claims",
                    json(claims("europe old zones")).toString(),
                    "tool",
                    "execute_query"));

    assertThat(report.get("notices").valueStream().map(JsonNode::asString))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        "policy.yaml:7", "europe and old sees every row of " + library + ".BADGES"),
            line ->
                assertThat(line)
                    .contains("old and europe sees every row of " + library + ".A.CUST"));
  }

  @Test
  void suchRolesAreWarnedOfWhenThePolicyIsLoaded() {
    List<String> logged = new ArrayList<>();
    Logger log = Logger.getLogger(CurrentDefinitions.class.getName());
    log.setFilter(record -> !logged.add(record.getMessage()));
    try {
      App.start(
              Policies.with(
                  """
      north: {groups: [n], libraries: [SALES], rows: {SALES.CUSTOMERS: CUSTNO < 9}}
      returns: {groups: [r], libraries: [SALES], tables: [SALES.ORDERS], rows: {SALES.ORDERS: CUSTNO < 9}}""",
                  Map.of()))
          .close();
    } finally {
      log.setFilter(null);
    }
    assertThat(logged)
        .filteredOn(line -> line.contains("both the roles"))
        .singleElement()
        .asString()
        .contains("returns and north sees every row of SALES.ORDERS");
  }

  @Test
  void theCatalogOfASessionChecksEveryLibraryAndTableThatItIsGiven() {
    TestSystem system = TestSystem.demo(Map.of());
    Table hidden = system.catalog().table("PAYROLL", "EMPLOYEES").orElseThrow();
    Session session =
        system.session(new Rights(LibrarySet.only(List.of("SALES")), List.of(), Grant.NO_POLICY));
    VisibleCatalog catalog = session.catalog();
    VisibleLists lists = session.lists();
    NameFilter any = NameFilter.parse(null);
    Page.Request page = new Page.Request(0, 5);
    system.dataSource().prepared().clear();

    assertThat(catalog.sees(hidden)).isFalse();
    assertThat(
            List.<Runnable>of(
                () -> catalog.table("PAYROLL", "EMPLOYEES"),
                () -> catalog.findTable("PAYROLL", "EMPLOYEES"),
                () -> catalog.noSuchTable("PAYROLL", "X"),
                () -> catalog.missingLibrary("PAYROLL"),
                () -> catalog.statistics(hidden),
                () -> catalog.columns(hidden),
                () -> catalog.layout(hidden),
                () -> lists.tableNames("PAYROLL"),
                () -> lists.tables("PAYROLL", TableKind.ALL, any, page),
                () -> lists.tablesByType("PAYROLL", TableKind.ALL, any, page),
                () -> lists.search("PAYROLL", true),
                () -> lists.routines("PAYROLL"),
                () -> lists.journaling(hidden.library(), any, page),
                () -> lists.indexAdvice("PAYROLL", null, null, page),
                () -> lists.indexAdvice("SALES", hidden, null, page),
                () -> lists.accessPaths("PAYROLL", List.of("EMPLOYEES")),
                () -> lists.constraints(hidden),
                () -> lists.relatedObjects(hidden)))
        .allSatisfy(
            route ->
                assertThatThrownBy(route::run)
                    .hasMessageContaining("is not in the allowed schemas"));
    assertThat(system.dataSource().prepared()).isEmpty();
  }
}
