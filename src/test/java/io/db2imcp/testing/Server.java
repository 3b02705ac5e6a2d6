package io.db2imcp.testing;

import static io.db2imcp.testing.Patience.awaitProcess;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The shipped server on a free port. A start takes seconds, so prefer the {@link SharedServer}. */
public final class Server implements AutoCloseable {
  private final Command command;
  private final int port;
  private final Path auditLog;

  private Server(Path script, Map<String, String> given, String... arguments) {
    Map<String, String> settings = new HashMap<>(given);
    settings.putIfAbsent("MCP_HTTP_PORT", String.valueOf(Http.freePort()));
    settings.putIfAbsent("MCP_AUDIT_LOG", Scratch.folder().resolve("audit.jsonl").toString());
    port = Integer.parseInt(settings.get("MCP_HTTP_PORT"));
    auditLog = Path.of(settings.get("MCP_AUDIT_LOG"));
    command = Command.start(script, settings, arguments);
  }

  /** Returns once it is ready. */
  public static Server start(Map<String, String> settings, String... arguments) {
    return start(Command.SCRIPT, settings, arguments);
  }

  /** The same for the script of another build. */
  public static Server start(Path script, Map<String, String> settings, String... arguments) {
    Server server = new Server(script, settings, arguments);
    awaitProcess()
        .until(() -> server.log().contains(" is ready") || !server.command.process().isAlive());
    // DSRA8020E is only a warning to Liberty, but means that a data source property is misspelt.
    assertThat(server.log()).contains(" is ready").doesNotContain("DSRA8020E");
    return server;
  }

  public int port() {
    return port;
  }

  public String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  public McpClient client(String... headers) {
    return Http.mcp(url("/mcp"), headers);
  }

  public McpClient ibmiClient(String... headers) {
    return Http.mcp(url("/ibmi/mcp"), headers);
  }

  public Command command() {
    return command;
  }

  public String log() {
    return command.err();
  }

  public Path auditLog() {
    return auditLog;
  }

  public List<JsonNode> audit() {
    return Scratch.jsonLines(auditLog);
  }

  public JsonNode lastAudit() {
    List<JsonNode> records = audit();
    return records.get(records.size() - 1);
  }

  /** Sends SIGTERM, and waits for the end. */
  @Override
  public void close() {
    command.process().destroy();
    command.exitCode();
  }
}
