package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DecodingTest {
  private static final String LINE =
      "SELECT ODDATE, ODAMT AS AMOUNT, ODQTY, IMSECT, CMREG FROM ERP.ORDDTL JOIN ERP.ITMMST ON IMITEM = ODITEM JOIN ERP.ORDHDR ON OHORD = ODORD JOIN ERP.CUSMST ON CMCUST = OHCUST WHERE ODORD = 1000 AND ODSTAT <> '980'";

  private static App start(String yaml) {
    return App.start(
        Map.of(
            "MCP_CUSTOM_TOOLS",
            "liberty/business," + Scratch.file("more.yaml", "version: 1\n" + yaml),
            "EXPORT_ENABLED",
            "true",
            "EXPORT_DIR",
            Scratch.folder().toString()));
  }

  private static JsonNode export(App app, String sql) {
    return app.client().callStrictly("export_query", Map.of("sql", sql, "decode", true));
  }

  @Test
  void aSheetHoldsDatesAmountsAndLabels() {
    try (App app = start("masking: { ERP.CUSMST: { CMTAX: redact } }")) {
      JsonNode export = export(app, LINE);

      assertThat(export.get("sample").toString())
          .isEqualTo(
              "[{\"ODDATE\":\"2024-01-01\",\"AMOUNT\":1951.38,\"ODQTY\":18,\"IMSECT\":\"Accessories\",\"CMREG\":\"North\"}]");
      assertThat(export.get("columns").findValuesAsString("kind"))
          .containsExactly("date", "decimal", "decimal", "string", "string");
      assertThat(export.path("warnings")).isEmpty();
      assertThat(
              export(app, "SELECT MAX(ODDATE) AS D, SUM(ODAMT) AS A FROM ERP.ORDDTL")
                  .get("warnings")
                  .toString())
          .contains(
              "ODAMT have 2 implied decimals", "ODDATE is not decoded", "Nothing was decoded");
    }
  }

  @Test
  void maskedValuesAndMaskedLabelsAreNotDecoded() {
    try (App app =
        start("masking: { ERP.CODES: { CDTXT: redact }, ERP.ORDDTL: { ODAMT: redact } }")) {
      JsonNode export = export(app, LINE);

      assertThat(export.at("/sample/0/AMOUNT").asString()).isEqualTo("****");
      assertThat(export.at("/sample/0/CMREG")).isEqualTo(app.client().rows(LINE).at("/0/CMREG"));
      assertThat(export.get("warnings").toString()).contains("you may not read their labels");
    }
  }

  @Test
  void whatCannotBeDecodedIsNamed() throws SQLException {
    String suffix =
        OwnLibraries.create(
            """
        CREATE SCHEMA D~;
        CREATE TABLE D~.T (D NUMERIC(6, 0), C SMALLINT);
        INSERT INTO D~.T VALUES (310125, 7), (310225, 8), (0, 0);
        """);
    try (App app =
        start(
            "annotations: { D~.T: { formats: { D: ddmmyy }, codes: { C: { '007': seven } } } }"
                .replace("~", suffix))) {
      JsonNode export = export(app, "SELECT * FROM D" + suffix + ".T");

      assertThat(export.get("sample"))
          .isEqualTo(
              McpClient.json(
                  "[{D: '2025-01-31', C: 'seven'}, {D: null, C: '8'}, {D: null, C: '0'}]"));
      assertThat(export.get("warnings").toString())
          .contains("no dates in the format ddmmyy, such as 310225", "without a label, such as 8");
    }
  }
}
