package io.db2imcp.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.cli.Run;
import io.db2imcp.testing.McpClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ReleasedSettingsTest {
  private static final JsonNode RELEASED = Release.json("settings.json");

  /** The outcomes already worked out, since most settings start from the same few. */
  private final Map<Map<String, String>, String> outcomes = new HashMap<>();

  private String outcome(JsonNode setting, String value) {
    Map<String, String> given = new HashMap<>();
    RELEASED
        .get("contexts")
        .get(setting.get("context").asString())
        .forEachEntry((name, text) -> given.put(name, text.asString()));
    given.compute(setting.get("name").asString(), (name, old) -> value);
    return outcomes.computeIfAbsent(given, LaunchOutcome::of);
  }

  /** A setting must accept all its values, act on them, and mean its default when it is absent. */
  private List<String> changes(JsonNode setting) {
    String name = setting.get("name").asString();
    String whenAbsent = outcome(setting, null);
    List<String> found = new ArrayList<>();
    if (!setting.has("required") && whenAbsent.startsWith(LaunchOutcome.REFUSED)) {
      found.add(name + ": newly required");
    }
    if (setting.has("default")
        && !outcome(setting, setting.get("default").asString()).equals(whenAbsent)) {
      found.add(name + ": the default changed");
    }
    for (JsonNode value : setting.path("values")) {
      String outcome = outcome(setting, value.asString());
      if (outcome.startsWith(LaunchOutcome.REFUSED)) {
        found.add(name + ": " + value.asString() + " is " + outcome);
      } else if (outcome.equals(whenAbsent)) {
        found.add(name + ": " + value.asString() + " has no effect");
      }
    }
    for (JsonNode value : setting.path("alsoAccepted")) {
      if (outcome(setting, value.asString()).startsWith(LaunchOutcome.REFUSED)) {
        found.add(name + ": " + value.asString() + " is refused");
      }
    }
    return found;
  }

  @Test
  void everySettingKeepsItsValuesAndItsDefault() {
    assertThat(RELEASED.get("settings").values()).isNotEmpty().flatMap(this::changes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          name: 'QUERY_MAX_LIMIT', default: '5000' | the default changed
          name: 'QUERY_MAX_LIMIT', values: ['0']   | 0 is refused
          name: 'QUERY_GONE', values: ['1']        | 1 has no effect
          name: 'DB2I_PASSWORD'                    | newly required
          """)
  void aSettingThatThisBuildTreatsOtherwiseIsNoticed(String setting, String change) {
    assertThat(changes(McpClient.json("{context: 'system', " + setting + "}")))
        .singleElement()
        .asString()
        .contains(change);
  }

  @Test
  void everyCommandAndFlagIsStillThere() {
    assertThat(Flags.changes(Release.json("flags.json"), Flags.of(Run.commandLine()))).isEmpty();
  }

  @Test
  void onlyAChangeThatCouldBreakAScriptIsReported() {
    JsonNode released = Release.json("flags.json");
    ObjectNode changed = (ObjectNode) released.deepCopy();
    changed.remove("db2i-mcp -ts");
    changed.withObjectProperty("db2i-mcp draft --rows").put("default", "10");
    changed.withObjectProperty("db2i-mcp -t").withArrayProperty("choices").remove(0);
    changed.putObject("db2i-mcp doctor --system").put("required", true);
    changed.putObject("db2i-mcp doctor --quiet").put("required", false);
    changed.putObject("db2i-mcp added #0").put("required", true);

    assertThat(Flags.changes(released, changed))
        .containsExactlyInAnyOrder(
            "db2i-mcp -ts: removed",
            "db2i-mcp draft --rows: default changed",
            "db2i-mcp -t: a choice was removed",
            "db2i-mcp doctor --system: newly required");
  }
}
