package io.db2imcp.query;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.guard.GuardCase;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class MaskingTest {
  private static final String REFUSED = "Column masking rejected the query: ";
  private static final App APP = Masks.start(Masks.ON_CUSTOMERS, "MCP_AUDIT_PARAMS", "true");
  private static final McpClient CLIENT = APP.client();

  @AfterAll
  static void stop() {
    APP.close();
  }

  static Stream<GuardCase> cases() {
    return GuardCase.ALL.stream().filter(GuardCase::isAboutMasks);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyCaseHolds(GuardCase example) {
    List<Integer> params = example.sql().contains("?") ? List.of(0) : List.of();
    JsonNode reply = CLIENT.call("execute_query", Map.of("sql", example.sql(), "params", params));

    assertThat(reply.toString() + APP.lastAudit()).doesNotContain("TX-", "@example.com");
    if (reply.has("error")) {
      assertThat(example.expect()).as("%s", reply).isEqualTo("no-leak");
      assertThat(reply.get("error").asString()).startsWith(REFUSED);
    } else {
      assertThat(reply.toString().contains("****")).isEqualTo(!example.expect().equals("allow"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT*FROM CUSTOMERS                                                   | EMAIL
          (SELECT * FROM CUSMAS)                                                  | EMAIL
          SELECT * FROM ORDERS JOIN CUSTOMERS USING (CUSTNO)                      | EMAIL
          SELECT * FROM ORDERS O, CUSTOMERS WHERE O.CUSTNO = CUSTOMERS.CUSTNO     | EMAIL
          SELECT SALES.CUSTOMERS.* FROM SALES.CUSTOMERS                           | EMAIL
          SELECT * FROM CUSTOMERS C (A, B, C, D, E, F, G, H)                      | F
          SELECT X.*, C.EMAIL FROM TABLE(OPEN_ORDERS(1001)) X, CUSTOMERS C        | EMAIL
          SELECT C.EMAIL, X.* FROM TABLE(OPEN_ORDERS(1001)) X, CUSTOMERS C        | EMAIL
          SELECT E FROM CUSTOMERS C, LATERAL (SELECT C.EMAIL E FROM SYSIBM.SYSDUMMY1) X | E
          SELECT * FROM MAILING_LIST                                              | ADDRESS
          """)
  void aColumnPassedThroughComesBackMasked(String sql, String column) {
    assertThat(CLIENT.rows(sql + " FETCH FIRST 3 ROWS ONLY").get(0).get(column).asString())
        .isEqualTo("****");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT DISTINCT EMAIL FROM CUSTOMERS            | with DISTINCT. Select it unchanged
          SELECT COUNT(DISTINCT CUTXID) FROM CUSTOMERS    | SALES.CUSTOMERS.TAX_ID is masked
          SELECT * FROM CUSTOMERS ORDER BY +(+7)          | in ORDER BY
          SELECT HASH_ROW(C) FROM CUSTOMERS C             | in a hash of its row
          SELECT QSYS2.HASH_ROW(C) FROM CUSTOMERS C, TABLE(OPEN_ORDERS(1)) X | in a hash of its row
          SELECT 1 FROM MAILING_LIST WHERE ADDRESS = 'x'  | SALES.MAILING_LIST.ADDRESS is masked
          VALUES CUSTOMER_EMAIL(1001)                     | reads a table that has masked columns
          SELECT * FROM QSYS2.SYSPARTITIONINDEXES         | can tell of masked values
          SELECT * FROM TABLE(QSYS2.DISPLAY_JOURNAL('SALES', 'QSQJRN')) | can tell of masked values
          SELECT X.*, EMAIL, X.* FROM TABLE(OPEN_ORDERS(1)) X, CUSTOMERS | name the columns
          """)
  void anyOtherUseIsRefusedWithTheReason(String sql, String reason) {
    assertThat(CLIENT.query(sql).get("error").asString()).startsWith(REFUSED).contains(reason);
    assertThat(APP.lastAudit().get("errorKind").asString()).isEqualTo("masking");
  }

  @Test
  void aRepeatedUsingStillSeesTheTablesBetween() {
    String sql =
        "WITH E (EMAIL) AS (VALUES 'a') SELECT 1 FROM E A JOIN E B USING (EMAIL)"
            + " JOIN CUSTOMERS C ON 1 = 1 JOIN ORDERS O ON 1 = 1 JOIN E D USING (EMAIL)";

    assertThat(CLIENT.query(sql).get("error").asString()).contains("CUSTOMERS.EMAIL is masked");
  }

  @Test
  void whatReadsNoMaskedColumnIsLeftAlone() {
    assertThat(CLIENT.rows("SELECT * FROM SALESRPT.REVENUE_BY_COUNTRY ORDER BY 1")).isNotEmpty();
    assertThat(CLIENT.rows("VALUES ORDER_TOTAL(1)")).hasSize(1);
    assertThat(
            CLIENT.rows("SELECT OBJNAME FROM TABLE(QSYS2.OBJECT_STATISTICS('SALES', '*FILE')) X"))
        .isNotEmpty();
  }

  @Test
  void aWarmQueryIsOneStatementWithItsStarWrittenOutAndOneToConfirmIt() {
    CLIENT.rows("SELECT * FROM MAILING_LIST");
    APP.prepared().clear();
    JsonNode result = CLIENT.query("SELECT * FROM MAILING_LIST");

    assertThat(APP.prepared()).hasSize(2).first().asString().contains("\"NAME\", \"ADDRESS\"");
    assertThat(result.at("/columns/1"))
        .isEqualTo(json("{name: 'ADDRESS', kind: 'string', masked: true}"));
  }
}
