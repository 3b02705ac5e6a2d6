package io.db2imcp.history;

import static io.db2imcp.history.Site.changes;
import static io.db2imcp.history.Site.history;
import static io.db2imcp.history.Site.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TemporalHistoryTest {
  private static final String PERIOD =
      """
      SINCE TIMESTAMP(12) NOT NULL IMPLICITLY HIDDEN GENERATED ALWAYS AS ROW BEGIN,
      TILL TIMESTAMP(12) NOT NULL IMPLICITLY HIDDEN GENERATED ALWAYS AS ROW END,
      TRANS TIMESTAMP(12) IMPLICITLY HIDDEN GENERATED ALWAYS AS TRANSACTION START ID,
      PERIOD SYSTEM_TIME (SINCE, TILL)""";

  private static Site site;
  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    site = new Site("HISTTMP");
    site.run(
        "CREATE TABLE PLAIN (K INT NOT NULL PRIMARY KEY, LAND CHAR(2), PAY INT, " + PERIOD + ")",
        "CREATE TABLE PLAIN_H LIKE PLAIN",
        "ALTER TABLE PLAIN ADD VERSIONING USE HISTORY TABLE PLAIN_H",
        """
        CREATE TABLE SIGNED (K INT NOT NULL PRIMARY KEY, LAND CHAR(2), PAY INT,
          WHO VARCHAR(128) GENERATED ALWAYS AS (SESSION_USER),
          JOB VARCHAR(28) GENERATED ALWAYS AS (QSYS2.JOB_NAME),
          OP CHAR(1) GENERATED ALWAYS AS (DATA CHANGE OPERATION), %s)"""
            .formatted(PERIOD),
        "CREATE TABLE SIGNED_H LIKE SIGNED",
        "ALTER TABLE SIGNED ADD VERSIONING USE HISTORY TABLE SIGNED_H ON DELETE ADD EXTRA ROW");
    for (String table : List.of("PLAIN", "SIGNED")) {
      site.run(
          "INSERT INTO " + table + " (K, LAND, PAY) VALUES (1, 'DE', 10), (2, 'FR', 20)",
          "UPDATE " + table + " SET PAY = 11 WHERE K = 1",
          "UPDATE " + table + " SET LAND = 'FR' WHERE K = 1",
          "DELETE FROM " + table + " WHERE K = 1",
          "INSERT INTO " + table + " (K, LAND, PAY) VALUES (1, 'DE', 12)");
    }
    app = App.start(site.settings());
  }

  @AfterAll
  static void stop() throws SQLException {
    app.close();
    site.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PLAIN", "SIGNED"})
  void versionsBecomeChanges(String table) {
    JsonNode result =
        app.client().callStrictly("row_history", "{table: '%s', key: {K: 1}}".formatted(table));

    assertThat(result.path("source").asString("")).as("%s", result).isEqualTo("temporal");
    assertThat(changes(result))
        .containsExactly(
            "insert {K:1,LAND:DE,PAY:12}",
            "delete {K:1,LAND:FR,PAY:11}",
            "update {LAND:DE} {LAND:FR}",
            "update {PAY:10} {PAY:11}",
            "insert {K:1,LAND:DE,PAY:10}");
    assertThat(result.get("data").findValues("job"))
        .allMatch(
            job -> table.equals("PLAIN") ? job.isNull() : job.asString().endsWith("QZDASOINIT"));
    assertThat(warnings(result).contains("does not show who")).isEqualTo(table.equals("PLAIN"));
  }

  @Test
  void bothEndsOfThePeriodAreIncluded() {
    List<String> times =
        history(app.client(), "{table: 'PLAIN', key: {K: 1}}")
            .get("data")
            .findValuesAsString("time");

    assertThat(
            changes(
                history(
                    app.client(),
                    "{table: 'PLAIN', key: {K: 1}, since: '%s', until: '%s'}"
                        .formatted(times.get(3), times.get(2)))))
        .containsExactly("update {LAND:DE} {LAND:FR}", "update {PAY:10} {PAY:11}");
  }

  @Test
  void aChangePastTheCutOfALargeObjectIsNotCalledNoChange() throws SQLException {
    site.run(
        "CREATE TABLE DOCS (K INT NOT NULL PRIMARY KEY, BODY CLOB(1K), " + PERIOD + ")",
        "CREATE TABLE DOCS_H LIKE DOCS",
        "ALTER TABLE DOCS ADD VERSIONING USE HISTORY TABLE DOCS_H",
        "INSERT INTO DOCS (K, BODY) VALUES (1, 'Dear Ann')",
        "UPDATE DOCS SET BODY = 'Dear Bob'");
    try (App cutting = App.start(site.settings("QUERY_MAX_LOB_LENGTH", "4"))) {
      JsonNode result = history(cutting.client(), "{table: 'DOCS', key: {K: 1}}");

      assertThat(result.at("/data/0/note").asString()).startsWith("The values that were read");
      assertThat(warnings(result)).contains("a change to the rest of it is not seen");
    }
  }

  @Test
  void theJournalCanBeReadInstead() {
    JsonNode result = history(app.client(), "{table: 'PLAIN', key: {K: 1}, source: 'journal'}");

    assertThat(result.get("data").findValuesAsString("program"))
        .hasSize(5)
        .containsOnly("QSYS/QZDASOINIT");
  }

  @Test
  void aKeyThatSeveralRowsHadAtOnceIsRefused() {
    assertThat(app.client().error("row_history", "{table: 'PLAIN', key: {LAND: 'FR'}}"))
        .contains("more than one row");
  }

  @Test
  void masksAndRowRulesHoldForEveryVersion() {
    Path masks =
        Scratch.file("masks.yaml", "version: 1\nmasking:\n  HISTTMP.PLAIN: { PAY: last4 }\n");
    String role =
        """
        clerk:
          groups: [clerks]
          libraries: [HISTTMP]
          tools: ["builtin:history"]
          rows:
            HISTTMP.PLAIN: "LAND = 'DE'"
        """;
    try (App ruled =
        App.start(Policies.with(role, site.settings("MCP_CUSTOM_TOOLS", masks.toString())))) {
      McpClient clerk = Policies.as(ruled, "{groups: ['clerks']}");

      assertThat(changes(history(clerk, "{table: 'PLAIN', key: {K: 1}}")))
          .containsExactly(
              "insert_or_update {K:1,LAND:DE}",
              "delete_or_update {K:1,LAND:DE}",
              "insert_or_update {K:1,LAND:DE}");
      assertThat(history(clerk, "{table: 'PLAIN', key: {K: 2}}"))
          .isEqualTo(history(clerk, "{table: 'PLAIN', key: {K: 99}}"));
    }
  }
}
