package io.db2imcp.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A real Keycloak in development mode on loopback, and its administration interface. */
final class Keycloak implements AutoCloseable {
  private static final String PASSWORD = UUID.randomUUID().toString();

  private final Process process;
  private final int port = Http.freePort();
  private final Path log = Scratch.folder().resolve("keycloak.log");

  Keycloak(Path home) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                "sh",
                home.resolve("bin/kc.sh").toString(),
                "start-dev",
                "--db=dev-mem",
                "--http-host=127.0.0.1",
                "--http-port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS_APPEND",
                "-XX:TieredStopAtLevel=1",
                "KC_BOOTSTRAP_ADMIN_USERNAME",
                "admin",
                "KC_BOOTSTRAP_ADMIN_PASSWORD",
                PASSWORD));
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Patience.awaitProcess()
        .until(() -> !process.isAlive() || Scratch.read(log).contains("Listening on"));
    assertThat(process.isAlive()).as(Scratch.read(log)).isTrue();
    // It listens before it has made its administrator.
    Patience.awaitProcess()
        .pollInterval(Duration.ofSeconds(1))
        .ignoreExceptionsInstanceOf(AssertionError.class)
        .until(() -> !adminToken().isEmpty());
  }

  String issuer(String realm) {
    return "http://127.0.0.1:" + port + "/realms/" + realm;
  }

  private String adminToken() {
    return signIn("master", "client_id=admin-cli&username=admin&password=" + PASSWORD)
        .get("access_token")
        .asString();
  }

  /** The answer of the token endpoint to a user's name and password. */
  JsonNode signIn(String realm, String form) {
    return body(
        Http.post(
            issuer(realm) + "/protocol/openid-connect/token",
            "grant_type=password&" + form,
            "Content-Type",
            "application/x-www-form-urlencoded"));
  }

  JsonNode get(String path) {
    return admin("GET", path, "");
  }

  /**
   * @param json as {@link McpClient#json} takes it
   */
  JsonNode admin(String method, String path, String json) {
    HttpRequest.Builder request =
        Http.request(
            "http://127.0.0.1:" + port + "/admin/realms" + path,
            "Authorization",
            "Bearer " + adminToken());
    return body(
        Http.send(
            request.method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    json.isEmpty() ? "" : McpClient.json(json).toString()))));
  }

  static JsonNode body(HttpResponse<String> response) {
    assertThat(response.statusCode())
        .as("%s: %s", response.uri(), response.body())
        .isBetween(200, 204);
    return McpClient.json(response.body());
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
