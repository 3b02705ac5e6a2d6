package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.credentials;
import static io.db2imcp.web.signin.Instance.error;
import static io.db2imcp.web.signin.Instance.json;
import static io.db2imcp.web.signin.Instance.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code POST /auth} on the demo's sample profiles. */
class PasswordRouteTest {
  private static final Instance SERVER =
      new Instance(
          settings(
              "DB2I_POLICY",
              "liberty/policy.yaml",
              "MCP_CUSTOM_TOOLS",
              "liberty/business/sales.yaml",
              "MCP_AUTH_GROUPS_CLAIM",
              "realm_access.roles",
              "db2i.system.demo.host",
              "ibmi.example.com"));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static HTTPResponse asBob(String fields) {
    String body = "{username: 'bob', password: 'bob-demo', " + fields + "}";
    return SERVER.post("/auth", McpClient.json(body).toString());
  }

  @Test
  void givesATokenForTheProfileWhoseGroupsChooseTheRoles() {
    JsonNode answer = json(SERVER.auth(" bob ", "bob-demo"), 201);

    assertThat(answer.propertyNames())
        .containsExactlyInAnyOrder("access_token", "token_type", "expires_in", "expires_at");
    assertThat(answer.get("expires_in").asInt()).isEqualTo(3600);
    assertThat(Instant.parse(answer.get("expires_at").asString())).isAfter(Instant.now());
    String token = answer.get("access_token").asString();
    assertThat(SERVER.sessionUser(token)).isEqualTo("BOB");
    assertThat(SERVER.app.lastAudit().get("identity").asString()).isEqualTo("BOB");
    assertThat(SERVER.app.lastAudit().get("roles").toString()).contains("controller", "sales_rep");
    String alice = SERVER.token("alice", "alice-demo");
    assertThat(SERVER.client(alice).call("whoami", "{}").toString())
        .contains("sales_rep")
        .doesNotContain("controller");
  }

  @Test
  void anUnknownUserAWrongPasswordAndADisabledProfileLookAlike() {
    for (int status : new int[] {401, 401, 429}) {
      assertThat(Stream.of("carol", "nobody", "erin").map(user -> SERVER.auth(user, "guess")))
          .allMatch(answer -> answer.getStatusCode() == status)
          .map(answer -> answer.getBody() + answer.getHeaderMap())
          .satisfies(bodies -> assertThat(bodies.stream().distinct()).hasSize(1));
    }
    assertThat(SERVER.events("sign_in"))
        .filteredOn(event -> event.path("identity").asString("").equals("ERIN"))
        .map(event -> event.get("outcome").asString() + " " + event.get("reason").asString())
        .satisfies(all -> assertThat(all.get(0)).isEqualTo("failure disabled"))
        .last()
        .asString()
        .startsWith("rate_limited");
  }

