package io.db2imcp.definitions;

import io.db2imcp.business.Parameter;
import io.db2imcp.business.Parameter.Type;
import io.db2imcp.business.SqlTemplate;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the {@code parameters} of a tool in IBM's format. */
final class IbmParameterReader {
  private static final List<String> ITEM_TYPES = List.of("string", "integer", "float", "boolean");
  private static final List<String> TYPES =
      List.of("string", "integer", "float", "boolean", "array");

  private IbmParameterReader() {}

  static List<String> names(List<YamlNode> parameters) {
    List<String> names = new ArrayList<>();
    for (YamlNode parameter : parameters) {
      String name = parameter.require("name").text();
      if (names.contains(name)) {
        throw parameter.error("The tool already has a parameter " + name + ".");
      }
      names.add(name);
    }
    return names;
  }

  static Parameter read(YamlNode node, SqlTemplate statement) {
    String name = node.require("name").text();
    String word = node.require("type").oneOf(TYPES);
    boolean array = word.equals("array");
    Type type =
        array
            ? node.find("itemType").map(item -> type(item.oneOf(ITEM_TYPES))).orElse(Type.ANY)
            : type(word);
    List<Object> choices = ParameterValues.readAll(node.items("enum"), type);
    Object byDefault =
        node.optional(
            "default",
            v -> array ? ParameterValues.readAll(v.items(), type) : ParameterValues.read(v, type));
    // IBM binds '' for whatever is omitted, and statements that compare with '' rely on it.
    boolean emptyIfOmitted =
        word.equals("string") && !node.has("default") && !statement.testsForNull(name);
    return ParameterValues.withCheckedDefault(
        new Parameter(
            name,
            type,
            array,
            description(node.optionalText("description"), choices),
            node.flag("required", true) && !node.has("default"),
            byDefault,
            emptyIfOmitted ? "" : byDefault,
            new Parameter.Constraints(
                length(node, "minLength"),
                length(node, "maxLength"),
                node.optional("pattern", IbmParameterReader::pattern),
                node.optional("min", YamlNode::number),
                node.optional("max", YamlNode::number),
                choices)),
        node);
  }

  private static Type type(String word) {
    return word.equals("float") ? Type.NUMBER : Type.valueOf(word.toUpperCase(Locale.ROOT));
  }

  private static @Nullable Integer length(YamlNode node, String key) {
    return node.optional(key, length -> length.integer(0, Integer.MAX_VALUE));
  }

  private static String pattern(YamlNode node) {
    try {
      return Pattern.compile(node.string()).pattern();
    } catch (PatternSyntaxException e) {
      throw node.error("pattern is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static @Nullable String description(@Nullable String written, List<Object> choices) {
    if (choices.isEmpty()) {
      return written;
    }
    String lead = written == null ? "" : written + (written.matches("(?s).*[.!?]") ? " " : ". ");
    return choices.stream()
        .map(choice -> choice instanceof String ? "'" + choice + "'" : choice.toString())
        .collect(Collectors.joining(", ", lead + "Must be one of: ", ""));
  }
}
