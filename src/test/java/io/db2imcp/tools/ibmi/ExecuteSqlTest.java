package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.guard.GuardCase;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class ExecuteSqlTest {
  private static final String MASKS =
      "version: 1\nmasking: {SALES.CUSTOMERS: {TAX_ID: last4, EMAIL: redact}}\n";
  private static final String TABLE =
      "CREATE TABLE ~.T (ID INTEGER); INSERT INTO ~.T VALUES (1), (2)";
  private static final App GUARDED =
      IbmApp.start(
          "QUERY_ALLOWED_SCHEMAS=SALES",
          "IBMI_PAGINATION_MAX_ROWS=3",
          "MCP_CUSTOM_TOOLS=" + Scratch.file("masks.yaml", MASKS));

  @AfterAll
  static void stop() {
    GUARDED.close();
  }

  static List<GuardCase> cases() {
    return GuardCase.ALL;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheVerdictOfExecuteQuery(GuardCase given) {
    JsonNode ours = GUARDED.client().call("execute_query", Map.of("sql", given.sql(), "limit", 3));
    JsonNode reply =
        GUARDED.client(Vocabulary.IBMI).reply("execute_sql", Map.of("sql", given.sql()));
    JsonNode ibms = reply.path("structuredContent");
    boolean refused = ours.has("violations");
    assertThat(reply.path("isError").asBoolean(false)).isEqualTo(!ours.get("success").asBoolean());
    assertThat(ibms.path("rowCount")).isEqualTo(ours.path("rowCount"));
    if (!given.sql().isEmpty()) {
      assertThat(ibms.at("/error/code").asString("").equals("-32007"))
          .isEqualTo(refused || ours.path("error").asString("").startsWith("params"));
    }
    assertThat(reply.toString()).doesNotContainPattern("TX-\\d{9}|\\w@example\\.com");
  }

  @Test
  void refusalsOpenWithIbmsWords() {
    JsonNode error = IbmApp.execute(GUARDED, "DELETE FROM ORDERS").get("error");
    assertThat(error.get("message").asString()).startsWith("Write operations detected: ");
    assertThat(error.get("details").propertyNames())
        .containsExactly("violations", "readOnly", "validatedBy", "query");
    assertThat(IbmApp.refusal(GUARDED, "SELECT FROM WHERE")).startsWith("SQL syntax error: ");
    assertThat(IbmApp.refusal(GUARDED, "SELECT 'open")).startsWith("SQL syntax error: ");
    assertThat(IbmApp.refusal(GUARDED, "SELECT * FROM PAYROLL.EMPLOYEES"))
        .startsWith("Schema allowlist rejected the query: ");
  }

  @Test
  void aDb2ErrorEndsInItsCodes() {
    JsonNode error = IbmApp.execute(GUARDED, "SELECT * FROM ORDERZ").get("error");
    assertThat(error.get("code").asString()).isEqualTo("-32010");
    assertThat(error.get("message").asString())
        .startsWith("Error in ExecuteQueryWithPagination: [SQL0204]")
        .endsWith(", 42704, -204");
    assertThat(error.at("/details/recovery").asString()).contains("ORDERS");
  }

  @Test
  void aResultIsMarkedOnlyWhenItWasCut() {
    JsonNode reply =
        GUARDED.client(Vocabulary.IBMI).reply("execute_sql", "{sql: 'VALUES 1, 2, 3, 4;; '}");
    assertThat(reply.at("/structuredContent/truncated").asBoolean()).isTrue();
    assertThat(reply.at("/content/0/text").asString())
        .containsSubsequence("Rows returned: 3", "Result truncated at 3 rows", "Results:");
    assertThat(IbmApp.execute(GUARDED, "VALUES 1, 2, 3").propertyNames())
        .containsExactly("success", "truncated", "rowCount", "metadata", "data", "executionTime");
    assertThat(IbmApp.execute(GUARDED, "VALUES 1, 2, 3").get("truncated").asBoolean()).isFalse();
  }

  @Test
  void warningsOfRowFiltersArePassedOn() {
    try (App app = IbmApp.start("MCP_CUSTOM_TOOLS=liberty/business")) {
      String sql = "SELECT COUNT(*) FROM CUSTOMERS";
      assertThat(IbmApp.execute(app, sql).get("warnings"))
          .isNotEmpty()
          .isEqualTo(app.client().query(sql).get("warnings"));
    }
  }

  @Test
  void aWriteGivesItsCountAndIsRecordedInFull() throws SQLException {
    String library = IbmApp.library(TABLE);
    try (App app =
        IbmApp.start("IBMI_EXECUTE_SQL_READONLY=false", "QUERY_ALLOWED_SCHEMAS=" + library)) {
      assertThat(app.client(Vocabulary.IBMI).tool("execute_sql").get("annotations"))
          .isEqualTo(json("{readOnlyHint: false, destructiveHint: true, openWorldHint: true}"));
      String sql = "UPDATE " + library + ".T SET ID = ID + 10";
      assertThat(IbmApp.execute(app, sql).<JsonNode>without("executionTime"))
          .isEqualTo(
              json("{success: true, data: [], rowCount: 0, affectedRows: 2, truncated: false}"));
      assertThat(app.lastAudit().get("sql").asString()).isEqualTo(sql);
      assertThat(app.lastAudit().get("updateCount").asInt()).isEqualTo(2);

      assertThat(IbmApp.execute(app, "SELECT SUM(ID) N FROM " + library + ".T").get("data"))
          .isEqualTo(json("[{N: 23}]"));
      assertThat(app.lastAudit().get("sql").asString()).startsWith("sha256:");
      assertThat(IbmApp.refusal(app, "DELETE FROM SALES.ORDERS WHERE 1 = 0"))
          .startsWith("Schema allowlist");
      assertThat(IbmApp.refusal(app, "DROP TABLE " + library + ".T"))
          .startsWith("Write operations");
    }
  }

  @Test
  void aYamlWriteIsRecordedInFullToo() throws SQLException {
    String sql = "DELETE FROM " + IbmApp.library(TABLE) + ".T";
    String yaml =
        """
        sources: {demo: {host: demo, user: u, password: p}}
        tools: {purge: {source: demo, description: D, statement: %s, security: {readOnly: false}}}
        """
            .formatted(sql);
    try (App app = IbmApp.start("TOOLS_YAML_PATH=" + Scratch.file("tools.yaml", yaml))) {
      app.client(Vocabulary.IBMI).call("purge", "{}");
      assertThat(app.lastAudit().get("sql").asString()).isEqualTo(sql);
    }
  }

  @Test
  void theOtherVocabularyNeverWrites() throws SQLException {
    String table = IbmApp.library(TABLE) + ".T";
    try (App app =
        IbmApp.start(
            "IBMI_EXECUTE_SQL_ACCESS=write",
            "EXPORT_ENABLED=true",
            "EXPORT_DIR=" + Scratch.folder())) {
      for (String tool : List.of("execute_query", "export_query")) {
        for (String sql :
            List.of("DELETE FROM " + table, "DROP TABLE " + table, "CALL SALES.GET_ORDER(1)")) {
          assertThat(app.client().error(tool, Map.of("sql", sql)))
              .startsWith("Security validation failed: ");
        }
      }
      assertThat(app.client().rows("SELECT * FROM " + table)).hasSize(2);
      assertThat(app.client().tool("execute_query").at("/annotations/readOnlyHint").asBoolean())
          .isTrue();
    }
  }

  @Test
  void readCallAddsOnlyCallAndOnlyWhereNothingIsHidden() {
    String call = "/* one order */ call SALES.GET_ORDER(1);";
    try (App app =
        IbmApp.start("IBMI_EXECUTE_SQL_ACCESS=read-call", "IBMI_EXECUTE_SQL_READONLY=false")) {
      assertThat(IbmApp.execute(app, call).get("success").asBoolean()).isTrue();
      assertThat(app.lastAudit().get("sql").asString()).isEqualTo(call);
      assertThat(IbmApp.refusal(app, "DELETE FROM ORDERS WHERE 1 = 0"))
          .startsWith("Write operations");
      assertThat(IbmApp.refusal(app, "VALUES QSYS2.QCMDEXC('DSPLIBL')"))
          .startsWith("Write operations");
    }
    try (App app =
        IbmApp.start("IBMI_EXECUTE_SQL_ACCESS=read-call", "QUERY_ALLOWED_SCHEMAS=SALES")) {
      assertThat(IbmApp.refusal(app, call)).contains("allowlist");
    }
    assertThat(IbmApp.refusal(GUARDED, call)).startsWith("Write operations");
  }

  @Test
  void theForbiddenListsMatchWholeWordsOutsideStrings() {
    String functions = "IBMI_EXECUTE_SQL_FORBIDDEN_FUNCTIONS=low*, QSYS2.ABS";
    String keywords = "IBMI_EXECUTE_SQL_FORBIDDEN_KEYWORDS=union all, *_lines";
    try (App app = IbmApp.start(functions, keywords)) {
      assertThat(IbmApp.refusal(app, "VALUES \"LOWER\" /**/ ('A')")).contains("low* is forbidden");
      assertThat(IbmApp.refusal(app, "VALUES abs(1)")).contains("QSYS2.ABS is forbidden");
      assertThat(IbmApp.refusal(app, "VALUES 1 Union\n ALL VALUES 2"))
          .isEqualTo("Forbidden keywords detected: union all");
      assertThat(
              IbmApp.execute(
                      app,
                      "SELECT 'ORDER_LINES' AS LOW, 1 AS A_LINES2 FROM SYSIBM.SYSDUMMY1 -- UNION ALL")
                  .get("rowCount")
                  .asInt())
          .isEqualTo(1);
    }
    try (App app = IbmApp.start(functions, keywords, "IBMI_EXECUTE_SQL_ACCESS=write")) {
      assertThat(IbmApp.execute(app, "VALUES abs(1)").get("rowCount").asInt()).isEqualTo(1);
      assertThat(IbmApp.refusal(app, "DELETE FROM order_lines WHERE 1 = 0"))
          .startsWith("Forbidden keywords");
    }
  }
}
