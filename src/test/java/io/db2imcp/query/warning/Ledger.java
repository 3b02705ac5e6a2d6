package io.db2imcp.query.warning;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Libraries of a test's own with their business YAML. A ~ in a name stands for their suffix. */
record Ledger(String suffix, Path yaml) {
  static Ledger create(String script, String yaml) throws SQLException {
    String suffix = OwnLibraries.create(script);
    return new Ledger(suffix, Scratch.file("ledger.yaml", yaml.replace("~", suffix)));
  }

  String own(String text) {
    return text.replace("~", suffix);
  }

  App start(Map<String, String> more) {
    Map<String, String> settings = new HashMap<>();
    more.forEach((name, value) -> settings.put(name, own(value)));
    settings.put("MCP_CUSTOM_TOOLS", yaml.toString());
    return App.start(settings);
  }

  static List<String> warnings(JsonNode result) {
    assertThat(result.has("data")).as("%s", result).isTrue();
    return result.path("warnings").valueStream().map(JsonNode::asString).toList();
  }
}
