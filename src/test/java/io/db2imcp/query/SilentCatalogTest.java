package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a real catalog holds, or leaves out, and the demo's does not. The host stands in for it. */
class SilentCatalogTest {
  private static Shop shop;

  @BeforeAll
  static void start() throws Exception {
    String links =
        Masks.library(
            "CREATE TABLE L.PERIODS (TABLE_SCHEMA VARCHAR(128), TABLE_NAME VARCHAR(128), HISTORY_TABLE_SCHEMA VARCHAR(128), HISTORY_TABLE_NAME VARCHAR(128));"
                + "CREATE TABLE L.VARIABLES (VARIABLE_SCHEMA VARCHAR(128), VARIABLE_NAME VARCHAR(128), OBJECT_SCHEMA VARCHAR(128), OBJECT_NAME VARCHAR(128))");
    shop =
        new Shop(
            """
        CREATE TABLE L.PEOPLE (NOTE VARCHAR(20), BORN TIMESTAMP, ENDED TIMESTAMP);
        CREATE TABLE L.PAST (NOTE VARCHAR(20), BORN TIMESTAMP, ENDED TIMESTAMP);
        INSERT INTO L.PAST (NOTE) VALUES 'SECRET';
        CREATE TABLE L.PLAIN (ID INTEGER);
        CREATE LOGICAL FILE L.PLAINL1 AS SELECT * FROM L.PLAIN;
        CREATE FUNCTION L.NEAR_F () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT COUNT(*) FROM L.PLAIN;
        CREATE FUNCTION L.FAR_F () RETURNS INTEGER LANGUAGE SQL READS SQL DATA RETURN SELECT COUNT(*) FROM SALES.ITEMS;
        CREATE FUNCTION L.DISPLAY_JOURNAL_X_PEOPLE () RETURNS INTEGER LANGUAGE SQL RETURN 1;
        CREATE CATALOG VIEW L.SYSVIEWS (VIEW_DEFINITION VARCHAR(100))""",
            "masking: {L.PEOPLE: {NOTE: redact}}",
            """
        masked: {groups: [masked], libraries: "*"}
        narrow: {groups: [narrow], libraries: [L], unmask: [L.PEOPLE.NOTE]}
        denied: {groups: [denied], libraries: [L], unmask: [L.PEOPLE.NOTE], deny: [L.PEOPLE]}""",
            host ->
                host.rewrite(
                        "SELECT OBJECT_SCHEMA, (.* FROM QSYS2.SYSROUTINEDEP)",
                        "SELECT '*LIBL' AS OBJECT_SCHEMA, $1")
                    .rewrite("QSYS2.SYSFILES WHERE", "QSYS2.SYSFILES WHERE 1 = 0 AND")
                    .rewrite("QSYS2.SYSTABLESTAT WHERE", "QSYS2.SYSTABLESTAT WHERE 1 = 0 AND")
                    .rewrite("QSYS2.SYSPERIODS", links + ".PERIODS")
                    .rewrite("QSYS2.SYSVARIABLEDEP", links + ".VARIABLES"));
    Masks.execute(
        links,
        "INSERT INTO L.PERIODS VALUES ('%1$s', 'PEOPLE', '%1$s', 'PAST'); INSERT INTO L.VARIABLES VALUES ('%1$s', 'LAST_NOTE', '%1$s', 'PEOPLE')"
            .formatted(shop.library));
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    shop.close();
  }

  @Test
  void aTableWithoutACountIsNotCalledEmpty() {
    JsonNode found = shop.as("narrow").call("find_data", "{question: 'past'}").at("/data/0");

    assertThat(found.get("table_name").asString()).isEqualTo("PAST");
    assertThat(found.has("row_count")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      masked | VALUES FAR_F()                    | built on something that the catalog does not name
      denied | VALUES FAR_F()                    | built on something that the catalog does not name
      masked | SELECT * FROM PLAINL1             | built on something that the catalog does not name
      denied | SELECT * FROM PLAINL1             | built on something that the catalog does not name
      masked | VALUES DISPLAY_JOURNAL_X_PEOPLE() | can tell of masked values
      narrow | VALUES DISPLAY_JOURNAL_X_PEOPLE() | can show what lies outside the allowed schemas
      narrow | SELECT * FROM SYSVIEWS            | is not in the allowed schemas
      denied | SELECT * FROM PAST                | is built on a table that is not among
      masked | VALUES L.LAST_NOTE                | reads a table that has masked columns
      """)
  void whatCouldReachAHiddenValueIsRefused(String group, String sql, String reason) {
    assertThat(shop.as(group).query(shop.named(sql)).path("error").asString()).contains(reason);
  }

  @Test
  void aFunctionWhoseTablesAreFoundBesideItRuns() {
    assertThat(shop.as("masked").rows("VALUES NEAR_F()")).hasSize(1);
  }

  @Test
  void aHistoryTableHasTheMasksOfItsTable() {
    assertThat(shop.as("masked").rows("SELECT NOTE FROM PAST")).isEqualTo(json("[{NOTE: '****'}]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT * FROM PLAINL1", "VALUES FAR_F()"})
  void aCallThatCouldNotBeFollowedIsMarkedInItsRecord(String sql) {
    shop.as("narrow").rows(sql);

    assertThat(shop.app.lastAudit().path("columnsIncomplete").asBoolean(false)).isTrue();
  }
}
