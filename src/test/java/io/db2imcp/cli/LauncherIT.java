package io.db2imcp.cli;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SideBySide
class LauncherIT {
  private static final String SYSTEM =
      "DB2I_HOSTNAME=127.0.0.42 DB2I_USERNAME=U DB2I_PASSWORD=hunter2";

  @Test
  void tokenModeFromADotEnvFileServesOnlyTheTokensHolderAndStopsCleanly() throws IOException {
    Path file =
        Scratch.file(
            "settings.env",
            "\uFEFFMCP_AUTH_MODE=token\r\nMCP_AUTH_TOKEN=a${b}#c\r\nDB2I_SYSTEM_DEMO_ALLOWED_SCHEMAS=legacy\r\n");
    String call = McpClient.callMessage(1, "list_schemas", "{}");
    Path yaml = Scratch.file("business.yaml", "version: 1\ninstructions: Old");
    Server server =
        Server.start(
            Map.of(
                "MCP_SERVER_CONFIG",
                file.toString(),
                "DB2I_DRIVER",
                "odbc",
                "MCP_HTTP_ENDPOINT_PATH",
                "/agents/db2",
                "MCP_SERVER_NAME",
                "erp",
                "MCP_CUSTOM_TOOLS",
                yaml.toString(),
                "MCP_CUSTOM_TOOLS_WATCH",
                "true"));
    InputStream running;
    try (server) {
      Files.writeString(yaml, "version: 1\ninstructions: Changed");
      await().until(() -> server.log().contains("YAML is loaded"));
      assertThat(Http.post(server.url("/mcp"), call).statusCode()).isEqualTo(401);
      assertThat(Http.post(server.url("/mcp"), call, "Authorization", "Bearer a").statusCode())
          .isEqualTo(401);
      assertThat(
              server
                  .client("Authorization", "Bearer a${b}#c")
                  .call("list_schemas", "{}")
                  .findValuesAsString("schema_name"))
          .containsExactly("LEGACY");
      assertThat(
              Http.mcp(server.url("/agents/db2"), "Authorization", "Bearer a${b}#c")
                  .result("initialize", "{}")
                  .at("/serverInfo/name")
                  .asString())
          .isEqualTo("erp");
      assertThat(Http.get(server.url("/healthz"), "Host", "10.0.0.7").body())
          .contains("\"status\":\"ok\"", "\"demo\":{\"state\":\"up\"}");
      running = startEndlessQuery(server, "Authorization", "Bearer a${b}#c");
    }
    try (running) {
      assertThat(running).asString(StandardCharsets.UTF_8).contains("the server is stopping");
    }
    assertThat(server.log())
        .contains("serves the demo", "no effect: DB2I_DRIVER")
        .doesNotContain("a${b}");
    assertThat(server.lastAudit().get("event").asString()).isEqualTo("shutdown");
    try (Stream<Path> left = Files.walk(server.command().folder())) {
      assertThat(left).noneMatch(path -> path.endsWith("launch.xml"));
    }
  }

