package io.db2imcp.ui;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.microshed.testing.jupiter.MicroShedTest;
import tools.jackson.databind.JsonNode;

/** What each type of chart draws, and which one the view chooses. */
@MicroShedTest
class ChartsIT {
  private static final String DEPOTS =
      "SELECT * FROM (VALUES ('A', 10, 20), ('B', 30, 20), ('C', -5, 20)) T(DEPOT, PARCELS, GOAL)";
  private static final String LABELS_AND_DATA =
      "[chart.data.labels, ...chart.data.datasets.map(d => d.data)]";
  private static final String SPILLS =
      "const e = document.querySelector(arguments[0]);"
          + " return e.scrollWidth > e.clientWidth || e.getBoundingClientRect().right > innerWidth";
  private static Browser browser;
  private static ViewHost host;

  @BeforeAll
  static void frameTheView() {
    browser = Browser.get();
    host = new ViewHost(browser, "light");
  }

  @AfterEach
  void nothingWentWrong() {
    browser.assertUndisturbed();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {type: 'bar', target: 'goal'}    | ['bar', ['A', 'B', 'C'], [10, 30, -5], [20, 20, 20]]
          {type: 'line'}                   | ['line', ['A', 'B', 'C'], [10, 30, -5], [20, 20, 20]]
          {type: 'area', y: ['parcels']}   | ['line', ['A', 'B', 'C'], [10, 30, -5]]
          {type: 'pie'}                    | ['pie', ['B', 'A'], [30, 10]]
          {type: 'doughnut', y: ['GOAL']}  | ['doughnut', ['A', 'B', 'C'], [20, 20, 20]]
          {type: 'scatter'}                | ['scatter', [], [{x: 10, y: 20}, {x: 30, y: 20}, {x: -5, y: 20}]]
          {type: 'pareto', x: 'GOAL'}      | ['bar', ['20'], [35], [1]]
          {type: 'waterfall'}              | ['bar', ['A', 'B', 'C', 'Total'], [[0, 10], [10, 40], [40, 35], [0, 35]]]
          {type: 'histogram', x: 'PARCELS'}| ['bar', ['-20 – 0', '0 – 20', '20 – 40'], [1, 1, 1]]
          """)
  void opensOnTheChartThatTheHintAsksFor(String hint, String expected) {
    host.query(Map.of("sql", DEPOTS, "chart", json(hint)));

    assertThat(
            drawn(
                "[chart.config.type, chart.data.labels, ...chart.data.datasets.map(d => d.data)]"))
        .isEqualTo(json(expected));
  }

  @Test
  void aKpiIsAnExactFigureAgainstItsTarget() {
    String sql =
        "SELECT 12345678901234567890.50 AS SALES, 24691357802469135781 AS GOAL FROM SYSIBM.SYSDUMMY1";
    host.query(Map.of("sql", sql, "chart", json("{type: 'kpi', target: 'GOAL'}")));

    assertThat(browser.texts(".figures dd"))
        .containsExactly(
            "12,345,678,901,234,567,890.50", "50.0% of GOAL 24,691,357,802,469,135,781");
  }

  @Test
  void opensOnTheTableIfAskedToOrIfTheHintDoesNotFit() {
    host.query(Map.of("sql", DEPOTS, "chart", json("{type: 'table'}")));
    assertThat(browser.texts("[aria-pressed=true]")).containsExactly("Table");

    host.query(Map.of("sql", DEPOTS, "chart", json("{type: 'bar', x: 'DEPO'}")));
    assertThat(browser.texts("td")).hasSize(9);
    browser.expect(".notice.warning", "no column DEPO");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          COUNT(*) AS N, SUM(TOTAL) AS S FROM SALES.ORDERS                       | kpi       | N, S
          ORDER_DATE, TOTAL FROM SALES.ORDERS                                    | line      | TOTAL by ORDER_DATE
          ORDERNO, TOTAL FROM SALES.ORDERS                                       | bar       | TOTAL by ORDERNO
          QTY, PRICE FROM SALES.ORDER_LINES                                      | scatter   | PRICE by QTY
          TOTAL FROM SALES.ORDERS                                                | histogram | TOTAL
          """)
  void choosesByTheColumnsWithoutAHint(String select, String type, String title) {
    openChartOf("SELECT " + select);

    assertThat(browser.find("[name=Type]").getDomProperty("value")).isEqualTo(type);
    assertThat(browser.texts("figcaption")).containsExactly(title);
  }

