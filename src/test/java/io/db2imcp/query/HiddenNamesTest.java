package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.admin.CheckDefinitions;
import io.db2imcp.admin.PolicyCoverage;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.systems.Systems;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The indirect ways to a hidden table's name, and what is reported about patterns. */
class HiddenNamesTest {
  private static String library;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    library =
        Masks.library(
            """
        CREATE TABLE L.WAGES_OF_STAFF FOR SYSTEM NAME WAGMST (ID INTEGER, BONUS INTEGER);
        CREATE VIEW L.WAGE_VIEW AS SELECT ID FROM L.WAGES_OF_STAFF;
        CREATE TABLE L.STAFF (ID INTEGER, EMSSN CHAR(9)); INSERT INTO L.STAFF VALUES (1, '123456789');
        CREATE FUNCTION L.A_WAGE () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(ID) FROM L.WAGE_VIEW;
        CREATE FUNCTION L.B_WAGE () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN L.A_WAGE() + 1;
        CREATE FUNCTION L.HEADS () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT COUNT(*) FROM L.STAFF""");
    String business =
        """
        version: 1
        instructions: Wages are paid monthly.
        masking:
          "*.*": {"*SSN": redact}
          "*.WAGM*": {BONUS: redact}
          "L.WAGES*": {BONUS: redact}
          "L.ST*": {EMSNN: redact}
          "L.SAFF*": {EMSSN: redact}
        annotations:
          L.WAGES_OF_STAFF: {description: Pay}
          L.STAFF:
            filters: [{sql: "ID IN (SELECT ID FROM L.WAGE_VIEW)", columns: [ID], reason: Has a wage}]
        metrics:
          heads: {table: L.STAFF, sql: COUNT(*)}
        """;
    String roles =
        """
        all: {groups: [all], libraries: [L]}
        listed: {groups: [listed], libraries: [L], tables: [L.STAFF, L.WAGE_VIEW, L.WAGES_OF_STAFF]}
        no_pay: {groups: [no_pay], libraries: [L], tables: [L.STAFF], deny: [L.WAGMST, "L.PYA*"]}
        staff: {groups: [staff], libraries: [L], tables: [L.STAFF, "L.ODR*"], unmask: [L.STAFF.EMSSN]}""";
    app =
        App.start(
            Policies.with(
                named(roles),
                Map.of(
                    "MCP_CUSTOM_TOOLS",
                    Scratch.file("business.yaml", named(business)).toString(),
                    "DB2I_SCHEMA",
                    library)));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static String named(String text) {
    return text.replaceAll("\\bL\\b", library);
  }

  private static McpClient as(String groups) {
    return Policies.as(app, "{groups: ['" + groups.replace(" ", "', '") + "']}");
  }

  private static List<String> replies(McpClient client) {
    return Stream.of(
            client.result("server/discover", "{}"),
            client.call("whoami", "{}"),
            client.call("list_routines", "{}"),
            client.call("describe_routine", "{name: 'B_VAGE'}"),
            client.call(
                "get_object_ddl", named("{schema: 'L', object: 'B_VAGE', type: 'FUNCTION'}")),
            client.query("VALUES B_VAGE()"),
            client.query(named("VALUES L.B_VAGE()")),
            client.query("SELECT * FROM STAFF"),
            client.call("describe_table", "{table: 'STAFF'}"),
            client.call("get_business_context", "{table: 'STAFF'}"),
            client.call("find_data", "{question: 'staff'}"),
            client.call("query_metrics", "{metrics: ['heads']}"))
        .map(JsonNode::toString)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"all no_pay", "listed no_pay", "staff"})
  void noRoutineFilterPatternOrInstructionTellsOfAHiddenTable(String groups) {
    assertThat(replies(as("all")))
        .allSatisfy(reply -> assertThat(reply).containsIgnoringCase("wag"));
    assertThat(replies(as(groups)))
        .allSatisfy(reply -> assertThat(reply).doesNotContainIgnoringCase("wag"));
  }

  @Test
  void aHiddenRoutineIsMissingAndLeavesNoGapInAPage() {
    McpClient client = as("all no_pay");
    JsonNode page = client.call("list_routines", "{limit: 1}");

    assertThat(page.at("/data/0/name").asString()).isEqualTo("HEADS");
    assertThat(page.get("truncated").asBoolean()).isFalse();
    assertThat(client.error("describe_routine", "{name: 'A_WAGE'}"))
        .endsWith("A_WAGE was not found.");
  }

  @Test
  void aFilterThatIsWithheldIsNotLeftOutInSilence() {
    assertThat(as("staff").query("SELECT ID FROM STAFF").get("warnings").toString())
        .contains("without its usual filter");
    assertThat(as("staff").error("query_metrics", "{metrics: ['heads']}"))
        .contains("its filter needs a table that you may not see");
  }

  @Test
  void whoamiSaysWhereAPatternDoesNotHold() {
    assertThat(as("staff").call("whoami", "{}").at("/systems/0/masks"))
        .isEqualTo(
            json(
                named(
                    """
        [{column: '*.*.*SSN', rule: 'redact', except: ['L.STAFF.EMSSN']},
         {column: 'L.ST*.EMSNN', rule: 'redact', not_in_force: 'The pattern matches no column on this system.'}]""")));
    assertThat(as("all").call("whoami", "{}").toString()).doesNotContain("except");
  }

  @Test
  void aPatternThatMatchesNothingIsWarnedOf() {
    McpClient operator = app.client(Vocabulary.COMMANDS);

    assertThat(operator.call(CheckDefinitions.NAME, "{}").get("findings").values())
        .allMatch(finding -> !finding.get("fails").asBoolean())
        .map(finding -> finding.get("cause").asString().replace(library, "L"))
        .containsExactly(
            "The mask on L.ST*.EMSNN hides nothing on system \"demo\", where it matches no column.",
            "The mask on L.SAFF*.EMSSN hides nothing on system \"demo\", where it matches no table.",
            "The deny of L.PYA* hides nothing on system \"demo\", where it matches no table.");
    assertThat(
            operator.call(PolicyCoverage.NAME, "{role: 'staff'}").at("/roles/0/refused").toString())
        .contains("ODR*: It is in tables, but matches no table");
    PolicyMonitor monitor = app.bean(PolicyMonitor.class);
    monitor.reviewWhatIsDue();
    assertThat(monitor.notInForce(app.bean(Systems.class).all().iterator().next())).isEqualTo(3);
  }
}
