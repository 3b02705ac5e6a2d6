package io.db2imcp.impact;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class WhereUsedTest {
  private static final Map<String, String> ON = Map.of("DB2I_TOOLSETS", "development");
  private static final String AMOUNT = "{schema: 'LEGACY', object: 'INVHDR', field: 'ihamt'}";

  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    Workshop.create();
    app = App.start(ON);
  }

  @AfterAll
  static void stop() throws SQLException {
    app.close();
    Workshop.drop();
  }

  private static JsonNode ask(String arguments) {
    return app.client().callStrictly("where_used", arguments);
  }

  /** Each row as its name, and then the values of some of its fields. */
  static List<String> rows(JsonNode result, String... fields) {
    assertThat(result.get("success").asBoolean()).as("%s", result).isTrue();
    List<String> rows = new ArrayList<>();
    for (JsonNode row : result.get("data")) {
      StringBuilder text = new StringBuilder(row.get("object_name").asString());
      for (String field : fields) {
        text.append(row.has(field) ? " " + row.get(field).toString().replace("\"", "") : "");
      }
      rows.add(text.toString());
    }
    return rows;
  }

  @Test
  void aFileHasItsUsersOfEveryKind() {
    JsonNode result = ask("{schema: 'legacy', object: 'invhdr'}");
    assertThat(rows(result, "object_type", "usage", "through", "found_by"))
        .containsExactly(
            "INV050 PROGRAM [insert] [DSPPGMREF]",
            "INV100 PROGRAM [read] [LEGACY.INVHDRL1] [DSPPGMREF]",
            "INV200 PROGRAM [read,update] [embedded SQL]",
            "INV300 PROGRAM [read,update or delete] [DSPPGMREF]",
            "INV400 PROGRAM [not stated] [source text]",
            "OPENINV QUERY [read] [LEGACY.INVHDRL2] [DSPPGMREF]",
            "INVHDR_PAID TRIGGER [after update (disabled)] [catalog]",
            "INVHDRL1 KEYED LOGICAL FILE [depends on] [catalog]",
            "INVHDRL2 KEYED LOGICAL FILE [depends on] [catalog]");
    assertThat(result.has("warnings")).isFalse();
    assertThat(result.get("not_seen").toString())
        .contains("Dynamic SQL", "LEGACY/INV400", "OVRDBF", "outside LEGACY", "no authority");
  }

  @Test
  void aFieldHasTheLinesThatNameIt() {
    JsonNode result = ask(AMOUNT);
    assertThat(rows(result, "field_use"))
        .containsExactly(
            "INV100 named",
            "INV200 named",
            "INVHDR_PAID named",
            "INVHDRL1 included",
            "INVHDRL2 included",
            "INV050 unknown",
            "INV400 unknown",
            "OPENINV unknown",
            "INV300 not_named");
    assertThat(result.at("/data/0"))
        .isEqualTo(
            json(
                """
                {schema_name: 'LEGACY', object_name: 'INV100', object_type: 'PROGRAM',
                 language: 'RPGLE', object_text: 'Open balance of a customer', usage: ['read'],
                 through: ['LEGACY.INVHDRL1'], library_match: 'exact', found_by: ['DSPPGMREF'],
                 source: ['LEGACY/QRPGLESRC(INV100)'], field_use: 'named',
                 lines: [{member: 'INV100', line: 22, text: '    balance += IHAMT;'}]}"""));
    assertThat(result.get("not_seen").toString()).contains("LEGACY/INV050, LEGACY/OPENINV");
    assertThat(app.lastAudit().toString()).contains("LEGACY.QRPGLESRC.SRCDTA");
  }

  @Test
  void aFieldThatAViewRenamesIsNeverCalledUnnamed() {
    assertThat(rows(ask("{object: 'CUSMAS', field: 'CUTXID'}"), "field_use"))
        .contains(
            "CUSTOMER_CONTACTS named",
            "MAILING_LIST unknown",
            "CUSTOMER_EMAIL not_named",
            "REVENUE_BY_COUNTRY not_named",
            "CREDIT not_named");
    assertThat(rows(ask("{object: 'CUSTOMERS', field: 'COUNTRY'}"), "field_use"))
        .contains("CUSTOMERS_BY_COUNTRY named");
  }

  @Test
  void aProgramHasItsCallers() {
    assertThat(rows(ask("{schema: 'LEGACY', object: 'INV200'}"), "library_match"))
        .containsExactly("INVDAY library_list");
    assertThat(rows(ask("{schema: 'LEGACY', object: 'INV900'}"), "usage"))
        .containsExactly("INVHDR_PAID [call after update on LEGACY.INVHDR (disabled)]");
    assertThat(rows(ask("{object: 'CREDIT', libraries: ['SALES', 'LEGACY']}"), "found_by"))
        .containsExactly("INV100 [DSPPGMREF,binding]", "CREDIT_SCORE [catalog]");
  }

  @Test
  void nothingFoundIsNotCalledUnused() {
    JsonNode result = ask("{schema: 'PAYROLL', object: 'EMPLOYEES', libraries: ['PAYROLL']}");
    assertThat(result.at("/warnings/0").asString()).startsWith("No program was searched");
    assertThat(ask("{schema: 'LEGACY', object: 'INVDAY'}").at("/warnings/0").asString())
        .contains("does not prove");
  }

  @Test
  void programsInAnotherLibraryAreGradedByWhatTheyName() {
    JsonNode result = ask(Workshop.QUANTITY);
    assertThat(rows(result, "library_match", "field_use"))
        .containsExactly(
            "FROMTEST other_library named",
            "OLDRPG library_list named",
            "PREFIXED exact named",
            "SQLONLY exact named",
            "EDITED exact unknown",
            "LOOKALIKE exact not_named");
    assertThat(result.get("not_seen").toString())
        .contains("has been changed, of: IMPPGM/EDITED", "could not parse, in: IMPPGM/GARBLED")
        .contains("DSPPGMREF told nothing, perhaps for lack of authority: IMPPGM/LOCKED");
  }

  @Test
  void aUseIsNotMissedForItsSpellingOrItsRoute() {
    JsonNode result =
        ask("{schema: 'IMPDTA', object: 'MOVES', field: 'MVQTY', libraries: ['IMPPGM', 'IMPSRC']}");
    assertThat(rows(result, "through", "field_use"))
        .containsExactly(
            "ALIASED [IMPDTA.BY_QUANTITY] named",
            "COBOL named",
            "FIXED named",
            "MOVESL1 included",
            "CLEARED unknown",
            "HALFREAD unknown",
            "BY_QUANTITY [IMPDTA.MOVESL1] unknown");
    assertThat(result.get("not_seen").toString())
        .contains("REFFLD", "no program, perhaps for lack of authority: IMPSRC.");
  }

  @Test
  void librariesPastTheLimitAreNamed() throws SQLException {
    List<String> many = IntStream.range(10, 36).mapToObj(i -> "IMPL" + i).toList();
    TestSystem system = TestSystem.demo(Map.of());
    system.execute(many.stream().map(name -> "CREATE SCHEMA " + name).toArray(String[]::new));
    try (App wide =
        App.start(
            Map.of(
                "DB2I_TOOLSETS",
                "development",
                "QUERY_ALLOWED_SCHEMAS",
                "SALES,IMPDTA," + String.join(",", many)))) {
      assertThat(
              wide.client()
                  .call("where_used", "{schema: 'IMPDTA', object: 'BUSY'}")
                  .at("/warnings/0")
                  .asString())
          .contains("at most 25 libraries", "IMPL35");
    } finally {
      system.execute(many.stream().map(name -> "DROP SCHEMA " + name).toArray(String[]::new));
    }
  }

  @Test
  void theCostDoesNotGrowWithThePrograms() {
    String arguments = "{schema: 'IMPDTA', object: 'BUSY', field: 'BSQTY', libraries: ['IMPPGM']}";
    try (App cold = App.start(ON)) {
      JsonNode result = cold.client().call("where_used", arguments);
      assertThat(result.get("total").asInt()).isEqualTo(Workshop.MANY);
      assertThat(rows(result, "field_use").stream().filter(row -> row.endsWith(" named")))
          .containsExactlyElementsOf(
              IntStream.range(0, Workshop.MANY / 10)
                  .mapToObj(i -> "P%03d named".formatted(i * 10))
                  .toList());
      assertThat(cold.prepared()).hasSizeLessThan(35);
    }
  }

  @Test
  void aSearchPastItsLimitSaysWhereItStopped() {
    JsonNode result = ask("{schema: 'IMPDTA', object: 'HUGE', field: 'HGQTY'}");
    assertThat(result.at("/warnings/0").asString())
        .startsWith("Only 1000 of 1001 source members were searched")
        .contains("from IMPSRC/GONE(M1000) on");
    assertThat(rows(result, "field_use")).containsExactly("MODULES unknown");
  }

  @Test
  void aFileAndAProgramCanShareAName() {
    assertThat(ask("{schema: 'IMPDTA', object: 'STOCK'}").get("warnings").toString())
        .contains("give the type program");
    assertThat(
            rows(
                ask("{schema: 'IMPDTA', object: 'STOCK', type: 'program', libraries: ['IMPPGM']}")))
        .containsExactly("OLDRPG");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          object: 'INV10'                                    | No program LEGACY/INV10 was found. Did you mean
          object: 'INVHDR', field: 'IHAMOUNT'                | LEGACY.INVHDR has no field IHAMOUNT
          object: 'INV100', field: 'IHAMT'                   | only a file has fields
          object: 'INVHDR', libraries: ['*ALLUSR']           | Give each library by its name
          object: 'INVHDR', libraries: ['LEGACY/X) OUTPUT(X'] | was not found
          """)
  void badInputNamesItsCauseAndRunsNoCommand(String arguments, String cause) {
    app.prepared().clear();
    assertThat(app.client().error("where_used", "{schema: 'LEGACY', " + arguments + "}"))
        .contains(cause);
    assertThat(app.prepared()).noneMatch(sql -> sql.contains("QCMDEXC"));
  }

  @Test
  void tooManyLibrariesAreRefused() {
    List<String> libraries = IntStream.range(0, 26).mapToObj(i -> "L" + i).toList();
    assertThat(app.client().error("where_used", Map.of("object", "ORDERS", "libraries", libraries)))
        .contains("at most 25 libraries");
  }

  @Test
  void aLibraryWhoseNameNeedsQuotesReachesNoCommand() {
    app.prepared().clear();
    JsonNode result = ask("{schema: 'IMPDTA', object: 'STOCK', libraries: ['\"IMP (X)\"']}");
    assertThat(result.get("warnings").toString()).contains("needs quotes");
    assertThat(app.prepared()).noneMatch(sql -> sql.contains("QCMDEXC"));
  }

  @Test
  void theCommandCanBeSwitchedOffAndTheLibrariesSet() {
    try (App off =
        App.start(
            Map.of(
                "DB2I_TOOLSETS", "development",
                "DB2I_DSPPGMREF", "false",
                "DB2I_PROGRAM_LIBRARIES", "imppgm,elsewhere"))) {
      JsonNode result = off.client().call("where_used", "{schema: 'IMPDTA', object: 'BUSY'}");
      assertThat(result.get("libraries")).isEqualTo(json("['IMPDTA', 'IMPPGM']"));
      assertThat(result.at("/warnings/0").asString()).contains("DB2I_DSPPGMREF=false");
      assertThat(off.prepared()).noneMatch(sql -> sql.contains("QCMDEXC"));
    }
  }

  @Test
  void rolesDecideWhatIsShown() {
    String roles =
        """
        usual: {groups: [usual], libraries: "*"}
        sales: {groups: [sales], libraries: [SALES], tools: ["builtin:development"]}
        unaliased:
          groups: [unaliased]
          libraries: [IMPDTA, IMPPGM]
          deny: [IMPDTA.BY_QUANTITY]
          tools: ["builtin:where_used"]
        narrow:
          groups: [narrow]
          libraries: [LEGACY]
          deny: [LEGACY.INVHDRL1, LEGACY.QRPGLESRC]
          tools: ["builtin:where_used"]
        """;
    try (App ruled = App.start(Policies.with(roles, ON))) {
      assertThat(Policies.as(ruled, "{groups: ['usual']}").toolNames())
          .doesNotContain("where_used", "read_source");

      McpClient sales = Policies.as(ruled, "{groups: ['sales']}");
      JsonNode own = sales.call("where_used", "{object: 'CUSTOMERS', field: 'CREDIT_LIMIT'}");
      assertThat(rows(own, "field_use")).contains("CREDIT named");
      assertThat(own.toString()).doesNotContain("LEGACY", "QRPGLESRC", "REVENUE", "exec sql");
      assertThat(sales.error("where_used", "{object: 'CREDIT', libraries: ['LEGACY']}"))
          .contains("not in the allowed schemas");

      JsonNode narrow = Policies.as(ruled, "{groups: ['narrow']}").call("where_used", AMOUNT);
      assertThat(rows(narrow, "field_use")).contains("INV200 named", "INV300 unknown");
      assertThat(narrow.toString()).doesNotContain("INVHDRL1", "INV100", "QRPGLESRC", "\"lines\"");

      JsonNode moves =
          Policies.as(ruled, "{groups: ['unaliased']}")
              .call("where_used", "{schema: 'IMPDTA', object: 'MOVES'}");
      assertThat(rows(moves)).contains("MOVESL1", "FIXED");
      assertThat(moves.toString()).doesNotContain("BY_QUANTITY");
    }
  }
}
