package io.db2imcp.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The released settings whose effect only a running server shows. */
@SideBySide
class ReleasedStartIT {
  /** Set it to the release's own script, to confirm that the release does the same. */
  private static final Path SCRIPT =
      Path.of(System.getProperty("release.script", Command.SCRIPT.toString()));

  @Test
  void aNamedSettingsFileGivesTlsTheDefaultSystemAndTheDemosFolder() throws Exception {
    Certificates ca = new Certificates().issue("server", Certificates.EC, "127.0.0.1");
    Path demo = Scratch.folder();
    Path settings =
        Scratch.file(
            "server.env",
            Scratch.read(Release.file("server.env.txt"))
                .formatted(
                    ca.joined("server.pem", "middle.pem"),
                    ca.file("server.key"),
                    Release.file("systems.xml").toAbsolutePath(),
                    demo));

    try (Server server = Server.start(SCRIPT, Map.of("MCP_SERVER_CONFIG", settings.toString()))) {
      McpClient client = Http.mcp(ca.client(), "https://127.0.0.1:" + server.port() + "/mcp");

      client.query("VALUES 1");
      assertThat(server.lastAudit().get("system").asString()).isEqualTo("other");
      assertThat(demo).isEmptyDirectory();

      client.call("execute_query", Map.of("sql", "VALUES 1", "system", "demo"));
      assertThat(demo).isNotEmptyDirectory();
    }
  }
}
