package io.db2imcp.ui;

import static io.db2imcp.ui.Browser.RUN;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.SharedServer;
import io.db2imcp.testing.StandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.microshed.testing.jupiter.MicroShedTest;
import org.openqa.selenium.Keys;

/** The SQL editor. */
@MicroShedTest
class SqlPageIT extends OnTheConsole {

  @Test
  void highlightsAndCompletesLibrariesTablesAndColumnsByTheirText() {
    open("#/sql");
    browser.typeSql("select * from leg");
    pick("LEGACY");
    browser.press(".pay");
    pick("PAYHST");
    browser.press(" p where p.amou");
    pick("PHAMT");
    browser.press(" > 0", RUN);

    browser.expect(".grid th", "PHINVN");
    assertThat(browser.sql()).isEqualTo("select * from LEGACY.PAYHST p where p.PHAMT > 0");
    assertThat(browser.texts(".editor .cm-keyword")).containsExactly("select", "from", "where");
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT IHAMT AS AMOUNT^ FROM LEGACY.INVHDR, 0",
    "SELECT * FROM LEGACY.INVHDR AMOUNT^, 0",
    "SELECT AMOUNT^ FROM LEGACY.INVHDR, 1"
  })
  void nothingIsOfferedForANameThatIsBeingMadeUp(String text, long offers) {
    useAnyEditorPage();
    Object found =
        browser.run(
            """
            const read = async () => ({data: [{column_name: 'IHAMT', column_text: 'Invoice amount'}]});
            return import('./ui/console/sql/completion.js')
              .then(({completions}) => completions(arguments[0], arguments[1], read))
              .then(({offers}) => offers.length)""",
            text.replace("^", ""),
            text.indexOf('^'));

    assertThat(found).isEqualTo(offers);
  }

  /** In the texts, ^ is the cursor and ~ a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          VALUES 1; VALUES 2^; VALUES 3                     | VALUES 2
          VALUES 1;^~VALUES 2                               | VALUES 1
          VALUES 1;~VALUES 2;~-- done^                      | VALUES 2
          ^VALUES 'a;''b\\' AS "c;'d"; VALUES 2             | VALUES 'a;''b\\' AS "c;'d"
          ^VALUES 1 /* a /* ; */ ; */ +-- it's;~2; VALUES 3 | VALUES 1 /* a /* ; */ ; */ +-- it's;~2
          """)
  void onlyASemicolonInTheCodeEndsAStatement(String text, String expected) {
    useAnyEditorPage();
    Object found =
        browser.run(
            """
            const [text, cursor] = arguments;
            return import('./ui/console/sql/statement.js').then(({statementAt}) => {
              const {from, to} = statementAt(text, cursor);
              return text.slice(from, to).trim();
            })""",
            text.replace("^", "").replace('~', '\n'),
            text.indexOf('^'));

    assertThat(found).isEqualTo(expected.replace('~', '\n'));
  }

  @Test
  void runsTheStatementAtTheCursorSaysSoAndMarksItsMistake() {
    open("#/sql");
    browser.typeSql("VALUES 1;", Keys.ENTER, "VALUES 2", RUN);
    browser.expectExactly(".grid td", "2");
    browser.expect(".notice.info", "Only this part of the text was run", "VALUES 2");

    browser.typeSql("; SELECT * FORM X", RUN);
    browser.expectExactly(".notice.error strong", "Syntax error");
    browser.expectExactly(".mistake", "FORM");
  }

  @Test
  void theHistoryOutlastsAReloadAndHoldsWhatAClosedTabHeld() {
    open("#/sql");
    browser.typeSql("VALUES 1", RUN);
    browser.expectExactly(".grid td", "1");
    browser.typeSql(" + 1");
    browser.click("Close tab");
    browser.expectExactly(".tabs a", "Query 2");

    browser.driver.navigate().refresh();
    browser.expectExactly(".history code", "VALUES 1 + 1", "VALUES 1");
    browser.find("details:has(.history) summary").click();
    browser.find(".history a").click();
    browser.expectExactly(".CodeMirror-line", "VALUES 1 + 1");
  }

  @Test
  void aTabsQueryRunsOnWhileAnotherTabIsUsed() {
    open("#/sql");
    browser.run(
        "arguments[0].CodeMirror.setValue(arguments[1])",
        browser.find(".CodeMirror"),
        StandIn.ENDLESS);
    browser.click("Run");
    browser.click("New tab");
    browser.expectExactly(".tabs [aria-current]", "Query 2");
    browser.typeSql("VALUES 7", RUN);
    browser.expectExactly(".grid td", "7");

    browser.driver.navigate().back();
    browser.expect(".actions", "Running");
    browser.click("Cancel");
    browser.expect(".outcome", "Cancelled");
  }

  private static void useAnyEditorPage() {
    if (!browser.driver.getCurrentUrl().startsWith(SharedServer.get().url("/#/sql"))) {
      open("#/sql");
    }
  }

  private static void pick(String name) {
    browser.expect(".CodeMirror-hint-active", name);
    browser.press(Keys.ENTER);
  }
}
