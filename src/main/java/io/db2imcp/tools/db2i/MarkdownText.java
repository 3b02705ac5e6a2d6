package io.db2imcp.tools.db2i;

import io.db2imcp.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** A result as a line of its other fields, then its rows as a table. */
final class MarkdownText {
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");

  private MarkdownText() {}

  /** Empty for a result without rows. */
  static Optional<String> of(String json) {
    Set<String> names = new LinkedHashSet<>();
    List<String> summary = read(json, row -> names.addAll(row.propertyNames()));
    if (names.isEmpty()) {
      return Optional.empty();
    }
    StringBuilder table = new StringBuilder(String.join(", ", summary)).append("\n\n");
    table.append(line(names.stream())).append('\n').append(line(names.stream().map(n -> "---")));
    read(json, row -> table.append('\n').append(line(names.stream().map(n -> text(row.path(n))))));
    return Optional.of(table.toString());
  }

  /** Hands over one row at a time, since a tree of all would be large. Returns the other fields. */
  private static List<String> read(String json, Consumer<JsonNode> rows) {
    List<String> others = new ArrayList<>();
    try (JsonParser in = Json.MAPPER.createParser(json)) {
      in.nextToken();
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        if (in.nextToken() == JsonToken.START_ARRAY && name.equals("data")) {
          while (in.nextToken() != JsonToken.END_ARRAY) {
            rows.accept(in.readValueAsTree());
          }
        } else if (!name.equals("success")) {
          others.add(name + ": " + text(in.readValueAsTree()));
        }
      }
    }
    return others;
  }

  private static String line(Stream<String> cells) {
    return cells
        .map(
            cell ->
                LINE_BREAK
                    .matcher(cell.replace("\\", "\\\\").replace("|", "\\|"))
                    .replaceAll("<br>"))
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
