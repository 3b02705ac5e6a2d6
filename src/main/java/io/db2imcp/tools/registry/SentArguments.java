package io.db2imcp.tools.registry;

import io.db2imcp.json.Json;
import io.db2imcp.tools.InvalidArguments;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes arguments in the forms that clients really send, where the schema leaves one meaning. */
final class SentArguments {
  private final String tool;

  SentArguments(String tool) {
    this.tool = tool;
  }

  /** Some models fill in every argument, with a blank for one that they mean to leave out. */
  static void dropBlanks(ObjectNode arguments, JsonNode schema) {
    List<String> required = schema.path("required").valueStream().map(JsonNode::asString).toList();
    arguments.remove(
        arguments.propertyNames().stream()
            .filter(
                name ->
                    !required.contains(name) && arguments.get(name).stringValue("given").isBlank())
            .toList());
  }

  /** Replaces JSON text by its value, at any depth, wherever the schema takes no text. */
  void readJsonTexts(ObjectNode object, JsonNode schema) {
    // Some clients send null for every optional argument that the model left out. But where the
    // caller chooses the names, as in a row's key, a null is a value.
    if (!schema.path("additionalProperties").asBoolean(false)) {
      object.removeNulls();
    }
    for (String name : List.copyOf(object.propertyNames())) {
      object.set(name, read(object.get(name), schema.path("properties").path(name), name));
    }
  }

  private JsonNode read(JsonNode sent, JsonNode schema, String name) {
    String type = schema.path("type").stringValue("string");
    JsonNode value = sent.isString() && !type.equals("string") ? parsed(sent, type, name) : sent;
    if (value instanceof ObjectNode object) {
      // A tool may take one object in place of a list of them.
      readJsonTexts(object, type.equals("array") ? schema.path("items") : schema);
    } else if (value instanceof ArrayNode list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, read(list.get(i), schema.path("items"), name));
      }
    }
    return value;
  }

  private JsonNode parsed(JsonNode sent, String type, String name) {
    String text = sent.stringValue().strip();
    JsonNode value = Json.treeOrMissing(text.getBytes(StandardCharsets.UTF_8));
    if (!type.equals("array")) {
      return value.isMissingNode() || value.isNull() || value.isString() ? sent : value;
    }
    // Taken for one value, a list in the wrong quotes would match no row and raise no error.
    if (text.startsWith("[") && !value.isArray()) {
      throw new InvalidArguments(
          tool, name + ": this text is not a JSON list. Send a list, as in [\"A\", \"B\"]");
    }
    return value.isContainer() ? value : sent;
  }
}
