package io.db2imcp.web;

import static io.db2imcp.testing.McpClient.json;
import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.Tokens;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.jose4j.jwe.JsonWebEncryption;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

// Before RolesIT, whose many refusals use up the 30 a minute that the shared audit log records.
@Order(1)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class JwtIT {
  private static final String CALL = McpClient.callMessage(1, "list_tables", "{}");
  private static final String METADATA = "/.well-known/oauth-protected-resource/mcp";
  private static Server server;

  @BeforeAll
  static void start() {
    server = SignedInServer.get();
  }

  /** A token with a role, so that only these further claims can be at fault. */
  private static String signed(String subject, Map<String, ?> further) {
    Map<String, Object> claims = SignedInServer.claims("finance");
    claims.putAll(further);
    return Tokens.signed(subject, claims);
  }

  private static String[] header(String subject) {
    return Tokens.header(subject, SignedInServer.claims("finance"));
  }

  private static HttpResponse<String> call(String token) {
    return Http.post(server.url("/mcp"), CALL, "Authorization", "Bearer " + token);
  }

  /** Asks seldom, so that the refusals do not use up those that the audit log records. */
  private static ConditionFactory patiently() {
    return await().pollDelay(Duration.ZERO).pollInterval(Duration.ofSeconds(2));
  }

  private static String signedWith(RsaJsonWebKey key) {
    return Tokens.signed("ana", SignedInServer.claims("finance"), key);
  }

  @Test
  @Order(1)
  void aNewKeyIsFetchedAndAWithdrawnOneStopsWorking() {
    String old = signedWith(SignedInServer.OLD_KEY);
    assertThat(call(old).statusCode()).isEqualTo(200);
    RsaJsonWebKey next = Tokens.newKey("next");
    // The old key's id stays in use, so that only the signature can tell.
    SignedInServer.ISSUER.publish(Tokens.KEY, next, Tokens.newKey("old"));

    patiently().until(() -> call(signedWith(next)).statusCode() == 200);
    assertThat(call(old).statusCode()).isEqualTo(401);

    SignedInServer.OLD_KEY.setKeyId(null);
    assertThat(call(signedWith(SignedInServer.OLD_KEY)).statusCode()).isEqualTo(401);
  }

  @Test
  @Order(Integer.MAX_VALUE) // The server takes some seconds to notice that the issuer is back.
  void whileTheIssuerHangsOnlyAnUnknownKeyGets503() {
    String unknown = signedWith(Tokens.newKey("unknown"));
    SignedInServer.ISSUER.hang();
    try {
      HttpResponse<String> refused =
          patiently().until(() -> call(unknown), response -> response.statusCode() != 401);

      assertThat(refused.statusCode()).isEqualTo(503);
      assertThat(refused.headers().firstValue("Retry-After")).isPresent();
      assertThat(call(signedWith(Tokens.KEY)).statusCode()).isEqualTo(200);
    } finally {
      SignedInServer.ISSUER.publish(Tokens.KEY);
    }
  }

  @Test
  void aTokenWithoutTheRequiredScopeGets403() {
    HttpResponse<String> response =
        call(signed("ana", Map.of("scope", "db2i.reader", "azp", "wiki")));

    assertThat(response.statusCode()).isEqualTo(403);
    assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
        .contains("error=\"insufficient_scope\"", "scope=\"db2i.read\"", METADATA);
    assertThat(server.lastAudit().get("clientId").asString()).isEqualTo("wiki");
  }

  @Test
  void anEncryptedTokenIsRefusedAndToldWhy() throws JoseException {
    JsonWebEncryption token = new JsonWebEncryption();
    token.setAlgorithmHeaderValue("RSA-OAEP");
    token.setEncryptionMethodHeaderParameter("A256GCM");
    token.setContentTypeHeaderValue("JWT");
    token.setKey(Tokens.KEY.getPublicKey());
    token.setPayload(signed("ana", Map.of()));

    HttpResponse<String> response = call(token.getCompactSerialization());

    assertThat(response.statusCode()).isEqualTo(401);
    assertThat(response.body()).contains("An encrypted token is not accepted");
  }

  @Test
  void aMissingGroupsClaimIsNamed() {
    HttpResponse<String> response = call(signed("ana", Map.of("realm_access", Map.of())));

    assertThat(response.statusCode()).isEqualTo(403);
    assertThat(response.body()).contains("lists no groups", "realm_access.roles");
  }

  @Test
  void theRootMetadataNamesTheRootAsItsResource() {
    JsonNode document = json(Http.get(server.url("/.well-known/oauth-protected-resource")).body());
    assertThat(document.get("resource").asString()).isEqualTo("https://mcp.example.com");
  }

  @Test
  void theConsoleCanBeSwitchedOff() {
    assertThat(Http.get(server.url("/")).statusCode()).isEqualTo(404);
    assertThat(Http.get(server.url("/ui/console/main.js")).statusCode()).isEqualTo(404);
  }

  @Test
  void theChallengeLeadsToTheIssuer() {
    HttpResponse<String> response = Http.post(server.url("/mcp"), CALL);
    assertThat(response.statusCode()).isEqualTo(401);
    assertThat(response.headers().allValues("WWW-Authenticate"))
        .containsExactly(
            "Bearer resource_metadata=\"https://mcp.example.com"
                + METADATA
                + "\", scope=\"db2i.read\"");
    assertThat(json(Http.get(server.url(METADATA)).body()))
        .isEqualTo(
            json(
                """
                {resource: 'https://mcp.example.com/mcp', resource_name: 'db2i-mcp',
                 authorization_servers: ['https://login.example.com'],
                 scopes_supported: ['db2i.read'], bearer_methods_supported: ['header']}"""));
  }

  @Test
  void aSignedInCallerIsServedAndNamedInTheTrail() {
    String[] header = {
      "Authorization",
      "Bearer " + signed("u-17", Map.of("preferred_username", "ana", "azp", "editor"))
    };
    assertThat(server.client(header).rows("VALUES 1")).hasSize(1);
    assertThat(server.lastAudit().get("identity").asString()).isEqualTo("ana");
    assertThat(server.lastAudit().get("subject").asString()).isEqualTo("u-17");
    assertThat(server.lastAudit().get("clientId").asString()).isEqualTo("editor");
    assertThat(server.client(header[0], header[1].replace("Bearer", "bearer")).rows("VALUES 1"))
        .hasSize(1);
    assertThat(server.log()).doesNotContain(header[1].substring(20));
  }

  @Test
  void onlyItsOwnerDownloadsAnExport() {
    String link =
        server
            .client("Authorization", "Bearer " + signed("ana", Map.of("azp", "editor")))
            .call("export_query", "{sql: 'VALUES 4711', format: 'csv'}")
            .get("url")
            .asString();
    assertThat(link).startsWith("https://mcp.example.com/exports/");
    String url = SignedInServer.localUrl(link);
    for (int attempt = 0; attempt < 3; attempt++) {
      assertThat(Http.get(url).statusCode()).isEqualTo(401);
      assertThat(Http.get(url, header("ben")).statusCode()).isEqualTo(404);
    }
    assertThat(Http.get(url, header("ana")).body()).contains("4711");
    assertThat(server.lastAudit().path("clientId").asString()).isEqualTo("editor");
    assertThat(server.lastAudit().at("/client/userAgent").asString()).startsWith("Java");
  }

  static Stream<String> badTokens() {

    String[] good = signed("ana", Map.of()).split("\\.");
    String[] other = signed("ben", Map.of()).split("\\.");
    String unsigned =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString("{\"alg\":\"none\"}".getBytes(StandardCharsets.UTF_8));
    return Stream.of(
        "nonsense",
        signed("ana", Map.of("typ", "ID")),
        signed("ana", Map.of("iss", "https://other.example.com")),
        signed("ana", Map.of("aud", "another-application")),
        signed("ana", Map.of("aud", List.of())),
        signed("ana", Map.of("iat", 1_600_000_000, "exp", Instant.now().getEpochSecond() - 120)),
        good[0] + "." + other[1] + "." + good[2],
        unsigned + "." + good[1] + ".");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badTokens")
  void aBadTokenGetsNoData(String token) {
    for (Map.Entry<String, String> way :
        Map.of("/mcp", "Bearer ", "/ibmi/mcp", "bearer ").entrySet()) {
      HttpResponse<String> response =
          Http.post(server.url(way.getKey()), CALL, "Authorization", way.getValue() + token);
      assertThat(response.statusCode()).isEqualTo(401);
      assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
          .contains("resource_metadata", "invalid_token");
      assertThat(response.body()).doesNotContain("CUSTOMERS");
      assertThat(server.lastAudit().get("event").asString()).isEqualTo("auth_failed");
      assertThat(server.lastAudit().toString()).contains(way.getKey()).doesNotContain(token);
    }
  }

  @Test
  void thePublicHostAndAListedOriginAreAllowed() {
    String[] token = header("ana");
    HttpResponse<String> response =
        Http.post(
            server.url("/mcp"),
            CALL,
            token[0],
            token[1],
            "Host",
            "mcp.example.com",
            "Origin",
            "https://chat.example.com");
    assertThat(response.statusCode()).isEqualTo(200);
    assertThat(response.headers().firstValue("Access-Control-Allow-Origin"))
        .hasValue("https://chat.example.com");
    assertThat(response.headers().firstValue("Set-Cookie")).isEmpty();
  }
}
