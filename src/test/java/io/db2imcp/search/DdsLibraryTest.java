package io.db2imcp.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.query.Policies;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A search among saved copies, numbered documents, and files with many logical files. */
class DdsLibraryTest {
  private static final String ROLES =
      """
      all: {groups: [all], libraries: [TRK]}
      some: {groups: [some], libraries: [TRK], deny: [TRK.OP300L1, TRK.DR220P, TRK.TRAILER3]}
      open: {groups: [open], libraries: [TRK], tables: [TRK.OP300S]}""";

  private static App app;

  @BeforeAll
  static void start() throws SQLException {
    List<String> statements = new ArrayList<>(List.of("CREATE SCHEMA TRK"));
    List<String> order = List.of("PHNO Number", "PHBUY Buyer");
    statements.addAll(OwnDemo.file("TRK.POHDRP", "", order));
    statements.addAll(OwnDemo.file("TRK.POHDRPSV", "", order));
    statements.addAll(OwnDemo.file("TRK.POHDRPH", "P.O. History", order));
    statements.addAll(OwnDemo.file("TRK.DR220P", "Hours of Service Log", List.of("A")));
    statements.addAll(OwnDemo.file("TRK.DR220P99", "Hours of Service Log", List.of("A")));
    statements.addAll(OwnDemo.file("TRK.PR100P", "Clock Punches", List.of("A Hours")));
    statements.addAll(OwnDemo.file("TRK.EA", "EDI 990 Response", List.of("A")));
    statements.addAll(OwnDemo.file("TRK.EB", "EDI 204 Tender 2025", List.of("A")));
    statements.addAll(
        OwnDemo.file(
            "TRK.OP300P",
            "Load Hdr",
            IntStream.range(0, 20).mapToObj("W%d Axle weight"::formatted).toList()));
    for (int i = 1; i <= 9; i++) {
      statements.add(
          "CREATE LOGICAL FILE TRK.OP300L%d AS SELECT * FROM TRK.OP300P WITH KEY (W%1$d)"
              .formatted(i));
    }
    statements.add(
        "CREATE LOGICAL FILE TRK.OP300S AS SELECT * FROM TRK.OP300P WHERE W0 = 'O' WITH KEY (W1)");
    statements.addAll(
        List.of(
            "CREATE PHYSICAL FILE TRK.TRAILER (PLATE CHAR(8), TRUNIT CHAR(4), YARD CHAR(2))",
            "CREATE LOGICAL FILE TRK.TRAILER1 AS SELECT * FROM TRK.TRAILER WITH KEY (YARD)",
            "CREATE LOGICAL FILE TRK.TRAILER2 AS SELECT * FROM TRK.TRAILER WHERE YARD = 'A' WITH UNIQUE KEY (PLATE)",
            "CREATE LOGICAL FILE TRK.TRAILER3 AS SELECT * FROM TRK.TRAILER WITH UNIQUE KEY (YARD, TRUNIT)"));
    OwnDemo demo = new OwnDemo();
    demo.execute(statements);
    app = demo.start(Policies.with(ROLES, Map.of()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static JsonNode find(String group, String question, int limit) {
    return Policies.as(app, "{groups: ['" + group + "']}")
        .callStrictly("find_data", Map.of("question", question, "limit", limit));
  }

  private static List<String> found(String question) {
    return OwnDemo.found(find("all", question, 5));
  }

  @Test
  void aCopyComesAfterOtherFilesUnlessTheQuestionPointsToIt() {
    assertThat(found("hours")).containsExactly("TRK.DR220P", "TRK.PR100P", "TRK.DR220P99");
    assertThat(found("purchase orders by buyer")).containsSubsequence("TRK.POHDRP", "TRK.POHDRPSV");
    assertThat(found("purchase order history")).first().isEqualTo("TRK.POHDRPH");
    assertThat(found("pohdrpsv")).first().isEqualTo("TRK.POHDRPSV");
  }

  @Test
  void aFileHasTheKeyOfAVisibleUniqueLogicalFileThatOmitsNoRows() {
    assertThat(find("all", "trailers", 1).at("/data/0/key"))
        .isEqualTo(McpClient.json("['YARD', 'TRUNIT']"));
    assertThat(find("some", "trailers", 1).at("/data/0/key")).isEqualTo(McpClient.json("[]"));
  }

  @Test
  void aHiddenOriginalDoesNotLowerItsCopy() {
    assertThat(OwnDemo.found(find("some", "hours", 5)))
        .containsExactly("TRK.DR220P99", "TRK.PR100P");
  }

  @Test
  void aNumberCanBeANameButAYearOrAValueIsNot() {
    assertThat(found("EDI 204")).first().isEqualTo("TRK.EB");
    assertThat(found("990")).containsExactly("TRK.EA");
    assertThat(find("all", "load 4711 in 2025", 5)).isEqualTo(find("all", "load", 5));
  }

  @Test
  void everyCutIsAnnouncedAndCountsOnlyWhatIsVisible() {
    assertThat(find("all", "axle weights", 1).at("/data/0/not_shown"))
        .isEqualTo(McpClient.json("{matching_columns: 12, logical_files: 5}"));
    assertThat(find("some", "axle weights", 1).at("/data/0/not_shown/logical_files").asInt())
        .isEqualTo(4);
    assertThat(find("all", "EDI", 1).get("truncated").asBoolean()).isTrue();
    assertThat(find("all", "EDI", 2).get("truncated").asBoolean()).isFalse();

    String tooLong =
        IntStream.range(0, 24).mapToObj("x%d "::formatted).collect(Collectors.joining()) + "loads";
    assertThat(find("all", tooLong, 1).at("/warnings/0").asString())
        .contains("after \"x23\" were not searched");
  }

  @Test
  void theLogicalFileThatIsAskedForIsShownWithWhatItOmits() {
    assertThat(find("all", "op300l9", 1).at("/data/0/logical_files/0/table").asString())
        .isEqualTo("TRK.OP300L9");
    assertThat(find("open", "op300s", 1).at("/data/0/omits_rows").asBoolean(false)).isTrue();
  }
}
