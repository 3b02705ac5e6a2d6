package io.db2imcp.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.microshed.testing.jupiter.MicroShedTest;

/** Questions that are picked from lists. */
@MicroShedTest
class MetricsPageIT extends OnTheConsole {

  @Test
  void aComparisonIsPickedFromListsAndHasAnAddress() {
    open("#/metrics");
    pick("Add a metric", "sales");
    assertThat(browser.texts("[aria-label='Add a dimension'] option"))
        .contains("region")
        .noneMatch(name -> name.startsWith("country"));
    pick("Add a dimension", "date");
    pick("Period of date", "quarter");
    pick("Add a condition", "date");
    pick("Test of date", "between");
    browser.find("[aria-label='Value 1 of date']").sendKeys("2025-Q1");
    browser.find("[aria-label='Value 2 of date']").sendKeys("2025-Q2");
    pick("Compare with", "previous_year");
    browser.click("Run");

    String[] figures = {
      "2025-Q1",
      "267758.73",
      "285346.72",
      "-6.16372601",
      "2025-Q2",
      "260536.98",
      "341658.76",
      "-23.74350946"
    };
    browser.expectExactly(".grid td", figures);
    browser.open(browser.driver.getCurrentUrl());
    browser.expectExactly(".grid td", figures);
    assertThat(browser.find("[aria-label='Value 2 of date']").getDomProperty("value"))
        .isEqualTo("2025-Q2");
  }

  @Test
  void keepsTheTopOfEachGroupAndExportsNoMore() {
    open("#/metrics/demo?metrics=sales&by=section,article");
    browser.find(".grid td");
    List<String> all = browser.texts(".count");
    browser.find("[aria-label='Top rows']").sendKeys("1");
    pick("Top of each", "section");
    assertThat(browser.find(".notice.info").getText()).startsWith("The question has changed.");
    browser.click("Run");

    browser.expectExactly(".grid td:nth-child(2)", "Item 01", "Item 14", "Item 03");
    assertThat(browser.driver.getCurrentUrl()).endsWith("by=section,article&top=1&per=section");
    browser.click("Export CSV");
    browser.expect(".notice.good", "It holds 3 rows.");
    browser.driver.navigate().back();
    browser.expectExactly(".count", all.get(0));
  }

  @Test
  void theValuesOfACodeAreTicked() {
    open("#/metrics/demo?metrics=sales&by=region");
    pick("Add a condition", "region");
    browser.find(".condition .tick:nth-of-type(2) input").click();
    browser.click("Run");

    browser.expectExactly(".grid td:first-child", "North");
  }

  @ParameterizedTest
  @ValueSource(strings = {"where=%5B%7B%22dimension%22:%22reg", "wehre=x", "top=many"})
  void aDamagedAddressAsksNothing(String part) {
    open("#/metrics/demo?metrics=sales&" + part);

    browser.expect(".notice.error", "The address is not a whole question");
    assertThat(browser.texts(".outcome, .actions [role=status]")).containsExactly("Ctrl+Enter", "");
  }

  private static void pick(String list, String value) {
    browser.choose("[aria-label='" + list + "']", value);
  }
}
