package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Slips that raise no error in Db2, in a file whose first thousand rows show none of them. */
class SilentFaultsTest {
  private static final String LIBRARY =
      """
      CREATE SCHEMA S~;
      CREATE TABLE S~.LINES (ITEM INTEGER, SOLD NUMERIC(6, 0), PAID NUMERIC(6, 0), AMT DECIMAL(9, 0), CUR CHAR(3), ACCT CHAR(4), ZIP CHAR(4));
      INSERT INTO S~.LINES VALUES %s;
      INSERT INTO S~.LINES VALUES %s;
      INSERT INTO S~.LINES VALUES (3, 150125, 0, 700, 'EUR', ' 500', '4999');
      CREATE TABLE S~.ITEMS (NO INTEGER NOT NULL PRIMARY KEY, COST DECIMAL(9, 0));
      INSERT INTO S~.ITEMS VALUES (1, 10), (2, 20);
      CREATE TABLE S~.COSTS (NO INTEGER, PLANT CHAR(1), COST INTEGER, KIND CHAR(1));
      INSERT INTO S~.COSTS VALUES (1, 'A', 10, 'X'), (2, 'A', 20, 'Y'), (2, 'B', 21, 'Y'), (3, 'A', 30, 'Y');
      CREATE TABLE S~.CODES (LIST CHAR(2), CODE CHAR(5), LABEL CHAR(10));
      INSERT INTO S~.CODES VALUES ('CU', 'USD', 'Dollar'), ('CU', 'CAD', 'Dollar'), ('CU', 'EUR', 'Euro'), ('K1', 'X', 'Pump'), ('K2', 'X', 'Extra'), ('K1', 'Y', 'Seal');
      CREATE TABLE S~.STOCK (ITEM INTEGER, PLANT CHAR(1), QTY INTEGER);
      INSERT INTO S~.STOCK VALUES (1, 'B', 6);
      CREATE TABLE S~.OLD (DAY NUMERIC(7, 0), AMT DECIMAL(9, 0));
      """
          .formatted(
              repeated(1000, "(1, 020124, 010224, 100, 'USD', '  40', '1000')"),
              repeated(100, "(2, 250124, 0, 200, 'CAD', '1000', '5000')"));

  private static final String YAML =
      """
      version: 1
      annotations:
        S~.LINES:
          formats: { SOLD: ddmmyy, PAID: ddmmyy }
          decimals: { AMT: 2 }
          lookups: { CUR: { table: S~.CODES, key: CODE, label: LABEL, where: "LIST = 'CU'" } }
          relations:
            - { table: S~.ITEMS, join: { ITEM: NO } }
            - { table: S~.COSTS, join: { ITEM: NO }, cardinality: many-to-one }
        S~.COSTS: { lookups: { KIND: { table: S~.CODES, key: CODE, label: LABEL } } }
        S~.STOCK:
          relations:
            - { table: S~.ITEMS, join: { ITEM: NO } }
            - { table: PLANTS, join: { ITEM: NO, PLANT: PLANT }, cardinality: many-to-one }
        PLANTS: { relations: [{ table: S~.ITEMS, join: { NO: NO } }] }
        S~.OLD: { formats: { DAY: cyymmdd }, decimals: { AMNT: 2 }, filters: [{ sql: DAY < 20250101, columns: [DAY] }] }
        SCALED: { decimals: { AMT: 2 } }
      views:
        PLAIN: SELECT AMT FROM S~.LINES
        SCALED: SELECT AMT FROM S~.LINES
        PLANTS: SELECT NO, PLANT FROM S~.COSTS
        SHARES: SELECT SUM(COST) / SUM(NO) AS SHARE FROM S~.COSTS
      dimensions:
        sold: { table: S~.LINES, column: SOLD }
        swapped: { table: S~.LINES, column: SOLD, format: mmddyy }
        currency: { table: S~.LINES, column: CUR }
        account: { table: S~.LINES, column: ACCT }
        zip: { table: S~.LINES, column: ZIP }
        item: { table: S~.LINES, column: ITEM }
        plant: { table: S~.COSTS, column: PLANT }
        kind: { table: S~.COSTS, column: KIND }
        stocked: { table: S~.ITEMS, column: NO, via: { S~.STOCK: ITEM } }
        late: { table: S~.LINES, sql: "CASE WHEN CURRENT DATE - DATE_OF(SOLD) > 45 THEN 'y' END" }
      metrics:
        sales: { table: S~.LINES, sql: SUM(AMT) }
        foreign: { table: S~.LINES, sql: SUM(AMT), only_by: [currency] }
        cost: { table: S~.LINES, sql: SUM(AMT * ITEMS.COST) }
        plant_cost: { table: S~.LINES, sql: SUM(AMT * COSTS.COST) }
        costs: { table: S~.COSTS, sql: COUNT(*) }
        duration: { table: S~.LINES, sql: AVG(DATE_OF(PAID) - DATE_OF(SOLD)) }
        digits: { table: S~.LINES, sql: AVG(PAID - SOLD) }
        days: { table: S~.LINES, sql: AVG(DAYS(DATE_OF(PAID)) - DAYS(DATE_OF(SOLD))) }
        latest: { table: S~.LINES, sql: MAX(SOLD) }
        old: { table: S~.OLD, sql: SUM(AMT) }
        stock: { table: S~.STOCK, sql: SUM(QTY) }
        plain: { table: PLAIN, sql: SUM(AMT) }
        divided: { table: PLAIN, sql: SUM(AMT) / 100 }
        scaled: { table: SCALED, sql: SUM(AMT) }
        share: { table: SHARES, sql: MAX(SHARE) }
      """;