  /** Returns the answer's body once the call runs, which is when its headers arrive. */
  private static InputStream startEndlessQuery(Server server, String... headers) {
    String sql =
        "SELECT MAX(A.IHAMT + B.IHAMT + C.IHAMT) FROM LEGACY.INVHDR A, LEGACY.INVHDR B, LEGACY.INVHDR C";
    String call = McpClient.callMessage(2, "execute_query", Map.of("sql", sql));
    HttpRequest request =
        Http.request(server.url("/mcp"), headers).POST(BodyPublishers.ofString(call)).build();
    return Http.CLIENT.sendAsync(request, BodyHandlers.ofInputStream()).join().body();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "QUERY_TIMEOUT=soon | QUERY_TIMEOUT must be a whole number",
        "MCP_HTTP_HOST=0.0.0.0 | MCP_AUTH_MODE is none",
        "DB2I_HOSTNAME=127.0.0.42 | DB2I_USERNAME is not set",
        SYSTEM + " | Choose jwt",
        SYSTEM + " MCP_AUTH_MODE=none DB2I_JDBC_OPTIONS=secrue=true | no jt400 property",
        "IBMI_EXECUTE_SQL_READONLY=flase | IBMI_EXECUTE_SQL_READONLY must be true or false",
        "MCP_TRANSPORT=sse | MCP_TRANSPORT must be one of"
      })
  void aBadSettingStopsTheStartAndIsNamed(String given, String message) {
    Map<String, String> settings =
        new HashMap<>(Map.of("MCP_HTTP_PORT", String.valueOf(Http.freePort())));
    for (String pair : given.split(" ")) {
      settings.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    Run command = Run.of(settings);
    assertThat(command.exitCode()).isEqualTo(2);
    assertThat(command.err()).contains(message).doesNotContain("hunter2", "\tat ");
  }

  /** Only the application knows the tools, so this start fails inside Liberty. */
  @Test
  void anUnknownToolStopsTheStartAndIsNamed() {
    Command command =
        Command.run(
            Map.of(
                "MCP_HTTP_PORT",
                String.valueOf(Http.freePort()),
                "MCP_TOOLS_ENABLED",
                "list_tabels"));

    assertThat(command.exitCode()).isEqualTo(2);
    assertThat(command.err())
        .contains("MCP_TOOLS_ENABLED must be a list of tools")
        .doesNotContain("\tat ");
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Command command = Command.run(Map.of("MCP_HTTP_PORT", String.valueOf(taken.getLocalPort())));

      assertThat(command.exitCode()).isEqualTo(2);
      assertThat(command.err()).contains("MCP_HTTP_PORT", "cannot be listened on");
    }
  }

  @Test
  void flagsAreCheckedAndExplained() {
    Run unknown = Run.of(Map.of(), "--execute-sq1");
    assertThat(unknown.exitCode()).isEqualTo(2);
    assertThat(unknown.err()).contains("Unknown option: '--execute-sq1'");
    assertThat(Run.of(Map.of(), "--help").out()).contains("--builtin-tools", "--transport");
    assertThat(Run.of(Map.of(), "audit", "verify", "--help").out()).contains("--head");
    assertThat(Run.of(Map.of(), "help", "doctor").out()).contains("--json");
    assertThat(Run.of(Map.of(), "--version").out()).matches("db2i-mcp \\d+\\.\\d+\\.\\d+\\s+");
  }

  @Test
  void toolsetsAreListedWithoutAServerAndTheFlagBeatsItsVariable() {
    Path file =
        Scratch.file(
            "tools.yaml",
            """
   sources: {plant: {host: 127.0.0.42, user: U, password: hunter2}}
   tools: {one: {source: plant, description: One, statement: VALUES 1}}
   toolsets: {stock: {title: Stock, tools: [one]}}
   """);
    Run command =
        Run.of(
            Map.of("TOOLS_YAML_PATH", "missing.yaml"),
            "--tools",
            file.toString(),
            "--list-toolsets");
    assertThat(command.out().lines())
        .containsExactly("stock", "  Stock", "  Tools: one", "Toolsets: 1");
    assertThat(command.exitCode()).isZero();
  }

  @Test
  void theBuildsArchiveOfClassesIsUsedAndOneThatDoesNotFitIsIgnoredInSilence() throws IOException {
    assumeFalse(System.getProperty("java.vm.name").contains("OpenJ9"), "OpenJ9 makes no archive");

    assertThat(Command.run(Map.of("JAVA_OPTS", "-Xlog:class+load"), "--version").out())
        .contains("io.db2imcp.cli.Main source: shared objects file");

    Path moved = Scratch.folder();
    FileUtils.copyDirectory(
        Command.HOME.toFile(), moved.toFile(), file -> !file.getName().equals("wlp"));
    Files.createSymbolicLink(moved.resolve("wlp"), Command.HOME.resolve("wlp"));
    Path script = moved.resolve("bin/db2i-mcp");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Command version = Command.start(script, Map.of(), "--version");

    assertThat(version.exitCode()).isZero();
    assertThat(version.out()).matches("db2i-mcp \\S+\n");
    FileUtils.deleteDirectory(moved.toFile());
  }

  @Test
  void thePackagesHoldNoKeysAndTheWarNoDriver() throws IOException {
    assertThat(entries("db2i-mcp.zip"))
        .contains("db2i-mcp/bin/db2i-mcp")
        .noneMatch(
            name -> name.matches(".*(\\.p12|\\.jks|\\.pem|ltpa\\.keys|server\\.env|/\\.env)"));
    assertThat(entries("db2i-mcp.war"))
        .contains("WEB-INF/web.xml")
        .noneMatch(name -> name.matches(".*(/h2-|/jt400|io/db2imcp/demo).*"));
  }

  private static List<String> entries(String name) throws IOException {
    try (ZipFile zip = new ZipFile("target/" + name)) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
