package io.db2imcp.ui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.microshed.testing.jupiter.MicroShedTest;
import org.openqa.selenium.Keys;

/** Finding a table, and the tabs of its page. */
@MicroShedTest
class TablePageIT extends OnTheConsole {

  @Test
  void theSearchBoxLeadsFromAQuestionToAFileAndItsMetric() {
    open("");
    browser.paste(".search input", "inventory on hand", Keys.ENTER);
    browser.expect(".hit:first-of-type", "ERP.STKBAL", "Month-end Stock", "SBQTY");

    browser.click("stock");
    browser.expectExactly(".grid th", "stock");
    browser.driver.navigate().back();
    browser.click("ERP.STKBAL");
    browser.expect(".column-list", "SBQTY");
  }

  @Test
  void theSearchBoxAlsoTakesAQualifiedNameOrAPartOfAName() {
    open("#/find/demo?q=sales/cusmas");
    browser.expect(".hit:first-of-type", "SALES.CUSTOMERS");

    browser.paste(".search input", "VHDRL", Keys.ENTER);
    browser.expect("h2.section + .tiles", "LEGACY.INVHDRL1", "LEGACY.INVHDRL2");
  }

  @Test
  void theRowsHaveAnAddressAndOverwriteNoTypedSql() {
    open("#/sql");
    browser.typeSql("VALUES 42");
    browser.run("location.hash = '#/data/demo/SALES/ITEMS'");
    browser.click("Rows");
    browser.expect("th", "DESCR");
    String address = browser.driver.getCurrentUrl();

    browser.run("location.hash = '#/data/demo/SALES/CUSTOMERS/rows'");
    browser.expect("th", "CREDIT_LIMIT");
    browser.click("Open in SQL");
    assertThat(browser.sql()).isEqualTo("SELECT *\nFROM SALES.CUSTOMERS\nWHERE DELFLG = 'N'");
    browser.driver.navigate().back();
    browser.driver.navigate().back();
    browser.expect("th", "DESCR");
    browser.driver.navigate().refresh();
    browser.expect("th", "DESCR");

    browser.click("SQL");
    browser.click("Query 1");
    browser.expectExactly(".CodeMirror-line", "VALUES 42");
    browser.open(address);
    browser.expect("th", "DESCR");
  }

  @ParameterizedTest
  @CsvSource({
    "sales/items, ITEMS, DESCR",
    "salesrpt/reven00001, REVENUE_BY_COUNTRY, COUNTRY",
    "legacy/valutaå, VALUTAÅ, VAKOD"
  })
  void anAddressInLowerCaseOrWithSystemNamesShowsTheRows(
      String address, String name, String column) {
    open("#/data/demo/" + address + "/rows");

    browser.expect(".grid th", column);
    assertThat(browser.texts("h1")).containsExactly(name);
  }

  @Test
  void leavingTheRowsCancelsTheirQuery() {
    open("#/data/demo/SALES/ITEMS");
    browser.find(".column-list");
    browser.run(
        """
        const send = fetch;
        window.sent = [];
        window.fetch = (path, request) => {
          sent.push(JSON.parse(request.body));
          return request.body.includes('execute_query') ? new Promise(() => {}) : send(path, request);
        }""");
    browser.click("Rows");
    browser.find(".tabs ~ * .waiting");
    browser.click("Columns");
    browser.find(".column-list");

    assertThat(browser.run("return sent[1].method")).isEqualTo("notifications/cancelled");
    assertThat(browser.run("return sent[1].params.requestId"))
        .isEqualTo(browser.run("return sent[0].id"));
  }

  @Test
  void aMisspeltAddressOffersTheNearestName() {
    open("#/data/demo/SALES/ORDRES/rows");

    browser.expect(".blank", "No such table", "Did you mean ORDERS?");
  }

  @Test
  void marksMaskedColumnsEvenInAView() {
    open("#/data/demo/SALES/CUSTOMER_CONTACTS");

    browser.expectExactly(".column-list li:has(.warning) strong", "MAIL", "TIN");
    browser.expectExactly(".column-list .warning", "masked: redact", "masked: last4");
  }

