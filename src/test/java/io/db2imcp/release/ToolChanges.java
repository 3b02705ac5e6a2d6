package io.db2imcp.release;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Finds the differences between two {@code tools/list} results that could break a client. */
final class ToolChanges {
  private static final Set<String> PROSE = Set.of("description", "title", "examples", "$schema");
  private static final Set<String> LOWER_BOUNDS =
      Set.of("minimum", "exclusiveMinimum", "minLength", "minItems");
  private static final Set<String> UPPER_BOUNDS =
      Set.of("maximum", "exclusiveMaximum", "maxLength", "maxItems");

  /** Arguments may come to accept more. A result must keep all that it promised. */
  private final boolean arguments;

  private final List<String> found = new ArrayList<>();

  private ToolChanges(boolean arguments) {
    this.arguments = arguments;
  }

  /** One line for each breaking change. Additions give none. */
  static List<String> between(JsonNode releasedTools, JsonNode currentTools) {
    List<String> found = new ArrayList<>();
    for (JsonNode released : releasedTools) {
      String name = released.get("name").asString();
      JsonNode current =
          currentTools
              .valueStream()
              .filter(tool -> tool.get("name").asString().equals(name))
              .findFirst()
              .orElse(null);
      if (current == null) {
        found.add(name + ": removed");
        continue;
      }
      for (String schema : List.of("inputSchema", "outputSchema")) {
        found.addAll(
            new ToolChanges(schema.equals("inputSchema"))
                .compare(name + "." + schema, released.path(schema), current.path(schema)));
      }
    }
    return found;
  }

  private List<String> compare(String place, JsonNode before, JsonNode after) {
    if (after.isMissingNode() && !before.isMissingNode()) {
      found.add(place + ": removed");
    } else if (before.isObject() && after.isObject()) {
      Set<String> keywords = new HashSet<>(before.propertyNames());
      keywords.addAll(after.propertyNames());
      keywords.removeAll(PROSE);
      for (String keyword : keywords) {
        if (!holds(place, keyword, before.path(keyword), after.path(keyword))) {
          found.add(
              "%s: %s was %s, is %s"
                  .formatted(
                      place, keyword, shown(before.path(keyword)), shown(after.path(keyword))));
        }
      }
    } else if (!before.isMissingNode() && !before.equals(after)) {
      found.add("%s: was %s, is %s".formatted(place, before, after));
    }
    return found;
  }

  /** A keyword that is not named here must stay as it was, so that none is overlooked. */
  private boolean holds(String place, String keyword, JsonNode before, JsonNode after) {
    if (LOWER_BOUNDS.contains(keyword) || UPPER_BOUNDS.contains(keyword)) {
      int looser = LOWER_BOUNDS.contains(keyword) ? -1 : 1;
      return !arguments
          || after.isMissingNode()
          || (before.isNumber()
              && after.decimalValue().compareTo(before.decimalValue()) * looser >= 0);
    }
    return switch (keyword) {
      case "properties", "$defs" -> {
        before.forEachEntry(
            (name, schema) -> compare(place + "." + name, schema, after.path(name)));
        yield true;
      }
      case "items", "additionalProperties" -> {
        if (before.isObject()) {
          compare(place + "[]", before, after);
        }
        yield before.isObject() || before.equals(after) || (arguments && after.asBoolean(true));
      }
      case "anyOf", "oneOf" ->
          !before.isMissingNode() && before.valueStream().allMatch(one -> survives(one, after));
      case "required" ->
          arguments ? set(before).containsAll(set(after)) : set(after).containsAll(set(before));
      case "type" ->
          arguments
              ? !before.isMissingNode() && set(after).containsAll(set(before))
              : set(after).equals(set(before));
      case "enum" ->
          after.isMissingNode() || (before.isArray() && set(after).containsAll(set(before)));
      case "pattern", "format" -> before.equals(after) || (arguments && after.isMissingNode());
      default -> before.equals(after);
    };
  }

  private boolean survives(JsonNode branch, JsonNode branches) {
    return branches
        .valueStream()
        .anyMatch(other -> new ToolChanges(arguments).compare("", branch, other).isEmpty());
  }

  private static Set<JsonNode> set(JsonNode oneOrList) {
    return oneOrList.isString()
        ? Set.of(oneOrList)
        : oneOrList.valueStream().collect(Collectors.toSet());
  }

  private static String shown(JsonNode value) {
    return value.isMissingNode() ? "absent" : value.toString();
  }
}
