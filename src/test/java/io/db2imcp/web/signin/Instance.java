package io.db2imcp.web.signin;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.Caller;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.json.Json;
import io.db2imcp.signin.SignIns;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import tools.jackson.databind.JsonNode;

/** The sign-in routes on an {@link App}, with a clock that a test can put forward. */
final class Instance implements AutoCloseable {
  static final String BASE = "https://mcp.example.com";

  final App app;
  final SignIns signIns;
  private final SignInRoutes routes;
  private volatile Duration skipped = Duration.ZERO;

  /** Instances that are given the same map share their secret and their folder. */
  static Map<String, String> settings(String... namesAndValues) {
    Map<String, String> settings = new HashMap<>();
    settings.put("MCP_AUTH_MODE", "required");
    settings.put("MCP_OAUTH_SECRET", "a secret that is only for the tests");
    settings.put("MCP_OAUTH_STATE_DIR", Scratch.folder().resolve("state").toString());
    settings.put("AUTH_RATE_LIMIT_MAX_ATTEMPTS", "1000");
    settings.put("OAUTH_RATE_LIMIT_MAX_REQUESTS", "100000");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return settings;
  }

  Instance(Map<String, String> settings) {
    this(settings, Map.of("demo", new DriverDataSource(Demo.url())));
  }

  Instance(Map<String, String> given, Map<String, DataSource> systems) {
    app = App.start(given, systems);
    Settings settings = app.bean(Settings.class);
    ProfileSignIn host = app.bean(ProfileSignIn.class);
    SignInSettings own = (SignInSettings) settings.auth();
    signIns = new SignIns(own, settings.source(), host, app.bean(AuditLog.class), new Skipping());
    routes = new SignInRoutes(settings, signIns, host);
  }

  void skip(Duration span) {
    skipped = skipped.plus(span);
  }

  Path folder() {
    return signIns.settings().stateFolder();
  }

  HTTPResponse send(SignInRequest request) {
    return routes.answer(request);
  }

  HTTPResponse get(String path, String query) {
    return send(new SignInRequest("GET", path, query, Map.of(), "", BASE, "192.0.2.1", true));
  }

  HTTPResponse post(String path, String body) {
    return post(path, body, Map.of());
  }

  HTTPResponse post(String path, String body, Map<String, String> headers) {
    return send(new SignInRequest("POST", path, "", headers, body, BASE, "192.0.2.1", true));
  }

  HTTPResponse auth(String user, String password) {
    return post("/auth", credentials(user, password));
  }

  String token(String user, String password) {
    return json(auth(user, password), 201).get("access_token").asString();
  }

  Optional<Caller> caller(String token) {
    return signIns.callerOf(token);
  }

  McpClient client(String token) {
    return app.client(Vocabulary.DB2I, caller(token).orElseThrow());
  }

  String sessionUser(String token) {
    return client(token)
        .rows("SELECT SESSION_USER AS U FROM SYSIBM.SYSDUMMY1")
        .at("/0/U")
        .asString();
  }

  List<JsonNode> events(String name) {
    return app.audit().stream()
        .filter(line -> line.path("event").asString("").equals(name))
        .toList();
  }

  static String credentials(String user, String password) {
    return Json.MAPPER.writeValueAsString(Map.of("username", user, "password", password));
  }

  static JsonNode json(HTTPResponse response, int status) {
    assertThat(response.getStatusCode()).as(response.getBody()).isEqualTo(status);
    return Json.MAPPER.readTree(response.getBody());
  }

  static String error(HTTPResponse response, int status) {
    return json(response, status).get("error").asString();
  }

  @Override
  public void close() {
    signIns.close();
    app.close();
  }

  private final class Skipping extends Clock {
    @Override
    public Instant instant() {
      return Instant.now().plus(skipped);
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }
}
