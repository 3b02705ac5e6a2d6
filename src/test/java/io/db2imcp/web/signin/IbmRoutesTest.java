package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.json.Json;
import io.db2imcp.launcher.tls.Pem;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Tokens;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class IbmRoutesTest {
  private static final Instance SERVER = new Instance(settings(Tokens.KEY.getPublicKey()));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static Map<String, String> settings(Key publicKey) {
    String both = pem("PRIVATE", Tokens.KEY.getPrivateKey()) + pem("PUBLIC", publicKey);
    String file = Scratch.file("keys.pem", both).toString();
    return Instance.settings(
        "MCP_AUTH_MODE", "ibmi",
        "IBMI_HTTP_AUTH_ENABLED", "true",
        "IBMI_AUTH_KEY_ID", "main",
        "IBMI_AUTH_PRIVATE_KEY_PATH", file,
        "IBMI_AUTH_PUBLIC_KEY_PATH", file,
        "IBMI_AUTH_TOKEN_EXPIRY_SECONDS", "600",
        "db2i.system.demo.host", "ibmi.example.com");
  }

  private static String pem(String kind, Key key) {
    return "-----BEGIN %s KEY-----\r\n%s\r\n-----END %1$s KEY-----\r\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(key.getEncoded()));
  }

  private static ObjectNode envelope(String password, String request)
      throws GeneralSecurityException {
    JsonNode published = json(SERVER.get("/api/v1/auth/public-key", ""), 200);
    byte[] publicKey = Pem.blocks(published.get("publicKey").asString()).get(0).bytes();
    SecretKey key = KeyGenerator.getInstance("AES").generateKey();
    Cipher rsa = Cipher.getInstance("RSA/ECB/OAEPPadding");
    rsa.init(
        Cipher.ENCRYPT_MODE,
        KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(publicKey)),
        new OAEPParameterSpec(
            "SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT));
    Cipher aes = Cipher.getInstance("AES/GCM/NoPadding");
    aes.init(Cipher.ENCRYPT_MODE, key);
    String plain =
        "{credentials: {username: 'alice', password: '%s'}, request: {%s}}"
            .formatted(password, request);
    byte[] sealed = aes.doFinal(Json.MAPPER.writeValueAsBytes(McpClient.json(plain)));
    return Json.MAPPER
        .createObjectNode()
        .put("keyId", published.get("keyId").asString())
        .put("encryptedSessionKey", rsa.doFinal(key.getEncoded()))
        .put("iv", aes.getIV())
        .put("ciphertext", Arrays.copyOf(sealed, sealed.length - 16))
        .put("authTag", Arrays.copyOfRange(sealed, sealed.length - 16, sealed.length));
  }

  private static HTTPResponse post(JsonNode envelope) {
    return SERVER.post("/api/v1/auth", envelope.toString());
  }

  @Test
  void encryptedCredentialsGiveAToken() throws Exception {
    JsonNode answer = json(post(envelope("alice-demo", "host: 'ibmi.example.com'")), 201);
    assertThat(answer.get("expires_in").asInt()).isEqualTo(600);
    assertThat(SERVER.sessionUser(answer.get("access_token").asString())).isEqualTo("ALICE");
    answer = json(post(envelope("alice-demo", "host: 'demo', duration: 86400, poolmax: 5")), 201);
    assertThat(answer.get("expires_in").asInt()).isEqualTo(86_400);
    json(SERVER.auth("alice", "alice-demo"), 404);
  }

  @ParameterizedTest
  @CsvSource({
    "wrong, '', 401, -32006",
    "alice-demo, host: \"elsewhere.invalid\", 400, -32600",
    "alice-demo, duration: 86401, 400, -32600",
    "alice-demo, poolstart: 51, 400, -32600"
  })
  void aRefusalHasIbmsShape(String password, String request, int status, int code)
      throws Exception {
    JsonNode error = json(post(envelope(password, request)), status).get("error");
    assertThat(error.get("code").asInt()).isEqualTo(code);
    assertThat(error.get("message").asString()).isNotBlank();
  }

  @ParameterizedTest
  @CsvSource({"encryptedSessionKey", "iv", "ciphertext", "authTag"})
  void everyDamagedPartGetsTheSameAnswer(String field) throws Exception {
    assertThat(json(post(envelope("alice-demo", "").put(field, "AAAA")), 400).at("/error/message"))
        .hasToString("\"The credentials cannot be decrypted.\"");
  }

  @Test
  void onlyThePublicKeyIsPublishedAndItMustMatch() {
    assertThat(SERVER.get("/api/v1/auth/public-key", "").getBody()).doesNotContain("PRIVATE");
    assertThatThrownBy(() -> new Instance(settings(Tokens.newKey("other").getPublicKey())))
        .hasMessageStartingWith("IBMI_AUTH_PRIVATE_KEY_PATH names no key that belongs to");
  }
}