  @Test
  void anExpiredPasswordSaysSoAndLocksNothing() {
    for (int i = 0; i < 3; i++) {
      assertThat(json(SERVER.auth("dave", "dave-demo"), 401).get("error_description").asString())
          .contains("has expired");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          host: 'elsewhere.invalid' | cannot name another
          system: 'prod'            | no system
          schema: 'SALES,PAYROLL'   | one library
          duration: 1.5             | duration
          duration: 0               | duration
          duration: '60'            | duration
          password: 7               | password must be a string
          username: null            | username is required
          """)
  void aBadFieldIsNamed(String field, String cause) {
    JsonNode answer = json(asBob(field), 400);
    assertThat(answer.get("error").asString()).isEqualTo("invalid_request");
    assertThat(answer.get("error_description").asString()).contains(cause);
  }

  @Test
  void fieldsThatAgreeWithTheServerAreTaken() {
    String fields = "host: 'IBMI.example.com', system: 'demo', schema: 'sales', port: 446";
    assertThat(json(asBob(fields + ", duration: 999999"), 201).get("expires_in").asInt())
        .isEqualTo(3600);
    assertThat(
            json(asBob("host: ' ibmi.example.com.', duration: 60.0"), 201)
                .get("expires_in")
                .asInt())
        .isEqualTo(60);
  }

  @Test
  void aSystemWhoseHostIsNotAllowedTakesNoSignInAndItsTokensEnd() {
    Map<String, DataSource> systems =
        Map.of("prod", new DriverDataSource(Demo.url()), "test", new DriverDataSource(Demo.url()));
    Map<String, String> shared =
        settings("DB2I_DEFAULT_SYSTEM", "prod", "db2i.system.test.host", "test.example.com");
    try (Instance before = new Instance(shared, systems)) {
      String token = before.token("bob", "bob-demo");
      shared.put("MCP_AUTH_ALLOWED_DB_HOSTS", "TEST.example.com");
      try (Instance after = new Instance(shared, systems)) {
        String body = "{\"username\":\"bob\",\"password\":\"bob-demo\",\"system\":\"%s\"}";

        assertThat(after.caller(token)).isEmpty();
        json(after.post("/auth", body.formatted("test")), 201);
        json(after.post("/auth", body.formatted("prod")), 400);
        // The caller expects the default system, so another must not answer in its place.
        assertThat(json(after.auth("bob", "bob-demo"), 400).toString()).contains("default system");
      }
    }
  }

  @Test
  void otherRequestsGetAClearAnswer() {
    for (String body : new String[] {"", "[]", "{\"password\":\"hunter2", "[".repeat(40_000)}) {
      assertThat(json(SERVER.post("/auth", body), 400).toString()).doesNotContain("hunter2");
    }
    assertThat(SERVER.get("/auth", "").getHeaderValue("Allow")).isEqualTo("POST");
    assertThat(error(SERVER.post("/oauth/token", ""), 404)).isEqualTo("not_found");
    assertThat(json(SERVER.post("/api/v1/auth", ""), 404).at("/error/code").asInt())
        .isEqualTo(-32601);
  }

  @Test
  void noPasswordIsTakenInTheClear() {
    String body = credentials("bob", "bob-demo");
    SignInRequest plain =
        new SignInRequest("POST", "/auth", "", Map.of(), body, "http://x", "192.0.2.9", false);
    assertThat(json(SERVER.send(plain), 403).toString()).contains("only over TLS");
    assertThat(plain.toString()).doesNotContain("bob-demo");
  }

  @Test
  void noTokenFileOrRecordShowsAPassword() throws IOException {
    String token = SERVER.token("bob", "bob-demo");
    SERVER.auth("a-password-in-the-wrong-field", "x");
    String text;
    try (Stream<Path> files = Files.walk(SERVER.folder())) {
      text = files.filter(Files::isRegularFile).map(Scratch::read).collect(Collectors.joining(" "));
    }
    assertThat(text).contains("sealed");
    text += " " + token + " " + SERVER.app.audit();
    String decoded =
        Stream.of(text.split("[^\\w-]+"))
            .map(part -> new String(Base64.decodeBase64(part), StandardCharsets.ISO_8859_1))
            .collect(Collectors.joining());
    assertThat(text + decoded).doesNotContainIgnoringCase("bob-demo", "wrong-field");
  }

  @Test
  void aTokenOutlivesARestartButNotItsTimeItsSecretOrItsFile() throws IOException {
    Map<String, String> shared = settings("MCP_MAX_SESSIONS", "2");
    String token;
    try (Instance first = new Instance(shared)) {
      token = first.token("alice", "alice-demo");
    }
    try (Instance second = new Instance(shared)) {
      assertThat(second.sessionUser(token)).isEqualTo("ALICE");
      assertThat(
              Stream.of(token.substring(1), token + "A", "", "e30.e30.e30.e30.e30", "bnVsbA...."))
          .allMatch(wrong -> second.caller(wrong).isEmpty());
      second.token("bob", "bob-demo");
      assertThat(error(second.auth("carol", "carol-demo"), 503)).isEqualTo("service_unavailable");

      second.skip(Duration.ofSeconds(3601));
      assertThat(second.caller(token)).isEmpty();
      token = second.token("carol", "carol-demo");

      shared.put("MCP_OAUTH_SECRET", "another secret, which is long enough");
      try (Instance stranger = new Instance(shared)) {
        assertThat(stranger.caller(token)).isEmpty();
      }
      FileUtils.deleteDirectory(second.folder().toFile());
      assertThat(second.caller(token)).isEmpty();
      assertThat(second.caller(second.token("carol", "carol-demo"))).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MCP_OAUTH_SECRET, short",
    "MCP_OAUTH_SECRET, ''",
    "MCP_OAUTH_REDIRECT_URIS, http://example.com/callback",
    "MCP_OAUTH_REDIRECT_URIS, https://example.com*",
    "MCP_OAUTH_REDIRECT_URIS, http://localhost.example.com/callback",
    "MCP_OAUTH_REDIRECT_URIS, https://*",
    "MCP_TRUST_PROXY, 10.0.0.0/255.0.255.0",
    "MCP_HTTP_ENDPOINT_PATH, /auth",
    "MCP_TRUST_PROXY, 10.0.0.0/33",
    "MCP_TRUST_PROXY, proxy.invalid",
    "MCP_AUTH_ALLOWED_DB_HOSTS, elsewhere.invalid",
    "IBMI_HTTP_AUTH_ENABLED, true",
    "MCP_OAUTH_ACCENT, red;}",
    "MCP_OAUTH_FONT_FAMILY, </style>",
    "MCP_OAUTH_LOGO, missing.png",
    "MCP_OAUTH_LOGO, pom.xml",
    "MCP_OAUTH_STRINGS, pom.xml",
    "MCP_OAUTH_LANGUAGE, de"
  })
  void aBadSettingStopsTheStart(String name, String value) {
    assertThatThrownBy(() -> new Instance(settings("MCP_OAUTH_ENABLED", "true", name, value)))
        .isInstanceOf(SettingException.class)
        .hasMessageStartingWith(name + " ");
  }
}