  @Test
  void barsLieDownPastTwelve() {
    openChartOf("SELECT DESCR, PRICE FROM SALES.ITEMS FETCH FIRST 12 ROWS ONLY");
    assertThat(drawn("chart.options.indexAxis").asString()).isEqualTo("x");

    openChartOf("SELECT DESCR, PRICE FROM SALES.ITEMS FETCH FIRST 13 ROWS ONLY");
    assertThat(drawn("chart.options.indexAxis").asString()).isEqualTo("y");
  }

  @Test
  void twoCategoriesStackWithAllButFourSeriesAsOther() {
    openChartOf(
        """
        SELECT * FROM (VALUES ('A', 'p', 1), ('A', 'q', 60), ('A', 'r', 50), ('A', 's', 40),
          ('A', 't', 30), ('A', 'u', 2), ('B', 'q', 7)) T(DEPOT, KIND, PARCELS)""");

    assertThat(drawn("chart.options.scales.y.stacked").asBoolean()).isTrue();
    assertThat(drawn("Object.fromEntries(chart.data.datasets.map(d => [d.label, d.data]))"))
        .isEqualTo(
            json("{q: [60, 7], r: [50, null], s: [40, null], t: [30, null], Other: [3, null]}"));
    browser.expect(".chart-notes", "\"Other\" adds up the 2 smallest values of KIND", "stacked");
  }

  @ParameterizedTest
  @CsvSource({"1240131, 991231", "20240131, 19991231"})
  void numbersInAColumnNamedAsADateAreDates(int later, int earlier) {
    openChartOf(
        "SELECT * FROM (VALUES (%d, 1.50), (0, 2), (%d, 3)) T(IHDATE, IHAMT)"
            .formatted(later, earlier));

    assertThat(
            drawn("[chart.scales.x.ticks.map(tick => tick.label), chart.data.datasets[0].texts]"))
        .isEqualTo(json("[['1999-12-31', '2024-01-31'], ['3.00', '1.50']]"));
    browser.expect(".chart", "Left out: 1 row with no date");
  }

