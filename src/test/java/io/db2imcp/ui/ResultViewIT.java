package io.db2imcp.ui;

import static io.db2imcp.testing.McpClient.json;
import static io.db2imcp.ui.Browser.MARKUP;
import static io.db2imcp.ui.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.microshed.testing.jupiter.MicroShedTest;
import org.openqa.selenium.Keys;

/** The view in a sandboxed frame: its talk with the host, and its grid. */
@MicroShedTest
class ResultViewIT {
  private static Browser browser;
  private static ViewHost host;

  @BeforeAll
  static void frameTheView() {
    browser = Browser.get();
    host = new ViewHost(browser, "dark");
  }

  @AfterEach
  void nothingWentWrong() {
    browser.assertUndisturbed();
  }

  @Test
  void shakesHandsReportsItsSizeAndAnswersTheHost() {
    assertThat(host.received().at("/0/method").asString()).isEqualTo("ui/initialize");
    assertThat(host.received().at("/0/params").propertyNames())
        .containsExactlyInAnyOrder("protocolVersion", "appInfo", "appCapabilities");

    host.query(Map.of("sql", "SELECT * FROM SALES.ITEMS"));
    eventually(() -> assertThat((Long) browser.run("return innerHeight")).isGreaterThan(400));

    host.send("{method: 'ui/notifications/tool-cancelled', params: {reason: 'Stopped by you'}}");
    browser.expect("main", "The call was cancelled", "Stopped by you");
    host.send("{id: 7, method: 'ui/resource-teardown', params: {}}");
    eventually(
        () -> assertThat(host.received()).contains(json("{jsonrpc: '2.0', id: 7, result: {}}")));
  }

  @Test
  void followsTheHostsThemeInPageAndChart() {
    host.query(Map.of("sql", "SELECT * FROM SALES.ITEMS", "chart", Map.of("type", "bar")));
    assertThat(browser.find("body").getCssValue("background-color"))
        .isEqualTo("rgba(23, 27, 34, 1)");
    assertThat(browser.chart("chart.data.datasets[0].backgroundColor")).isEqualTo("\"#6b98ff\"");

    host.send(
        """
        {method: 'ui/notifications/host-context-changed',
         params: {theme: 'light', styles: {variables: {'--color-background-primary': '#fffff0'}}}}""");

    eventually(
        () ->
            assertThat(browser.find("body").getCssValue("background-color"))
                .isEqualTo("rgba(255, 255, 240, 1)"));
    assertThat(browser.chart("chart.data.datasets[0].backgroundColor")).isEqualTo("\"#3567e8\"");
  }

  @Test
  void keepsEveryDigitAndSortsByThem() {
    String big = "12345678901234567890123456789.0";
    host.query(
        Map.of(
            "sql",
            """
            SELECT CAST(N AS DECIMAL(31, 2)) AS AMOUNT
            FROM (VALUES '%1$s2', '72.5', CAST(NULL AS VARCHAR(40)), '%1$s1', '-%1$s1', '-%1$s2', '9') T(N)"""
                .formatted(big)));
    List<String> ascending =
        List.of("-" + big + 2, "-" + big + 1, "9.00", "72.50", big + 1, big + 2, "null");

    browser.click("AMOUNT");
    assertThat(browser.texts("td")).isEqualTo(ascending);
    browser.click("AMOUNT");
    assertThat(browser.texts("td")).startsWith("null", big + 2, big + 1).endsWith("-" + big + 2);
    assertThat(browser.find("th").getDomAttribute("aria-sort")).isEqualTo("descending");
  }

  @Test
  void drawsOnlyTheRowsInSightOfTenThousand() {
    host.query(
        Map.of("sql", "SELECT ORDERNO, STATUS FROM SALES.ORDERS ORDER BY 1", "limit", 10_000));
    assertThat(browser.texts(".count")).containsExactly("10,000 rows");
    long first = Long.parseLong(browser.texts("td").get(0));

    browser.run("const v = document.querySelector('.viewport'); v.scrollTop = v.scrollHeight / 2");
    eventually(() -> assertThat(browser.texts("td")).contains(String.valueOf(first + 5_000)));
    assertThat(browser.texts("tr")).hasSizeLessThan(40);

    browser.find(".viewport").sendKeys(Keys.END, Keys.ARROW_UP);
    assertThat(browser.texts(".row-detail dd")).startsWith(String.valueOf(first + 9_998));

    browser.find("[type=search]").sendKeys(String.valueOf(first + 1_234));
    assertThat(browser.texts(".count")).containsExactly("1 of 10,000 rows");
    browser.find("[type=search]").sendKeys("x");
    browser.expect(".blank", "No row matches the filter");
  }

  @Test
  void aSlipOfThePenIsHeadedAsASyntaxError() {
    host.query(Map.of("sql", "SELECT * FORM SALES.ITEMS"));

    assertThat(browser.texts(".notice.error > *"))
        .containsExactly(
            "Syntax error",
            "The statement could not be parsed: did not expect FORM at line 1, column 10");
  }

  @Test
  void nestedValuesAreShownAsWordsAndTables() {
    host.call("describe_routine", Map.of("schema", "SALES", "name", "CUSTOMER_EMAIL"));
    browser.find(".viewport").sendKeys(Keys.ARROW_DOWN);

    assertThat(browser.texts(".row-detail th")).contains("position", "data_type");
    assertThat(browser.texts("td, dd")).noneMatch(text -> text.contains("{\""));
  }

  @Test
  void marksWhatIsCutOrMasked() {
    host.query(Map.of("sql", "SELECT NAME, TAX_ID AS T FROM SALES.CUSTOMERS", "limit", 2));

    assertThat(browser.texts(".toolbar .badge"))
        .containsExactly("cut: more rows exist", "masked: T");
    assertThat(browser.texts("td.masked")).hasSize(2).allMatch(value -> value.startsWith("*"));
    browser.expect(".notice.warning", "cut at the limit of 2 rows");
  }

  @Test
  void saysThatThereAreNoRowsAndStillNamesTheColumns() {
    host.query(
        Map.of("sql", "SELECT * FROM SALES.ITEMS WHERE PRICE < 0", "chart", Map.of("type", "pie")));

    browser.expect(".blank", "No rows");
    assertThat(browser.texts("th")).containsExactly("ITEMNO", "DESCR", "PRICE");
  }

  @Test
  void markupStaysTextInCellsHeadingsChartsAndErrors() {
    String sql = "SELECT '%1$s' AS \"%1$s\", 2 AS N FROM SYSIBM.SYSDUMMY1".formatted(MARKUP);
    host.query(Map.of("sql", sql, "chart", Map.of("type", "pie", "title", MARKUP)));
    assertThat(browser.texts("figcaption")).containsExactly(MARKUP);
    assertThat(browser.texts(".legend li")).containsExactly(MARKUP);
    String tooltip =
        "(chart.tooltip.setActiveElements([{datasetIndex: 0, index: 0}], {}), chart.tooltip.title[0])";
    assertThat(json(browser.chart(tooltip)).asString()).isEqualTo(MARKUP);

    browser.click("Table");
    assertThat(browser.texts("th, td")).containsExactly(MARKUP, "N", MARKUP, "2");
    browser.assertUndisturbed();

    host.query(Map.of("sql", "SELECT \"" + MARKUP + "\" FROM SALES.ITEMS"));
    browser.expect(".notice.error", MARKUP, "42703");
  }
}