  @Test
  void showsKeysMembersDdlAndUses() {
    open("#/data/demo/LEGACY/PAYHST/keys");
    browser.expect("[aria-label=Key]", "PHINVN");
    browser.expect("[aria-label=Members]", "Y2022", "Y2023");

    open("#/data/demo/LEGACY/INVHDR/keys");
    browser.expect("tr:has(.warning)", "LEGACY.INVHDRL2", "omits rows", "IHDATE");
    browser.click("Used by");
    browser.expect("[aria-label='What uses it']", "LEGACY.INV100", "through LEGACY.INVHDRL1");
    browser.expect(".notice.info", "What this search cannot see");
    browser.run("location.hash += '?offset=2'");
    browser.expect("[aria-label='What uses it'] .line", "3 to ");
    browser.choose("[name=field]", "IHAMT");
    browser.expect("td code", "INV100 22: balance += IHAMT;");
    browser.click("LEGACY.INVHDRL1");
    browser.expect(".heading p", "logical file", "over LEGACY.INVHDR");
    browser.click("DDL");
    browser.expect(".ddl", "CREATE VIEW LEGACY.INVHDRL1");
  }

  @Test
  void aRowLeadsToItsHistoryAndADeletedRowIsFoundByItsKey() {
    open("#/data/demo/SALES/CUSTOMERS/rows");
    browser.find(".viewport").sendKeys(Keys.ARROW_DOWN);
    browser.click("History of this row");
    assertThat(browser.find("[name=CUSTNO]").getDomProperty("value")).isEqualTo("1001");
    browser.paste("[placeholder=YYYY-MM-DD]", "2026-01-01", Keys.ENTER);
    browser.expect(
        ".change:first-of-type", "2026-11-23 16:47:55", "update", "by JLINDE", "SALES/CRD310");
    browser.expectExactly(".change:first-of-type td", "CREDIT_LIMIT", "10000.00", "20000.00");
    assertThat(browser.texts(".change").toString()).doesNotContain("example.org");

    browser.paste("[name=CUSTNO]", "1601", Keys.ENTER);
    browser.expect(".change:first-of-type .badge", "delete");
  }

  @Test
  void theDiagramHasEachRelationOnceWhereverItIsDeclared() {
    open("#/data/demo/SALES/ORDERS/relations");
    browser.expectExactly(".node strong", "SALES.CUSTOMERS", "SALES.ORDERS", "SALES.ORDER_LINES");
    browser.expectExactly("a.node small", "many to one · foreign key", "one to many · foreign key");

    open("#/data/demo/ERP/CUSMST/relations");
    browser.expectExactly(".node strong", "ERP.CODES", "ERP.CUSMST", "ERP.ORDHDR", "ERP.RECVBL");
    browser.expect(".node code", "CUSMST.CMCUST = OHCUST");
    assertThat(browser.texts(".diagram path")).hasSize(3);
    browser.click("ERP.ORDHDR");
    browser.expect(".node.centre", "ERP.ORDHDR");
  }

  @Test
  void onANarrowScreenEveryColumnOfASmallTableIsInSight() {
    browser.atWidth(
        360,
        () -> {
          open("#/data/demo/SALES/ORDERS/keys");
          browser.expect(".plain-table", "SALES.CUSTOMERS", "ORDERS_BY_CUSTOMER");

          assertThat(
                  browser.run(
                      "return [...document.querySelectorAll('.plain-table')].some(e => e.scrollWidth > e.clientWidth)"))
              .isEqualTo(false);
        });
  }

  @Test
  void aResultWithListsInsideListsHasNoTableInsideATable() {
    open("#/tools/mcp/whoami");
    browser.click("Run");

    browser.expect(".result .plain-table", "SALES.CUSTOMERS.EMAIL");
    assertThat(browser.texts(".result table table")).isEmpty();
  }
}
