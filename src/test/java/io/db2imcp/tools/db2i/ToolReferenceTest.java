package io.db2imcp.tools.db2i;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ToolReferenceTest {
  private static final String REFERENCE = Scratch.read(Path.of("docs/tools.md"));

  private static Map<String, String> sections() {
    return Pattern.compile("(?ms)^### `(\\w+)`$(.*?)(?=^##|\\z)")
        .matcher(REFERENCE)
        .results()
        .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
  }

  @Test
  void everyBuiltInToolHasASectionThatNamesExactlyItsArguments() {
    Map<String, String> sections = sections();
    Map<String, String> everythingOn =
        Map.of(
            "DB2I_TOOLSETS",
            "development,history,operations",
            "EXPORT_ENABLED",
            "true",
            "EXPORT_DIR",
            Scratch.folder().resolve("exports").toString());
    try (App app = App.start(everythingOn)) {
      assertThat(sections.keySet()).containsExactlyInAnyOrderElementsOf(app.client().toolNames());
      for (JsonNode tool : app.client().tools()) {
        String name = tool.get("name").asString();
        String arguments = sections.get(name).split("Arguments: ", 2)[1].split("\n\n", 2)[0];
        assertThat(
                Pattern.compile("`(\\w+)`")
                    .matcher(arguments)
                    .results()
                    .map(match -> match.group(1)))
            .as("the arguments of %s", name)
            .containsExactlyInAnyOrderElementsOf(
                tool.at("/inputSchema/properties").propertyNames());
      }
    }
  }

  @Test
  void everyPromptAndResourceTemplateIsNamed() {
    try (App app = App.start(Map.of())) {
      List<String> names =
          new ArrayList<>(
              app.client()
                  .result("resources/templates/list", "{}")
                  .findValuesAsString("uriTemplate"));
      app.client()
          .result("prompts/list", "{}")
          .get("prompts")
          .forEach(prompt -> names.add(prompt.get("name").asString()));

      assertThat(names)
          .isNotEmpty()
          .allSatisfy(name -> assertThat(REFERENCE).contains("| `" + name + "` |"));
    }
  }
}
