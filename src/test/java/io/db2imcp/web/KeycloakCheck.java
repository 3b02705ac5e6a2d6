package io.db2imcp.web;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Server;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Keycloak steps of docs/sign-on.md, on a real Keycloak. Run it with {@code mvn verify
 * -Pkeycloak}.
 */
class KeycloakCheck {
  private static final String REALM = "/shop";
  private static final String SCOPE = REALM + "/client-scopes/db2i-mcp";
  private static final String CALL = McpClient.callMessage(1, "list_tables", "{}");

  private static Keycloak keycloak;
  private static Server server;

  @BeforeAll
  static void start() throws IOException {
    keycloak = new Keycloak(Path.of(System.getProperty("keycloak.home")));
    keycloak.admin("POST", "", "{realm: 'shop', id: 'shop', enabled: true}");
    followTheSteps();
    addUser("ana", "{country: ['DE']}");
    addUser("ben", "{}");
    keycloak.admin(
        "POST",
        REALM + "/clients",
        "{clientId: 'chat', publicClient: true, directAccessGrantsEnabled: true}");
    server = Server.start(settings());
  }

  @AfterAll
  static void stop() {
    try {
      if (server != null) {
        server.close();
      }
    } finally {
      keycloak.close();
    }
  }

  private static Map<String, String> settings() {
    return new HashMap<>(
        Map.of(
            "MP_JWT_VERIFY_ISSUER",
            keycloak.issuer("shop"),
            "MP_JWT_VERIFY_PUBLICKEY_LOCATION",
            keycloak.issuer("shop") + "/protocol/openid-connect/certs",
            "MP_JWT_VERIFY_AUDIENCES",
            "db2i-mcp",
            "MCP_AUTH_REQUIRED_SCOPES",
            "db2i-mcp",
            "MCP_AUTH_GROUPS_CLAIM",
            "realm_access.roles",
            "DB2I_POLICY",
            Path.of("liberty/policy.yaml").toAbsolutePath().toString()));
  }

  private static void followTheSteps() {
    // 1. The roles.
    keycloak.admin("POST", REALM + "/roles", "{name: 'sales'}");
    String roles = "[" + keycloak.get(REALM + "/roles/sales") + "]";
    keycloak.admin("POST", REALM + "/groups", "{name: 'Sales'}");
    keycloak.admin(
        "POST", REALM + "/groups/" + first("/groups?search=Sales") + "/role-mappings/realm", roles);
    // 2. The attribute, which only administrators can edit.
    ObjectNode profile = (ObjectNode) keycloak.get(REALM + "/users/profile");
    profile
        .withArrayProperty("attributes")
        .add(
            McpClient.json(
                "{name: 'country', multivalued: true, permissions: {view: ['admin'], edit: ['admin']}}"));
    keycloak.admin("PUT", REALM + "/users/profile", profile.toString());
    // 3. The scope.
    keycloak.admin(
        "POST",
        REALM + "/client-scopes",
        "{id: 'db2i-mcp', name: 'db2i-mcp', protocol: 'openid-connect', attributes: {'include.in.token.scope': 'true'}}");
    keycloak.admin("PUT", REALM + "/default-optional-client-scopes/db2i-mcp", "");
    // 4. Its mappers.
    addMapper("audience", "'included.custom.audience': 'db2i-mcp'");
    addMapper("usermodel-realm-role", "'claim.name': 'realm_access.roles', multivalued: 'true'");
    addMapper(
        "usermodel-attribute",
        "'user.attribute': 'country', 'claim.name': 'country', multivalued: 'true'");
    addMapper(
        "usermodel-property", "'user.attribute': 'username', 'claim.name': 'preferred_username'");
    // 5. Its roles.
    keycloak.admin("POST", SCOPE + "/scope-mappings/realm", roles);
    // 7. Clients that register themselves.
    for (JsonNode policy : keycloak.get(REALM + "/components").values()) {
      if (policy.path("providerId").asString().equals("trusted-hosts")) {
        policy
            .withObjectProperty("config")
            .putArray("trusted-hosts")
            .add("127.0.0.1")
            .add("localhost");
        keycloak.admin(
            "PUT", REALM + "/components/" + policy.get("id").asString(), policy.toString());
      }
    }
  }

  private static String first(String path) {
    return keycloak.get(REALM + path).at("/0/id").asString();
  }

  private static void addMapper(String kind, String config) {
    keycloak.admin(
        "POST",
        SCOPE + "/protocol-mappers/models",
        "{name: '%1$s', protocol: 'openid-connect', protocolMapper: 'oidc-%1$s-mapper', config: {'access.token.claim': 'true', %2$s}}"
            .formatted(kind, config));
  }

  private static void addUser(String name, String attributes) {
    keycloak.admin(
        "POST",
        REALM + "/users",
        """
        {username: '%1$s', enabled: true, email: '%1$s@example.com', firstName: 'A', lastName: 'B', groups: ['/Sales'],
         attributes: %2$s, credentials: [{type: 'password', value: 'secret'}]}"""
            .formatted(name, attributes));
  }

