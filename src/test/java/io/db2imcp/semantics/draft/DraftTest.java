package io.db2imcp.semantics.draft;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.TableName;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.DefinitionFiles;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DraftTest {
  static String draft(App app, String library) {
    JsonNode result =
        app.client(Vocabulary.COMMANDS)
            .call(
                "draft_definitions",
                Map.of("library", library, "tables", "", "join_to", List.of(), "rows", 1000));
    assertThat(result.has("yaml")).as("a draft in %s", result).isTrue();
    return result.get("yaml").asString();
  }

  private static Map<String, Annotation> load(String yaml) {
    Map<String, String> settings =
        Map.of(
            "MCP_AUTH_MODE",
            "none",
            "MCP_CUSTOM_TOOLS",
            Scratch.file("draft.yaml", yaml).toString());
    return DefinitionFiles.read(Settings.read(SettingSource.of(settings)))
        .definitions()
        .business()
        .annotations()
        .stream()
        .collect(Collectors.toMap(about -> about.table().name(), about -> about));
  }

  private static Annotation.Relation toOne(String library, String table, Map<String, String> join) {
    return new Annotation.Relation(new TableName(library, table), join, "many-to-one", null);
  }

  @Test
  void findsAJoinOnPaddedText() {
    try (App app = App.start(Map.of())) {
      assertThat(load(draft(app, "SALES")).get("ORDER_LINES").relations())
          .contains(toOne("SALES", "ITEMS", Map.of("ITEMNO", "ITEMNO")));
    }
  }

  @Test
  void aColumnWhoseTextOnlyListsCodesIsCalledByItsName() {
    try (App app = App.start(Map.of())) {
      assertThat(draft(app, "SALES")).contains("  order_headers_status: {");
    }
  }

  @Test
  void findsTheDatesCodesAndJoinsOfLegacy() {
    try (App app = App.start(Map.of())) {
      String yaml = draft(app, "legacy");
      Map<String, Annotation> tables = load(yaml);
      Annotation invoices = tables.get("INVHDR");

      assertThat(tables).containsOnlyKeys("INVHDR", "PAYHST", "VALUTAÅ");
      assertThat(invoices.description()).isEqualTo("Invoice header");
      assertThat(invoices.columns()).isEmpty();
      assertThat(invoices.formats()).isEqualTo(Map.of("IHDATE", DateFormat.CYYMMDD));
      assertThat(invoices.codes())
          .isEqualTo(Map.of("IHSTAT", Map.of("O", "open", "P", "paid", "V", "void")));
      assertThat(invoices.filters())
          .extracting(Annotation.Filter::sql)
          .containsExactly("IHSTAT <> 'V'");
      assertThat(invoices.relations())
          .containsExactly(toOne("SALES", "CUSTOMERS", Map.of("IHCUST", "CUSTNO")));
      assertThat(tables.get("PAYHST").relations())
          .containsExactly(toOne("LEGACY", "INVHDR", Map.of("PHINVN", "IHINVN")));
      assertThat(yaml)
          .containsPattern("# 990 of 1000 sampled values are dates from 2024.*\n +IHDATE: cyymmdd");
      assertThat(app.prepared())
          .filteredOn(sql -> sql.contains("IHDATE"))
          .isNotEmpty()
          .allMatch(sql -> sql.contains("FETCH FIRST 1001 ROWS"));
    }
  }

  @Test
  void readsNoMaskedColumnAndNoHiddenLibrary() {
    Path masks =
        Scratch.file(
            "masks.yaml", "version: 1\nmasking: {LEGACY.INVHDR: {IHSTAT: redact, IHINVN: last4}}");
    try (App app =
        App.start(
            Map.of(
                "MCP_CUSTOM_TOOLS",
                "" + masks,
                "QUERY_ALLOWED_SCHEMAS",
                "LEGACY",
                "DB2I_SCHEMA",
                "LEGACY"))) {
      String yaml = draft(app, "LEGACY");

      assertThat(yaml)
          .contains("not read: IHINVN, IHSTAT.", "IHDATE: cyymmdd")
          .doesNotContain("SALES", "relations");
      assertThat(app.prepared()).noneMatch(sql -> sql.matches("(?s).*(IHSTAT|IHINVN).*"));
      assertThat(
              app.client(Vocabulary.COMMANDS)
                  .error(
                      "draft_definitions", "{library: 'SALES', tables: '', join_to: [], rows: 1}"))
          .contains("is not in the allowed schemas");
    }
  }

  @Test
  void guessesFromValuesAloneAndKeepsTextAsText() throws SQLException {
    String rows =
        IntStream.range(0, 60)
            .mapToObj(
                i -> {
                  LocalDate day = LocalDate.of(2023, 1, 1).plusDays(11L * i);
                  return "(%d, 1, %d, %d, '%s', %d, '%s', '%s')"
                      .formatted(
                          100_001 + i,
                          1 + i % 2,
                          DateFormat.DDMMYY.encode(day),
                          day.format(DateTimeFormatter.BASIC_ISO_DATE),
                          10_203 + i % 5,
                          i == 7 ? "D" : "",
                          List.of("#", "&", "\"", "a\nb").get(i % 4));
                })
            .collect(Collectors.joining(", "));
    String library =
        "G"
            + OwnLibraries.create(
                """
        CREATE SCHEMA G~;
        CREATE TABLE G~.DEPOT (DPCOMP INTEGER NOT NULL, DPDEPO INTEGER NOT NULL, PRIMARY KEY (DPCOMP, DPDEPO));
        INSERT INTO G~.DEPOT VALUES (1, 1), (1, 2);
        CREATE TABLE G~.STOCK (STSEQ NUMERIC(6, 0), STCOMP INTEGER, STDEPO INTEGER, STDUE NUMERIC(6, 0), STMADE CHAR(8),
          STDATE NUMERIC(6, 0), STDLT CHAR(1) NOT NULL, STMARK CHAR(3), "odd one" INTEGER);
        INSERT INTO G~.STOCK (STSEQ, STCOMP, STDEPO, STDUE, STMADE, STDATE, STDLT, STMARK) VALUES %s;
        LABEL ON TABLE G~.STOCK IS '*a: "b" \\ #c
        masking: {x}';
        LABEL ON COLUMN G~.STOCK (STMARK TEXT IS 'null');
        """
                    .formatted(rows));
    try (App app = App.start(Map.of())) {
      String yaml = draft(app, library);
      Annotation stock = load(yaml).get("STOCK");

      assertThat(stock.description()).isEqualTo("*a: \"b\" \\ #c\nmasking: {x}");
      assertThat(yaml).contains("column: STMARK, description: \"null\"");
      assertThat(stock.formats())
          .isEqualTo(Map.of("STDUE", DateFormat.DDMMYY, "STMADE", DateFormat.YYYYMMDD));
      assertThat(yaml)
          .contains("# STDATE: yymmdd or mmddyy or ddmmyy")
          .doesNotContain("odd one is left out");
      assertThat(stock.codes()).isEmpty();
      assertThat(stock.filters())
          .extracting(Annotation.Filter::sql)
          .containsExactly("STDLT <> 'D'");
      assertThat(stock.relations())
          .containsExactly(toOne(library, "DEPOT", Map.of("STCOMP", "DPCOMP", "STDEPO", "DPDEPO")));
    }
  }

  @Test
  void namesThatNeedQuotesAreDraftedMaskedAndAnswered() throws SQLException {
    String library = "T" + Demo.newSuffix();
    TestSystem.demo(Map.of())
        .execute(
            """
        CREATE SCHEMA %1$s;
        CREATE TABLE %1$s."A.CUST" ("Cust no" INTEGER NOT NULL PRIMARY KEY, "e-mail" VARCHAR(30));
        INSERT INTO %1$s."A.CUST" VALUES (1, 'ann@example.com');
        CREATE TABLE %1$s."A.ORD" ("Ord no" INTEGER NOT NULL PRIMARY KEY, "Cust no" INTEGER REFERENCES %1$s."A.CUST",
          "Order amount" DECIMAL(9, 2), "Order date" DATE);
        INSERT INTO %1$s."A.ORD" VALUES (1, 1, 10.5, '2025-01-01'), (2, 1, 4, '2025-02-01')"""
                .formatted(library)
                .split(";"));
    String yaml;
    try (App app = App.start(Map.of())) {
      yaml = draft(app, library);
    }

    assertThat(load(yaml).get("A.ORD").relations())
        .containsExactly(toOne(library, "A.CUST", Map.of("Cust no", "Cust no")));
    try (App app =
        App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("draft.yaml", yaml).toString()))) {
      assertThat(app.client().rows("SELECT * FROM " + library + ".\"A.CUST\"").toString())
          .contains("****")
          .doesNotContain("ann@");
      assertThat(
              app.client()
                  .call("query_metrics", "{metrics: ['a_ord_order_amount'], by: ['date:year']}")
                  .path("data")
                  .toString())
          .as(yaml)
          .contains("14.5", "2025");
    }
  }
}
