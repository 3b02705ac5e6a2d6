package io.db2imcp.ui;

import static io.db2imcp.ui.Browser.RUN;
import static io.db2imcp.ui.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.SharedServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.microshed.testing.jupiter.MicroShedTest;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The console on the demo, as a newcomer meets it. */
@MicroShedTest
class ConsoleIT extends OnTheConsole {
  @Test
  void leadsFromTheFirstPageToAChartAndADownload() {
    open("");
    browser.expect(
        ".snippet",
        "claude mcp add --transport http db2i \""
            + SharedServer.get().url("/mcp?budget=40000")
            + '"');
    browser.expect(".card", "Signed in as", "anonymous", "SALES.CUSTOMERS.TAX_ID (last4)");
    browser.click("Check");
    browser.expect(".system", "demo", "Up");

    browser.click("Sales by month");
    assertThat(browser.chart("chart.scales.x.ticks[0].label")).isEqualTo("\"2024-01\"");
    browser.click("Table");
    List<String> firstRow = browser.texts("td").subList(0, 2);

    browser.click("Export CSV");
    assertThat(browser.download().lines())
        .startsWith("\uFEFFPERIOD,SALES", String.join(",", firstRow));
  }

  @Test
  void everyExampleDoesWhatItPromises() {
    open("");
    browser.click("Sales by country");
    assertThat(browser.chart("chart.data.datasets.map(d => d.label)"))
        .isEqualTo("[\"2024\",\"2025\",\"2026\"]");

    browser.click("Overview");
    browser.click("Customer details");
    browser.expect(".toolbar", "masked: EMAIL, TAX_ID");

    browser.click("Overview");
    browser.click("Try to delete");
    browser.expect(".notice.error", "Refused", "Security validation failed");
  }

  @Test
  void aMetricIsChartedByItsDimensionsAndExported() {
    open("#/tools/mcp/query_metrics");
    browser.find("[name=metrics]").sendKeys("invoiced");
    browser.find("[aria-label='Add to by']").click();
    browser.paste("[name=by]", "customer", RUN);
    browser.click("Chart");
    assertThat(browser.chart("[chart.config.type, chart.data.labels[0]]"))
        .isEqualTo("[\"bar\",\"1001\"]");

    for (String period : List.of("week", "quarter")) {
      browser.paste("[name=by]", "invoice_date:" + period, RUN);
      browser.expect("th", period);
      browser.click("Chart");
      assertThat(browser.chart("[chart.config.type, chart.scales.x.ticks[0].label]"))
          .matches("\\[\"line\",\"2024-(W01|Q1)\"]");
    }

    browser.click("Table");
    List<String> firstRow = browser.texts("td").subList(0, 2);
    browser.click("Export CSV");
    assertThat(browser.download().lines())
        .startsWith("\uFEFFinvoice_date:quarter,invoiced", String.join(",", firstRow));
  }

  @Test
  void showsDateFormatsAndCodes() {
    open("#/data/demo/LEGACY/PAYHST");

    browser.expect(".column-list", "date as cyymmdd", "B = bank transfer");
    assertThat(browser.find(".chips li").getSize().getWidth()).isLessThan(200);
  }

  @Test
  void browsesFromLibrariesToRows() {
    open("#/data");
    browser.expect("main", "Business context", "One row for each order");
    browser.click("SALES");
    browser.click("CUSTOMERS");
    browser.expect("main", "DECIMAL(11, 2)", "Two-letter ISO code", "DELFLG = 'N'");
    browser.click("Relations");
    browser.expect("main", "LEGACY.INVHDR");

    browser.click("SALES");
    browser.click("ORD#X");
    browser.click("Rows");
    browser.expect("th", "ORDERNO", "NOTE");
  }

  @Test
  void aFormSendsExactValuesAndShowsDb2sErrorInFull() {
    open("#/tools/mcp/execute_query");
    browser.paste(
        "[name=sql]", "VALUES (CAST(? AS DECIMAL(25, 2)), CAST(? AS VARCHAR(9)))", Keys.TAB);
    for (String value : List.of("12345678901234567890.10", "007")) {
      browser.find("[aria-label='Add to params']").click();
      browser.driver.switchTo().activeElement().sendKeys(value);
    }
    browser.click("Run");
    eventually(
        () -> assertThat(browser.texts("td")).containsExactly("12345678901234567890.10", "007"));

    open("#/tools/mcp/execute_query");
    browser.paste("[name=sql]", "SELECT * FROM SALES.ORDRES", RUN);
    browser.expect(".notice.error", "Db2 reported an error", "42704", "-204", "Recovery");
  }

