package io.db2imcp.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ExportQueryTest {
  private static final String TOOL = "export_query";
  private static final String LINES = "SELECT * FROM SALES.ORDERS";
  private static final String ENDLESS = "SELECT A.* FROM SALES.ORDERS A, SALES.ORDERS B";

  private final Path folder = Scratch.folder().resolve("exports");

  private App start(String... more) {
    Map<String, String> settings =
        new HashMap<>(Map.of("EXPORT_ENABLED", "true", "EXPORT_DIR", folder.toString()));
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return App.start(settings);
  }

  private static byte[] download(App app, JsonNode result) throws IOException {
    String url = result.get("url").asString();
    try (Download download =
        app.bean(Exports.class)
            .find(new LinkId(url.substring(url.lastIndexOf('/') + 1)))
            .orElseThrow()) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      download.sendTo(out);
      return out.toByteArray();
    }
  }

  private static String text(App app, JsonNode result) throws IOException {
    return new String(download(app, result), StandardCharsets.UTF_8);
  }

  private static McpClient client(App app, Cancellation cancellation, Progress progress) {
    return app.client(
        new Request(
            new Caller("ann", "ann"), Vocabulary.DB2I, App.BASE_URL, null, cancellation, progress));
  }

  @Test
  void itIsOfferedOnlyWhenSwitchedOn() {
    try (App off = App.start(Map.of("EXPORT_DIR", folder.toString()));
        App on = start()) {
      assertThat(off.client().toolNames()).doesNotContain(TOOL);
      assertThat(on.client().tool(TOOL).at("/annotations/idempotentHint").asBoolean(true))
          .isFalse();
      assertThat(on.client().tool(TOOL).at("/inputSchema/properties/format/enum"))
          .isEqualTo(McpClient.json("['xlsx', 'csv']"));
    }
  }

  @Test
  void theResultDescribesTheFileAndLinksToIt() throws IOException {
    try (App app = start()) {
      String sql =
          "SELECT CAST(? AS DECIMAL(9, 2)) AS AMOUNT, CAST('ab' AS CHAR(5)) AS CODE, DATE('2025-01-02') AS DUE,"
              + " CAST(NULL AS INTEGER) AS NOTHING FROM SYSIBM.SYSDUMMY1";
      Map<String, Object> arguments =
          Map.of("sql", sql, "params", List.of(72.5), "format", "csv", "filename", "my list");
      JsonNode reply = app.client().reply(TOOL, arguments);
      ObjectNode result = (ObjectNode) reply.get("structuredContent");
      String url = result.get("url").asString();

      assertThat(url).matches(App.BASE_URL + "/exports/[\\w-]{43}");
      assertThat(text(app, result))
          .isEqualTo("\uFEFFAMOUNT,CODE,DUE,NOTHING\r\n72.50,ab,2025-01-02,\r\n");
      assertThat(reply.at("/content/1"))
          .isEqualTo(
              McpClient.json(
                  "{type: 'resource_link', uri: '"
                      + url
                      + "', name: 'my_list.csv', mimeType: 'text/csv'}"));
      assertThat(Instant.parse(result.get("expiresAt").asString()))
          .isBetween(Instant.now(), Instant.now().plusSeconds(900));
      assertThat(result.<JsonNode>without(List.of("url", "expiresAt")))
          .isEqualTo(
              McpClient.json(
                  """
                  {success: true, format: 'csv', filename: 'my_list.csv', rowCount: 1, bytes: 50, truncated: false,
                   columns: [{name: 'AMOUNT', kind: 'decimal'}, {name: 'CODE', kind: 'string'},
                             {name: 'DUE', kind: 'date'}, {name: 'NOTHING', kind: 'int'}],
                   sample: [{AMOUNT: 72.50, CODE: 'ab', DUE: '2025-01-02', NOTHING: null}], downloadsAllowed: 3}
                  """));
      assertThat(app.lastAudit().get("bytes").asInt()).isEqualTo(50);
      assertThat(url).contains("/" + app.lastAudit().get("exportId").asString());
      assertThat(app.lastAudit().toString()).doesNotContain(url.substring(url.length() - 30));
    }
  }

  @Test
  void aWorkbookOutlivesItsServer() throws IOException {
    JsonNode result;
    try (App app = start()) {
      result = app.client().callStrictly(TOOL, Map.of("sql", LINES, "max_rows", 250));
    }
    try (App next = start();
        XSSFWorkbook workbook =
            new XSSFWorkbook(new ByteArrayInputStream(download(next, result)))) {
      assertThat(result.get("filename").asString()).matches("export-\\d{8}-\\d{6}\\.xlsx");
      assertThat(result.get("truncated").asString()).isEqualTo("rows");
      assertThat(result.get("sample")).hasSize(5);
      assertThat(workbook.getSheet("Export").getLastRowNum()).isEqualTo(250);
    }
  }

  @Test
  void maxRowsCanOnlyLowerTheCapAndAnExactFitIsNotCut() {
    try (App app = start("EXPORT_MAX_ROWS", "10")) {
      JsonNode cut = app.client().call(TOOL, Map.of("sql", LINES, "format", "csv", "max_rows", 99));
      JsonNode whole =
          app.client()
              .call(TOOL, Map.of("sql", LINES + " FETCH FIRST 10 ROWS ONLY", "format", "csv"));

      assertThat(cut.get("rowCount").asInt()).isEqualTo(10);
      assertThat(cut.get("warnings").toString()).contains("limit of 10 rows");
      assertThat(whole.get("rowCount").asInt()).isEqualTo(10);
      assertThat(whole.get("truncated").isBoolean()).isTrue();
    }
  }

  @Test
  void theSizeCapEndsAFileThatStillOpens() throws IOException {
    try (App app = start("EXPORT_MAX_BYTES", "20000")) {
      JsonNode csv = app.client().call(TOOL, Map.of("sql", LINES, "format", "csv"));
      JsonNode xlsx = app.client().call(TOOL, Map.of("sql", LINES));

      assertThat(List.of(csv, xlsx))
          .allMatch(result -> result.get("truncated").asString().equals("bytes"));
      assertThat(csv.get("bytes").asInt()).isBetween(20_000, 20_200);
      assertThat(text(app, csv).lines()).hasSize(csv.get("rowCount").asInt() + 1);
      assertThat(xlsx.get("bytes").asInt()).isBetween(20_000, 100_000);
      assertThat(
              new XSSFWorkbook(new ByteArrayInputStream(download(app, xlsx)))
                  .getSheetAt(0)
                  .getLastRowNum())
          .isEqualTo(xlsx.get("rowCount").asInt());
    }
  }

  @Test
  void masksAndRowFilterWarningsHoldInTheFileAndTheSample() throws IOException {
    try (App app = start("MCP_CUSTOM_TOOLS", "liberty/business")) {
      JsonNode result =
          app.client()
              .callStrictly(
                  TOOL,
                  Map.of("sql", "SELECT * FROM SALES.CUSTOMERS", "format", "csv", "max_rows", 9));

      assertThat(text(app, result) + result)
          .contains("1001", "****")
          .doesNotContain("TX-", "@example.com");
      assertThat(result.get("skippedFilters")).isEqualTo(McpClient.json("['SALES.CUSTOMERS']"));
    }
  }

  @Test
  void lostCharactersAreNamed() {
    try (App app = start()) {
      JsonNode result =
          app.client()
              .call(
                  TOOL,
                  Map.of(
                      "sql",
                      "SELECT 'a' AS FINE, CAST(? AS NVARCHAR(5)) AS BROKEN FROM SYSIBM.SYSDUMMY1",
                      "params",
                      List.of("a\uFFFD"),
                      "format",
                      "csv"));

      assertThat(result.get("warnings").toString()).contains("U+FFFD, in: BROKEN.");
    }
  }

  @Test
  void whatIsRefusedLeavesNoFile() {
    try (App app = start("QUERY_ALLOWED_SCHEMAS", "SALES")) {
      Function<String, String> error = sql -> app.client().error(TOOL, Map.of("sql", sql));

      assertThat(error.apply("SELECT 1 AS A, 2 AS A FROM SYSIBM.SYSDUMMY1"))
          .contains("named A", "AS");
      assertThat(error.apply("DELETE FROM SALES.ORDERS"))
          .startsWith("Security validation failed: ");
      assertThat(error.apply("SELECT * FROM PAYROLL.EMPLOYEES"))
          .contains("is not in the allowed schemas");
      assertThat(error.apply("SELECT NOPE FROM SALES.ORDERS")).contains("describe_table");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "xlsx"})
  void aCancelAfterTheFirstProgressReportLeavesNoFile(String format) {
    try (App app = start("EXPORT_MAX_ROWS", "10000000", "EXPORT_TIMEOUT", "600")) {
      Cancellation cancellation = new Cancellation();
      McpClient client = client(app, cancellation, (done, message) -> cancellation.cancel());

      assertThat(client.call(TOOL, Map.of("sql", ENDLESS, "format", format)).toString())
          .contains("cancelled")
          .doesNotContain("TIMEOUT");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void aTimeoutNamesItsSettingAndLeavesNoFile() {
    try (App app =
        start(
            "EXPORT_MAX_ROWS",
            "10000000",
            "EXPORT_MAX_BYTES",
            "1073741824",
            "EXPORT_TIMEOUT",
            "1")) {
      assertThat(app.client().error(TOOL, Map.of("sql", ENDLESS)))
          .contains("after 1 second (EXPORT_TIMEOUT)")
          .doesNotContain("QUERY_TIMEOUT");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void aFolderThatFailsPartWayIsReportedWithoutItsPath() {
    try (App app = start()) {
      Progress lose = (done, message) -> FileUtils.deleteQuietly(folder.toFile());

      assertThat(
              client(app, new Cancellation(), lose)
                  .error(TOOL, Map.of("sql", LINES, "format", "csv")))
          .contains("could not be written")
          .doesNotContain(folder.toString());
      assertThat(folder).doesNotExist();
      assertThat(app.client().call(TOOL, Map.of("sql", "VALUES 1", "format", "csv")).has("url"))
          .isTrue();
    }
  }

  @Test
  void anExportThatCannotBeAuditedLeavesNoFile() {
    try (App app = start("MCP_AUDIT_LOG", "/dev/full")) {
      JsonNode reply = app.client().reply(TOOL, Map.of("sql", "VALUES 1", "format", "csv"));

      assertThat(reply.toString()).contains("audit log").doesNotContain("/exports/");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void overStdioTheResultGivesAPath() {
    try (App app = start("MCP_TRANSPORT", "STDIO")) {
      JsonNode reply =
          app.client().reply(TOOL, Map.of("sql", "VALUES 1", "format", "csv", "filename", "one"));

      assertThat(Path.of(reply.at("/structuredContent/path").asString()))
          .hasFileName("one.csv")
          .isNotEmptyFile();
      assertThat(reply.toString()).doesNotContain("url", "resource_link", "downloadsAllowed");
    }
  }
}
