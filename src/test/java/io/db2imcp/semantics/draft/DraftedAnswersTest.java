package io.db2imcp.semantics.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Drafts libraries in the styles of several ERP packages, loads each unedited, and asks it. */
class DraftedAnswersTest {
  private static final String JD_EDWARDS =
      """
      CREATE PHYSICAL FILE ~.F0005 (DRSY CHAR(4), DRRT CHAR(2), DRKY CHAR(10), DRDL01 CHAR(30)) WITH UNIQUE KEY (DRSY, DRRT, DRKY);
      LABEL ON TABLE ~.F0005 IS 'User Defined Codes';
      LABEL ON COLUMN ~.F0005 (DRDL01 TEXT IS 'Description');
      INSERT INTO ~.F0005 VALUES ('01', '01', '       NOR', 'North'), ('01', '01', '       SOU', 'South'), ('01', '01', '       WES', 'West'), ('00', 'PY', '         1', 'Cash'), ('00', 'PY', '         2', 'Cheque');
      CREATE PHYSICAL FILE ~.F0101 (ABAN8 NUMERIC(8, 0), ABALPH CHAR(40), ABAC01 CHAR(3), ABAC02 CHAR(3), ABTAX CHAR(20), ABUPMJ NUMERIC(6, 0)) WITH UNIQUE KEY (ABAN8);
      LABEL ON TABLE ~.F0101 IS 'Address Book Master';
      LABEL ON COLUMN ~.F0101 (ABAN8 TEXT IS 'Address Number', ABALPH TEXT IS 'Name - Alpha', ABAC01 TEXT IS 'Category Code - Region', ABAC02 TEXT IS 'Size', ABTAX TEXT IS 'Tax ID', ABUPMJ TEXT IS 'Date - Opened');
      INSERT INTO ~.F0101 SELECT N, 'Firm ' CONCAT N, CASE MOD(N, 3) WHEN 0 THEN 'NOR' WHEN 1 THEN 'SOU' ELSE 'WES' END, CHAR(1 + MOD(N, 2)), '123456789', 110040 + N FROM ~N.N WHERE N <= 12;
      CREATE PHYSICAL FILE ~.F4211 (SDDOCO NUMERIC(8, 0), SDAN8 NUMERIC(8, 0), SDSHAN NUMERIC(8, 0), SDTRDJ NUMERIC(6, 0), SDUPRC DECIMAL(15, 0), SDAEXP DECIMAL(15, 0), SDFEA DECIMAL(15, 0), SDCRCD CHAR(3)) WITH UNIQUE KEY (SDDOCO);
      LABEL ON TABLE ~.F4211 IS 'Sales Order Detail File';
      LABEL ON COLUMN ~.F4211 (SDDOCO TEXT IS 'Document Number', SDAN8 TEXT IS 'Address Number', SDSHAN TEXT IS 'Address Number - Ship To', SDTRDJ TEXT IS 'Date - Order/Transaction', SDUPRC TEXT IS 'Amount - Price per Unit', SDAEXP TEXT IS 'Amount - Extended Price', SDFEA TEXT IS 'Amount - Foreign Extended Price', SDCRCD TEXT IS 'Currency Code - From');
      INSERT INTO ~.F4211 SELECT N, 1 + MOD(N, 12), 1 + MOD(N, 7), 121100 + N, 99900, N * 1013, N * 77, CASE MOD(N, 2) WHEN 0 THEN 'EUR' ELSE 'JPY' END FROM ~N.N;
      CREATE PHYSICAL FILE ~.F0411 (RPDOC NUMERIC(8, 0), RPAN8 NUMERIC(8, 0), RPAG DECIMAL(15, 0)) WITH UNIQUE KEY (RPDOC);
      LABEL ON TABLE ~.F0411 IS 'Accounts Payable Ledger';
      LABEL ON COLUMN ~.F0411 (RPDOC TEXT IS 'Document Number', RPAN8 TEXT IS 'Address Number', RPAG TEXT IS 'Amount - Gross');
      INSERT INTO ~.F0411 SELECT N, 1 + MOD(N, 5), N * 31 FROM ~N.N;
      """;

