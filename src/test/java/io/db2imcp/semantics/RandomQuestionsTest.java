package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Random questions that mix every feature, against the same figures worked out in Java. */
class RandomQuestionsTest {
  private static final long SEED = Long.getLong("questions.seed", 2026);
  private static final int QUESTIONS = Integer.getInteger("questions.count", 60);
  private static final int ROWS = Integer.getInteger("questions.rows", 200);

  @Test
  void everyAnswerIsThatOfTheRows() throws SQLException {
    RandomShops shops = new RandomShops(SEED, ROWS);
    Random random = new Random(SEED);
    int rowsCompared = 0;
    try (App app =
        App.start(
            Map.of("MCP_CUSTOM_TOOLS", shops.yaml.toString(), "QUERY_PARSE_CHECK", "false"))) {
      for (int i = 0; i < QUESTIONS; i++) {
        rowsCompared += check(new ShopQuestion(random, shops.facts), app.client());
      }
    }
    assertThat(rowsCompared).isGreaterThan(5 * QUESTIONS);
  }

  private static int check(ShopQuestion question, McpClient client) {
    JsonNode result = client.call("query_metrics", question.arguments);
    String about = question.arguments + "\n" + result.path("sql").asString(result.toString());
    assertThat(result.has("data")).as(about).isTrue();
    Map<List<String>, Map<String, BigDecimal>> expected = question.answer();
    Map<List<String>, Map<String, BigDecimal>> given = new HashMap<>();
    for (JsonNode row : result.get("data")) {
      List<String> group =
          question.by.stream()
              .map(name -> row.get(name).isNull() ? null : row.get(name).asString())
              .toList();
      Map<String, BigDecimal> figures = new HashMap<>();
      row.properties().stream()
          .filter(cell -> !question.by.contains(cell.getKey()))
          .forEach(
              cell ->
                  figures.put(
                      cell.getKey(),
                      cell.getValue().isNull()
                          ? null
                          : new BigDecimal(cell.getValue().asString())));
      assertThat(given.put(group, figures))
          .as("an earlier row for %s in %s", group, about)
          .isNull();
      assertThat(texts(figures))
          .as("%s in %s", group, about)
          .isEqualTo(texts(expected.getOrDefault(group, Map.of())));
    }
    assertThat(question.leading(given, false))
        .as(about)
        .isEqualTo(question.leading(expected, true));
    return given.size();
  }

  private static Map<String, String> texts(Map<String, BigDecimal> figures) {
    Map<String, String> texts = new TreeMap<>();
    figures.forEach((name, figure) -> texts.put(name, ShopQuestion.text(figure)));
    return texts;
  }
}
