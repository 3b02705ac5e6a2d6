package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricFilesTest {
  private static List<String> failures(String yaml) {
    Path file = Scratch.file("m.yaml", "version: 1\n" + yaml.replace("\\n", "\n"));
    return new Validation(List.of(file.toString()), SettingSource.of(Map.of())).failures();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      annotations: {A.B: {formats: {D: ymd}}}                         | 2 | must be one of cyymmdd, yyyymmdd
      annotations: {A.B: {codes: {D: {}}}}                            | 2 | with no code
      annotations: {A.B: {codes: {D: {A: }}}}                         | 2 | must be text
      annotations: {A.B: {formats: {D: julian}, codes: {d: {A: b}}}}  | 2 | both a date format and codes
      dimensions: {Country: {table: A.B, column: C}}                  | 2 | lower-case letter
      dimensions: {c: {table: A.B}}                                   | 2 | "column" is missing
      dimensions: {c: {table: A.B, column: C, via: {B: C}}}           | 2 | LIBRARY.TABLE
      dimensions: {c: {table: A.B, column: C}}\\nmetrics: {c: {table: A.B, sql: COUNT(*)}} | 3 | is already at
      metrics: {m: {table: A.B, sql: COUNT(*), by: C}}                | 2 | Unknown key "by"
      annotations: {A.B: {filters: [{sql: not the deleted, columns: [D]}]}}\\nmetrics: {m: {table: A.B, sql: COUNT(*)}} | 2 | Metrics run the filters of A.B
      """)
  void aMistakeIsNamedWithItsLine(String yaml, int line, String cause) {
    assertThat(failures(yaml)).singleElement().asString().contains("m.yaml:" + line + ":", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      AMOUNT                     | one value for many rows
      1                          | one value for many rows
      MAX(A, B)                  | one value for many rows
      SUM(A) + B                 | one value for many rows
      SUM(A), SUM(B)             | stray ,
      SUM(A)) FROM X --          | stray )
      SUM(A * ?)                 | stray ?
      SUM(A                      | could not be parsed
      SUM(A) FROM X              | could not be parsed
      SUM(A) / (SELECT 1 FROM X) | has a subquery
      """)
  void aMetricIsOneAggregate(String sql, String cause) {
    assertThat(failures("metrics:\n  m:\n    table: A.B\n    sql: \"" + sql + "\""))
        .singleElement()
        .asString()
        .contains("m.yaml:5: The sql of m ", cause);
  }

  @Test
  void ratiosLoadAndSoDoesAFilterInProseThatNoMetricRuns() {
    assertThat(
            failures(
                """
            annotations: {A.C: {filters: [{sql: not the deleted, columns: [D]}]}}
            metrics: {m: {table: A.B, sql: "100 * SUM(A) / NULLIF(COUNT(DISTINCT B), 0) -- percent"}}"""))
        .isEmpty();
  }
}
