package io.db2imcp.testing;

import io.db2imcp.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/** An identity provider, as far as the server can tell: a public key, and tokens signed for it. */
public final class Tokens {
  public static final String ISSUER = "https://login.example.com";
  public static final String AUDIENCE = "db2i-mcp";

  public static final RsaJsonWebKey KEY = newKey("main");

  private Tokens() {}

  public static RsaJsonWebKey newKey(String id) {
    try {
      RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
      key.setKeyId(id);
      return key;
    } catch (JoseException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What makes a server accept these tokens. */
  public static Map<String, String> settings() {
    String encoded = Base64.getMimeEncoder().encodeToString(KEY.getPublicKey().getEncoded());
    Path key =
        Scratch.file(
            "issuer.pem",
            "-----BEGIN PUBLIC KEY-----\n" + encoded + "\n-----END PUBLIC KEY-----\n");
    return Map.of(
        "MP_JWT_VERIFY_ISSUER", ISSUER,
        "MP_JWT_VERIFY_AUDIENCES", AUDIENCE,
        "MP_JWT_VERIFY_PUBLICKEY_LOCATION", key.toString());
  }

  /** The header for a signed-in caller. */
  public static String[] header(String subject) {
    return header(subject, Map.of());
  }

  public static String[] header(String subject, Map<String, ?> claims) {
    return new String[] {"Authorization", "Bearer " + signed(subject, claims)};
  }

  /**
   * @param claims on top of those of a good token, which they may replace
   */
  public static String signed(String subject, Map<String, ?> claims) {
    return signed(subject, claims, KEY);
  }

  public static String signed(String subject, Map<String, ?> claims, RsaJsonWebKey key) {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> all =
        new HashMap<>(
            Map.of("sub", subject, "iss", ISSUER, "aud", AUDIENCE, "iat", now, "exp", now + 3600));
    all.putAll(claims);
    JsonWebSignature token = new JsonWebSignature();
    token.setPayload(Json.MAPPER.writeValueAsString(all));
    token.setKey(key.getPrivateKey());
    token.setKeyIdHeaderValue(key.getKeyId());
    token.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
    try {
      return token.getCompactSerialization();
    } catch (JoseException e) {
      throw new IllegalStateException(e);
    }
  }
}
