package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DependentsTest {
  private static String library;
  private static App app;
  private static McpClient client;

  @BeforeAll
  static void start() throws SQLException {
    library =
        Masks.library(
            """
            CREATE TABLE L.PEOPLE (ID INTEGER, PHONE DECIMAL(9, 0), CODE VARCHAR(20));
            INSERT INTO L.PEOPLE VALUES (1, 5550100, 'abcd'), (2, NULL, 'abcde');
            CREATE TABLE L.TWIN (ID INTEGER, PHONE DECIMAL(9, 0), CODE VARCHAR(20));
            INSERT INTO L.TWIN VALUES (1, 7, 'open');
            CREATE ALIAS L.FOLK FOR L.PEOPLE;
            CREATE VIEW L.SWAPPED (PHONE, ID) AS SELECT ID, PHONE FROM L.PEOPLE;
            CREATE VIEW L.COMPUTED AS SELECT ID, PHONE + 0 AS P FROM L.PEOPLE;
            CREATE VIEW L.CHOSEN AS SELECT ID FROM L.PEOPLE WHERE PHONE > 5;
            CREATE VIEW L.OVER_COMPUTED AS SELECT P FROM L.COMPUTED;
            CREATE LOGICAL FILE L.PEOPLEL1 AS SELECT ID, PHONE, CODE AS KODE FROM L.PEOPLE WITH KEY (ID);
            CREATE LOGICAL FILE L.PEOPLEL2 AS SELECT * FROM L.PEOPLE WHERE PHONE > 5 WITH KEY (ID);
            CREATE TABLE L.SUMMARY AS (SELECT ID, PHONE FROM L.PEOPLE)
              DATA INITIALLY IMMEDIATE REFRESH DEFERRED MAINTAINED BY USER;
            CREATE FUNCTION L.INNER_F () RETURNS INTEGER LANGUAGE SQL READS SQL DATA
              RETURN SELECT MAX(ID) FROM L.SWAPPED;
            CREATE FUNCTION L.OUTER_F () RETURNS INTEGER LANGUAGE SQL READS SQL DATA
              RETURN L.INNER_F();
            CREATE VIEW L.CALLING AS SELECT L.OUTER_F() AS P FROM SYSIBM.SYSDUMMY1""");
    app =
        Masks.start(
            library + ".PEOPLE: {PHONE: last4}, " + library + ".FOLK: {CODE: last4}",
            "DB2I_SCHEMA",
            library);
    client = app.client();
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PEOPLE", "FOLK"})
  void theRulesHoldUnderEitherName(String table) {
    assertThat(client.rows("SELECT * FROM " + table + " ORDER BY ID"))
        .isEqualTo(
            json("[{ID: 1, PHONE: '***0100', CODE: '****'}, {ID: 2, PHONE: null, CODE: '*bcde'}]"));
  }

  @Test
  void masksFollowColumnsAndNotNames() {
    assertThat(client.rows("SELECT * FROM SWAPPED WHERE PHONE = 1"))
        .isEqualTo(json("[{PHONE: 1, ID: '***0100'}]"));
    assertThat(client.rows("SELECT * FROM TWIN WHERE PHONE = 7"))
        .isEqualTo(json("[{ID: 1, PHONE: 7, CODE: 'open'}]"));
  }

  @Test
  void aLogicalFileHasItsFilesMasksAndHidesFieldsOfUnknownOrigin() {
    assertThat(client.rows("SELECT * FROM PEOPLEL1 WHERE ID = 1"))
        .isEqualTo(json("[{ID: 1, PHONE: '***0100', KODE: '****'}]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMPUTED", "CHOSEN", "OVER_COMPUTED", "PEOPLEL2", "SUMMARY", "CALLING"})
  void whatCannotBeFollowedIsRefused(String dependent) {
    assertThat(client.query("SELECT * FROM " + dependent).path("error").asString())
        .startsWith("Column masking rejected the query: ")
        .contains(dependent + " is built on masked columns");
  }

  @Test
  void aViewMadeAfterTheCatalogWasReadIsMaskedToo() throws SQLException {
    client.rows("SELECT * FROM SWAPPED");
    Masks.execute(library, "CREATE VIEW L.LATE AS SELECT PHONE FROM L.PEOPLE WHERE ID = 1");

    assertThat(client.rows("SELECT * FROM LATE")).isEqualTo(json("[{PHONE: '***0100'}]"));
  }

  @Test
  void aTableAlteredSinceTheCatalogWasReadCannotMoveAMask() throws SQLException {
    Masks.execute(library, "CREATE TABLE L.GROWING (K INTEGER); INSERT INTO L.GROWING VALUES 1");
    String starThatStays = "SELECT * FROM (SELECT * FROM GROWING), PEOPLE WHERE ID = K";
    client.rows(starThatStays);
    Masks.execute(library, "ALTER TABLE L.GROWING ADD COLUMN MORE INTEGER");

    assertThat(client.rows(starThatStays))
        .isEqualTo(json("[{K: 1, MORE: null, ID: 1, PHONE: '***0100', CODE: '****'}]"));
  }

  @Test
  void anErrorAboutDataKeepsOnlyItsCodes() {
    assertThat(
            client.query("SELECT PHONE FROM PEOPLE WHERE 1 / (ID - 1) = 1").get("error").asString())
        .contains("SQLCODE -802", "withheld");
  }

  @Test
  void aMaskThatDoesNotFitIsLoggedOnceAndItsTableRefused() {
    List<String> logged = new ArrayList<>();
    Logger log = Logger.getLogger(PolicyMonitor.class.getName());
    log.setFilter(record -> !logged.add(record.getMessage()));
    try (App wrong = Masks.start("SALES.CUSTOMERS: {TAXID: redact}, SALES.GONE: {A: redact}")) {
      assertThat(wrong.client().query("SELECT NAME FROM CUSMAS").get("error").asString())
          .contains("a mask on TAXID, a column that it lacks")
          .doesNotContain("masks.yaml");
      assertThat(wrong.client().query("SELECT NAME FROM MAILING_LIST").has("error")).isTrue();
      assertThat(wrong.client().rows("SELECT * FROM ITEMS")).isNotEmpty();
      wrong.bean(PolicyMonitor.class).reviewWhatIsDue();
      wrong.bean(PolicyMonitor.class).reviewWhatIsDue();
      assertThat(
              wrong
                  .client()
                  .call("whoami", "{}")
                  .at("/systems/0/masks")
                  .findValuesAsString("not_in_force"))
          .containsExactly(
              "The table has no such column, so statements on it are refused.",
              "This system has no table of that name.");
    } finally {
      log.setFilter(null);
    }
    assertThat(logged)
        .satisfiesExactly(
            line -> assertThat(line).contains("masks.yaml:2", "has no column TAXID"),
            line -> assertThat(line).contains("masks.yaml:2", "has no table SALES.GONE"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SALES.CUSTOMER",
        "SALE.CUSTOMERS",
        "SLAES.CUSTOMRES",
        "SALES.CUSMAST",
        "ARCHIVE.CUSTOMERS"
      })
  void aMaskOnAMisspeltTableClosesTheOneItMayMean(String misspelt) {
    try (App wrong = Masks.start(misspelt + ": {TAX_ID: redact}")) {
      assertThat(wrong.client().query("SELECT TAX_ID FROM CUSTOMERS").get("error").asString())
          .contains("SALES.CUSTOMERS may be the table meant by a mask");
      assertThat(wrong.client().query("SELECT NAME FROM MAILING_LIST").has("error")).isTrue();
      assertThat(wrong.client().rows("SELECT * FROM ITEMS")).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SALES.CUSTOMER: {SSN: redact}",
        "ARCHIVE.CUSTOMERS: {SSN: redact}",
        "SALES.CUSTOMERS2: {TAX_ID: redact}, SALES.CUSTOMERS: {TAX_ID: redact}"
      })
  void aMaskForAnotherSystemsTableDoesNoHarm(String masks) {
    try (App other = Masks.start(masks)) {
      assertThat(other.client().rows("SELECT TAX_ID FROM CUSTOMERS")).isNotEmpty();
    }
  }
}
