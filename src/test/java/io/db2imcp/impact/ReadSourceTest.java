package io.db2imcp.impact;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReadSourceTest {
  private static final String RPG = "schema: 'LEGACY', file: 'qrpglesrc'";

  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    Workshop.create();
    app = App.start(Map.of("DB2I_TOOLSETS", "development"));
  }

  @AfterAll
  static void stop() throws SQLException {
    app.close();
    Workshop.drop();
  }

  private static JsonNode read(String arguments) {
    return app.client().callStrictly("read_source", "{" + arguments + "}");
  }

  @Test
  void aMemberComesInPagesWithItsColumnsKept() {
    JsonNode page = read(RPG + ", member: 'inv300', from_line: 2, lines: 2");
    assertThat(page.get("data"))
        .isEqualTo(
            json(
                """
                [{line: 2, text: '     FINVHDR    UF   E           K DISK'},
                 {line: 3, text: '     C     *ENTRY        PLIST'}]"""));
    assertThat(page.at("/source/line_count").asInt()).isEqualTo(10);
    assertThat(page.at("/warnings/0").asString()).contains("from_line 4");
    assertThat(app.lastAudit().toString()).contains("LEGACY.QRPGLESRC.SRCDTA");
    assertThat(read(RPG + ", member: 'INV300', from_line: 9, lines: 2").has("warnings")).isFalse();
  }

  @Test
  void theMembersAreListed() {
    JsonNode list = read(RPG + ", member: 'INV*', lines: 2, offset: 1");
    assertThat(list.get("data").findValuesAsString("member")).containsExactly("INV200", "INV300");
    assertThat(list.at("/data/0/source_type").asString()).isEqualTo("SQLRPGLE");
    assertThat(list.at("/warnings/0").asString()).contains("offset 3");
    assertThat(app.lastAudit().toString()).doesNotContain("SRCDTA");
  }

  @Test
  void aSearchTakesItsTextLiterallyInAnyCase() {
    assertThat(read(RPG + ", search: 'IhAmt'").get("data").findValuesAsString("member"))
        .containsExactly("INV100", "INV200", "INV900");
    assertThat(read("schema: 'IMPSRC', file: 'SRC', search: '%'").get("data"))
        .isEqualTo(json("[{member: 'ÅR$1', line: 3, text: \"x = '100%';\"}]"));
    assertThat(read("schema: 'IMPSRC', file: 'SRC', search: 'ÄNDERN'").at("/data/0/line").asInt())
        .isEqualTo(1);
    assertThat(read("schema: 'IMPSRC', file: 'BULK', search: 'bsqty'").get("count").asInt())
        .isEqualTo(Workshop.MANY / 10);
  }

  @Test
  void aSearchSaysWhatItLeftOut() {
    assertThat(read(RPG + ", search: 'e'").get("warnings").toString()).contains("At most 5");
    assertThat(read(RPG + ", search: 'e', member: 'INV900'").has("warnings")).isFalse();
    assertThat(read(RPG + ", search: 'dcl', member: 'X*'").get("warnings").toString())
        .contains("nothing was searched");
  }

  @Test
  void anEmptyMemberHasNoLines() {
    assertThat(read("schema: 'IMPSRC', file: 'SRC', member: 'EMPTY'").get("count").asInt())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          schema: 'LEGACY', file: 'INVHDR', member: 'INVHDR'     | not a source physical file. The source files of LEGACY are: QCLSRC, QRPGLESRC.
          schema: 'IMPSRC', file: 'LOOKSLIKE', search: 'x'       | not a source physical file
          schema: 'IMPSRC', file: 'MEMBER'                       | not a source physical file
          schema: 'SALES', file: 'QRPGLESRC'                     | SALES has no source file
          schema: 'LEGACY', file: 'QCLSRC', member: 'INVDA'      | has no member INVDA. Did you mean INVDAY
          schema: 'LEGACY', file: 'QCLSRC', member: '../INVHDR.FILE/INVHDR' | has no member
          schema: 'LEGACY', file: 'QCLSRC', member: 'INVDAY', from_line: 2147483647 | has only 8 lines
          schema: 'LEGACY', file: 'QCLSRC', from_line: 2         | from_line is for reading one member
          schema: 'LEGACY', file: 'QCLSRC', lines: 2001          | lines
          """)
  void badInputNamesItsCauseAndReadsNoPath(String arguments, String cause) {
    app.prepared().clear();
    assertThat(app.client().error("read_source", "{" + arguments + "}")).contains(cause);
    assertThat(app.prepared()).noneMatch(sql -> sql.contains("IFS_READ"));
  }

  @Test
  void aDataFileThatHasJustTakenASourceFilesNameIsRefused() throws SQLException {
    String arguments = "{schema: 'IMPSRC', file: 'WORK', member: 'EDITED'}";
    assertThat(app.client().call("read_source", arguments).get("success").asBoolean()).isTrue();
    TestSystem.demo(Map.of())
        .execute(
            "DROP TABLE IMPSRC.WORK",
            "CREATE PHYSICAL FILE IMPSRC.WORK (PAY INT) MEMBERS (EDITED)");
    assertThat(app.client().error("read_source", arguments)).contains("not a source physical file");
  }

  @Test
  void masksRulesAndDenialsCloseASourceFile() {
    String roles =
        """
        developer:
          groups: [dev]
          libraries: [LEGACY, IMPSRC]
          tools: ["builtin:development"]
          deny: [IMPSRC.BULK]
          rows: {LEGACY.QCLSRC: "SRCSEQ < 2"}
        """;
    String masks = "version: 1\nmasking:\n  LEGACY.QRPGLESRC: {SRCDTA: redact}\n";
    Map<String, String> others =
        Map.of(
            "DB2I_TOOLSETS",
            "development",
            "MCP_CUSTOM_TOOLS",
            Scratch.file("masks.yaml", masks).toString());
    try (App ruled = App.start(Policies.with(roles, others))) {
      McpClient developer = Policies.as(ruled, "{groups: ['dev']}");
      assertThat(developer.error("read_source", "{" + RPG + ", member: 'INV100'}"))
          .contains("has a mask");
      assertThat(developer.error("read_source", "{schema: 'LEGACY', file: 'QCLSRC', search: 'C'}"))
          .contains("has a row rule");
      assertThat(developer.error("read_source", "{schema: 'IMPSRC', file: 'BULK'}"))
          .startsWith("File IMPSRC.BULK was not found.")
          .doesNotContain(": BULK");
      assertThat(developer.error("read_source", "{schema: 'SALES', file: 'X'}"))
          .contains("not in the allowed schemas");
      assertThat(
              developer
                  .call("where_used", "{schema: 'LEGACY', object: 'INVHDR', field: 'IHAMT'}")
                  .toString())
          .contains("has a mask")
          .doesNotContain("balance +=");
      assertThat(ruled.prepared()).noneMatch(sql -> sql.contains("IFS_READ"));
    }
  }
}
