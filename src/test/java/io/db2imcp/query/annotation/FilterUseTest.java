package io.db2imcp.query.annotation;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.business.SqlExpression;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterUseTest {
  @ParameterizedTest
  @CsvSource({"KIND = 3, 0", "KIND = 1.0, 0", "KIND = 2, 1", "OTHER.KIND = 2, 0"})
  void aTestIsInVainOnlyIfNoValueOfTheTablesOwnColumnPasses(String test, int found) {
    SqlExpression metric =
        SqlExpression.aggregate(
            "COUNT(CASE WHEN " + test + " THEN 1 END)", IllegalArgumentException::new);
    SqlExpression filter =
        SqlExpression.condition("KIND IN (1, 03)", IllegalArgumentException::new);

    assertThat(FilterUse.testedInVain(metric, filter, use -> use.qualifiers().isEmpty()))
        .hasSize(found);
  }
}
