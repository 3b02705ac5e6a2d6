package io.db2imcp.tools.db2i;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.SharedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.microshed.testing.jupiter.MicroShedTest;
import tools.jackson.databind.node.ObjectNode;

@MicroShedTest
class CatalogIT {
  private final McpClient client = SharedServer.get().client();

  @ParameterizedTest
  @MethodSource("io.db2imcp.tools.db2i.Example#all")
  void theWholeAnswerIsAsWritten(Example example) {
    assertThat(example.send(client)).isEqualTo(example.answer());
  }

  @Test
  void theAnnotatedTablesAreListedAndEachCanBeRead() {
    List<String> uris = client.result("resources/list", "{}").findValuesAsString("uri");

    assertThat(uris.stream().filter(uri -> uri.startsWith("db2i://")))
        .containsExactly(
            "db2i://business-context",
            "db2i://ERP/CUSMST",
            "db2i://ERP/ITMMST",
            "db2i://ERP/ORDHDR",
            "db2i://ERP/ORDDTL",
            "db2i://ERP/RECVBL",
            "db2i://ERP/STKBAL",
            "db2i://LEGACY/INVHDR",
            "db2i://LEGACY/PAYHST",
            "db2i://SALES/CUSTOMERS",
            "db2i://SALES/ORDERS",
            "db2i://SALES/ORDER_LINES",
            "db2i://SALES/ITEMS");
    assertThat(uris).allSatisfy(uri -> assertThat(text(uri)).isNotBlank());
  }

  @Test
  void resourcesHoldWhatTheirToolsAnswer() {
    ObjectNode context = client.call("get_business_context", "{}").without("success");
    assertThat(json(text("db2i://business-context"))).isEqualTo(context);

    ObjectNode table = client.call("describe_table", "{table: 'CUSTOMERS'}");
    table.set("columns", table.remove("data"));
    table.put("schema", "SALES").put("table", "CUSTOMERS").put("entity", "customer");
    table.remove(List.of("success", "count", "masked"));
    assertThat(json(text("db2i://sales/cusmas"))).isEqualTo(table);
  }

  @Test
  void theInstructionsPointToTheBusinessContext() {
    assertThat(client.result("initialize", "{}").get("instructions").asString())
        .containsSubsequence(
            "find_data",
            "query_metrics",
            "Before writing SQL on a table, call get_business_context")
        .contains("\n\nDates in LEGACY are numbers");
  }

  private String text(String uri) {
    return client.result("resources/read", Map.of("uri", uri)).at("/contents/0/text").asString();
  }
}
