package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.BASE;
import static io.db2imcp.web.signin.Instance.error;
import static io.db2imcp.web.signin.Instance.json;
import static io.db2imcp.web.signin.Instance.settings;
import static io.db2imcp.web.signin.OAuthFlow.REDIRECT;
import static io.db2imcp.web.signin.OAuthFlow.access;
import static io.db2imcp.web.signin.OAuthFlow.returned;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OAuthTest {
  private static final Map<String, String> SHARED =
      settings(
          "MCP_OAUTH_ENABLED", "true",
          "MCP_OAUTH_REDIRECT_URIS", "https://chat.example.com/cb, https://apps.example.com/mcp/*");
  private static final Instance SERVER = new Instance(SHARED);
  private static final Instance OTHER = new Instance(SHARED);
  private static final OAuthFlow FLOW = OAuthFlow.register(SERVER);

  @AfterAll
  static void stop() {
    SERVER.close();
    OTHER.close();
  }

  private static HTTPResponse register(String fields) {
    return SERVER.post("/oauth/register", McpClient.json("{" + fields + "}").toString());
  }

  private static JsonNode alice() {
    return FLOW.tokens("alice", "alice-demo");
  }

  @Test
  void theMetadataNamesWhatIsServed() {
    JsonNode metadata = json(SERVER.get("/.well-known/oauth-authorization-server", ""), 200);
    assertThat(metadata.get("issuer").asString()).isEqualTo(BASE);
    assertThat(metadata.get("revocation_endpoint").asString()).isEqualTo(BASE + "/oauth/revoke");
    assertThat(metadata.get("code_challenge_methods_supported")).hasToString("[\"S256\"]");
    assertThat(metadata.get("authorization_response_iss_parameter_supported").asBoolean()).isTrue();
  }

  @Test
  void eachStepMayReachAnotherInstance() {
    HTTPResponse page = FLOW.at(OTHER).authorize("resource", BASE + "/mcp?budget=40000");
    assertThat(page.getBody()).contains("Agent &lt;b&gt;", "127.0.0.1:7777").doesNotContain("${");
    assertThat(page.getHeaderValue("Content-Security-Policy")).contains("frame-ancestors 'none'");

    HTTPResponse back = FLOW.submit(page, "alice", "alice-demo");
    assertThat(back.getLocation().toString()).startsWith(REDIRECT + "?");
    assertThat(returned(back, "state")).isEqualTo("a b&c");
    assertThat(returned(back, "iss")).isEqualTo(BASE);
    JsonNode tokens =
        json(
            FLOW.at(OTHER).redeem(returned(back, "code"), "resource", BASE + "/mcp?budget=1"), 200);

    assertThat(SERVER.sessionUser(access(tokens))).isEqualTo("ALICE");
    List<JsonNode> signIns = SERVER.events("sign_in");
    JsonNode event = signIns.get(signIns.size() - 1);
    assertThat(event.toString()).contains("\"method\":\"oauth\"", "Agent <b>", "192.0.2.1");
    assertThat(SERVER.app.lastAudit().get("clientId")).isEqualTo(event.get("clientId")).isNotNull();
    assertThat(OTHER.sessionUser(access(json(FLOW.refresh(tokens), 200)))).isEqualTo("ALICE");
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:1/x?y=z, 201",
    "http://[::1]:8080/, 201",
    "https://chat.example.com/cb, 201",
    "https://apps.example.com/mcp/one, 201",
    "https://chat.example.com/cb/, 400",
    "https://chat.example.com/cb?to=x, 400",
    "https://apps.example.com/mcp/../other, 400",
    "https://apps.example.com/mcp/%2e%2e/other, 400",
    "https://apps.example.com/mcpx, 400",
    "https://claude.ai/api/mcp/auth_callback, 400",
    "http://localhost.example.com/, 400",
    "http://localhost@example.com/, 400",
    "http://localhost/#part, 400",
    "javascript://localhost/%0Aalert(1), 400",
    "/relative, 400"
  })
  void onlyLoopbackAndListedAddressesCanBeRegistered(String address, int status) {
    JsonNode answer = json(register("redirect_uris: ['" + address + "']"), status);
    assertThat(answer.path("error").asString(""))
        .isEqualTo(status == 201 ? "" : "invalid_redirect_uri");
  }

  @Test
  void otherFaultsOfARegistrationAreNamed() {
    String good = "redirect_uris: ['" + REDIRECT + "'], ";
    assertThat(error(register(""), 400)).isEqualTo("invalid_redirect_uri");
    assertThat(Stream.of("token_endpoint_auth_method: 'private_key_jwt'", "client_name: 7"))
        .map(field -> error(register(good + field), 400))
        .containsOnly("invalid_client_metadata");
  }

  @ParameterizedTest
  @CsvSource({
    "client_id, unknown",
    "redirect_uri, http://127.0.0.1:7778/callback",
    "redirect_uri, http://127.0.0.1:7777/callback/",
    "redirect_uri, http://127.0.0.1:7777/callback?x=1",
    "redirect_uri, https://chat.example.com/cb"
  })
  void aWrongClientOrAddressSendsTheBrowserNowhere(String name, String value) {
    HTTPResponse page = FLOW.authorize(name, value);
    assertThat(page.getStatusCode()).isEqualTo(400);
    assertThat(page.getLocation()).isNull();
    assertThat(page.getBody()).doesNotContain("<form");
  }

  @Test
  void aLoopbackAddressWithNoPortTakesAny() {
    String id =
        json(register("redirect_uris: ['http://127.0.0.1/callback']"), 201)
            .get("client_id")
            .asString();
    assertThat(new OAuthFlow(SERVER, id).authorize().getStatusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "response_type, token, unsupported_response_type",
    "code_challenge, , invalid_request",
    "code_challenge_method, plain, invalid_request",
    "code_challenge_method, , invalid_request",
    "resource, https://mcp.example.com.other.example/mcp, invalid_target",
    "resource, https://mcp.example.com/other, invalid_target"
  })
  void otherFaultsGoBackToTheClient(String name, String value, String error) {
    HTTPResponse back = FLOW.authorize(name, value);
    assertThat(returned(back, "error")).isEqualTo(error);
    assertThat(returned(back, "state")).isEqualTo("a b&c");
  }

  @Test
  void aRefusedFormComesBackWithItsReasonAndWithoutThePassword() {
    HTTPResponse page = FLOW.submit(FLOW.authorize(), "\"><script>", "hunter2");
    assertThat(page.getStatusCode()).isEqualTo(401);
    assertThat(page.getBody()).contains("is wrong").doesNotContain("<script", "hunter2");
    page = FLOW.submit(page, "dave", "dave-demo");
    assertThat(page.getBody()).contains("has expired");
    assertThat(FLOW.submit(page, "bob", "").getBody()).contains("Type both");
    assertThat(FLOW.submit(page, "bob", "bob-demo", "system", "example.com").getStatusCode())
        .isEqualTo(400);
    assertThat(returned(FLOW.submit(page, "bob", "bob-demo"), "code")).isNotEmpty();
    assertThat(SERVER.post("/oauth/authorize", "request=%zz").getStatusCode()).isEqualTo(400);
  }

  @Test
  void aCodeWorksOnceAndItsReplayEndsWhatItGave() {
    String code = FLOW.code("alice", "alice-demo");
    assertThat(SERVER.caller(code)).isEmpty();
    JsonNode tokens = json(FLOW.redeem(code), 200);

    assertThat(error(FLOW.at(OTHER).redeem(code), 400)).isEqualTo("invalid_grant");
    assertThat(SERVER.caller(access(tokens))).isEmpty();
    assertThat(error(FLOW.refresh(tokens), 400)).isEqualTo("invalid_grant");
  }

  @ParameterizedTest
  @CsvSource({
    "code_verifier, " + OAuthFlow.VERIFIER + "x, 400, invalid_grant",
    "code_verifier, , 400, invalid_grant",
    "code_verifier, short, 400, invalid_request",
    "redirect_uri, http://127.0.0.1:7777/other, 400, invalid_grant",
    "client_id, console, 400, invalid_grant",
    "client_id, unknown, 401, invalid_client",
    "resource, https://other.example/mcp, 400, invalid_target",
    "grant_type, password, 400, unsupported_grant_type",
    "grant_type, , 400, invalid_request"
  })
  void aCodeNeedsAllItsProofs(String name, String value, int status, String error) {
    assertThat(error(FLOW.redeem(FLOW.code("bob", "bob-demo"), name, value), status))
        .isEqualTo(error);
  }

  @Test
  void refreshTokensRotateAndAnOldOneEndsTheLogin() {
    JsonNode first = alice();
    assertThat(SERVER.caller(first.get("refresh_token").asString())).isEmpty();
    assertThat(error(FLOW.refresh(first, "refresh_token", access(first)), 400))
        .isEqualTo("invalid_grant");
    assertThat(error(OAuthFlow.register(SERVER).refresh(first), 400)).isEqualTo("invalid_grant");
    JsonNode second = json(FLOW.refresh(first), 200);
    JsonNode third = json(FLOW.at(OTHER).refresh(second), 200);

    assertThat(error(FLOW.refresh(second), 400)).isEqualTo("invalid_grant");
    assertThat(OTHER.caller(access(third))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"access_token", "refresh_token"})
  void eitherTokenRevokesTheWholeLoginEverywhere(String kind) {
    JsonNode kept = alice();
    JsonNode tokens = alice();
    for (String token : List.of(tokens.get(kind).asString(), "unknown")) {
      assertThat(OTHER.post("/oauth/revoke", "token=" + token).getStatusCode()).isEqualTo(200);
    }

    assertThat(SERVER.caller(access(tokens))).isEmpty();
    assertThat(error(FLOW.refresh(tokens), 400)).isEqualTo("invalid_grant");
    assertThat(SERVER.caller(access(kept))).isPresent();
    assertThat(OTHER.app.lastAudit().toString()).contains("sign_out", "ALICE", "revoked");
  }

  @Test
  void aConfidentialClientMustShowItsOwnSecret() {
    JsonNode client = json(register("redirect_uris: ['" + REDIRECT + "']"), 201);
    JsonNode another = json(register("redirect_uris: ['" + REDIRECT + "']"), 201);
    String secret = client.get("client_secret").asString();
    OAuthFlow flow = new OAuthFlow(SERVER, client.get("client_id").asString());
    String code = flow.code("bob", "bob-demo");

    assertThat(error(flow.redeem(code), 401)).isEqualTo("invalid_client");
    json(flow.redeem(code, "client_secret", another.get("client_secret").asString()), 401);
    JsonNode tokens = json(flow.redeem(code, "client_secret", secret), 200);
    byte[] pair = (flow.clientId() + ":" + secret).getBytes(StandardCharsets.UTF_8);
    json(
        SERVER.post(
            "/oauth/token",
            "grant_type=refresh_token&refresh_token=" + tokens.get("refresh_token").asString(),
            Map.of("authorization", "Basic " + Base64.getEncoder().encodeToString(pair))),
        200);
  }

  @Test
  void aProfileKeepsItsTenNewestRefreshTokens() {
    List<JsonNode> all =
        Stream.generate(() -> FLOW.tokens("carol", "carol-demo")).limit(11).toList();
    assertThat(all)
        .map(tokens -> SERVER.caller(access(tokens)).isPresent())
        .containsOnlyOnce(false);
    assertThat(SERVER.caller(access(all.get(0)))).isEmpty();
  }

  @Test
  void pagesCodesAndTokensExpireAndTheirFilesGo() {
    try (Instance server = new Instance(settings("MCP_OAUTH_ENABLED", "true"))) {
      OAuthFlow flow = OAuthFlow.register(server);
      HTTPResponse page = flow.authorize();
      String code = flow.code("bob", "bob-demo");
      JsonNode tokens = flow.tokens("bob", "bob-demo");

      server.skip(Duration.ofDays(6));
      assertThat(flow.submit(page, "bob", "bob-demo").getBody()).contains("open for too long");
      json(flow.redeem(code), 400);
      assertThat(server.caller(access(tokens))).isEmpty();
      tokens = json(flow.refresh(tokens), 200);
      server.skip(Duration.ofDays(6));
      tokens = json(flow.refresh(tokens), 200);
      server.skip(Duration.ofDays(8));
      json(flow.refresh(tokens), 400);
      server.signIns.maintain();
      assertThat(server.folder().resolve("logins")).isEmptyDirectory();
    }
  }

  @Test
  void aOneTimeCodeGivesALoginWhoseProfileTokenIsKeptAliveForAFixedTime() {
    Map<String, String> settings =
        settings("MCP_OAUTH_ENABLED", "true", "MCP_OAUTH_REFRESH_EXPIRY", "2800");
    try (Instance server = new Instance(settings)) {
      OAuthFlow flow = OAuthFlow.register(server);
      HTTPResponse page = flow.authorize();
      assertThat(page.getBody()).contains("autocomplete=\"one-time-code\"");
      assertThat(flow.submit(page, "frank", "frank-demo").getStatusCode()).isEqualTo(401);
      JsonNode tokens = flow.tokens("frank", "frank-demo", "code", "123456");
      HostSignIn first = server.caller(access(tokens)).orElseThrow().signIn();
      assertThat(first.encode()).doesNotContain("frank-demo");

      server.skip(Duration.ofMinutes(45));
      server.signIns.maintain();
      assertThat(server.caller(access(tokens)).orElseThrow().signIn()).isNotEqualTo(first);
      tokens = json(flow.refresh(tokens), 200);
      assertThat(server.sessionUser(access(tokens))).isEqualTo("FRANK");
      server.skip(Duration.ofMinutes(2));
      assertThat(error(flow.refresh(tokens), 400)).isEqualTo("invalid_grant");
    }
  }

  @Test
  void theSettingsShapeThePageAndTheLimits() {
    String german =
        "\uFEFF{\"DE\": {\"submit\": \"Anmelden <>\",\r\n\"continueLink\": \"Weiter\"}}\r\n";
    Map<String, String> settings =
        settings(
            "MCP_OAUTH_ENABLED", "true",
            "MCP_OAUTH_REFRESH_EXPIRY", "0",
            "OAUTH_RATE_LIMIT_MAX_REQUESTS", "5",
            "MCP_OAUTH_BRAND_NAME", "Müller & Co",
            "MCP_OAUTH_ACCENT", "#0a5",
            "MCP_OAUTH_LANGUAGE", "auto",
            "MCP_OAUTH_STRINGS", Scratch.file("texts.json", german).toString(),
            "db2i.system.test.label", "Test system");
    DriverDataSource demo = new DriverDataSource(Demo.url());
    try (Instance server = new Instance(settings, Map.of("demo", demo, "test", demo))) {
      OAuthFlow flow = OAuthFlow.register(server);
      JsonNode tokens = flow.tokens("bob", "bob-demo", "system", "test");
      assertThat(tokens.has("refresh_token")).isFalse();
      assertThat(server.caller(access(tokens)).orElseThrow().signIn().system()).isEqualTo("test");

      String query =
          "client_id=console&response_type=code&code_challenge_method=S256&code_challenge="
              + "x".repeat(43);
      Map<String, String> headers = Map.of("accept-language", "fr, de-CH;q=0.8");
      SignInRequest request =
          new SignInRequest("GET", "/oauth/authorize", query, headers, "", BASE, "192.0.2.1", true);
      assertThat(server.send(request).getBody())
          .contains("lang=\"de\"", "Anmelden &lt;&gt;", "ller &amp; Co", "#0a5", ">Test system<");
      assertThat(server.send(request).getStatusCode()).isEqualTo(429);
    }
  }

  @Test
  void whatMcpServerDb2iTakesStartsThisServerToo() {
    String huge = "9007199254740991";
    String app = "com.example.app:/callback";
    Map<String, String> settings =
        settings(
            "MCP_OAUTH_ENABLED", "true",
            "MCP_OAUTH_LANGUAGE", "FI",
            "MCP_OAUTH_FONT_FAMILY", "\"Inter\" , serif",
            "MCP_OAUTH_REDIRECT_URIS", "http://localhost:6274/*, https://app.example.com/*, " + app,
            "MCP_TRUST_PROXY", "10.0.0.0/255.0.0.0",
            "MCP_TOKEN_EXPIRY", "31536000",
            "MCP_OAUTH_REFRESH_EXPIRY", huge,
            "MCP_MAX_SESSIONS", huge,
            "AUTH_RATE_LIMIT_MAX_ATTEMPTS", huge,
            "AUTH_RATE_LIMIT_WINDOW_MS", "604800000",
            "OAUTH_RATE_LIMIT_MAX_REQUESTS", huge,
            "OAUTH_RATE_LIMIT_WINDOW_MS", "1");
    try (Instance server = new Instance(settings)) {
      OAuthFlow flow = OAuthFlow.register(server);
      JsonNode tokens = json(flow.refresh(flow.tokens("bob", "bob-demo")), 200);
      assertThat(tokens.get("expires_in").asInt()).isEqualTo(31_536_000);
      assertThat(
              server.signIns.settings().trustedProxies().callerIn(List.of("11.0.0.1", "10.9.9.9")))
          .isEqualTo("11.0.0.1");

      String registration = "{\"redirect_uris\": [\"%s\"]}";
      json(
          server.post("/oauth/register", registration.formatted("com.example.other:/callback")),
          400);
      JsonNode client = json(server.post("/oauth/register", registration.formatted(app)), 201);
      String query =
          "response_type=code&code_challenge_method=S256&code_challenge=%s&client_id=%s"
              .formatted("x".repeat(43), client.get("client_id").asString());
      assertThat(server.get("/oauth/authorize", query).getBody())
          .contains("lang=\"en\"", "User profile", ">com.example.app<");
    }
  }
}
