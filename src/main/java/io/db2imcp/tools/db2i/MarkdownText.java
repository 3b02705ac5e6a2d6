package io.db2imcp.tools.db2i;

import io.db2imcp.json.Json;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A result as a line of its other fields, then its rows as a table. */
final class MarkdownText {
  private MarkdownText() {}

  /** Empty for a result without rows. */
  static Optional<String> of(JsonNode result) {
    JsonNode data = result.path("data");
    if (!data.isArray() || data.isEmpty()) {
      return Optional.empty();
    }
    String summary =
        result.properties().stream()
            .filter(field -> !Set.of("success", "data").contains(field.getKey()))
            .map(field -> field.getKey() + ": " + text(field.getValue()))
            .collect(Collectors.joining(", "));
    Set<String> names = new LinkedHashSet<>();
    data.forEach(row -> names.addAll(row.propertyNames()));
    StringBuilder table = new StringBuilder(summary).append("\n\n");
    table.append(line(names.stream())).append('\n').append(line(names.stream().map(n -> "---")));
    data.forEach(
        row -> table.append('\n').append(line(names.stream().map(n -> text(row.path(n))))));
    return Optional.of(table.toString());
  }

  private static String line(Stream<String> cells) {
    return cells
        .map(cell -> cell.replace("\\", "\\\\").replace("|", "\\|").replaceAll("\\R", "<br>"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String text(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return "NULL";
    }
    if (value.isBigDecimal()) {
      return Json.plain(value.decimalValue());
    }
    return value.isContainer() ? value.toString() : value.asString();
  }
}