  private static final String BPCS =
      """
      CREATE PHYSICAL FILE ~.RCM (CCUST DECIMAL(8, 0), CNME CHAR(30), CRDOL DECIMAL(11, 2));
      CREATE LOGICAL FILE ~.RCML01 AS SELECT * FROM ~.RCM WITH UNIQUE KEY (CCUST);
      LABEL ON TABLE ~.RCM IS 'Customer File';
      LABEL ON COLUMN ~.RCM (CCUST TEXT IS 'Customer Number', CNME TEXT IS 'Name', CRDOL TEXT IS 'Credit Limit');
      INSERT INTO ~.RCM SELECT N, 'Firm ' CONCAT N, 5000 FROM ~N.N WHERE N <= 9;
      CREATE PHYSICAL FILE ~.ECH (HID CHAR(2), HORD DECIMAL(8, 0), HSHIP DECIMAL(8, 0), HCUST DECIMAL(8, 0), HCTYP DECIMAL(8, 0), HEDTE DECIMAL(8, 0), HCURR CHAR(3)) WITH UNIQUE KEY (HORD);
      LABEL ON TABLE ~.ECH IS 'Sales Order Header';
      LABEL ON COLUMN ~.ECH (HID TEXT IS 'Record ID', HORD TEXT IS 'Order Number', HSHIP TEXT IS 'Ship-to', HCUST TEXT IS 'Bill-to Customer', HCTYP TEXT IS 'Customer Type', HEDTE TEXT IS 'Entry Date', HCURR TEXT IS 'Currency');
      INSERT INTO ~.ECH SELECT 'CH', 7000 + N, 1 + MOD(N, 4), 1 + MOD(N, 9), 1 + MOD(N, 2), 20240115 + 10000 * MOD(N, 2), CASE MOD(N, 3) WHEN 0 THEN 'GBP' ELSE 'USD' END FROM ~N.N WHERE N <= 20;
      CREATE PHYSICAL FILE ~.ECL (LORD DECIMAL(8, 0), LLINE DECIMAL(4, 0), LQORD DECIMAL(11, 3), LNET DECIMAL(14, 4)) WITH UNIQUE KEY (LORD, LLINE);
      LABEL ON TABLE ~.ECL IS 'Sales Order Lines';
      LABEL ON COLUMN ~.ECL (LORD TEXT IS 'Order Number', LLINE TEXT IS 'Line Number', LQORD TEXT IS 'Qty Ordered', LNET TEXT IS 'Net Price');
      INSERT INTO ~.ECL SELECT 7001 + MOD(N, 20), N, N, 2.5 FROM ~N.N;
      CREATE PHYSICAL FILE ~.HPH (PHORD DECIMAL(8, 0)) WITH UNIQUE KEY (PHORD);
      LABEL ON TABLE ~.HPH IS 'Purchase Order Header';
      LABEL ON COLUMN ~.HPH (PHORD TEXT IS 'Order Number');
      INSERT INTO ~.HPH SELECT 7000 + N FROM ~N.N WHERE N <= 20;
      """;

  /** No texts and few keys, as files that came from a System/36 have. */
  private static final String SYSTEM_36 =
      """
      CREATE PHYSICAL FILE ~.ARTRAN (ATSEQ NUMERIC(5, 0), ATMM NUMERIC(2, 0), ATDD NUMERIC(2, 0), ATYY NUMERIC(2, 0), ATAMT NUMERIC(9, 0), ATBAL NUMERIC(9, 0));
      INSERT INTO ~.ARTRAN SELECT N, 1 + MOD(N, 12), 1 + MOD(N, 28), MOD(98 + MOD(N, 4), 100), N * 150, N * 999 FROM ~N.N;
      CREATE PHYSICAL FILE ~.PRTLOG (PLSEQ NUMERIC(5, 0), PLPAGE NUMERIC(3, 0)) WITH UNIQUE KEY (PLSEQ);
      INSERT INTO ~.PRTLOG SELECT N, 1 FROM ~N.N;
      """;

  /** The script may read the numbers from 1 to 60 in ~N.N. */
  private static String library(String script) throws SQLException {
    String numbers =
        IntStream.rangeClosed(1, 60).mapToObj(n -> "(" + n + ")").collect(Collectors.joining(", "));
    String start =
        "CREATE SCHEMA ~;\nCREATE SCHEMA ~N;\nCREATE TABLE ~N.N (N INTEGER);\nINSERT INTO ~N.N VALUES "
            + numbers
            + ";\n";
    return "D" + OwnLibraries.create((start + script).replace("~", "D~"));
  }

