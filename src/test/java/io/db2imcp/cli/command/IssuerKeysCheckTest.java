package io.db2imcp.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.db2imcp.admin.Check;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Tokens;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jose4j.jwk.EcJwkGenerator;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.keys.EllipticCurves;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IssuerKeysCheckTest {
  private static Check check(String location, String algorithm) {
    return IssuerKeysCheck.check(
            SettingSource.of(
                Map.of(
                    "MP_JWT_VERIFY_PUBLICKEY_LOCATION",
                    location,
                    "MP_JWT_VERIFY_PUBLICKEY_ALGORITHM",
                    algorithm)))
        .orElseThrow();
  }

  @Test
  void aKeySetIsFetchedAndItsKeysForTheAlgorithmAreCounted() throws Exception {
    byte[] keys =
        new JsonWebKeySet(
                RsaJwkGenerator.generateJwk(2048),
                EcJwkGenerator.generateJwk(EllipticCurves.P256),
                EcJwkGenerator.generateJwk(EllipticCurves.P256))
            .toJson()
            .getBytes(StandardCharsets.UTF_8);
    HttpServer issuer =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    issuer.createContext(
        "/jwks",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, keys.length);
            exchange.getResponseBody().write(keys);
          }
        });
    issuer.start();
    try {
      String url = "http://127.0.0.1:" + issuer.getAddress().getPort();
      assertThat(check(url + "/jwks", "").summary()).isEqualTo("1 key for RS256.");
      assertThat(check(url + "/jwks", "ES256").summary()).isEqualTo("2 keys for ES256.");
      assertThat(check(url + "/other", "").summary()).startsWith("They cannot be fetched");
    } finally {
      issuer.stop(0);
    }
  }

  @Test
  void aPemKeyMustSuitTheAlgorithm() {
    String rsa = Tokens.settings().get("MP_JWT_VERIFY_PUBLICKEY_LOCATION");

    assertThat(check(rsa, "RS256").status()).isEqualTo(Check.Status.OK);
    assertThat(check(rsa, "ES256").status()).isEqualTo(Check.Status.FAIL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<html>Sign in</html>",
        "{\"jwks_uri\": \"https://login.example.com/jwks\"}",
        "{\"keys\": [{\"kty\": \"RSA\", \"n\": \"!\"}, 5]}",
        "-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----"
      })
  void whatIsNoKeyFails(String content) {
    assertThat(check(Scratch.file("keys", content).toString(), "").summary())
        .startsWith("No RSA signing key is there");
  }
}
