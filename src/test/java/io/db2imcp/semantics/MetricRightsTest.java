package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A metric gives a caller nothing that their own SQL could not. */
class MetricRightsTest {
  private static final Path EXTRA =
      Scratch.file(
          "extra.yaml",
          """
          version: 1
          dimensions:
            tax_id: { table: SALES.CUSTOMERS, column: TAX_ID }
          metrics:
            last_email: { table: SALES.CUSTOMERS, sql: MAX(EMAIL) }
            score: { table: SALES.CUSTOMERS, sql: MAX(SALES.CREDIT_SCORE(CUSTNO)) }
            staff_pay: { table: SALES.STAFF, sql: SUM(SALARY) }
            taxed: { table: SALES.ORDERS, sql: SUM(PAYROLL.TAX(TOTAL)) }
          """);

  private static App start(String setting, String value) {
    return App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business," + EXTRA, setting, value));
  }

  @Test
  void masksAndTheRulesOnFunctionsBindTheOperatorsSqlToo() {
    try (App app = start("QUERY_ALLOWED_SCHEMAS", "SALES,LEGACY")) {
      McpClient client = app.client();
      assertThat(
              List.of(
                  "{metrics: ['last_email']}",
                  "{metrics: ['revenue'], by: ['tax_id']}",
                  "{metrics: ['invoiced'], where: [{dimension: 'tax_id', op: '>', values: ['TX-5']}]}"))
          .allSatisfy(
              question ->
                  assertThat(client.error("query_metrics", question))
                      .startsWith("Column masking rejected the query: "));
      assertThat(client.error("query_metrics", "{metrics: ['score']}"))
          .contains("QUERY_ALLOWED_FUNCTIONS");
      assertThat(client.call("list_metrics", "{}").toString())
          .contains("country")
          .doesNotContain("tax_id");
    }
  }

  @Test
  void nothingOfAHiddenLibraryIsShown() {
    try (App app = start("QUERY_ALLOWED_SCHEMAS", "SALES")) {
      McpClient client = app.client();
      assertThat(
              List.of(
                  client.call("list_metrics", "{}").toString(),
                  client.error("query_metrics", "{metrics: ['invoise']}"),
                  client.error("query_metrics", "{metrics: ['staff_pay']}"),
                  client.error("query_metrics", "{metrics: ['revenue'], by: ['invoise_date']}"),
                  client.error("query_metrics", "{metrics: ['customers'], by: ['item']}")))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .doesNotContain("LEGACY", "PAYROLL", "invoice", "payment", "taxed"));
      assertThat(client.error("query_metrics", "{metrics: ['invoiced']}"))
          .startsWith("Unknown metric");
    }
  }

  private static App underPolicy() {
    return App.start(
        Policies.with(
            """
            rep:
              groups: [sales]
              libraries: [SALES]
              rows:
                SALES.CUSTOMERS: "COUNTRY = :claim.country"
                SALES.ORDERS: "STATUS <> 'H'"
            clerk:
              groups: [billing]
              libraries: [LEGACY]
            """,
            Map.of("MCP_CUSTOM_TOOLS", "liberty/business")));
  }

  @Test
  void aRowRuledCallerGetsTheTotalsOfTheirOwnRows() {
    try (App app = underPolicy()) {
      for (String country : List.of("DE", "SE")) {
        McpClient rep = Policies.as(app, "{groups: ['sales'], country: '%s'}".formatted(country));
        Map<String, String> customers =
            Totals.of(
                Totals.BOOKS.liveCustomers().filter(c -> c.country().equals(country)),
                Books.Customer::country,
                List::size);
        // An order stays visible though its customer is not, and so has no country.
        Map<String, String> revenue =
            Totals.of(
                Totals.BOOKS.orders().filter(order -> !order.status().equals("held")),
                order -> order.customer().country().equals(country) ? country : null,
                Totals.sum(Books.Order::total));

        assertThat(Totals.asked(rep, "{metrics: ['customers'], by: ['country']}"))
            .isEqualTo(customers);
        assertThat(Totals.asked(rep, "{metrics: ['revenue', 'customers'], by: ['country']}"))
            .isEqualTo(Totals.beside(revenue, customers, "0"));
        assertThat(
                Totals.asked(
                    rep,
                    "{metrics: ['orders'], where: [{dimension: 'country', op: '=', values: ['US']}]}"))
            .isEqualTo(Map.of("", "0"));
      }
    }
  }

  @Test
  void aRoleIsShownAndOfferedOnlyItsOwnLibraries() {
    try (App app = underPolicy()) {
      McpClient clerk = Policies.as(app, "{groups: ['billing']}");
      assertThat(
              List.of(
                  clerk.call("list_metrics", "{}").toString(),
                  clerk.error("query_metrics", "{metrics: ['revenu']}"),
                  clerk.error("query_metrics", "{metrics: ['invoiced'], by: ['contry']}"),
                  clerk.error("query_metrics", "{metrics: ['invoiced'], by: ['payment_date']}")))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains("invoice")
                      .doesNotContain("SALES", "revenue", "country"));
    }
  }

  @Test
  void rulesMasksAndTheAuditReachThroughViewsLookupsAndComparisons() {
    Path masks =
        Scratch.file(
            "masks.yaml",
            "version: 1\nmasking: { ERP.CODES: { CDTXT: redact }, ERP.ITMMST: { IMCOST: redact } }");
    try (App open = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"));
        App app =
            App.start(
                Policies.with(
                    """
            rep:
              groups: [sales]
              libraries: [ERP]
              rows: { ERP.ORDDTL: "ODCUR = 'USD'" }
            """,
                    Map.of("MCP_CUSTOM_TOOLS", "liberty/business," + masks)))) {
      McpClient rep = Policies.as(app, "{groups: ['sales']}");
      String years = "by: ['date:year'], compare: 'previous_year', cumulative: true";
      Map<String, String> inDollars =
          Totals.asked(
              open.client(),
              "{metrics: ['foreign_sales'], %s, where: [{dimension: 'currency', op: '=', values: ['USD']}]}"
                  .formatted(years));

      assertThat(Totals.asked(rep, "{metrics: ['converted_sales'], %s}".formatted(years)))
          .hasSize(3)
          .isEqualTo(inDollars);
      assertThat(app.lastAudit().get("columns").toString()).contains("ODFAMT", "RTRATE");
      assertThat(rep.error("query_metrics", "{metrics: ['standard_cost']}"))
          .startsWith("Column masking rejected");
      assertThat(
              List.of(
                  rep.call("query_metrics", "{metrics: ['sales'], by: ['region']}").toString(),
                  rep.call("list_metrics", "{}").toString(),
                  rep.error(
                      "query_metrics",
                      "{metrics: ['sales'], where: [{dimension: 'region', op: '=', values: ['Nort']}]}")))
          .allSatisfy(text -> assertThat(text).doesNotContain("North"));
    }
  }
}
