package io.db2imcp.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Asks plain questions among many files that look alike. Questions and answers are model-labelled.
 */
class RankingTest {
  private static final List<String> SUBJECTS =
      List.of(
          "CUS Customer",
          "ORD Order",
          "INV Invoice",
          "ITM Item",
          "PAY Payment",
          "EMP Employee",
          "STK Stock",
          "SLS Sales",
          "PRC Price",
          "CUR Currency",
          "VND Vendor",
          "SHP Shipment",
          "WHS Warehouse",
          "TAX Tax",
          "CRD Credit",
          "PUR Purchase Order",
          "QUO Quote",
          "RTN Return",
          "BNK Bank",
          "LDG Ledger");
  private static final List<String> ROLES =
      List.of(
          "WRK Work File",
          "BAK Master Backup",
          "OLD Master - Old",
          "TMP Temporary File",
          "AUD Audit Trail",
          "ARC Archive",
          "CTL Control File",
          "PRM Parameters",
          "INT Interface",
          "ERR Errors",
          "EDI EDI Outbound",
          "XRF Cross Reference",
          "TYP Types",
          "GRP Groups",
          "CLS Classes",
          "MSG Messages",
          "PRT Print Queue",
          "UPL Upload",
          "EXT Report Extract",
          "LOG Change Log",
          "APR Approvals",
          "RUL Rules",
          "TPL Templates",
          "SEC Security",
          "BCH Batch Header",
          "BCD Batch Detail",
          "CNV Conversion",
          "PRG Purge Selection",
          "STA Statistics",
          "ATT Attachments",
          "LCK Locks",
          "SEQ Next Numbers",
          "LNG Translations",
          "RSN Reason Codes",
          "WEB Web Requests");
  private static final List<String> FIELDS =
      List.of(
          "Customer Number",
          "Order Number",
          "Item Number",
          "Invoice Number",
          "Order Date",
          "Invoice Date",
          "Amount",
          "Quantity",
          "Status",
          "Description",
          "Name",
          "Currency Code",
          "Unit Price",
          "User ID",
          "Date Updated",
          "Company",
          "Country",
          "Due Date",
          "Line Number",
          "Address Number",
          "Region",
          "Cost",
          "Employee Number",
          "Payment Terms");
  private static final int FIELDS_IN_A_FILE = 7;

  private static OwnDemo demo;

  @BeforeAll
  static void addLookAlikes() throws SQLException {
    Random random = new Random(1);
    List<String> statements = new ArrayList<>(List.of("CREATE SCHEMA ALIKE"));
    for (String subject : SUBJECTS) {
      for (String role : ROLES) {
        List<String> texts = new ArrayList<>(FIELDS);
        Collections.shuffle(texts, random);
        statements.addAll(
            OwnDemo.file(
                "ALIKE." + subject.substring(0, 3) + role.substring(0, 3),
                subject.substring(4) + role.substring(3),
                IntStream.range(0, FIELDS_IN_A_FILE)
                    .mapToObj(i -> "F" + i + " " + texts.get(i))
                    .toList()));
      }
    }
    demo = new OwnDemo();
    demo.execute(statements);
  }

  /** The questions of a file for which none of the right files is among the first three. */
  private static List<String> missed(String questions, Map<String, String> given)
      throws IOException {
    Map<String, String> settings = new HashMap<>(given);
    // The look-alikes have no rows, which alone would put them behind the demo's files.
    settings.put("MCP_TOOLS_DISABLED", "profile_table");
    List<String> missed = new ArrayList<>();
    try (App app = demo.start(settings)) {
      assertThat(lines(questions)).hasSize(30);
      for (String line : lines(questions)) {
        String[] parts = line.split(" \\| ");
        List<String> found =
            OwnDemo.found(app.client().call("find_data", Map.of("question", parts[0], "limit", 3)));
        if (Collections.disjoint(found, List.of(parts[1].split(" ")))) {
          missed.add(line + " gave " + found);
        }
      }
    }
    return missed;
  }

  private static List<String> lines(String resource) throws IOException {
    return IOUtils.resourceToString("/io/db2imcp/search/" + resource, StandardCharsets.UTF_8)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  @Test
  void theDemosFilesAreFoundAmong700LookAlikes() throws IOException {
    assertThat(missed("demo-questions.txt", Map.of("MCP_CUSTOM_TOOLS", "liberty/business")))
        .hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void theyAreFoundWithoutBusinessYamlToo() throws IOException {
    assertThat(missed("demo-questions.txt", Map.of())).hasSizeLessThanOrEqualTo(3);
  }
}
