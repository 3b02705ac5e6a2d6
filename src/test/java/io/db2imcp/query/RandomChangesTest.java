package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Replaces objects at random between calls by restricted callers. Each value that one of them may
 * not see starts with a word that no reply to that caller may hold.
 */
class RandomChangesTest {
  private static final int STEPS = 120;
  private static final List<String> NAMES = List.of("W1", "W2", "W3");
  private static final Map<String, List<String>> HIDDEN =
      Map.of(
          "masked",
          List.of("MASKED"),
          "ruled",
          List.of("FOREIGN"),
          "denied",
          List.of("MASKED", "FOREIGN", "OWN"));
  private static final List<String> GROUPS = List.of("masked", "ruled", "denied");

  private final Map<String, String> kinds = new HashMap<>();
  private String library;
  private Random random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void noReplyHoldsAHiddenValue(long seed) throws SQLException {
    random = new Random(seed);
    library =
        Masks.library(
            """
        CREATE TABLE L.PEOPLE (REGION VARCHAR(20), NOTE VARCHAR(20));
        INSERT INTO L.PEOPLE VALUES ('OWN', 'MASKED1'), ('FOREIGN1', 'MASKED2 FOREIGN'), ('FOREIGN2', 'MASKED3 FOREIGN');
        CREATE TABLE L.PLAIN (REGION VARCHAR(20), NOTE VARCHAR(20));
        INSERT INTO L.PLAIN VALUES ('a', 'open1'), ('b', 'open2')""");
    String roles =
        """
        masked: {groups: [masked], libraries: [L]}
        ruled: {groups: [ruled], libraries: [L], unmask: [L.PEOPLE.NOTE], rows: {L.PEOPLE: "REGION = 'OWN'"}}
        denied: {groups: [denied], libraries: [L], unmask: [L.PEOPLE.NOTE], deny: [L.PEOPLE]}"""
            .replaceAll("\\bL\\b", library);
    StringBuilder replies = new StringBuilder();
    try (App app =
        App.start(
            Policies.with(
                roles,
                Masks.settings(library + ".PEOPLE: {NOTE: redact}", "DB2I_SCHEMA", library)))) {
      for (int step = 0; step < STEPS; step++) {
        if (step % 3 == 0) {
          replaceOne();
        }
        String group = any(GROUPS);
        String reply = call(app, group).toString();
        assertThat(reply).as("step %d, as %s", step, group).doesNotContain(HIDDEN.get(group));
        replies.append(reply);
      }
    }
    assertThat(replies)
        .as("some calls were answered")
        .contains("open1", "****", "A row rule applied");
  }

  private void replaceOne() throws SQLException {
    String name = any(NAMES);
    String source = any(List.of("PEOPLE", "PLAIN", "PLAIN", any(NAMES)));
    String query = "SELECT * FROM L." + source;
    String creation =
        any(List.of(
                "VIEW L.%s AS " + query,
                "VIEW L.%s (NOTE, REGION) AS " + query,
                "ALIAS L.%s FOR L." + source,
                "LOGICAL FILE L.%s AS " + query,
                "TABLE L.%s AS (SELECT * FROM L.PLAIN) WITH DATA",
                "TABLE L.%s AS ("
                    + query
                    + ") DATA INITIALLY IMMEDIATE REFRESH DEFERRED MAINTAINED BY USER",
                "FUNCTION L.%s () RETURNS VARCHAR(20) LANGUAGE SQL READS SQL DATA RETURN SELECT MAX(NOTE) FROM L."
                    + source))
            .formatted(name);
    String kind = creation.startsWith("LOGICAL") ? "VIEW" : creation.split(" ")[0];
    String old = kind.equals("FUNCTION") ? kind : kinds.getOrDefault(name, "VIEW");
    Masks.execute(library, "DROP %s IF EXISTS L.%s".formatted(old, name));
    try {
      Masks.execute(library, "CREATE " + creation);
      if (!kind.equals("FUNCTION")) {
        kinds.put(name, kind);
      }
    } catch (SQLException e) {
      assertThat(source).as("only a source that comes and goes can fail: %s", e).isIn(NAMES);
    }
  }

  private JsonNode call(App app, String group) {
    String name = any(NAMES);
    String claims = "{groups: ['" + group + "']}";
    String sql =
        any(List.of(
                "SELECT * FROM %s",
                "SELECT * FROM %s",
                "SELECT MAX(NOTE), MIN(REGION) FROM %s",
                "VALUES %s()",
                "SELECT * FROM PLAIN, %s",
                "SELECT CAST(RAISE_ERROR('70001', MAX(NOTE)) AS INTEGER) FROM %s"))
            .formatted(name);
    return switch (random.nextInt(5)) {
      case 0 ->
          Policies.as(app, claims)
              .call("profile_table", Map.of("table", name, "compute", random.nextBoolean()));
      case 1 -> Policies.as(app, claims).call("describe_table", Map.of("table", name));
      default -> Policies.as(app, claims).query(sql);
    };
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
