package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statements that a call sends do not grow with the number of annotated tables. */
class ManyDefinitionsTest {
  private static final int FILES = Integer.getInteger("definitions.files", 120);
  private static final int MOST_STATEMENTS = 20;

  private static Path yaml;

  /** Each file has a metric and a dimension, and leads to the customers and to another file. */
  @BeforeAll
  static void create() throws SQLException {
    StringBuilder script =
        new StringBuilder(
            "CREATE SCHEMA M~;\nCREATE PHYSICAL FILE M~.CUS (NO INTEGER, AREA CHAR(2)) WITH UNIQUE KEY (NO);\n");
    StringBuilder annotations =
        new StringBuilder("version: 1\nmasking: { M~.F1: { KIND: redact } }\nannotations:\n");
    StringBuilder dimensions =
        new StringBuilder("dimensions:\n  area: { table: M~.CUS, column: AREA }\n");
    StringBuilder metrics =
        new StringBuilder("metrics:\n  accounts: { table: M~.CUS, sql: COUNT(*) }\n");
    for (int i = 0; i < FILES; i++) {
      script.append(
          "CREATE PHYSICAL FILE M~.F%d (ID INTEGER, CUS INTEGER, UP INTEGER, KIND CHAR(1)) WITH UNIQUE KEY (ID);\n"
              .formatted(i));
      annotations.append(
          "  M~.F%d: { relations: [{ table: M~.CUS, join: { CUS: NO }, cardinality: many-to-one }, { table: M~.F%d, join: { UP: ID }, cardinality: many-to-one }] }\n"
              .formatted(i, i == 0 ? 1 : i / 2));
      dimensions.append(
          "  kind%d: { table: M~.F%1$d, %s: KIND }\n".formatted(i, i % 10 == 0 ? "sql" : "column"));
      metrics.append("  rows%d: { table: M~.F%1$d, sql: COUNT(*) }\n".formatted(i));
    }
    yaml =
        Scratch.file(
            "many.yaml",
            ("" + annotations + dimensions + metrics)
                .replace("~", OwnLibraries.create(script.toString())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
      list_metrics -> {} -> "dimensions":["kind0","kind2","kind5"]
      query_metrics -> {metrics: ['accounts'], by: ['kind7']} -> would double count
      query_metrics -> {metrics: ['rows99'], by: ['kind7']} -> The dimensions of rows99 are
      query_metrics -> {metrics: ['rows99'], by: ['kind49']} -> "success":true
      """)
  void aColdCallSendsFewStatements(String tool, String arguments, String expected) {
    try (App app = App.start(Map.of("MCP_CUSTOM_TOOLS", yaml.toString()))) {
      app.prepared().clear();

      assertThat(app.client().call(tool, arguments).toString()).contains(expected);
      assertThat(app.prepared()).hasSizeLessThanOrEqualTo(MOST_STATEMENTS);
    }
  }
}