  private static App app;

  private static String repeated(int times, String row) {
    return IntStream.range(0, times).mapToObj(i -> row).collect(Collectors.joining(", "));
  }

  @BeforeAll
  static void start() throws SQLException {
    String yaml = YAML.replace("~", OwnLibraries.create(LIBRARY));
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("slips.yaml", yaml).toString()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      {metrics: ['cost']} -> finds no match for 1 of the rows
      {metrics: ['plant_cost']} -> several rows that disagree for some keys, such as 2.
      {metrics: ['sales'], where: [{dimension: 'plant', op: '=', values: ['A']}]} -> lacks a column of the key
      {metrics: ['costs'], by: ['kind']} -> such as X. Such codes are shown without labels
      {metrics: ['foreign'], by: ['currency']} -> Several codes of currency have the label Dollar
      {metrics: ['foreign'], where: [{dimension: 'currency', op: '=', values: ['Dollar']}]} -> have the label Dollar
      {metrics: ['sales'], where: [{dimension: 'swapped', op: '=', values: ['2024']}]} -> 101 of 1101 sampled values are no dates in it
      {metrics: ['sales'], where: [{dimension: 'account', op: '!=', values: ['040']}]} -> No row has "040" as its account
      {metrics: ['sales'], where: [{dimension: 'account', op: 'in', values: ['40', '50O']}]} -> No row has "50O" as
      {metrics: ['sales'], by: ['item', 'sold:month'], compare: 'previous_year'} -> have only prior figures
      {metrics: ['sales'], by: ['item'], where: [{dimension: 'sold', op: '=', values: ['2025']}], compare: 'previous_year'} -> have only prior figures
      {metrics: ['duration']} -> a month counts as 100
      {metrics: ['sales'], by: ['late']} -> Check the sql of the dimension late
      {metrics: ['digits']} -> PAID - SOLD subtracts dates that are kept in digits
      {metrics: ['latest']} -> do not sort in the order of time
      {metrics: ['old']} -> Write 1250101 for 2025-01-01
      {metrics: ['old']} -> name the column AMNT, which it lacks
      {metrics: ['plain']} -> which a view does not inherit
      {metrics: ['share']} -> The decimals of SUM(COST) / SUM(NO) were cut
      """)
  void theAnswerNamesTheSlip(String question, String expected) {
    JsonNode answer = app.client().call("query_metrics", question);

    assertThat(answer.path("warnings").valueStream().map(JsonNode::asString))
        .as("%s", answer)
        .anyMatch(warning -> warning.contains(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      {metrics: ['sales'], where: [{dimension: 'account', op: '>=', values: ['500']}]} -> sales -> 207
      {metrics: ['sales'], where: [{dimension: 'account', op: 'between', values: ['40', '999']}]} -> sales -> 1007
      {metrics: ['sales'], where: [{dimension: 'zip', op: '>=', values: ['5']}]} -> sales -> 200
      {metrics: ['sales'], where: [{dimension: 'account', op: 'not_in', values: ['40', '1000']}]} -> sales -> 7
      {metrics: ['cost'], where: [{dimension: 'sold', op: '=', values: ['2024']}]} -> cost -> 14000
      {metrics: ['foreign'], where: [{dimension: 'currency', op: '=', values: ['CAD']}]} -> foreign -> 200
      {metrics: ['sales'], by: ['item', 'sold:year'], where: [{dimension: 'item', op: '=', values: [1]}], compare: 'previous_year'} -> sales -> 1000
      {metrics: ['days']} -> days -> 30
      {metrics: ['stock'], where: [{dimension: 'stocked', op: '=', values: [1]}]} -> stock -> 6
      {metrics: ['scaled']} -> scaled -> 1207
      {metrics: ['divided']} -> divided -> 1207
      """)
  void aSoundQuestionHasItsFigureAndNoWarning(String question, String metric, String expected) {
    JsonNode answer = app.client().call("query_metrics", question);

    assertThat(answer.has("warnings") || answer.has("error")).as("%s", answer).isFalse();
    assertThat(answer.at("/data/0/" + metric).decimalValue()).isEqualByComparingTo(expected);
  }

  @Test
  void priorFiguresDoNotAddUpWhereAGroupCanBeLost() {
    JsonNode answer =
        app.client()
            .call(
                "query_metrics",
                "{metrics: ['sales'], by: ['item', 'sold:year'], compare: 'previous_year'}");

    assertThat(answer.get("columns").findValuesAsString("additive"))
        .containsExactly("true", "false", "false");
  }
}
