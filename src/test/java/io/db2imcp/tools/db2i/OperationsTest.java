package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.operations.PackStatement;
import io.db2imcp.catalog.operations.PackTool;
import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OperationsTest {
  private static final String NIGHT = "{job: '205311/batch/invday'}";
  private static final String INVOICES = "{schema: 'legacy', table: 'invhdr'}";
  private static final String ROLES =
      """
      usual: {groups: [usual], libraries: "*"}
      open: {groups: [open], libraries: "*", tools: ["builtin:operations"]}
      sales: {groups: [sales], libraries: [SALES], tools: ["*", "builtin:operations"]}
      trusted:
        groups: [trusted]
        libraries: [SALES]
        functions: [QSYS2.JOBLOG_INFO]
        tools: ["builtin:operations"]
      ruled:
        groups: [ruled]
        libraries: "*"
        rows: {LEGACY.INVHDR: "IHCUST = 1001"}
        tools: ["builtin:operations"]
      denied: {groups: [denied], libraries: "*", deny: [LEGACY.INVHDR], tools: ["builtin:operations"]}
      """;

  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Policies.with(ROLES, Map.of("DB2I_TOOLSETS", "operations")));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static McpClient as(String group) {
    return Policies.as(app, "{groups: ['" + group + "']}");
  }

  private static JsonNode ask(String tool, String arguments) {
    return as("open").callStrictly(tool, arguments);
  }

  /** Each row as the values of some of its fields. */
  private static List<String> rows(JsonNode result, String... fields) {
    assertThat(result.get("success").asBoolean()).as("%s", result).isTrue();
    assertThat(result.path("warnings").toString()).doesNotContain("could not be read");
    return result
        .get("data")
        .valueStream()
        .map(
            row ->
                Stream.of(fields)
                    .filter(row::has)
                    .map(field -> row.get(field).asString())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Test
  void theHealthHasEachArea() {
    assertThat(rows(ask("system_health", "{}"), "item", "status", "amount"))
        .containsExactly(
            "CPU used, percent 37.40",
            "System ASP used, percent 71.85",
            "Temporary storage, MB 18240.00",
            "Active jobs 5.00",
            "Jobs in the system 1412.00",
            "205311/BATCH/INVDAY CPA0701",
            "205340/QUSER/QZDASOINIT LCKW",
            "205311/BATCH/INVDAY MSGW",
            "SF99950 INSTALLED 9",
            "SF99958 NOT INSTALLED 44",
            "SF99958 INSTALLED 41");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                       | BATCH BOB CAROL ALICE QSYS
          {subsystem: 'qusrwrk', status: ''}       | BOB CAROL
          {user: 'alice'}                          | ALICE
          {job_name: 'inv*'}                       | BATCH
          {status: 'run'}                          | CAROL
          {order_by: 'temporary_storage', limit: '2'} | BATCH BOB
          """)
  void jobsAreFilteredAndThoseThatWaitComeFirst(String arguments, String users) {
    assertThat(rows(as("open").call("active_jobs", arguments), "user_profile"))
        .containsExactly(users.split(" "));
  }

  @Test
  void sqlIsShownOnRequest() {
    assertThat(ask("active_jobs", "{}").toString()).doesNotContain("UPDATE");
    assertThat(rows(ask("active_jobs", "{user: 'BOB', with_sql: true}"), "sql_text"))
        .containsExactly("UPDATE LEGACY.INVHDR SET IHSTAT = 'P' WHERE IHINVN = 500042");
    assertThat(app.lastAudit().toString()).contains("QSYS2.ACTIVE_JOB_INFO.SQL_STATEMENT_TEXT");
  }

  @Test
  void aLogIsReadFromItsEnd() {
    JsonNode last = ask("job_log", "{job: '205311/BATCH/INVDAY', limit: 2}");
    assertThat(rows(last, "position", "message_id", "to_program"))
        .containsExactly("4 CPA0701 LEGACY/INVDAY", "3 SQL0913 LEGACY/INV200");
    assertThat(last.get("truncated").asBoolean()).isTrue();
    assertThat(
            rows(
                ask("job_log", "{job: '205311/BATCH/INVDAY', before: 3, min_severity: 30}"),
                "message_id"))
        .containsExactly("CPF5027");
  }

  @Test
  void locksNameTheRealUser() {
    JsonNode locks = ask("who_locks", INVOICES);
    assertThat(rows(locks, "lock_on", "rrn", "lock_state", "lock_status", "user_profile"))
        .hasSize(8)
        .startsWith(
            "row 42 UPDATE WAITING BOB", "row 42 UPDATE HELD ALICE", "file *SHRRD HELD ALICE");
    assertThat(ask("who_locks", "{table: 'CUSTOMERS'}").at("/notes/0").asString())
        .isEqualTo("The system showed no lock on a row.");
    assertThat(ask("who_locks", "{table: 'CUSTOMERS'}").get("notes").toString())
        .contains("lacks *USE");
    assertThat(ask("who_locks", "{table: 'MAILING_LIST'}").at("/warnings/0").asString())
        .contains("the table under it");
  }

  @Test
  void authoritiesFollowListsAndGroups() {
    JsonNode result = ask("who_can_access", INVOICES);
    assertThat(rows(result, "authority_to", "user_profile", "authority", "source", "data_rights"))
        .containsExactly(
            "file *PUBLIC *USE list INVOICING read",
            "file *PUBLIC *AUTL own entry",
            "file DEMO *ALL owner read add update delete",
            "file SALES *CHANGE list INVOICING read add update delete",
            "library *PUBLIC *USE own entry",
            "library DEMO *ALL owner",
            "everything QSECOFR *ALL *ALLOBJ",
            "everything QSYS *ALL *ALLOBJ");
    assertThat(result.at("/data/3/group_members").asString()).contains("ALICE BOB");
    assertThat(result.has("warnings")).isFalse();
    assertThat(rows(ask("who_can_access", "{table: 'STAFF'}"), "user_profile", "authority"))
        .contains("ALICE *EXCLUDE");
  }

  @Test
  void authoritiesThatTheSystemKeepsBackAreAWarning() {
    assertThat(ask("who_can_access", "{schema: 'SYSIBM', table: 'SYSDUMMY1'}").get("warnings"))
        .hasSize(2)
        .allMatch(warning -> warning.asString().contains("QIBM_DB_SECADM"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          job_log        | {}                              | job
          job_log        | {job: 'INVDAY'}                 | job
          job_log        | {job: '*'}                      | job
          job_log        | {job: '999999/NO/JOB'}          | *JOBCTL
          active_jobs    | {user: 'ELEVENCHARS'}           | user
          who_locks      | {table: 'CUSTOMER'}             | Did you mean CUSTOMERS
          who_can_access | {schema: 'NOLIB', table: 'X'}   | Library NOLIB was not found
          """)
  void badInputNamesItsCause(String tool, String arguments, String cause) {
    JsonNode failed = as("open").call(tool, arguments);
    assertThat(failed.get("success").asBoolean()).isFalse();
    assertThat(failed.toString()).contains(cause);
  }

  @ParameterizedTest
  @CsvSource({"sales", "ruled", "denied"})
  void textsAreLeftOutForACallerFromWhomAnythingIsHidden(String group) {
    for (List<String> call :
        List.of(
            List.of("system_health", "{}"),
            List.of("active_jobs", "{with_sql: true}"),
            List.of("job_log", NIGHT))) {
      JsonNode result = as(group).call(call.get(0), call.get(1));
      assertThat(rows(result)).isNotEmpty();
      assertThat(result.toString())
          .contains("Left out")
          .doesNotContain("500042", "INVHDR", "SALARY");
      assertThat(app.lastAudit().toString()).contains("QSYS2.").doesNotContain("_TEXT");
    }
  }

  @Test
  void rightsBindTablesProgramsAndRowNumbers() {
    assertThat(as("usual").toolNames()).doesNotContain("system_health", "who_locks");
    assertThat(as("sales").call("job_log", NIGHT).toString())
        .contains("QSYS/QSQRUN3")
        .doesNotContain("LEGACY");
    assertThat(ask("active_jobs", "{}").toString()).contains("INV300");
    assertThat(as("sales").call("active_jobs", "{}").toString())
        .contains("\"function_type\":\"PGM\"")
        .doesNotContain("INV300");
    assertThat(as("sales").error("who_locks", INVOICES)).contains("not in the allowed schemas");
    assertThat(as("sales").error("who_can_access", "{table: 'STAFF'}")).doesNotContain("PAYROLL");
    assertThat(as("denied").error("who_locks", INVOICES)).contains("was not found");
    assertThat(as("ruled").call("who_locks", INVOICES).findValues("rrn")).isEmpty();
  }

  @Test
  void aListedServiceShowsItsTextsAndTheToolsetOpensNone() {
    assertThat(as("trusted").call("job_log", NIGHT).toString()).contains("500042");
    assertThat(as("trusted").call("active_jobs", "{with_sql: true}").toString())
        .doesNotContain("500042");
    assertThat(as("sales").query("SELECT * FROM TABLE(QSYS2.JOBLOG_INFO('*')) L").toString())
        .contains("allowed schemas");
  }

  @Test
  void aMaskWithholdsTextsAndASitesOwnToolKeepsItsName() {
    String yaml =
        """
        version: 1
        masking: {SALES.CUSTOMERS: {EMAIL: redact}}
        tools: [{name: active_jobs, title: Ours, description: Ours., sql: "SELECT 1 AS N FROM SYSIBM.SYSDUMMY1"}]
        """;
    try (App masked =
        App.start(
            Map.of(
                "DB2I_TOOLSETS",
                "operations",
                "MCP_CUSTOM_TOOLS",
                Scratch.file("own.yaml", yaml).toString()))) {
      assertThat(masked.client().call("active_jobs", "{}").get("data")).isEqualTo(json("[{N: 1}]"));
      assertThat(masked.client().call("job_log", NIGHT).toString())
          .contains("CPA0701")
          .doesNotContain("500042");
    }
  }

  /** A slip here would show a column to everybody. */
  @Test
  void everyTextThatThePackReadsIsMarkedAsQuoting() {
    for (PackTool tool : PackTool.ALL) {
      for (PackStatement statement : tool.statements()) {
        assertThat(statement.quoting())
            .as(statement.subject())
            .containsExactlyInAnyOrderElementsOf(
                statement.columns().stream()
                    .map(PackStatement.ServiceColumn::written)
                    .filter(column -> column.matches(".*(_TEXT|RECORD_NUMBER|FUNCTION)"))
                    .toList());
      }
    }
  }
}
