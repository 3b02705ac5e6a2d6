package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RowRulesTest {
  private static final String ROLES =
      """
      by_code: {groups: [code], libraries: [$], rows: {$.P: "CODE = :claim.v"}}
      in_codes: {groups: [in], libraries: [$], rows: {$.P: "CODE IN (:claim.v)", $.H: "OWNER IN (:claim.v)"}}
      not_in: {groups: [not], libraries: [$], rows: {$.P: "CODE NOT IN (:claim.v) OR ID = 1"}}
      by_id: {groups: [id], libraries: [$], rows: {$.P: ":claim.v = ID"}}
      by_day: {groups: [day], libraries: [$], rows: {$.P: "BORN < :claim.v"}}
      nested: {groups: [nested], libraries: [$], rows: {$.P: "UPPER(CODE) = UPPER(:claim.v.w) -- any case"}}
      prefix: {groups: [like], libraries: [$], rows: {$.P: "CODE LIKE :claim.v CONCAT '%'"}}
      first: {groups: [first], libraries: "*", tools: [execute_query, profile_table, describe_table, change],
        rows: {$.P: "ID = 1", $.W: "LONG_00001 = 'DE'", LEGACY.PAYHST: "1 = 0"}}
      third: {groups: [third], libraries: [$], rows: {$.P: "ID = 3"}, unmask: [$.P.PIN]}
      clear_code: {groups: [clear], libraries: [$], rows: {$.P: "CODE = :claim.v"}, unmask: [$.P.PIN]}
      whole: {groups: [whole], libraries: [$]}
      whole_clear: {groups: [whole_clear], libraries: [$], unmask: [$.P.PIN]}
      elsewhere: {groups: [elsewhere], libraries: [SALES], unmask: [$.P.PIN]}
      describer: {groups: [describer], libraries: [$], tools: [describe_table], unmask: [$.P.PIN]}
      bad_column: {groups: [bad_column], libraries: [$], rows: {$.P: "KODE = :claim.v"}}
      bad_table: {groups: [bad_table], libraries: [$, SALES], rows: {$.PP: "ID = 1"}}
      bad_library: {groups: [bad_library], libraries: [$], rows: {$X.P: "ID = 1"}}
      bad_twice: {groups: [bad_twice], libraries: [$], rows: {$.PP: "PP.ID IN (SELECT ID FROM $.PP)"}}
      absent: {groups: [absent], libraries: [$], rows: {$.PP: "REGION = 1", $.SHIPMENT_NOTES_OF_OLD: "ID = 1", FARAWAY.NOWHERE_ELSE: "ID = 1"}}
      both_names: {groups: [both_names], libraries: [$], rows: {$.P: "BORN < '2002-01-01'", $.PP: "BORN IS NULL"}}
      """;
  private static final String WRITING_TOOL =
      """
      sources:
        demo: {host: localhost, user: u, password: p}
      tools:
        change:
          source: demo
          description: Runs any statement.
          statement: ":sql"
          parameters: [{name: sql, type: string, required: true}]
          security: {readOnly: false}
      """;
  private static String library;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    library =
        Masks.library(
            """
            CREATE TABLE L.P (ID INTEGER, CODE CHAR(2), BORN DATE, PIN VARCHAR(9));
            INSERT INTO L.P VALUES (1, 'DE', '2001-01-01', 'one'), (2, 'US', '2002-01-01', 'two'),
              (3, '''x', '2003-01-01', 'three'), (4, '', '2004-01-01', 'four');
            CREATE TABLE L.FREE (ID INTEGER);
            CREATE TABLE L.H (ID INTEGER, SECRET_CODE FOR COLUMN SC VARCHAR(9), OWNER CHAR(2) IMPLICITLY HIDDEN);
            INSERT INTO L.H (ID, SECRET_CODE, OWNER) VALUES (1, 'one', 'DE'), (2, 'two', 'US');
            CREATE VIEW L.W (ID, LONG_COLUMN_NAME) AS SELECT ID, CODE FROM L.P;
            CREATE VIEW L.V AS SELECT ID, PIN FROM L.P;
            CREATE LOGICAL FILE L.NARROW AS SELECT BORN FROM L.P WITH KEY (BORN);
            CREATE LOGICAL FILE L.RENAMED AS SELECT ID, CODE AS KODE FROM L.P WITH KEY (ID);
            CREATE TABLE L.SUMMARY AS (SELECT ID FROM L.P) DATA INITIALLY IMMEDIATE REFRESH DEFERRED MAINTAINED BY USER;
            CREATE FUNCTION L.F () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(ID) FROM L.V;
            CREATE VIEW L.CALLING AS SELECT L.F() AS N FROM SYSIBM.SYSDUMMY1""");
    Map<String, String> settings =
        Masks.settings(
            library + ".P: {PIN: redact}, " + library + ".H: {SC: redact}",
            "DB2I_SCHEMA",
            library,
            "MCP_VOCABULARY",
            "both",
            "TOOLS_YAML_PATH",
            Scratch.file("tools.yaml", WRITING_TOOL).toString());
    app = App.start(Policies.with(ROLES.replace("$", library), settings));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static McpClient first() {
    return Policies.as(app, "{groups: ['first']}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          code   | 'DE'                | [1]
          code   | ['DE']              | [1]
          code   | ['DE', 'US']        | []
          code   | 'DEU'               | []
          code   | ''                  | []
          code   | null                | []
          code   | 7                   | []
          code   | {a: 'DE'}           | []
          code   | "'x"                | [3]
          code   | "DE' OR 'a' = 'a"   | []
          in     | ['US', 'DE']        | [1, 2]
          in     | ['US', 'DEU']       | [2]
          in     | 'US'                | [2]
          in     | []                  | []
          not    | ['US']              | [1, 3, 4]
          not    | ['US', 7]           | [1]
          not    | null                | []
          id     | 2                   | [2]
          id     | '2'                 | [2]
          id     | 2.5                 | []
          id     | 4294967298          | []
          id     | '2 OR 1 = 1'        | []
          id     | true                | []
          day    | '2002-06-01'        | [1, 2]
          day    | '2002-02-30'        | []
          nested | {w: 'us'}           | [2]
          nested | {w: "x') OR (1=1"}  | []
          like   | 'D'                 | [1]
          like   | '%'                 | []
          """)
  void aClaimIsOnlyAValueAndOneThatDoesNotFitMatchesNoRow(String group, String claim, String ids) {
    McpClient client = Policies.as(app, "{groups: ['%s'], v: %s}".formatted(group, claim));

    assertThat(client.rows("SELECT ID FROM P ORDER BY ID").findValues("ID"))
        .containsExactlyElementsOf(json(ids));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'third'                 | three
          'code', 'third'         | **** ****
          'code', 'clear'         | one
          'clear', 'third'        | one three
          'nested', 'third'       | three
          'third', 'whole'        | **** **** **** ****
          'code', 'whole_clear'   | one two three four
          'code', 'elsewhere'     | ****
          'code', 'describer'     | ****
          """)
  void rolesAddUpAndUnmaskOnlyWhatTheyCover(String groups, String pins) {
    McpClient client = Policies.as(app, "{groups: [%s], v: 'DE'}".formatted(groups));

    for (String table : List.of("P", "V")) {
      assertThat(client.rows("SELECT PIN FROM " + table + " ORDER BY ID").findValuesAsString("PIN"))
          .containsExactly(pins.split(" "));
    }
    assertThat(client.call("whoami", "{}").at("/systems").toString().contains(".P.PIN"))
        .isEqualTo(pins.contains("*"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM NARROW                                    | lacks one that the rule tests
          SELECT * FROM RENAMED                                   | has other fields
          SELECT * FROM SUMMARY                                   | stores a result
          SELECT * FROM CALLING                                   | cannot be put into this view
          SELECT * FROM W                                         | uses a system column name
          VALUES F()                                              | reads a table that has a row rule
          SELECT RRN(P) FROM P                                    | count the hidden rows
          SELECT RID(X) FROM (SELECT ID FROM V) X                 | count the hidden rows
          SELECT ID FROM P WHERE RAISE_ERROR('70001', CODE) = 'a' | values of a hidden row
          SELECT NUMBER_ROWS FROM QSYS2.SYSTABLESTAT              | could tell of hidden rows
          SELECT * FROM QSYS2.SYSPARTITIONSTAT                    | could tell of hidden rows
          SELECT * FROM QSYS2.SYSCOLUMNSTAT                       | could tell of hidden rows
          """)
  void whatARuleCannotBeCarriedThroughIsRefused(String sql, String reason) {
    assertThat(first().error("execute_query", Map.of("sql", sql))).contains(reason);
    assertThat(app.lastAudit().toString()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM P",
        "UPDATE V SET ID = 9",
        "INSERT INTO P (ID) VALUES (9)",
        "INSERT INTO FREE SELECT ID FROM P",
        "MERGE INTO P USING FREE F ON F.ID = P.ID WHEN MATCHED THEN DELETE"
      })
  void aWriteThatTouchesARuledTableIsRefused(String sql) {
    assertThat(
            Policies.as(app, Vocabulary.IBMI, "{groups: ['first']}")
                .reply("change", Map.of("sql", sql))
                .toString())
        .contains("cannot be used in a statement that changes data");
  }

  @Test
  void aClaimOfAnyLengthIsJudgedBeforeItIsSent() {
    McpClient client =
        Policies.as(app, "{groups: ['nested'], v: {w: 'de%s'}}".formatted(" ".repeat(300) + "x"));

    assertThat(client.rows("SELECT ID FROM P")).isEmpty();
  }

  @Test
  void aToolThatWritesIsOfferedOnlyWhereItIsListed() {
    assertThat(Policies.as(app, Vocabulary.IBMI, "{groups: ['whole']}").toolNames())
        .doesNotContain("change");
  }

  @Test
  void theCatalogsDefinitionsStayReadable() {
    assertThat(first().rows("SELECT TABLE_NAME FROM QSYS2.SYSTABLES WHERE TABLE_NAME = 'ITEMS'"))
        .isNotEmpty();
  }

  @Test
  void theCallersMarkersKeepTheirOrderAndTheirNumbers() {
    McpClient client = Policies.as(app, "{groups: ['in'], v: ['DE', 'US']}");
    String sql =
        "SELECT A.ID FROM (SELECT ID FROM P WHERE ID > ?) A JOIN P B ON B.ID = A.ID WHERE B.CODE = ?";

    JsonNode result = client.call("execute_query", Map.of("sql", sql, "params", List.of(1, "US")));

    assertThat(result.get("data")).isEqualTo(json("[{ID: 2}]"));
    assertThat(result.at("/warnings/0").asString())
        .startsWith("A row rule applied to " + library + ".P");
    assertThat(client.error("execute_query", Map.of("sql", sql, "params", List.of(1.5, "US"))))
        .contains("marker 1 has");
  }

  @Test
  void hiddenColumnsAndSystemNamesWorkAsOnTheTableItself() {
    McpClient client = Policies.as(app, "{groups: ['in'], v: 'US'}");

    assertThat(client.rows("SELECT * FROM H WHERE OWNER = 'US'"))
        .isEqualTo(json("[{ID: 2, SECRET_CODE: '****'}]"));
    assertThat(client.rows("SELECT H.*, SC, OWNER FROM H"))
        .isEqualTo(json("[{ID: 2, SECRET_CODE: '****', SC: '****', OWNER: 'US'}]"));
    assertThat(
            client.error(
                "execute_query",
                Map.of("sql", "SELECT * FROM H JOIN P USING (ID) WHERE OWNER = 'US'")))
        .contains("name the columns");
  }

  @Test
  void anErrorAtRunTimeKeepsOnlyItsCodes() {
    assertThat(
            first()
                .error("execute_query", Map.of("sql", "SELECT ID FROM P WHERE INTEGER(CODE) = 1")))
        .contains("SQLCODE", "withheld")
        .doesNotContain("DE'", "US");
    assertThat(app.lastAudit().toString()).contains("withheld");
    assertThat(first().error("execute_query", Map.of("sql", "SELECT KODE FROM P")))
        .contains("KODE", "CODE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"P", "V"})
  void aProfileShowsNoStoredStatistics(String table) {
    JsonNode stored = first().call("profile_table", Map.of("table", table));
    JsonNode computed = first().call("profile_table", Map.of("table", table, "compute", true));

    assertThat(stored.get("table_stats").isNull()).isTrue();
    assertThat(stored.get("data").findValuesAsString("source")).containsOnly("none");
    assertThat(computed.get("table_stats").isNull()).isTrue();
    assertThat(computed.get("computed_rows").asInt()).isEqualTo(1);
  }

  @Test
  void membersComeWithoutTheirRowCounts() {
    JsonNode members =
        first()
            .callStrictly("describe_table", "{schema: 'LEGACY', table: 'PAYHST'}")
            .get("members");

    assertThat(members.findValues("rows")).isNotEmpty().allMatch(JsonNode::isNull);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bad_column", "bad_table", "bad_library", "bad_twice"})
  void aRuleThatDoesNotFitClosesWhatItCouldMean(String group) {
    McpClient client = Policies.as(app, "{groups: ['" + group + "'], v: 'DE'}");

    for (String table : List.of("P", "V", "NARROW")) {
      assertThat(client.error("execute_query", Map.of("sql", "SELECT 1 FROM " + table)))
          .startsWith("Row rule rejected the query: ")
          .doesNotContain("policy.yaml");
    }
  }

  @ParameterizedTest
  @CsvSource({"absent, 4", "both_names, 1"})
  void aRuleForAnotherSystemsTableDoesNoHarm(String group, int rows) {
    assertThat(Policies.as(app, "{groups: ['" + group + "']}").rows("SELECT ID FROM P"))
        .hasSize(rows);
  }

  @Test
  void theOperatorIsToldWhereARuleDoesNotFit() {
    JsonNode report =
        app.client(Vocabulary.COMMANDS)
            .call(
                "explain_policy",
                Map.of(
                    "claims",
                    "{\"groups\": [\"code\"], \"v\": \"DE\"}",
                    "tool",
                    "execute_query",
                    "sql",
                    "SELECT ID FROM P"));

    assertThat(report.get("findings").findValuesAsString("line")).startsWith("18", "19", "20");
    assertThat(report.at("/findings/0/cause").asString()).contains("KODE was not found", "CODE");
    assertThat(report.get("findings").findValuesAsString("cause"))
        .anyMatch(cause -> cause.contains("what it may mean (" + library + ".P,"))
        .anyMatch(cause -> cause.matches(".*FARAWAY.NOWHERE_ELSE .*, so it hides nothing there.*"));
    assertThat(report.at("/verdict/text").asString()).contains("WHERE (CODE = ?");
    assertThat(report.at("/verdict/claim_values")).isEqualTo(json("['DE']"));
  }

  @Test
  void aWarmQueryIsTwoStatementsThatHoldNoClaim() {
    McpClient client = Policies.as(app, "{groups: ['code'], v: 'US'}");
    client.rows("SELECT ID FROM V");
    app.prepared().clear();

    client.rows("SELECT ID FROM V");

    assertThat(app.prepared()).hasSize(2).noneMatch(sql -> sql.contains("'US'"));
  }
}
