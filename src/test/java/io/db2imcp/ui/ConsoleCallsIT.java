package io.db2imcp.ui;

import static io.db2imcp.ui.Browser.RUN;
import static io.db2imcp.ui.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.SharedServer;
import io.db2imcp.testing.StandIn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.microshed.testing.jupiter.MicroShedTest;
import org.openqa.selenium.Keys;

/** Calls that the user starts in the console: slow ones, failed ones, and their exports. */
@MicroShedTest
class ConsoleCallsIT extends OnTheConsole {
  @Test
  void aSlowQueryRunsOnBehindOtherPagesUntilItIsCancelled() {
    open("#/tools/mcp/execute_query");
    browser.paste("[name=sql]", StandIn.ENDLESS, RUN);
    browser.expect(".actions", "Running");
    browser.click("Overview");
    browser.find(".system");

    browser.driver.navigate().back();
    browser.expect(".actions", "Running");
    browser.click("Cancel");
    browser.expect(".outcome", "Cancelled");
    eventually(
        () ->
            assertThat(SharedServer.get().lastAudit().toString())
                .contains("execute_query", "cancelled"));
  }

  @Test
  void anExportSaysWhatItHoldsAndWhenItsLinkIsSpent() {
    open("#/tools/mcp/execute_query");
    browser.paste("[name=sql]", "SELECT CUSTNO FROM SALES.CUSTOMERS ORDER BY 1", Keys.TAB);
    browser.paste("[name=limit]", "10", RUN);
    browser.find(".toolbar input").sendKeys("1003");
    browser.click("Export CSV");
    browser.expect(
        ".notice.good",
        "It holds 600 rows. That is more than the 10 rows shown.",
        "The filter and the sort order of the grid do not apply");

    assertThat(browser.texts(".notice.warning"))
        .filteredOn(text -> text.contains("usual filter"))
        .hasSize(1);

    browser.click("Export only the first 10 rows");
    browser.expect(".notice.good", "It holds only the first 10 rows.", "3 more downloads");
    assertThat(browser.download().lines()).hasSize(11);
    browser.expect(".notice.good", "2 more downloads");

    String link = browser.find("a[download]").getDomAttribute("href");
    assertThat(List.of(Http.get(link), Http.get(link))).allMatch(got -> got.statusCode() == 200);
    browser.find("a[download]").click();
    browser.expect(".outcome", "The link is spent");
    assertThat(browser.texts(".notice.good")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mcp/execute_query", "ibmi%2Fmcp/execute_sql"})
  void aSlipOfThePenIsHeadedAsASyntaxError(String tool) {
    open("#/tools/" + tool);
    browser.paste("[name=sql]", "SELECT * FORM SALES.ITEMS", RUN);

    browser.expect(".notice.error strong", "Syntax error");
    assertThat(browser.texts(".notice.error").get(0)).contains("FORM").doesNotContain("Security");
  }
}
