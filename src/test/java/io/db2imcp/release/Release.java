package io.db2imcp.release;

import io.db2imcp.json.Json;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;

/** What release 0.1.0 offered, read and wrote. The README in its folder describes each file. */
final class Release {
  private static final Path FOLDER = Path.of("src/test/resources/io/db2imcp/release/0.1.0");

  private Release() {}

  static Path file(String name) {
    return FOLDER.resolve(name);
  }

  static JsonNode json(String name) {
    return Json.MAPPER.readTree(Scratch.read(file(name)));
  }

  /** A copy of one of its folders, for a server to write to. */
  static Path copyOf(String folder) throws IOException {
    Path copy = Scratch.folder();
    PathUtils.copyDirectory(file(folder), copy);
    return copy;
  }

  /** The settings under which the release listed its tools, with every optional one on. */
  static Map<String, String> everythingOn() {
    return new HashMap<>(
        Map.of(
            "MCP_VOCABULARY", "both",
            "MCP_CUSTOM_TOOLS", file("business").toString(),
            "TOOLS_YAML_PATH", file("ibm").toString(),
            "IBMI_ENABLE_DEFAULT_TOOLS", "true",
            "IBMI_ENABLE_EXECUTE_SQL", "true",
            "MCP_TOOL_INTENT", "true",
            "EXPORT_ENABLED", "true",
            "EXPORT_DIR", Scratch.folder().resolve("exports").toString()));
  }
}
