package io.db2imcp.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.export.Download;
import io.db2imcp.export.Exports;
import io.db2imcp.export.LinkId;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code columns} of a record. A star marks one that was masked. */
class ColumnsReadTest {
  private static App app;

  @BeforeAll
  static void start() {
    Path masks =
        Scratch.file(
            "masks.yaml",
            """
            version: 1
            masking:
              SALES.CUSTOMERS: {EMAIL: redact, TAX_ID: last4}
              LEGACY.INVHDR: {IHAMT: redact}
            """);
    app =
        App.start(
            Map.of(
                "MCP_CUSTOM_TOOLS",
                masks.toString(),
                "EXPORT_ENABLED",
                "true",
                "EXPORT_DIR",
                Scratch.folder().toString()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static List<String> lastColumns(App of) {
    return of.lastAudit()
        .get("columns")
        .valueStream()
        .map(
            column -> column.get("name").asString() + (column.get("masked").asBoolean() ? "*" : ""))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      VALUES 1 | ''
      SELECT CUTXID FROM CUSMAS WHERE COUNTRY > CITY | SALES.CUSTOMERS.TAX_ID* SALES.CUSTOMERS.COUNTRY SALES.CUSTOMERS.CITY
      WITH A AS (SELECT * FROM ITEMS) SELECT * FROM A | SALES.ITEMS.ITEMNO SALES.ITEMS.DESCR SALES.ITEMS.PRICE
      SELECT ADDRESS FROM MAILING_LIST | SALES.MAILING_LIST.ADDRESS* SALES.CUSTOMER_CONTACTS.MAIL* SALES.CUSTOMERS.EMAIL*
      SELECT IHAMT, IHSTAT FROM LEGACY.INVHDRL1 | LEGACY.INVHDRL1.IHAMT* LEGACY.INVHDR.IHAMT* LEGACY.INVHDRL1.IHSTAT LEGACY.INVHDR.IHSTAT
      SELECT COUNT(*) FROM SALES_REPORTING.REVENUE_BY_COUNTRY | SALES.ORDERS.TOTAL SALES.ORDERS.ORDER_DATE SALES.ORDERS.CUSTNO SALES.CUSTOMERS.CUSTNO SALES.CUSTOMERS.COUNTRY
      """)
  void aQueryIsFollowedDownToItsBaseColumns(String sql, String columns) {
    app.client().rows(sql);

    assertThat(lastColumns(app)).containsExactlyInAnyOrder(StringUtils.split(columns));
  }

  @Test
  void dependentsAreFollowedWhereNothingIsMasked() throws SQLException {
    String library = "A" + Demo.newSuffix();
    TestSystem.demo(Map.of())
        .execute(
            "CREATE SCHEMA " + library,
            "CREATE TABLE "
                + library
                + ".M AS (SELECT CITY, COUNTRY FROM SALES.CUSTOMERS WHERE CUSTNO < 1003) DATA INITIALLY IMMEDIATE REFRESH DEFERRED MAINTAINED BY USER",
            "CREATE VIEW "
                + library
                + ".V AS SELECT SALES.CUSTOMER_EMAIL(1002) AS E FROM SYSIBM.SYSDUMMY1");
    Map<String, List<String>> cases =
        Map.of(
            "SELECT TIN FROM CUSTOMER_CONTACTS",
            List.of("SALES.CUSTOMER_CONTACTS.TIN", "SALES.CUSTOMERS.TAX_ID"),
            "SELECT IHAMT FROM LEGACY.INVHDRL2",
            List.of("LEGACY.INVHDRL2.IHAMT", "LEGACY.INVHDR.IHAMT"),
            "VALUES CUSTOMER_EMAIL(1002)",
            List.of("SALES.CUSTOMERS.CUSTNO", "SALES.CUSTOMERS.EMAIL"),
            "SELECT E FROM " + library + ".V",
            List.of(library + ".V.E", "SALES.CUSTOMERS.CUSTNO", "SALES.CUSTOMERS.EMAIL"),
            "SELECT CITY FROM " + library + ".M",
            List.of(library + ".M.CITY", "SALES.CUSTOMERS.CITY", "SALES.CUSTOMERS.CUSTNO"));
    try (App open = App.start(Map.of())) {
      cases.forEach(
          (sql, columns) -> {
            open.client().rows(sql);

            assertThat(lastColumns(open)).as(sql).containsExactlyInAnyOrderElementsOf(columns);
            assertThat(open.lastAudit().has("columnsIncomplete")).as(sql).isFalse();
          });
    }
  }

  @Test
  void aCallThatIsNotFollowedMarksTheRecordAndWhoSawCountsIt() throws IOException {
    Path log = Scratch.folder().resolve("audit.jsonl");
    try (App open = App.start(Map.of("MCP_AUDIT_LOG", log.toString()))) {
      open.client().rows("SELECT LOW2KEY FROM QSYS2.SYSCOLUMNSTAT WHERE 1 = 0");
      open.client().rows("SELECT IHAMT FROM LEGACY.INVHDR");
    }
    List<ColumnSearch.Match> seen = new ArrayList<>();

    List<ColumnSearch.Unfollowed> doubts = new ArrayList<>();
    assertThat(
            ColumnSearch.find(
                new ColumnSearch.Question("LEGACY.INVHDR.IHAMT", null, null),
                List.of(log),
                seen::add,
                doubts::add))
        .isZero();
    assertThat(doubts).hasSize(1);
    assertThat(seen).hasSize(1);
  }

  @Test
  void aValueThatComesBackInAnErrorCountsAsSeen() throws IOException {
    Path log = Scratch.file("audit.jsonl", "");
    try (App open = App.start(Map.of("MCP_AUDIT_LOG", log.toString()))) {
      open.client()
          .query("SELECT CAST(RAISE_ERROR('70001', CITY) AS INTEGER) FROM SALES.CUSTOMERS");
      open.client().query("SELECT CITY, NOWHERE FROM SALES.CUSTOMERS");
    }
    List<ColumnSearch.Match> seen = new ArrayList<>();

    ColumnSearch.find(
        new ColumnSearch.Question("SALES.CUSTOMERS.CITY", null, null),
        List.of(log),
        seen::add,
        call -> {});

    assertThat(seen)
        .extracting(ColumnSearch.Match::via)
        .containsExactly("execute_query error -438");
  }

  @Test
  void storedStatisticsShowValuesAndSoCountAsReading() {
    app.client().call("profile_table", "{table: 'CUSTOMERS', columns: ['CITY', 'TAX_ID']}");

    assertThat(lastColumns(app)).containsExactly("SALES.CUSTOMERS.CITY", "SALES.CUSTOMERS.TAX_ID*");
  }

  @Test
  void anExportKeepsItsColumnsForTheRecordsOfItsDownloads() throws IOException {
    String url =
        app.client()
            .call("export_query", "{sql: 'SELECT TAX_ID FROM CUSTOMERS', format: 'csv'}")
            .get("url")
            .asString();

    assertThat(lastColumns(app)).containsExactly("SALES.CUSTOMERS.TAX_ID*");
    try (Download download =
        app.bean(Exports.class)
            .find(new LinkId(StringUtils.substringAfterLast(url, "/")))
            .orElseThrow()) {
      assertThat(download.export().columns())
          .containsExactly(new ColumnRead("SALES.CUSTOMERS.TAX_ID", true));
    }
  }
}
