package io.db2imcp.search;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A further demo, for tests whose files the others of their class must not find in a search. */
final class OwnDemo {
  private final String url = Demo.urlOf(Scratch.folder());

  void execute(List<String> statements) throws SQLException {
    new TestSystem(url, Map.of()).execute(statements.toArray(String[]::new));
  }

  App start(Map<String, String> settings) {
    return App.start(settings, Map.of("demo", new DriverDataSource(url)));
  }

  /**
   * @param columns each a name and a text, with a blank between them
   */
  static List<String> file(String name, String text, List<String> columns) {
    List<String> statements = new ArrayList<>();
    statements.add(
        columns.stream()
            .map(column -> column.split(" ")[0] + " CHAR(10)")
            .collect(Collectors.joining(", ", "CREATE PHYSICAL FILE " + name + " (", ")")));
    statements.add("LABEL ON TABLE %s IS '%s'".formatted(name, text));
    List<String> texts =
        columns.stream()
            .filter(column -> column.contains(" "))
            .map(column -> column.replaceFirst(" ", " TEXT IS '") + "'")
            .toList();
    if (!texts.isEmpty()) {
      statements.add("LABEL ON COLUMN %s (%s)".formatted(name, String.join(", ", texts)));
    }
    return statements;
  }

  static List<String> found(JsonNode result) {
    return result
        .get("data")
        .valueStream()
        .map(row -> row.get("schema_name").asString() + "." + row.get("table_name").asString())
        .toList();
  }
}
