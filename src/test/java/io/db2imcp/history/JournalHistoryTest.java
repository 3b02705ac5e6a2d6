package io.db2imcp.history;

import static io.db2imcp.history.Site.changes;
import static io.db2imcp.history.Site.history;
import static io.db2imcp.history.Site.warnings;
import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class JournalHistoryTest {
  private static Site site;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    site = new Site("HISTJRN");
    Path yaml =
        Scratch.file(
            "business.yaml",
            """
            version: 1
            annotations:
              HISTJRN.AFTERS: { decimals: { AMT: 2 } }
            """);
    app = App.start(site.settings("MCP_CUSTOM_TOOLS", yaml.toString()));
    client = app.client();
  }

  @AfterAll
  static void stop() throws SQLException {
    app.close();
    site.close();
  }

  private static JsonNode customer(int number, String since) {
    return history(
        client,
        "{schema: 'sales', table: 'cusmas', key: {custno: %d}, since: '%s'}"
            .formatted(number, since));
  }

  @Test
  void theExampleInTheManualIsWhatTheDemoAnswers() {
    Matcher blocks =
        Pattern.compile("(?s)```json\n(.*?)```.*?```json\n(.*?)```")
            .matcher(Scratch.read(Path.of("docs/history.md")));
    assertThat(blocks.find()).isTrue();

    try (App demo = App.start(site.settings("MCP_CUSTOM_TOOLS", "liberty/business"))) {
      assertThat(demo.client().callStrictly("row_history", blocks.group(1)))
          .isEqualTo(json(blocks.group(2)));
      assertThat(demo.lastAudit().get("columns").toString())
          .contains("CUSTOMERS.CUSTNO", "CUSTOMERS.NAME", "CUSTOMERS.CREDIT_LIMIT")
          .doesNotContain("CITY", "EMAIL");
      assertThat(demo.lastAudit().get("rowCount").asInt()).isEqualTo(2);
    }
  }

  @Test
  void aDeletedRowIsFoundByItsImages() {
    JsonNode result = customer(1601, "2026-10-01");

    assertThat(result.get("data").findValuesAsString("user")).containsExactly("BATCH", "MWEBER");
    assertThat(changes(result))
        .satisfiesExactly(
            change -> assertThat(change).startsWith("delete {CUSTNO:1601,NAME:Åberg Marine AB,"),
            change -> assertThat(change).startsWith("insert").contains("EMAIL:null"));
    assertThat(warnings(result)).isEqualTo("No row has this key now.");
  }

  @Test
  void aRollbackMarksTheChangeThatItUndid() {
    JsonNode data = customer(1002, "2026-12-01").get("data");

    assertThat(data.findValuesAsString("action")).containsExactly("rollback", "update");
    assertThat(data.at("/1/rolled_back").asBoolean()).isTrue();
    assertThat(data.at("/0/after")).isEqualTo(data.at("/1/before"));
  }

  @Test
  void noEntriesAreNeverReportedAsNoChange() {
    JsonNode result = customer(1003, "2020-01-01");

    assertThat(result.get("data")).isEmpty();
    assertThat(result.get("searched_from").asString()).isEqualTo("2026-06-01 00:00:00.000000");
    assertThat(warnings(result))
        .contains("does not show that the row never changed", "only from 2026-06-01 00:00:00");
    assertThat(
            warnings(
                history(
                    client,
                    "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1003}, until: '2026-09-30'}")))
        .contains("Only 7 days were searched. The journal reaches back to 2026-06-01");
    assertThat(
            warnings(
                history(
                    client,
                    "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}, until: '2020-01-01'}")))
        .contains("Nothing is known of earlier ones");
  }

  @Test
  void aCutListSaysHowToGetTheRest() {
    String ask =
        "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}, since: '2026-07-01', %s}";
    JsonNode first = history(client, ask.formatted("limit: 2"));

    assertThat(first.get("truncated").asBoolean()).isTrue();
    assertThat(first.at("/data/1/time").asString()).isEqualTo("2026-09-02 14:05:11.000000");
    assertThat(warnings(first)).contains("until set to the time of the oldest change shown");
    assertThat(
            history(client, ask.formatted("until: '2026-09-02 14:05:11.000000'"))
                .get("data")
                .findValuesAsString("time"))
        .containsExactly("2026-09-02 14:05:11.000000", "2026-07-14 09:12:40.000000");
  }

  @Test
  void aKeyIsFollowedThroughEveryRecordThatHeldIt() throws SQLException {
    site.run(
        "CREATE TABLE MOVES (K VARCHAR(5) NOT NULL PRIMARY KEY, V INT NOT NULL)",
        "INSERT INTO MOVES VALUES ('A', 1), ('AB', 1), ('A B', 1)",
        "DELETE FROM MOVES WHERE K = 'A'",
        "UPDATE MOVES SET V = 2 WHERE K = 'AB'",
        "UPDATE MOVES SET K = 'A  ' WHERE K = 'AB'",
        "UPDATE MOVES SET V = V",
        "UPDATE MOVES SET K = 'C' WHERE K = 'A'",
        "UPDATE MOVES SET V = 3");

    assertThat(changes(history(client, "{table: 'MOVES', key: {K: 'A'}}")))
        .containsExactly(
            "update {K:A  } {K:C}",
            "update {} {}",
            "update {K:AB} {K:A  }",
            "delete {K:A,V:1}",
            "insert {K:A,V:1}");
  }

  @Test
  void withOnlyAfterImagesTheValuesBeforeComeFromThePreviousEntry() throws SQLException {
    site.run(
        "CREATE PHYSICAL FILE AFTERS (K DECIMAL(5, 0), AMT NUMERIC(7, 0)) WITH UNIQUE KEY (K) JOURNAL AFTER",
        "CREATE LOGICAL FILE AFTERSL1 AS SELECT * FROM AFTERS WITH KEY (AMT)",
        "INSERT INTO AFTERS VALUES (1, 100), (2, 200)",
        "UPDATE AFTERS SET AMT = -150 WHERE K = 1",
        "DELETE FROM AFTERS WHERE K = 1");
    JsonNode result = history(client, "{table: 'AFTERSL1', key: {K: 1}}");

    assertThat(changes(result))
        .containsExactly(
            "delete {K:1,AMT:-150}", "update {AMT:100} {AMT:-150}", "insert {K:1,AMT:100}");
    assertThat(warnings(result))
        .contains(
            "only after images", "its physical file, HISTJRN.AFTERS", "AMT has 2 implied decimals");

    JsonNode later =
        history(
            client,
            "{table: 'AFTERS', key: {K: 1}, since: '%s'}"
                .formatted(result.at("/data/1/time").asString()));
    assertThat(changes(later)).containsExactly("delete {K:1,AMT:-150}", "update {K:1,AMT:-150}");
    assertThat(later.at("/data/1/note").asString()).contains("after is the whole row");
  }

  @Test
  void anImageThatCannotBeDecodedStillGivesWhoAndWhen() throws SQLException {
    site.run(
        "CREATE TABLE NOTES (BODY CLOB(1K), K INT NOT NULL PRIMARY KEY)",
        "INSERT INTO NOTES VALUES ('a', 1), ('b', 2)",
        "UPDATE NOTES SET BODY = 'c' WHERE K = 2",
        "CREATE TABLE GROWN (K INT NOT NULL PRIMARY KEY)",
        "INSERT INTO GROWN VALUES 1, 2",
        "DELETE FROM GROWN WHERE K = 2",
        "ALTER TABLE GROWN ADD COLUMN V INT DEFAULT 0",
        "UPDATE GROWN SET V = 5");
    JsonNode notes = history(client, "{table: 'NOTES', key: {K: 2}}");
    JsonNode grown = history(client, "{table: 'GROWN', key: {K: 1}}");

    assertThat(changes(notes)).containsExactly("update", "insert");
    assertThat(notes.at("/data/0/job").asString()).endsWith("/QUSER/QZDASOINIT");
    assertThat(notes.at("/data/0/note").asString())
        .isEqualTo("No values, because column BODY has the type CLOB.");
    assertThat(changes(grown)).containsExactly("update {V:0} {V:5}", "insert");
    assertThat(grown.at("/data/1/note").asString()).contains("has been altered since");
    assertThat(warnings(grown)).contains("which is not certain");
    assertThat(changes(history(client, "{table: 'GROWN', key: {K: 2}}")))
        .containsExactly("delete", "insert");
  }

  @Test
  void anAliasChoosesTheMember() throws SQLException {
    site.run(
        "CREATE PHYSICAL FILE YEARS (K DECIMAL(3, 0), V CHAR(3)) WITH UNIQUE KEY (K) MEMBERS (THIS, LAST) JOURNAL BOTH",
        "CREATE ALIAS LAST_YEAR FOR YEARS (LAST)",
        "INSERT INTO YEARS VALUES (1, 'new')",
        "INSERT INTO LAST_YEAR VALUES (1, 'old')");
    JsonNode first = history(client, "{table: 'YEARS', key: {K: 1}}");

    assertThat(changes(first)).containsExactly("insert {K:1,V:new}");
    assertThat(warnings(first)).contains("only THIS was read", "HISTJRN.LAST_YEAR");
    assertThat(changes(history(client, "{table: 'LAST_YEAR', key: {K: 1}}")))
        .containsExactly("insert {K:1,V:old}");
  }

  @Test
  void aReadPastItsLimitStopsAndSaysHowToGoOn() throws SQLException {
    site.run(
        "CREATE TABLE WIDE (K INT NOT NULL PRIMARY KEY, V INT, PAD CHAR(31990))",
        "INSERT INTO WIDE VALUES (1, 0, '')");
    for (int i = 0; i < 70; i++) {
      site.run("UPDATE WIDE SET V = V + 1");
    }
    JsonNode newest = history(client, "{table: 'WIDE', key: {K: 1}}");
    String until = newest.get("data").get(newest.get("count").asInt() - 1).get("time").asString();
    JsonNode oldest = history(client, "{table: 'WIDE', key: {K: 1}, until: '%s'}".formatted(until));

    assertThat(newest.get("truncated").asBoolean()).isTrue();
    assertThat(warnings(newest)).contains("limit of 125 journal entries", "call again with until");
    assertThat(
            Stream.of(newest, oldest)
                .flatMap(part -> part.get("data").valueStream())
                .map(change -> change.at("/after/V").asInt())
                .distinct())
        .containsExactlyElementsOf(IntStream.rangeClosed(0, 70).map(i -> 70 - i).boxed().toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          table: 'ORD#X', key: {ORDERNO: 0}                | STRJRNPF
          table: 'CUSTOMER_CONTACTS', key: {CUSTNO: 1}     | has no history of its own
          table: 'CUSTOMER', key: {CUSTNO: 1}              | CUSTOMERS
          table: 'CUSTOMERS', key: {}                      | from 1 to 30 columns
          table: 'CUSTOMERS', key: {CUSNO: 1}              | CUSTNO
          table: 'CUSTOMERS', key: {CUSTNO: null}          | a text or a number
          table: 'CUSTOMERS', key: '{"CUSTNO": 1001, "NAME": null}' | cannot take null
          table: 'CUSTOMERS', key: {CUSTNO: [1]}           | a text or a number
          table: 'CUSTOMERS', key: {CUSTNO: 1.5}           | with 0 of them after the point
          table: 'CUSTOMERS', key: {CUSTNO: '1e999999999'} | at most 10 digits
          table: 'CUSTOMERS', key: {CUSTNO: 9999999999}    | at most 10 digits
          table: 'CUSTOMERS', key: {CUSTNO: '1 OR 1=1'}    | must be a number
          table: 'CUSTOMERS', key: {CUSTNO: 1, custno: 2}  | twice
          table: 'CUSTOMERS', key: {COUNTRY: 'DEU'}        | at most 2 characters
          table: 'CUSTOMERS', key: {COUNTRY: 'DE'}         | more than one row of SALES.CUSTOMERS. A unique key of it is CUSTNO
          table: 'EDGE_VALUES', key: {DOCUMENT: 'a'}       | cannot be part of key
          table: 'EDGE_VALUES', key: {ON_DATE: '2026-2-30'} | YYYY-MM-DD
          table: 'CUSTOMERS', key: {CUSTNO: 1}, since: 'May'        | since must be a real date
          table: 'CUSTOMERS', key: {CUSTNO: 1}, since: '9999-01-01' | later than the system's time
          table: 'CUSTOMERS', key: {CUSTNO: 1}, since: '2026-02-01', until: '2026-01-01' | later than until
          table: 'CUSTOMERS', key: {CUSTNO: 1}, source: 'log'       | journal or temporal
          table: 'CUSTOMERS', key: {CUSTNO: 1}, source: 'temporal'  | not a temporal table
          """)
  void badInputNamesItsCause(String arguments, String cause) {
    assertThat(client.error("row_history", "{schema: 'SALES', " + arguments + "}")).contains(cause);
  }

  @Test
  void theJournalsOfASystemAreReadOnlySoOften() {
    String ask = "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}, since: '2026-01-01'}";
    try (App limited = App.start(site.settings("QUERY_JOURNAL_RATE", "1"))) {
      history(limited.client(), ask);

      assertThat(limited.client().error("row_history", ask)).contains("QUERY_JOURNAL_RATE");
    }
  }

  @Test
  void missingAuthoritySaysWhatToGrantAndNamesNoHiddenLibrary() throws Exception {
    try (HostServer host =
            StandIn.at("127.0.0.91")
                .rewrite("(?s).*DISPLAY_JOURNAL.*", "DELETE FROM QSYS2.SYSTABLES")
                .start();
        App real =
            Site.throughJt400(host, site.settings("QUERY_ALLOWED_SCHEMAS", "SALES,HISTJRN"))) {
      assertThat(
              real.client()
                  .error(
                      "row_history",
                      "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}, since: '2026-07-01'}"))
          .contains("-551", "needs *USE authority")
          .doesNotContain("SYSTABLES");
    }
  }

  /** What a real system can answer and the demo does not, through the real driver. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          J.MINIMIZED_ENTRY_DATA,          | '1' AS MINIMIZED_ENTRY_DATA,    | only the changed bytes
          AS IMAGE_LENGTH                  | + 1 AS IMAGE_LENGTH             | the image has 214 bytes, and the columns add up to 213
          J.NULL_VALUE_INDICATORS          | ' '                             | which columns are null
          HAS_FLDPROC                      | 'Y' AS HAS_FLDPROC              | has a field procedure
          SELECT J.JOURNAL_ENTRY_TYPE      | SELECT 'CR' AS JOURNAL_ENTRY_TYPE | was cleared, last at 2026-11-23 16:47:55.000000 by JLINDE
          QSYS2.DISPLAY_JOURNAL            | QSYS2.MISSING                   | This needs QSYS2.DISPLAY_JOURNAL
          QSYS2.JOURNAL_RECEIVER_INFO      | QSYS2.MISSING                   | SF99704 level 20
          ATTACH_TIMESTAMP IS NOT NULL     | 1 = 0                           | needs *USE authority
          """)
  void whatAHostLacksIsSaid(String sent, String instead, String said) throws Exception {
    try (HostServer host = StandIn.at("127.0.0.91").rewrite(sent, instead).start();
        App real = Site.throughJt400(host, site.settings())) {
      JsonNode result =
          real.client()
              .call(
                  "row_history",
                  "{schema: 'SALES', table: 'CUSTOMERS', key: {CUSTNO: 1001}, since: '2026-07-01'}");

      assertThat(result.toString()).contains(said);
      assertThat(result.findValues("after")).isEmpty();
      if (!result.path("data").isEmpty()) {
        assertThat(warnings(result)).contains("which is not certain");
      }
    }
  }
}
