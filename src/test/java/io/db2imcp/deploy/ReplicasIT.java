package io.db2imcp.deploy;

import static io.db2imcp.testing.Patience.await;
import static io.db2imcp.testing.Patience.awaitProcess;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.json.Json;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TlsFront;
import io.db2imcp.testing.Tokens;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/**
 * Two servers made of the files that the Containerfile copies, with the variables of the Kubernetes
 * manifest, behind the nginx example.
 */
@SideBySide
@Order(1) // It is long, so it starts early.
class ReplicasIT {
  private static final Path NGINX = Path.of("/usr/sbin/nginx");
  private static final String ADDRESS = "127.0.0.62";
  private static final int FRONT = Http.freePort();
  private static final String PUBLIC_URL = "https://127.0.0.1:" + FRONT;
  private static final List<PlainLiberty> REPLICAS =
      List.of(new PlainLiberty(), new PlainLiberty());

  private static Certificates ca;
  private static JsonNode spec;
  private static HostServer host;
  private static TlsFront tls;

  @BeforeAll
  static void start() throws Exception {
    ca =
        new Certificates()
            .issue("ibmi", Certificates.EC, ADDRESS)
            .issue("nginx", Certificates.EC, "127.0.0.1");
    host = StandIn.at(ADDRESS).start();
    tls = new TlsFront(ADDRESS, host, ca.server("ibmi"));
    String manifest = Scratch.read(Path.of("liberty/deploy/kubernetes.yaml")).split("\n---\n")[1];
    JsonNode application =
        Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(manifest));
    spec = application.get("spec");
    Map<String, String> variables = variables();
    for (PlainLiberty replica : REPLICAS) {
      copyAsTheContainerfileDoes(replica);
      // An IBM i's port mapper would name the secure port.
      Files.writeString(
          replica.file("configDropins/overrides/port.xml"),
          "<server><dataSource id='default'><properties.db2.i.toolbox portNumber='%d'/></dataSource></server>"
              .formatted(tls.port()));
      variables.put("MCP_HTTP_PORT", String.valueOf(replica.port()));
      replica.start(variables);
    }
    REPLICAS.forEach(replica -> replica.awaitStarted("db2i-mcp"));
  }

  /** The manifest's, with this test's addresses and files in place of the examples. */
  private static Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    spec.get("env")
        .forEach(one -> variables.put(one.get("name").asString(), one.get("value").asString()));
    Map<String, String> own = new HashMap<>(Tokens.settings());
    own.put("DB2I_HOSTNAME", ADDRESS);
    own.put("cert_defaultKeyStore", ca.file("root.pem").toString());
    own.put("MCP_PUBLIC_URL", PUBLIC_URL);
    own.put("EXPORT_DIR", Scratch.folder().resolve("files").toString());
    assertThat(variables.keySet()).containsAll(own.keySet());
    variables.putAll(own);
    variables.put("DB2I_USERNAME", StandIn.USER);
    variables.put("DB2I_PASSWORD", StandIn.PASSWORD);
    variables.put("DB2I_KEYSTORE_PASSWORD", "keystore-secret");
    variables.put("MCP_HTTP_HOST", "127.0.0.1");
    return variables;
  }

  private static void copyAsTheContainerfileDoes(PlainLiberty replica) throws IOException {
    for (String line : Files.readAllLines(Path.of("Containerfile"))) {
      if (line.startsWith("COPY ")) {
        List<String> words = List.of(line.split(" "));
        String target = words.get(words.size() - 1).replaceFirst("^/config/", "");
        for (String source : words.subList(2, words.size() - 1)) {
          Path file = Path.of(source);
          Files.copy(
              file, replica.file(target.endsWith(".xml") ? target : target + file.getFileName()));
        }
      }
    }
  }

  @AfterAll
  static void stop() throws Exception {
    if (ca != null) {
      REPLICAS.forEach(PlainLiberty::close);
      tls.close();
      host.close();
    }
  }

  @Test
  @Order(1)
  void eachProbeOfTheManifestPassesWithNoTokenAndNoSignOn() {
    assertThat(spec.get("probes").values())
        .hasSize(3)
        .allSatisfy(
            probe -> {
              String url = REPLICAS.get(0).url(probe.at("/httpGet/path").asString());
              assertThat(Http.get(url, "Host", "pod.invalid").statusCode()).isEqualTo(200);
            });
    assertThat(host.events().of(Event.SignOn.class)).isEmpty();
  }

  @Test
  @Order(2)
  void aReplicaReachesTheSystemOverTls() {
    assertThat(Http.mcp(REPLICAS.get(0).url("/mcp"), Tokens.header("ann")).rows("VALUES 1"))
        .hasSize(1);
  }

  @Test
  @Order(3)
  void oneClientIsServedByBothAndThenByTheOneThatIsLeft() throws Exception {
    assumeTrue(Files.isExecutable(NGINX), "nginx is not installed");
    Process nginx = startNginx();
    try {
      HttpClient https = ca.client();
      McpClient client = Http.mcp(https, PUBLIC_URL + "/mcp", Tokens.header("ann"));
      await().ignoreExceptions().until(() -> !client.toolNames().isEmpty());
      List<String> links = List.of(export(client), export(client));
      for (PlainLiberty replica : REPLICAS) {
        assertThat(Http.get(replica.url("/metrics"), "Accept", "text/plain").body())
            .contains("tool=\"export_query\"");
      }

      CompletableFuture<Void> stopped = CompletableFuture.runAsync(REPLICAS.get(0)::close);
      awaitProcess()
          .pollInSameThread()
          .until(
              () -> {
                assertThat(client.rows("VALUES 1")).hasSize(1);
                return stopped.isDone();
              });

      for (String link : List.of(links.get(0), links.get(1), export(client))) {
        assertThat(link).startsWith(PUBLIC_URL + "/exports/");
        assertThat(Http.send(https, Http.request(link)).body()).contains("CUSTNO", "1001");
      }
      assertThat(Http.send(https, Http.request(PUBLIC_URL + "/metrics")).statusCode())
          .isEqualTo(404);
    } finally {
      nginx.destroy();
    }
  }

  private static String export(McpClient client) {
    return client
        .call("export_query", "{sql: 'SELECT CUSTNO FROM CUSTOMERS', format: 'csv'}")
        .get("url")
        .asString();
  }

  private static Process startNginx() throws IOException {
    String example =
        Scratch.read(Path.of("liberty/deploy/nginx.conf"))
            .replace(":9081", ":" + REPLICAS.get(0).port())
            .replace(":9082", ":" + REPLICAS.get(1).port())
            .replace("listen 443", "listen 127.0.0.1:" + FRONT)
            .replace(
                "/etc/nginx/db2i-mcp/chain.pem", ca.joined("nginx.pem", "middle.pem").toString())
            .replace("/etc/nginx/db2i-mcp/key.pem", ca.file("nginx.key").toString());
    String folders =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + kind + ";")
            .collect(Collectors.joining(" "));
    Path file =
        Scratch.file(
            "nginx.conf",
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log access.log; %s%n%s}"
                .formatted(folders, example));
    return new ProcessBuilder(
            NGINX.toString(),
            "-p",
            file.getParent().toString(),
            "-e",
            "error.log",
            "-c",
            file.toString())
        .inheritIO()
        .start();
  }
}