  private static JsonNode signIn(String client, String user, String scope) {
    return keycloak.signIn(
        "shop", "client_id=%s&username=%s&password=secret&scope=%s".formatted(client, user, scope));
  }

  private static String[] bearer(JsonNode tokens, String kind) {
    return new String[] {"Authorization", "Bearer " + tokens.get(kind).asString()};
  }

  private static String[] token(String client, String user) {
    return bearer(signIn(client, user, "db2i-mcp"), "access_token");
  }

  private static HttpResponse<String> call(String[] header) {
    return Http.post(server.url("/mcp"), CALL, header);
  }

  private static void assertSeesOnlyGermany(Server at, String client) {
    assertThat(at.client(token(client, "ana")).rows("SELECT DISTINCT COUNTRY FROM SALES.CUSTOMERS"))
        .isEqualTo(McpClient.json("[{COUNTRY: 'DE'}]"));
    assertThat(at.lastAudit().get("clientId").asString()).isEqualTo(client);
    assertThat(at.lastAudit().get("identity").asString()).isEqualTo("ana");
  }

  @Test
  void aClientOfTheAdministratorGetsTheUsersRows() {
    assertSeesOnlyGermany(server, "chat");
  }

  @Test
  void soDoesAClientThatRegistersItself() {
    String request =
        "{client_name: 'agent', redirect_uris: ['http://127.0.0.1:7777/back'], token_endpoint_auth_method: 'none', scope: 'db2i-mcp'}";
    String client =
        Keycloak.body(
                Http.post(
                    keycloak.issuer("shop") + "/clients-registrations/openid-connect",
                    McpClient.json(request).toString()))
            .get("client_id")
            .asString();
    // The test has no browser, so it signs in with a password and skips the consent page.
    keycloak.admin(
        "PUT",
        REALM + "/clients/" + first("/clients?clientId=" + client),
        "{directAccessGrantsEnabled: true, consentRequired: false}");

    assertSeesOnlyGermany(server, client);
  }

  @Test
  void aUserWithoutTheAttributeIsToldSoAndCannotAddIt() {
    String account = keycloak.issuer("shop") + "/account";
    HttpResponse<String> edit =
        Http.post(
            account,
            McpClient.json(
                    "{username: 'ben', email: 'ben@example.com', firstName: 'A', lastName: 'B', attributes: {country: ['US']}}")
                .toString(),
            "Authorization",
            token("chat", "ben")[1],
            "Accept",
            "application/json");

    assertThat(edit.body()).contains("read-only");
    assertThat(
            server
                .client(token("chat", "ben"))
                .query("SELECT NAME FROM SALES.CUSTOMERS")
                .get("warnings")
                .toString())
        .contains("no value for the claim", "country");
  }

  @Test
  void anotherApplicationsTokensAreRefusedEvenWithOurAudience() {
    keycloak.admin(
        "POST",
        REALM + "/clients",
        """
        {clientId: 'wiki', publicClient: true, directAccessGrantsEnabled: true, protocolMappers: [
          {name: 'audience', protocol: 'openid-connect', protocolMapper: 'oidc-audience-mapper',
           config: {'included.custom.audience': 'db2i-mcp', 'access.token.claim': 'true', 'id.token.claim': 'true'}}]}""");
    JsonNode tokens = signIn("wiki", "ana", "openid");

    assertThat(call(bearer(tokens, "access_token")).body()).contains("insufficient_scope");
    assertThat(call(bearer(tokens, "id_token")).body()).contains("not an access token");
  }

  @Test
  void aRotatedKeyReplacesTheOld() {
    String[] old = token("chat", "ana");
    assertThat(call(old).statusCode()).isEqualTo(200);
    String oldKey = keycloak.get(REALM + "/components?name=rsa-generated").at("/0/id").asString();

    keycloak.admin(
        "POST",
        REALM + "/components",
        "{name: 'next', parentId: 'shop', providerId: 'rsa-generated', providerType: 'org.keycloak.keys.KeyProvider', config: {priority: ['200']}}");
    keycloak.admin("DELETE", REALM + "/components/" + oldKey, "");

    String[] next = token("chat", "ana");
    await().pollInterval(Duration.ofSeconds(1)).until(() -> call(next).statusCode() == 200);
    assertThat(call(old).statusCode()).isEqualTo(401);
  }

  @Test
  void es256NeedsOneSetting() {
    keycloak.admin(
        "POST",
        REALM + "/clients",
        "{clientId: 'elliptic', publicClient: true, directAccessGrantsEnabled: true, attributes: {'access.token.signed.response.alg': 'ES256'}}");
    Map<String, String> settings = settings();
    settings.put("MP_JWT_VERIFY_PUBLICKEY_ALGORITHM", "ES256");
    String[] signed = token("elliptic", "ana"); // Keycloak makes the key at its first use.

    assertThat(call(signed).statusCode()).isEqualTo(401);
    try (Server elliptic = Server.start(settings)) {
      assertSeesOnlyGermany(elliptic, "elliptic");
    }
  }
}
