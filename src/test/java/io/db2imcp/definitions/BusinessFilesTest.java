package io.db2imcp.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.Chart;
import io.db2imcp.business.Db2iOptions;
import io.db2imcp.business.TableName;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.testing.Scratch;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessFilesTest {
  private static final String TOOL = "tools: [{name: t, title: T, description: D, %s}]";

  private static Business load(String... bodies) {
    return BusinessFiles.join(
        Stream.of(bodies)
            .map(body -> YamlFile.read(Scratch.file("a.yaml", "version: 1\n" + body)))
            .map(BusinessFile::read)
            .toList());
  }

  @Test
  void readsAnAnnotationWithItsNamesInUpperCase() {
    Annotation read =
        load("""
            annotations:
              ship.parcel#:
                entity: parcel
                columns: { svc: no, kurså: N }
                filters: [{ sql: "VOIDED = 'N'", columns: [voided], reason: never shipped }]
                relations: [{ table: ship.rcpt, join: { rcpt: id }, cardinality: many-to-one }]
            """)
            .annotations()
            .get(0);

    assertThat(read)
        .isEqualTo(
            new Annotation(
                new TableName("SHIP", "PARCEL#"),
                "parcel",
                null,
                Map.of("SVC", "no", "KURSÅ", "N"),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(
                    new Annotation.Relation(
                        new TableName("SHIP", "RCPT"), Map.of("RCPT", "ID"), "many-to-one", null)),
                List.of(new Annotation.Filter("VOIDED = 'N'", List.of("VOIDED"), "never shipped")),
                read.origin()));
    assertThat(read.origin().line()).isEqualTo(3);
  }

  @Test
  void keepsAChartAndAcceptsAsk() {
    String keys =
        "sql: 'VALUES :a', parameters: {a: {type: string, ask: true}}, maxRows: 5,"
            + " chart: {type: bar, x: A, y: [B], stacked: true}";

    assertThat(load(TOOL.formatted(keys)).tools().get(0).options())
        .isEqualTo(
            new Db2iOptions(
                null, 5, new Chart("bar", "A", List.of("B"), null, null, true, null, null)));
  }

  @Test
  void instructionsGoWithTheToolsOfTheirFile() {
    Business business =
        load("instructions: Always.", "instructions: Use t.\n" + TOOL.formatted("sql: VALUES 1"));

    assertThat(business.instructions()).map(text -> text.applyTo("t"::equals)).containsOnly(true);
    assertThat(business.instructions())
        .map(text -> text.applyTo("other"::equals))
        .containsExactly(true, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          masks: {A.B: {C: redact}}             | 2: Unknown key "masks" in the file. The keys are: version,
          masking:                              | 1: The file defines no tools
          masking: {A.B: {C: hide}}             | 2: C must be one of redact, last4.
          masking: {A.B: {C: }}                 | 2: C must be one of redact, last4, but is empty.
          masking: {A.B: }                      | 2: A.B is listed under masking with no column.
          masking: {A.B: [C]}                   | 2: A.B must be a map of "key: value", not a list.
          masking: {B: {C: redact}}             | 2: "B" must be a table written as LIBRARY.TABLE.
          masking: {A.B: {1C: redact}}          | 2: "1C" is not a column name
          masking: {A.B: {C: redact, c: last4}} | 2: The mask of A.B.C is already at
          annotations: {A.B: {entity: Parcel}}  | 2: entity "Parcel" must be a lower-case letter
          annotations: {A.B: {columns: {C: x, c: y}}}            | 2: Column C is already on line 2.
          annotations: {A.B: {filters: [{sql: x}]}}              | 2: "columns" is missing from an item of filters.
          annotations: {A.B: {filters: [{sql: x, columns: []}]}} | 2: columns must be a list of at least one item.
          annotations: {A.B: {relations: [{table: A.C, join: {}}]}} | 2: join needs at least one pair
          tools: [{name: execute_query}]        | 2: execute_query is the name of a built-in tool.
          """)
  void refusesAMistakeWithItsLineAndCause(String body, String message) {
    assertThatThrownBy(() -> load(body)).hasMessageContaining("a.yaml:" + message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sql: DELETE FROM A.B                  | The sql of t is refused: only queries
          sql: SELECT FROM                      | The sql of t could not be parsed
          sql: "VALUES ?"                       | has a bare ?
          sql: "VALUES :a"                      | uses :a, which is not a parameter.
          sql: VALUES 1, maxRows: 0             | maxRows must be a whole number from 1 up.
          sql: VALUES 1, chart: {type: radar}   | type must be one of bar, line,
          sql: VALUES 1, chart: {type: bar, y: [A, B, C, D]}     | y takes at most 3 columns.
          sql: "VALUES ':a'", parameters: {a: {type: string}}    | does not use :a.
          sql: "VALUES :a", parameters: {a: {type: enum}}        | "enum" is missing from a.
          sql: "VALUES :a", parameters: {a: {type: date, maxLength: 3}}         | maxLength is for parameters of type string
          sql: "VALUES :a", parameters: {a: {type: integer, enum: [1]}}         | enum is for parameters of type enum or string
          sql: "VALUES :a", parameters: {a: {type: integer, default: 1.5}}      | default must be a whole number
          sql: "VALUES :a", parameters: {a: {type: boolean, default: no}}       | default must be true or false.
          sql: "VALUES :a", parameters: {a: {type: date, default: 31.1.2026}}   | The default of a does not match
          sql: "VALUES :a", parameters: {a: {type: enum, enum: [Y], default: N}} | The default of a does not have a value in
          sql: "VALUES :a", parameters: {a: {type: string, maxLength: 1, default: no}} | The default of a must be at most 1
          """)
  void refusesAMistakeInATool(String keys, String message) {
    assertThatThrownBy(() -> load(TOOL.formatted(keys)))
        .hasMessageContaining("a.yaml:2: ")
        .hasMessageContaining(message);
  }

  @Test
  void checksAcrossFiles() {
    String tool = TOOL.formatted("sql: VALUES 1");
    String instructions = "instructions: " + "x".repeat(2001);

    assertThatThrownBy(() -> load(tool, tool)).hasMessageContaining("The tool t is already at");
    assertThatThrownBy(() -> load("annotations: {a.b: }", "annotations: {A.B: }"))
        .hasMessageContaining("The annotation of A.B is already at");
    assertThatThrownBy(() -> load(instructions, instructions))
        .hasMessageContaining("have 4002 characters. The limit is 4000.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          instructions: x  | "version" is missing
          version: 2       | version must be one of 1.
          tools: {a: {}}   | which TOOLS_YAML_PATH loads
          just text        | the file must be a map
          """)
  void refusesAFileOfAnotherKind(String text, String message) {
    assertThatThrownBy(() -> BusinessFile.read(YamlFile.read(Scratch.file("a.yaml", text))))
        .hasMessageContaining(message);
  }
}