  @Test
  void aFormTakesAnObjectWhoseNamesAreFree() {
    open("#/tools/mcp/row_history");
    browser.find("[name=table]").sendKeys("CUSTOMERS");
    browser.find("[name=name]").sendKeys("CUSTNO");
    browser.find("[name=value]").sendKeys("1001");
    browser.paste("[name=since]", "2026-01-01", RUN);

    browser.expect(".grid td", "JLINDE", "CREDIT_LIMIT: 20000.00");
  }

  @Test
  void aProfileNamesItsMasksAndChartsByColumn() {
    open("#/tools/mcp/profile_table");
    browser.find("[name=compute]").sendKeys("true");
    browser.paste("[name=table]", "CUSTOMERS", RUN);
    browser.expect("tr", "masked", "last4");

    browser.click("Chart");
    assertThat(browser.texts("figcaption")).containsExactly("distinct_values by column_name");
  }

  @Test
  void callsIbmsToolsToo() {
    open("#/tools/ibmi%2Fmcp/execute_sql");
    browser.paste(
        "[name=sql]", "SELECT * FROM (VALUES 72.50, 12345678901234567890.10, 9.00) T(PRICE)", RUN);

    browser.click("PRICE");
    assertThat(browser.texts(".grid td"))
        .containsExactly("9.00", "72.50", "12345678901234567890.10");
  }

  @Test
  void nestedResultsAreNeverShownAsJson() {
    for (String tool : List.of("whoami", "get_business_context", "list_metrics")) {
      open("#/tools/mcp/" + tool);
      browser.click("Run");
      browser.find(".result dd, .result td");
      assertThat(browser.texts(".result"))
          .as(tool)
          .singleElement()
          .asString()
          .doesNotContain("{\"", "[\"", "[object");
    }
  }

  @Test
  void worksByKeyboardAtPhoneWidth() {
    browser.atWidth(
        360,
        () -> {
          open("#/tools");
          browser.find(".find").sendKeys("sales_by_country", Keys.TAB, Keys.ENTER);
          browser.expect("h1:focus", "Sales by country");
          new Actions(browser.driver).sendKeys(Keys.TAB, Keys.ENTER).perform();
          browser.find("canvas");
          browser.assertFitsTheWidth();

          browser.click("Table");
          browser.assertFitsTheWidth();
          browser.click("Overview");
          browser.find(".system");
          browser.assertFitsTheWidth();
          for (String page :
              List.of(
                  "#/data/demo/SALES/CUSTOMERS/relations",
                  "#/data/demo/SALES/CUSTOMERS/keys",
                  "#/find/demo?q=invoices",
                  "#/metrics/demo?metrics=sales&by=date:year",
                  "#/sql")) {
            open(page);
            browser.find(".node, td, .hit, .CodeMirror");
            browser.assertFitsTheWidth();
          }
        });
  }

  @Test
  void aFileThatTheBrowserHasIsNotSentAgain() {
    String url = SharedServer.get().url("/ui/editor-library.js");
    String version = Http.get(url).headers().firstValue("ETag").orElseThrow();

    assertThat(Http.send(Http.request(url).header("If-None-Match", version)).statusCode())
        .isEqualTo(304);
    assertThat(Http.send(Http.request(url).header("If-None-Match", "\"older\"")).body())
        .contains("CodeMirror");
  }

  @Test
  void isServedUnderAStrictPolicyWithNothingButItsOwnFiles() {
    assertThat(
            Http.get(SharedServer.get().url("/"))
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow())
        .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    for (String path : List.of("/ui", "/ui/", "/ui/console/none.js", "/ui/view/view.html")) {
      assertThat(Http.get(SharedServer.get().url(path)).statusCode()).as(path).isEqualTo(404);
    }
  }
}