  @ParameterizedTest
  @CsvSource({"250131, 250228", "125031, 125059"})
  void aStoredDateOfUnknownFormatIsShownAsItIsStoredAndIsNoFigure(String first, String second) {
    openChartOf(values("(%s, 5), (%s, 7)".formatted(first, second), "ORDDT, AMOUNT"));
    assertThat(drawn(LABELS_AND_DATA))
        .isEqualTo(json("[['%s', '%s'], [5, 7]]".formatted(first, second)));

    openChartOf(values("('a', %s), ('b', %s)".formatted(first, second), "NAME, ORDDT"));
    assertThat(browser.texts("figcaption")).containsExactly("Count of rows by NAME");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2025       | 2020       | 2021
          '2025-Q2'  | '2024-Q1'  | '2024-Q2'
          'FY2025'   | 'FY2020'   | 'FY2021'
          '2021-W04' | '2020-W52' | '2020-W53'
          """)
  void aLineKeepsPeriodsInOrderAndAsFarApartAsTheyAre(String last, String first, String second) {
    String rows = "(%s, 3), (%s, 1), (%s, 2)".formatted(last, first, second);
    chartOf(values(rows, "P, V"), "{type: 'line', x: 'P', y: ['V']}");

    assertThat(drawn("chart.data.datasets[0].data")).isEqualTo(json("[1, 2, 3]"));
    assertThat(
            drawn(
                "chart.getDatasetMeta(0).data.map(({x}, _, [a, b]) => Math.round((x - a.x) / (b.x - a.x)))"))
        .isEqualTo(json("[0, 1, 5]"));
  }

  @Test
  void aLineThroughUnsortedNumbersSaysSo() {
    chartOf(values("(12, 3), (1, 4)", "PERIOD_NO, V"), "{type: 'line'}");
    browser.expect(".chart-notes", "follows the order of the rows, and not that of PERIOD_NO");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT STATUS, COUNT(*) AS V FROM SALES.ORDERS GROUP BY ROLLUP (STATUS)",
        "SELECT * FROM (VALUES ('a', 1), ('b', 2), ('Total', 3)) T(NAME, V)",
        "WITH A AS (SELECT STATUS, AVG(TOTAL) AS X FROM SALES.ORDERS GROUP BY STATUS),"
            + " B AS (SELECT STATUS, X AS Y FROM A) SELECT STATUS, ROUND(B.Y, 0) AS V FROM B"
      })
  void totalsAndRenamedAveragesAreNoPartsOfAWhole(String sql) {
    chartOf(sql, "{type: 'pie'}");
    browser.expect(".chart-notes", "in place of a pie chart, as V does not seem to add up");
  }

  @Test
  void aSumBesideAnAverageIsAPieThatNamesItsWhole() {
    String sql =
        """
        SELECT K, AVG(N) AS A, SUM(N) AS V FROM (VALUES ('a', 1000), ('b', 30), ('c', 5)) T(K, N)
        GROUP BY K ORDER BY V DESC, K FETCH FIRST 2 ROWS ONLY""";
    chartOf(sql, "{type: 'pie', y: ['V']}");
    browser.expect(".chart-notes", "100% is 1,030, the sum for the 2 values of K in this chart.");
  }

  @Test
  void theTopOfAStackWithNegativesIsNotCalledItsSum() {
    chartOf(
        values("('a', 5, -4)", "K, SOLD, BACK"),
        "{type: 'bar', y: ['SOLD', 'BACK'], stacked: true}");
    browser.expectExactly(
        ".chart-notes",
        "Values below zero are stacked downward, so the top is not the sum of the series.");
  }

  @Test
  void anAverageIsNeitherSummedNorStacked() {
    List<String> by = List.of("order_date:quarter", "country");
    for (String hint : List.of("{type: 'area', stacked: true}", "{type: 'bar'}", "{type: 'pie'}")) {
      host.call("query_metrics", Map.of("metrics", "average_order", "by", by, "chart", json(hint)));

      assertThat(drawn("Math.max(...chart.data.datasets.flatMap(d => d.data))").asDouble())
          .isBetween(2_600.0, 3_500.0);
      assertThat(drawn("Object.values(chart.scales).some(axis => axis.options.stacked)"))
          .isEqualTo(json("false"));
    }
    browser.expect(".chart-notes", "in place of a pie chart, as average_order does not add up");

    browser.choose("[name=Type]", "kpi");
    browser.expect(".figures", "Range of average_order in 72 rows");
  }

  @Test
  void twoCustomersWithOneNameAreAddedAloudOrKeptApart() {
    String sql =
        """
        SELECT NAME, CUSTNO, %s(N) AS X
        FROM (VALUES ('Acme', 1, 10), ('Acme', 2, 30), ('Bolt', 3, 5)) T(NAME, CUSTNO, N)
        GROUP BY NAME, CUSTNO ORDER BY CUSTNO""";
    chartOf(sql.formatted("AVG"), "{type: 'bar'}");
    assertThat(drawn(LABELS_AND_DATA))
        .isEqualTo(json("[['Acme (1)', 'Acme (2)', 'Bolt'], [10, 30, 5]]"));

    chartOf(sql.formatted("SUM"), "{type: 'bar'}");
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['Acme', 'Bolt'], [40, 5]]"));
    browser.expect(".chart-notes", "Rows with the same NAME are added up.");

    browser.find("[name='Add up']").click();
    assertThat(drawn("chart.data.datasets[0].data")).isEqualTo(json("[10, 30, 5]"));
  }

  @Test
  void seriesThatDoNotAddUpGetNoOther() {
    chartOf(
        "SELECT 'all' AS K, ITEMNO, PRICE FROM SALES.ITEMS FETCH FIRST 8 ROWS ONLY",
        "{type: 'line', x: 'K', series: 'ITEMNO'}");

    assertThat(browser.texts(".legend li")).hasSize(6).doesNotContain("Other");
    browser.expect(".chart-notes", "Left out: the 2 smallest values of ITEMNO");
  }

  @Test
  void aParetoLeavesOutWhatIsNotAboveZero() {
    chartOf(
        values("('a', 500), ('b', 300), ('c', 100), ('d', -400), ('e', -600)", "K, V"),
        "{type: 'pareto'}");

    assertThat(drawn("chart.data.datasets.map(d => d.texts)"))
        .isEqualTo(json("[['500', '300', '100'], ['55.6%', '88.9%', '100.0%']]"));
    browser.expect(".chart-notes", "Left out: 2 values not above zero.");
  }

  @Test
  void aNullIsAGapAndNothingStandsOnIt() {
    String sql = values("('a', 5, 1), ('b', CAST(NULL AS INTEGER), 2), ('c', 4, 3)", "K, V, W");
    String lines =
        "chart.getSortedVisibleDatasetMetas().map(({dataset}) => dataset.segments.some("
            + "part => part.end > part.start && part.style?.borderColor !== 'transparent'))";
    chartOf(sql, "{type: 'line'}");
    assertThat(drawn(lines)).isEqualTo(json("[false, true]"));

    chartOf(sql, "{type: 'area', stacked: true}");
    assertThat(drawn(lines)).isEqualTo(json("[false, false]"));
  }

  @ParameterizedTest
  @CsvSource({"90, 91, 9.00", "130, 102, 13.00"})
  void aWaterfallEndsInTheTrueTotal(int days, int bars, String total) {
    chartOf(
        "SELECT DISTINCT ORDER_DATE, 0.10 AS V FROM SALES.ORDERS ORDER BY 1 FETCH FIRST %d ROWS ONLY"
            .formatted(days),
        "{type: 'waterfall'}");

    assertThat(
            drawn(
                "[chart.data.labels.length, chart.scales.x.ticks.at(-1).label,"
                    + " chart.data.datasets[0].texts.at(-1)]"))
        .isEqualTo(json("[%d, 'Total', '%s']".formatted(bars, total)));
  }

  @Test
  void aChartOfACutResultSaysSo() {
    host.query(Map.of("sql", DEPOTS, "limit", 2, "chart", json("{type: 'waterfall'}")));

    browser.expect(".chart-notes", "the chart covers only the first 2 rows");
  }

  @Test
  void aStackHasTheSumOfItsTargetsAndOtherSeriesTheirOwn() {
    String sql = values("('A', 'p', 1, 10), ('A', 'q', 2, 20)", "K, S, V, GOAL");
    String hint = "{type: 'bar', x: 'K', series: 'S', target: 'GOAL', stacked: %s}";
    chartOf(sql, hint.formatted(true));
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['A'], [1], [2], [30]]"));

    chartOf(sql, hint.formatted(false));
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['A'], [1], [2], [10], [20]]"));
  }

  @Test
  void ticksDiffer() {
    chartOf(
        values("(2024, 1000001), (2025, 1000002), (2026, 1000003)", "YR, V"),
        "{type: 'scatter', x: 'YR', y: ['V']}");

    assertThat(drawn("['x', 'y'].map(id => chart.scales[id].ticks.map(tick => tick.label))"))
        .isEqualTo(json("[['2024', '2025', '2026'], ['1,000,001', '1,000,002', '1,000,003']]"));
  }

  @ParameterizedTest
  @ValueSource(ints = {320, 760})
  void longLabelsAndFiguresStayReadable(int width) {
    String sql =
        values(
            "('%1$s Oslo %1$s', 1), ('%1$s Rome %1$s', 2), ('%1$s Rome %1$s II', 3)"
                .formatted("International Business Holdings of Europe"),
            "K, V");
    host.resize(width);
    for (boolean horizontal : List.of(true, false)) {
      chartOf(sql, "{type: 'bar', horizontal: %s}".formatted(horizontal));
      String axis = "chart.scales[chart.options.indexAxis]";
      assertThat(drawn(axis + ".ticks.map(tick => String(tick.label))").values())
          .doesNotHaveDuplicates()
          .first()
          .asString()
          .contains("Oslo");
      assertThat(drawn(axis + "._getLabelSizes().widest.width < " + axis + ".width").asBoolean())
          .isTrue();
    }

    chartOf(sql, "{type: 'pie'}");
    assertThat(browser.texts(".legend li")).hasSize(3).first().asString().endsWith("Europe II");
    assertThat(browser.run(SPILLS, ".legend")).isEqualTo(false);

    chartOf(values("(12345678901234567890123456789.01)", "V"), "{type: 'kpi'}");
    assertThat(browser.run(SPILLS, ".figures dd")).isEqualTo(false);
    assertThat(browser.find(".figures dd").getSize().getHeight()).isLessThan(45);
  }

  @Test
  void theUserCanAlwaysChooseTheColumns() {
    openChartOf(values("('O', 7), ('C', 9)", "STATUS, NUM"));
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['O', 'C'], [7, 9]]"));

    openChartOf(values("('x', 'p', '3'), ('x', 'q', '4')", "A, B, DIGITS_AS_TEXT"));
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['x'], [2]]"));
    browser.choose("[name=By]", "B");
    browser.choose("[name=Value]", "DIGITS_AS_TEXT");
    assertThat(drawn(LABELS_AND_DATA)).isEqualTo(json("[['p', 'q'], [3, 4]]"));
  }

  private static String values(String rows, String columns) {
    return "SELECT * FROM (VALUES %s) T(%s)".formatted(rows, columns);
  }

  private static void chartOf(String sql, String hint) {
    host.query(Map.of("sql", sql, "chart", json(hint)));
  }

  private static void openChartOf(String sql) {
    host.query(Map.of("sql", sql, "limit", 50));
    assertThat(browser.texts("[aria-pressed=true]")).containsExactly("Table");
    browser.click("Chart");
  }

  private static JsonNode drawn(String expression) {
    return json(browser.chart(expression));
  }
}