  private static String draft(String library) {
    try (App app = App.start(Map.of())) {
      return DraftTest.draft(app, library);
    }
  }

  @Test
  void aDraftTakesTheNamesOfTheFileThatItReplaces() {
    String yaml;
    try (App withExamples = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"))) {
      yaml = DraftTest.draft(withExamples, "ERP");
    }

    try (App app = load(yaml)) {
      assertThat(
              app.client()
                  .call(
                      "query_metrics",
                      "{metrics: ['sales_order_detail_extended_price'], by: ['date:year']}")
                  .at("/data/0/sales_order_detail_extended_price")
                  .decimalValue())
          .isEqualByComparingTo("1242599.85");
    }
  }

  /** Every definition must be usable. */
  private static App load(String yaml) {
    App app = App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("draft.yaml", yaml).toString()));
    assertThat(app.client().call("list_metrics", "{}").path("warnings")).isEmpty();
    return app;
  }

  private static String question(String metric, String... by) {
    return "{metrics: ['%s'], by: ['%s']}".formatted(metric, String.join("', '", by));
  }

  /** Gives the answer's warnings. */
  private static String agrees(App app, String question, String sql) {
    JsonNode answer = app.client().call("query_metrics", question);
    assertThat(answer.has("data")).as("rows in %s", answer).isTrue();
    assertThat(rows(answer))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(rows(app.client().query(sql)));
    return answer.path("warnings").toString();
  }

  private static List<List<String>> rows(JsonNode result) {
    return result
        .path("data")
        .valueStream()
        .map(
            row ->
                row.valueStream()
                    .map(
                        value ->
                            value
                                .asString()
                                .strip()
                                .replaceFirst("(\\.\\d*?)0+$", "$1")
                                .replaceFirst("\\.$", ""))
                    .toList())
        .toList();
  }

  @Test
  void theExampleLibraryAnswersSalesByYearAndSaysWhatIsGuessed() {
    String yaml = draft("ERP");
    assertThat(yaml)
        .contains(
            "RVDUE: mmddyyyy",
            "RVDATE: yyyyddd",
            "IMCOST: 4",
            "ODFAMT: 2",
            "CMTAX: last4",
            "CDTYP = 'RG'",
            "CDTYP = 'SE'")
        .doesNotContain("EUR: EUR", "table: SALES.", "SUM(IMCOST)", "SUM(RTRATE)");
    try (App app = load(yaml)) {
      assertThat(
              agrees(
                  app,
                  question("sales_order_detail_extended_price", "date:year"),
                  "SELECT 1900 + INT(ODDATE / 1000), SUM(ODAMT) * 0.01 FROM ERP.ORDDTL WHERE ODSTAT <> '980' GROUP BY 1900 + INT(ODDATE / 1000)"))
          .contains(
              "ODAMT is guessed to have 2 implied decimals",
              "Only rows with ODSTAT <> '980' count");
      agrees(
          app,
          question("month_end_stock_quantity_on_hand", "date:year"),
          "SELECT INT(SBDATE / 10000), SUM(SBQTY) FROM ERP.STKBAL WHERE SBDATE IN (20251231, 20260228) GROUP BY INT(SBDATE / 10000)");
      agrees(
          app,
          question("stock_movements_quantity", "stock_movements_date:year"),
          "SELECT SMCC * 100 + SMYY, SUM(SMQTY) FROM ERP.STKMOV GROUP BY SMCC * 100 + SMYY");
      assertThat(
              app.client()
                  .error(
                      "query_metrics", question("sales_order_detail_foreign_price", "date:year")))
          .contains("never added across currency");
    }
  }

  @Test
  void aShipToAddressIsItsOwnDimensionAndNoOtherReferenceStandsInForIt() throws SQLException {
    String library = library(JD_EDWARDS);
    String yaml = draft(library);
    assertThat(yaml)
        .contains("SDTRDJ: julian", "ABAC02 has no lookup")
        .doesNotContain("join: { RPDOC", "join: { SDDOCO", "SUM(SDUPRC)");
    String sql =
        "SELECT DRDL01, SUM(SDAEXP) * 0.01 FROM ~.F4211 JOIN ~.F0101 ON ABAN8 = %s JOIN ~.F0005 ON TRIM(DRKY) = ABAC01 GROUP BY DRDL01"
            .replace("~", library);
    String sales = "sales_order_detail_extended_price";
    try (App app = load(yaml)) {
      agrees(app, question(sales, "address_book_region"), sql.formatted("SDAN8"));
      agrees(app, question(sales, "address_number_ship_to_region"), sql.formatted("SDSHAN"));
      for (String notItsOwn : List.of("address_number_ship_to_region", "date:year")) {
        assertThat(
                app.client()
                    .error("query_metrics", question("accounts_payable_ledger_gross", notItsOwn)))
            .contains("cannot be split");
      }
    }
  }

  @Test
  void linesTakeTheDateCurrencyAndCustomersOfTheirHeader() throws SQLException {
    String library = library(BPCS);
    String yaml = draft(library);
    assertThat(yaml)
        .doesNotContain(
            "decimals:",
            "join: { HCTYP",
            "join: { HORD",
            "join: { PHORD",
            "LORD: PHORD",
            "SUM(CRDOL)",
            "SUM(LNET)");
    String sql =
        "SELECT %1$s, HCURR, SUM(LQORD * LNET) FROM ~.ECL JOIN ~.ECH ON HORD = LORD JOIN ~.RCM ON CCUST = %2$s GROUP BY %1$s, HCURR"
            .replace("~", library);
    try (App app = load(yaml)) {
      assertThat(
              agrees(
                  app,
                  question("sales_order_lines_value", "date:year", "currency"),
                  sql.formatted("INT(HEDTE / 10000)", "HCUST")))
          .contains("ECH.HID");
      agrees(
          app,
          question("sales_order_lines_value", "customer_name", "currency"),
          sql.formatted("CNME", "HCUST"));
      agrees(
          app,
          question("sales_order_lines_value", "ship_to_name", "currency"),
          sql.formatted("CNME", "HSHIP"));
      assertThat(
              app.client().error("query_metrics", question("sales_order_lines_value", "date:year")))
          .contains("never added across currency");
    }
  }

  @Test
  void filesWithoutTextsGetASplitDateButNoJoinOnRowNumbers() throws SQLException {
    String library = library(SYSTEM_36);
    String yaml = draft(library);
    assertThat(yaml).doesNotContain("relations", "SUM(ATBAL)");
    String year = "CASE WHEN ATYY > 39 THEN 1900 ELSE 2000 END + ATYY";
    try (App app = load(yaml)) {
      agrees(
          app,
          question("artran_atamt", "artran_date:year"),
          "SELECT %1$s, SUM(ATAMT) * 0.01 FROM %2$s.ARTRAN GROUP BY %1$s".formatted(year, library));
    }
  }

  /** All these files are keyed alike, so each could be tried against every other. */
  @Test
  void statementsGrowWithTheFilesAndNotWithTheirPairs() throws SQLException {
    int files = Integer.getInteger("draft.files", 12);
    String file =
        """
        CREATE PHYSICAL FILE ~.T# (TORD DECIMAL(8, 0), TCUST DECIMAL(8, 0), TDATE DECIMAL(7, 0), TAMT DECIMAL(11, 0)) WITH UNIQUE KEY (TORD);
        LABEL ON COLUMN ~.T# (TORD TEXT IS 'Order Number', TCUST TEXT IS 'Customer Number', TDATE TEXT IS 'Date', TAMT TEXT IS 'Amount');
        INSERT INTO ~.T# SELECT A.N * 60 + B.N, 1 + MOD(B.N, 9), 1240101 + MOD(B.N, 28), B.N * # FROM ~N.N A, ~N.N B WHERE A.N <= %d;
        """
            .formatted(Integer.getInteger("draft.rows", 60) / 60);
    String library =
        library(
            BPCS
                + IntStream.rangeClosed(1, files)
                    .mapToObj(n -> file.replace("#", "" + n))
                    .collect(Collectors.joining()));
    String yaml;
    try (App app = App.start(Map.of())) {
      yaml = DraftTest.draft(app, library);
      assertThat(app.prepared()).hasSizeLessThan(30 + 12 * (files + 4));
    }
    try (App app = load(yaml)) {
      agrees(
          app,
          question("t7_amount", "customer_name"),
          "SELECT CNME, SUM(TAMT) * 0.01 FROM %1$s.T7 JOIN %1$s.RCM ON CCUST = TCUST GROUP BY CNME"
              .formatted(library));
    }
  }
}
