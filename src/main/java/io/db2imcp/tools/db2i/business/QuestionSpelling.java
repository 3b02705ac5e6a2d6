package io.db2imcp.tools.db2i.business;

import io.db2imcp.catalog.NearNames;
import io.db2imcp.tools.InvalidArguments;
import io.db2imcp.tools.db2i.Docs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes the other spellings of a metrics question that can mean only one thing, and refuses an
 * argument that is unknown. To ignore a misnamed condition would give unfiltered figures.
 */
final class QuestionSpelling {
  private static final List<String> ARGUMENTS =
      List.of(
          "metrics",
          "by",
          "where",
          "having",
          "order_by",
          "top",
          "compare",
          "cumulative",
          "limit",
          "chart");

  /** What other semantic layers call our arguments, as patterns. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "filters?|conditions?|.*date.*|period|from|to|year|segments?",
          "where",
          "group_?by|groups?|dimensions?|split(_?by)?|granularity|grain",
          "by",
          "measures?|metric",
          "metrics",
          "sort(_?by)?|order(_?by)?",
          "order_by",
          "running.*|ytd",
          "cumulative");

  private QuestionSpelling() {}

  /** Models mix up one value and a list of one, and order_by is a list in most semantic layers. */
  static void respell(ObjectNode arguments) {
    requireKnown(arguments, ARGUMENTS, "argument");
    List.of("metrics", "by", "where", "having").forEach(name -> asList(arguments, name));
    arguments.path("where").forEach(condition -> respell(condition, "dimension", "where"));
    arguments.path("having").forEach(condition -> respell(condition, "metric", "having"));
    if (arguments.path("top").isIntegralNumber()) {
      JsonNode n = arguments.get("top");
      arguments.putObject("top").set("n", n);
    }
    if (arguments.get("top") instanceof ObjectNode top) {
      requireKnown(top, List.of("n", "per"), "key of top");
      asList(top, "per");
    }
    JsonNode keys = arguments.path("order_by");
    if (keys.isArray() && keys.valueStream().allMatch(JsonNode::isString)) {
      arguments.put(
          "order_by", keys.valueStream().map(JsonNode::asString).collect(Collectors.joining(",")));
    }
  }

  private static void respell(JsonNode item, String subject, String list) {
    if (item instanceof ObjectNode condition) {
      condition.removeNulls();
      if (condition.has("value") && !condition.has("values")) {
        condition.set("values", condition.remove("value"));
      }
      requireKnown(condition, List.of(subject, "op", "values"), "key of " + list);
      asList(condition, "values");
    }
  }

  private static void asList(ObjectNode parent, String name) {
    JsonNode value = parent.get(name);
    // A list that came as JSON text is read afterwards, and must not pass for one value.
    if (value != null && !value.isArray() && !value.stringValue("").strip().startsWith("[")) {
      parent.putArray(name).add(value);
    }
  }

  private static void requireKnown(ObjectNode given, List<String> known, String kind) {
    for (String name : given.propertyNames()) {
      if (!known.contains(name)) {
        String shown = StringUtils.abbreviate(name, Docs.NAME);
        List<String> meant =
            OTHER_NAMES.entrySet().stream()
                .filter(
                    other ->
                        shown.toLowerCase(Locale.ROOT).matches(other.getKey())
                            && known.contains(other.getValue()))
                .map(Map.Entry::getValue)
                .toList();
        throw new InvalidArguments(
            QueryMetrics.NAME,
            "\"%s\" is an unknown %s. %s The choices are: %s"
                .formatted(
                    shown,
                    kind,
                    NearNames.suggestion(meant.isEmpty() ? NearNames.of(shown, known) : meant),
                    String.join(", ", known))
                .replace("  ", " "));
      }
    }
  }
}
