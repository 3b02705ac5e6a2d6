package io.db2imcp.mcp;

import io.modelcontextprotocol.modern.McpException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a request, and says which one is wrong. */
record Params(Map<?, ?> fields) {
  static Params of(@Nullable Object json) {
    return new Params(json instanceof Map<?, ?> fields ? fields : Map.of());
  }

  String text(String name) {
    if (fields.get(name) instanceof String text) {
      return text;
    }
    throw McpException.invalidParams("\"" + name + "\" is required, as a string.");
  }

  /** Empty for the first page, as some clients also send it. */
  String cursor() {
    return Objects.toString(fields.get("cursor"), "");
  }

  Params object(String name) {
    return of(fields.get(name));
  }

  /** The fields that hold text. */
  Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    fields.forEach(
        (name, value) -> {
          if (value instanceof String text) {
            texts.put(name.toString(), text);
          }
        });
    return texts;
  }
}
