package io.db2imcp.history;

import static io.db2imcp.history.Site.changes;
import static io.db2imcp.history.Site.history;
import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.history.HostTime;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HistoryRightsTest {
  private static final String ROLES =
      """
      reader:
        groups: [readers]
        libraries: [HISTACL]
      auditor:
        groups: [auditors]
        libraries: [HISTACL]
        tools: ["*", "builtin:history"]
        deny: [HISTACL.SECRETS]
      controller:
        groups: [controllers]
        libraries: [HISTACL]
        tools: ["builtin:row_history"]
        unmask: [HISTACL.STAFF.PAY]
      local:
        groups: [locals]
        libraries: [HISTACL]
        tools: ["builtin:history"]
        rows:
          HISTACL.STAFF: "CNTRY IN (:claim.country) AND STAFF.HIRED > '2000-01-01'"
          HISTACL.TRIPS: "WHO IN (SELECT ID FROM HISTACL.STAFF WHERE COUNTRY IN (:claim.country))"
          HISTACL.NOTES: "ID > 0"
          HISTACL.SECRETS: "RRN(SECRETS) = 1"
      """;
  private static final String GERMAN = "{groups: ['locals'], country: ['DE', 'AT']}";

  private static Site site;
  private static App app;
  private static HostServer host;

  @BeforeAll
  static void start() throws Exception {
    site = new Site("HISTACL");
    site.run(
        "CREATE TABLE STAFF (ID INT NOT NULL PRIMARY KEY, COUNTRY FOR COLUMN CNTRY CHAR(2), HIRED DATE, PAY INT)",
        "CREATE TABLE TRIPS (ID INT NOT NULL PRIMARY KEY, WHO DECIMAL(5))",
        "CREATE TABLE NOTES (ID INT NOT NULL PRIMARY KEY, BODY CLOB(1K))",
        "CREATE TABLE SECRETS (ID INT NOT NULL PRIMARY KEY)",
        "CREATE ALIAS PEOPLE FOR STAFF",
        "CREATE PHYSICAL FILE WAGES (ID DECIMAL(3, 0), GRADE CHAR(1), PAY DECIMAL(5, 0)) WITH UNIQUE KEY (ID) JOURNAL AFTER",
        "INSERT INTO WAGES VALUES (1, 'A', 7001)",
        "UPDATE WAGES SET GRADE = 'B'",
        "UPDATE WAGES SET PAY = 7002",
        "UPDATE WAGES SET GRADE = 'C'",
        "INSERT INTO STAFF VALUES (1, 'DE', '2020-01-01', 7001), (2, 'FR', '2020-01-01', 7002), (3, NULL, NULL, 7003)",
        "UPDATE STAFF SET PAY = 7004 WHERE ID = 1",
        "UPDATE STAFF SET COUNTRY = 'FR' WHERE ID = 1",
        "UPDATE STAFF SET HIRED = '2021-01-01' WHERE ID = 1",
        "UPDATE STAFF SET COUNTRY = 'DE' WHERE ID = 1",
        "UPDATE STAFF SET COUNTRY = 'AT', PAY = 7005 WHERE ID = 1",
        "INSERT INTO TRIPS VALUES (1, 1), (2, 2)",
        "DELETE FROM TRIPS WHERE ID > 0");
    Path masks =
        Scratch.file(
            "masks.yaml",
            "version: 1\nmasking:\n  HISTACL.STAFF: { PAY: last4 }\n  HISTACL.WAGES: { PAY: redact }\n");
    host = StandIn.at("127.0.0.92").start();
    app =
        Site.throughJt400(
            host, Policies.with(ROLES, site.settings("MCP_CUSTOM_TOOLS", masks.toString())));
  }

  @AfterAll
  static void stop() throws Exception {
    app.close();
    host.close();
    site.close();
  }

  private static McpClient member(String group) {
    return Policies.as(app, "{groups: ['" + group + "']}");
  }

  @Test
  void theSettingAndARoleMustBothNameTheToolset() {
    assertThat(member("readers").toolNames())
        .contains("execute_query")
        .doesNotContain("row_history");
    assertThat(member("auditors").toolNames()).contains("row_history");
    try (App plain = App.start(Map.of())) {
      assertThat(plain.client().toolNames()).doesNotContain("row_history");
    }
  }

  @Test
  void theToolsetOpensNothingElse() {
    McpClient auditor = member("auditors");

    assertThat(
            auditor
                .query("SELECT * FROM TABLE(QSYS2.DISPLAY_JOURNAL('HISTACL', 'QSQJRN'))")
                .get("violations")
                .toString())
        .contains("DISPLAY_JOURNAL");
    assertThat(auditor.error("row_history", "{table: 'SECRETS', key: {ID: 1}}"))
        .contains("was not found");
    assertThat(
            auditor.error(
                "row_history", "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}}"))
        .contains("SALES is not");
  }

  @ParameterizedTest
  @ValueSource(strings = {"STAFF", "PEOPLE"})
  void aMaskedColumnDoesNotEvenShowThatItChanged(String table) {
    JsonNode result = history(member("auditors"), "{table: '%s', key: {ID: 1}}".formatted(table));

    assertThat(changes(result))
        .containsExactly(
            "update {COUNTRY:DE} {COUNTRY:AT}",
            "update {COUNTRY:FR} {COUNTRY:DE}",
            "update {HIRED:2020-01-01} {HIRED:2021-01-01}",
            "update {COUNTRY:DE} {COUNTRY:FR}",
            "insert {ID:1,COUNTRY:DE,HIRED:2020-01-01}");
    assertThat(result.get("count").asInt()).isEqualTo(5);
    assertThat(result.get("data").findValuesAsString("program"))
        .as("without its hidden library")
        .containsOnly("QZDASOINIT");
    assertThat(app.lastAudit().get("columns").toString())
        .contains("STAFF.HIRED")
        .doesNotContain("PAY");
    assertThat(
            member("auditors")
                .error("row_history", "{table: '%s', key: {PAY: 7001}}".formatted(table)))
        .contains("PAY is masked");
    assertThat(app.lastAudit().get("args")).isEqualTo(json("{table: '%s'}".formatted(table)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"by_key", "row_history"})
  void theAuditRecordOfASitesOwnToolKeepsAnArgumentCalledKey(String name) {
    String yaml =
        """
        version: 1
        tools:
          - name: %s
            title: By key
            description: One row.
            parameters: {key: {type: integer, description: Its number}}
            sql: SELECT ID FROM HISTACL.STAFF WHERE ID = :key
        """
            .formatted(name);
    try (App own =
        App.start(site.settings("MCP_CUSTOM_TOOLS", Scratch.file("own.yaml", yaml).toString()))) {
      own.client().call(name, "{key: 'first'}");

      assertThat(own.lastAudit().get("args")).isEqualTo(json("{key: 'first'}"));
    }
  }

  @Test
  void aPeriodThatStartsJustBeforeAMaskedChangeDoesNotShowIt() {
    JsonNode all = history(member("auditors"), "{table: 'WAGES', key: {ID: 1}}");
    String later = HostTime.text(HostTime.parse(all.at("/data/1/time").asString()).plusNanos(1000));
    JsonNode part =
        history(member("auditors"), "{table: 'WAGES', key: {ID: 1}, since: '%s'}".formatted(later));

    assertThat(changes(all))
        .containsExactly(
            "update {GRADE:B} {GRADE:C}", "update {GRADE:A} {GRADE:B}", "insert {ID:1,GRADE:A}");
    assertThat(changes(part)).containsExactly("update {GRADE:B} {GRADE:C}");
    assertThat(Site.warnings(part)).contains("set since to available_from");
  }

  @Test
  void aRoleCanLiftTheMask() {
    assertThat(changes(history(member("controllers"), "{table: 'STAFF', key: {ID: 1}}")))
        .contains("update {PAY:7001} {PAY:7004}");
    assertThat(app.lastAudit().get("columns").toString()).contains("STAFF.PAY");
  }

  @ParameterizedTest
  @ValueSource(strings = {"STAFF", "PEOPLE"})
  void aRowRuleIsTestedOnEachImage(String table) {
    assertThat(
            changes(
                history(Policies.as(app, GERMAN), "{table: '%s', key: {ID: 1}}".formatted(table))))
        .containsExactly(
            "update {COUNTRY:DE} {COUNTRY:AT}", "insert {ID:1,COUNTRY:DE,HIRED:2020-01-01}");
  }

  @Test
  void aRuleMayReadOtherTables() {
    McpClient german = Policies.as(app, GERMAN);

    assertThat(changes(history(german, "{table: 'TRIPS', key: {ID: 1}}")))
        .containsExactly("delete {ID:1,WHO:1}", "insert {ID:1,WHO:1}");
    assertThat(changes(history(german, "{table: 'TRIPS', key: {ID: 2}}"))).isEmpty();
  }

  @Test
  void aHiddenRowLooksLikeOneThatNeverExisted() {
    McpClient german = Policies.as(app, GERMAN);
    JsonNode never = history(german, "{table: 'STAFF', key: {ID: 99}}");

    assertThat(Site.warnings(never)).contains("may also have stopped at its limit");
    assertThat(history(german, "{table: 'STAFF', key: {ID: 2}}")).isEqualTo(never);
    assertThat(history(german, "{table: 'STAFF', key: {ID: 3}}")).isEqualTo(never);
    assertThat(history(member("locals"), "{table: 'STAFF', key: {ID: 1}}").get("data"))
        .as("without the claim")
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"NOTES", "SECRETS"})
  void aRuleThatCannotBeTestedRefusesTheTable(String table) {
    assertThat(
            Policies.as(app, GERMAN)
                .error("row_history", "{table: '%s', key: {ID: 1}}".formatted(table)))
        .contains("under a row rule");
  }
}
