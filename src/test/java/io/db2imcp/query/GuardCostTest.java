package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.TestSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts the statements that reach the host, under a policy of 300 masked files. */
class GuardCostTest {
  private static final int MASKED = 300;
  private static final int CALLERS = 20;

  private static Shop shop() throws Exception {
    StringBuilder script =
        new StringBuilder(
            "CREATE PHYSICAL FILE L.STOCK (ITEM INTEGER); CREATE LOGICAL FILE L.STOCKL1 AS SELECT * FROM L.STOCK");
    List<String> masks = new ArrayList<>();
    List<String> rules = new ArrayList<>();
    for (int i = 0; i < MASKED; i++) {
      // Only some of the files exist, which keeps the test quick.
      if (i < 10) {
        script.append(
            "; CREATE PHYSICAL FILE L.HRM%03d (REGION CHAR(2), SSN%1$d CHAR(9))".formatted(i));
      }
      masks.add("L.HRM%03d: {SSN%1$d: redact}".formatted(i));
      if (i < 10) {
        rules.add("L.HRM%03d: \"REGION = :claim.region\"".formatted(i));
      }
    }
    script.append("; CREATE LOGICAL FILE L.HRM001L1 AS SELECT * FROM L.HRM001");
    return new Shop(
        script.toString(),
        "masking: {" + String.join(", ", masks) + "}",
        """
        masked: {groups: [masked], libraries: [L]}
        ruled: {groups: [ruled], libraries: [L], deny: ["L.PAY*"], rows: {%s}}"""
            .formatted(String.join(", ", rules)),
        host -> host);
  }

  @ParameterizedTest
  @CsvSource({"masked, STOCK, 7", "masked, STOCKL1, 9", "ruled, HRM001, 7", "ruled, HRM001L1, 10"})
  void aQueryCostsWhatItNames(String group, String table, int mostWhenCold) throws Exception {
    try (Shop shop = shop()) {
      Runnable query = () -> shop.as(group).rows("SELECT * FROM " + table);

      assertThat(shop.sentDuring(query)).hasSizeLessThanOrEqualTo(mostWhenCold);
      assertThat(shop.sentDuring(query)).hasSize(2);
    }
  }

  @Test
  void aLibraryThatHasTwoNamesCostsNoMore() {
    try (App app = Masks.start("SALES_REPORTING.REVENUE_BY_COUNTRY: {COUNTRY: redact}")) {
      app.client().rows("SELECT * FROM SALESRPT.REVENUE_BY_COUNTRY");
      int bySystemName = app.prepared().size();
      app.prepared().clear();
      app.client().rows("SELECT * FROM SALES_REPORTING.REVENUE_BY_COUNTRY");

      assertThat(app.prepared()).as("the parse check, the query and its confirmation").hasSize(3);
      try (App other = Masks.start("SALES_REPORTING.REVENUE_BY_COUNTRY: {COUNTRY: redact}")) {
        other.client().rows("SELECT * FROM SALES_REPORTING.REVENUE_BY_COUNTRY");
        assertThat(other.prepared()).hasSize(bySystemName);
      }
    }
  }

  @Test
  void aWarmQueryIsOneStatementWhereNothingIsHidden() {
    try (App app = App.start(Map.of())) {
      app.client().rows("SELECT * FROM LEGACY.INVHDRL1");
      app.prepared().clear();
      app.client().rows("SELECT * FROM LEGACY.INVHDRL1");

      assertThat(app.prepared()).hasSize(1);
    }
  }

  @Test
  void coldCallersShareTheirReads() throws Exception {
    try (Shop shop = shop()) {
      List<String> sent =
          shop.sentDuring(
              () ->
                  IntStream.range(0, CALLERS)
                      .mapToObj(
                          i ->
                              CompletableFuture.runAsync(
                                  () -> shop.as("masked").rows("SELECT * FROM HRM001L1"),
                                  TestSystem.WORKERS))
                      .toList()
                      .forEach(CompletableFuture::join));

      // The parse check is not cached until it has been judged, so a late caller can repeat it.
      assertThat(sent).filteredOn(sql -> !sql.contains("PARSE_STATEMENT")).hasSize(6 + 2 * CALLERS);
      assertThat(sent)
          .filteredOn(sql -> sql.contains("PARSE_STATEMENT"))
          .hasSizeLessThan(CALLERS / 2);
    }
  }
}
