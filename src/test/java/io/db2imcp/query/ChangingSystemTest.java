package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.McpClient;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objects are replaced while the catalog is cached. Each hidden value contains SECRET. */
class ChangingSystemTest {
  private static Shop shop;
  private static McpClient rep;

  @BeforeAll
  static void start() throws Exception {
    shop =
        new Shop(
            """
        CREATE TABLE L.PEOPLE (ID INTEGER, REGION CHAR(2), NOTE VARCHAR(20));
        INSERT INTO L.PEOPLE VALUES (1, 'EU', 'SECRET1'), (2, 'US', 'SECRET2'), (3, 'US', 'SECRET3');
        CREATE TABLE L.PLAIN (ID INTEGER, REGION CHAR(2), NOTE VARCHAR(20));
        INSERT INTO L.PLAIN VALUES (9, 'US', 'open')""",
            """
        masking: {L.PEOPLE: {NOTE: redact}, L.TOMORROWS_WORK: {PIN: redact}, L.CURRENT_PERIOD: {CARD: redact}}
        metrics: {last_note: {table: L.J1, sql: MAX(NOTE), description: The last note}}
        tools: [{name: notes, title: Notes, description: All notes, sql: SELECT * FROM L.J2}]""",
            """
        rep: {groups: [rep], libraries: [L], rows: {L.PEOPLE: "REGION = :claim.region"}}
        anywhere: {groups: [anywhere], libraries: "*"}
        lister: {groups: [lister], libraries: [L], functions: [LISTED]}""",
            host -> host);
    rep = shop.as("rep");
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    shop.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      A1 | VIEW L.A1 AS SELECT * FROM L.PLAIN                | VIEW  | VIEW L.A1 AS SELECT * FROM L.PEOPLE
      A2 | TABLE L.A2 AS (SELECT * FROM L.PLAIN) WITH DATA   | TABLE | VIEW L.A2 AS SELECT * FROM L.PEOPLE
      A3 | ALIAS L.A3 FOR L.PLAIN                            | ALIAS | ALIAS L.A3 FOR L.PEOPLE
      A4 | LOGICAL FILE L.A4 AS SELECT * FROM L.PLAIN        | VIEW  | LOGICAL FILE L.A4 AS SELECT * FROM L.PEOPLE
      """)
  void whatIsRecreatedOverAProtectedTableIsProtectedAtOnce(
      String name, String before, String kind, String after) throws SQLException {
    shop.change("CREATE " + before);
    assertThat(rep.rows("SELECT * FROM " + name).toString()).contains("open");

    shop.change("DROP %s L.%s; CREATE %s".formatted(kind, name, after));

    assertThat(rep.rows("SELECT * FROM " + name))
        .isEqualTo(json("[{ID: 1, REGION: 'EU', NOTE: '****'}]"));
    assertThat(shop.app.lastAudit().get("columns").toString())
        .contains(".PEOPLE.NOTE")
        .doesNotContain("PLAIN");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      B1 | execute_query  | {sql: 'SELECT * FROM B1'}
      B2 | export_query   | {sql: 'SELECT * FROM B2', format: 'csv'}
      B3 | profile_table  | {table: 'B3'}
      B4 | profile_table  | {table: 'B4', compute: true}
      """)
  void anAliasThatIsMovedToAHiddenLibraryIsRefusedAtOnce(String name, String tool, String arguments)
      throws SQLException {
    shop.change("CREATE ALIAS L.%s FOR L.PLAIN".formatted(name));
    assertThat(rep.call(tool, arguments).has("error")).isFalse();

    shop.change("DROP ALIAS L.%s; CREATE ALIAS L.%1$s FOR PAYROLL.EMPLOYEES".formatted(name));

    assertThat(rep.error(tool, arguments)).contains("is not in the allowed schemas");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    J1 | DB2I | query_metrics | {metrics: ['last_note']}  | NOTE is masked
    J2 | DB2I | notes         | {}                        | ****
    J3 | IBMI | execute_sql   | {sql: 'SELECT * FROM J3'} | ****
    """)
  void everyToolThatRunsSqlNoticesARecreatedView(
      String name, Vocabulary vocabulary, String tool, String arguments, String expected)
      throws SQLException {
    McpClient client = Policies.as(shop.app, vocabulary, "{groups: ['rep'], region: 'EU'}");
    String call = "{name: '%s', arguments: %s}".formatted(tool, arguments);
    shop.change("CREATE VIEW L.%s AS SELECT * FROM L.PLAIN".formatted(name));
    assertThat(client.result("tools/call", call).toString()).contains("open");

    shop.change("CREATE OR REPLACE VIEW L.%s AS SELECT * FROM L.PEOPLE".formatted(name));

    assertThat(client.result("tools/call", call).toString())
        .contains(expected)
        .doesNotContain("SECRET");
  }

  @Test
  void theStatisticsOfATableThatBecameASummaryAreWithheld() throws SQLException {
    shop.change("CREATE TABLE L.C1 AS (SELECT * FROM L.PLAIN) WITH DATA");
    assertThat(rep.call("profile_table", "{table: 'C1'}").has("error")).isFalse();

    shop.change(
        "DROP TABLE L.C1; CREATE TABLE L.C1 AS (SELECT * FROM L.PEOPLE) DATA INITIALLY IMMEDIATE REFRESH DEFERRED MAINTAINED BY USER");

    assertThat(rep.error("profile_table", "{table: 'C1'}")).contains("is built on masked columns");
  }

  @Test
  void anErrorCannotQuoteWhatARecreatedViewShows() throws SQLException {
    shop.change("CREATE VIEW L.D1 AS SELECT * FROM L.PLAIN");
    String sql = "SELECT MAX(CAST(RAISE_ERROR('70001', NOTE) AS INTEGER)) FROM D1";
    assertThat(rep.query(sql).toString()).contains("open");

    shop.change("CREATE OR REPLACE VIEW L.D1 AS SELECT * FROM L.PEOPLE");

    assertThat(rep.query(sql).toString()).contains("NOTE is masked").doesNotContain("SECRET");
  }

  @Test
  void aRecreatedFunctionIsJudgedAnew() throws SQLException {
    String function =
        "CREATE FUNCTION L.E1 () RETURNS VARCHAR(20) LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(NOTE) FROM L.";
    shop.change(function + "PLAIN");
    assertThat(rep.rows("VALUES E1()").toString()).contains("open");

    shop.change("DROP FUNCTION L.E1; " + function + "PEOPLE");
    assertThat(rep.query("VALUES E1()").toString())
        .contains("reads a table that has masked columns");

    shop.change("DROP FUNCTION L.E1; " + function + "PLAIN");
    assertThat(rep.rows("VALUES E1()").toString()).contains("open");
  }

  @Test
  void aListedFunctionIsNeverGivenWhatARecreatedViewShows() throws SQLException {
    shop.change(
        "CREATE VIEW L.F1 AS SELECT * FROM L.PLAIN; CREATE FUNCTION L.LISTED (X VARCHAR(20)) RETURNS INTEGER LANGUAGE SQL RETURN 1");
    String sql = "SELECT LISTED(NOTE) FROM F1";
    shop.as("lister").rows(sql);

    shop.change("CREATE OR REPLACE VIEW L.F1 AS SELECT * FROM L.PEOPLE");

    assertThat(shop.sentDuring(() -> shop.as("lister").query(sql)))
        .isNotEmpty()
        .noneMatch(sent -> sent.contains("LISTED("));
  }

  @Test
  void aMaskOnATableThatIsCreatedLaterHoldsAtOnceInWhatIsBuiltOnIt() throws SQLException {
    assertThat(rep.query("SELECT * FROM TOMORROWS_WORK").has("error")).isTrue();
    rep.call("whoami", "{}");

    shop.change(
        """
        CREATE TABLE L.TOMORROWS_WORK (PIN VARCHAR(9)); INSERT INTO L.TOMORROWS_WORK VALUES 'SECRET';
        CREATE VIEW L.G1 AS SELECT * FROM L.TOMORROWS_WORK; CREATE LOGICAL FILE L.G2 AS SELECT * FROM L.TOMORROWS_WORK""");

    for (String name : List.of("G1", "G2", "TOMORROWS_WORK")) {
      assertThat(rep.rows("SELECT * FROM " + name)).isEqualTo(json("[{PIN: '****'}]"));
    }
  }

  @Test
  void aMaskOnAnAliasMovesWithItAtOnce() throws SQLException {
    shop.change("CREATE TABLE L.H1 (CARD VARCHAR(9)); INSERT INTO L.H1 VALUES 'SECRET'");
    assertThat(rep.rows("SELECT * FROM H1").toString()).contains("SECRET");

    shop.change("CREATE ALIAS L.CURRENT_PERIOD FOR L.H1");

    assertThat(rep.rows("SELECT * FROM H1")).isEqualTo(json("[{CARD: '****'}]"));
  }

  @ParameterizedTest
  @CsvSource({
    "I1, SYSCOLUMNSTAT, rep",
    "I2, SYSTABLESTAT, rep",
    "I3, SYSCOLUMNSTAT, anywhere",
    "I4, SYSTABLESTAT, lister"
  })
  void aViewOverTheStatisticsIsJudgedAsWhatItReads(String name, String statistics, String group)
      throws SQLException {
    shop.change(
        "CREATE VIEW L.%1$s AS SELECT * FROM QSYS2.%2$s; CREATE VIEW L.%1$sB AS SELECT * FROM L.%1$s"
            .formatted(name, statistics));

    for (String view : List.of(name, name + "B")) {
      assertThat(shop.as(group).query("SELECT * FROM " + view).path("error").asString())
          .contains("uses one of IBM's views or services");
    }
  }
}
