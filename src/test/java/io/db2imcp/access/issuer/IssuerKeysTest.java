package io.db2imcp.access.issuer;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingSource;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.KeyServer;
import io.db2imcp.testing.MovableUptime;
import io.db2imcp.testing.Tokens;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.net.ssl.SSLException;
import org.jose4j.jwk.EcJwkGenerator;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.PublicJsonWebKey;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.EllipticCurves;
import org.jose4j.keys.RsaKeyUtil;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IssuerKeysTest {
  private static final RsaJsonWebKey NEXT = Tokens.newKey("next");

  private final KeyServer issuer = KeyServer.start().publish(Tokens.KEY);
  private final MovableUptime uptime = new MovableUptime().stop();
  private final IssuerKeys keys =
      new IssuerKeys(location(issuer.url(), ""), uptime, new Scheduler());

  private static KeyLocation location(String url, String authority) {
    return KeyLocation.read(
            SettingSource.of(Map.of(KeyLocation.SETTING, url, KeyLocation.CA_FILE, authority)))
        .orElseThrow();
  }

  private static String givenToLiberty() {
    return new CurrentKeysConfig().getValue("mp.jwt.verify.publickey");
  }

  @BeforeEach
  void fetch() {
    keys.refreshIfDue();
    await().until(keys::areFresh);
  }

  @AfterEach
  void stop() {
    issuer.close();
  }

  @Test
  void aWithdrawnKeyIsDroppedAfterAMinuteWithNobodyAsking() {
    issuer.publish(NEXT);
    uptime.skip(Duration.ofMinutes(1));
    keys.refreshIfDue();

    await().until(() -> keys.holds("next"));
    assertThat(keys.holds("main")).isFalse();
    assertThat(givenToLiberty()).contains("\"next\"").doesNotContain("\"main\"");
  }

  @Test
  void manyUnknownKeyIdsMakeOneFetch() {
    uptime.skip(Duration.ofSeconds(5));
    IntStream.range(0, 200).parallel().forEach(i -> keys.refresh());
    await().until(keys::refresh);

    assertThat(issuer.fetches()).isEqualTo(2);
  }

  @Test
  void aSilentIssuerIsNotWaitedForAndItsKeysLastFiveMinutes() {
    issuer.hang();
    uptime.skip(Duration.ofMinutes(1));
    keys.refreshIfDue();
    uptime.skip(Duration.ofSeconds(3));

    assertThat(keys.refresh()).isFalse();
    assertThat(keys.areFresh() && keys.holds("main")).isTrue();
    uptime.skip(Duration.ofSeconds(237));
    assertThat(keys.areFresh()).isFalse();
  }

  @Test
  void anErrorPageIsAFailureFromWhichTheServerRecovers() {
    issuer.answer("<html>Down for maintenance</html>");
    uptime.skip(Duration.ofSeconds(5));

    assertThat(keys.refresh()).isFalse();
    assertThat(givenToLiberty()).contains("\"main\"");

    issuer.publish(NEXT);
    await()
        .until(
            () -> {
              uptime.skip(Duration.ofSeconds(5));
              keys.refreshIfDue();
              return keys.holds("next");
            });
    await().until(keys::refresh);
  }

  @Test
  void theSameKeysGiveTheSameTextInEachFormAndOrder() throws IOException {
    String both = new JsonWebKeySet(NEXT, Tokens.KEY).toJson();
    KeySet expected = KeySet.parse(new JsonWebKeySet(Tokens.KEY, NEXT).toJson());

    assertThat(expected.ids()).containsExactlyInAnyOrder("main", "next");
    assertThat(KeySet.parse(both)).isEqualTo(expected);
    assertThat(
            KeySet.parse(
                Base64.getUrlEncoder().encodeToString(both.getBytes(StandardCharsets.UTF_8))))
        .isEqualTo(expected);
    assertThat(KeySet.parse(NEXT.toJson()).ids()).containsExactly("next");
  }

  @Test
  void aPrivateAuthorityIsTrustedOnlyWhenItIsNamed() throws Exception {
    Certificates certificates = new Certificates().issue("sso", Certificates.EC, "127.0.0.1");
    try (KeyServer secure = KeyServer.start(certificates.server("sso")).publish(NEXT)) {
      assertThat(location(secure.url(), certificates.file("root.pem").toString()).fetch())
          .contains("\"next\"");
      assertThatThrownBy(location(secure.url(), "")::fetch).isInstanceOf(SSLException.class);
      assertThatThrownBy(() -> location(secure.url(), certificates.file("root.key").toString()))
          .hasMessageStartingWith("MCP_AUTH_CA_FILE names a file that holds no PEM certificate");
    }
  }

  @Test
  void aTokenLastsNoLongerThanItsKeyThoughTheKeyHasNoIdOrTheSameOne() {
    RsaJsonWebKey other = Tokens.newKey("main");
    String token = Tokens.signed("ana", Map.of());
    assertThat(keys.haveSigned(token, "RS256")).isTrue();
    assertThat(keys.haveSigned(token, "none")).isFalse();

    issuer.publish(other);
    uptime.skip(Duration.ofMinutes(1));
    assertThat(keys.refresh()).isTrue();

    assertThat(keys.haveSigned(token, "RS256")).isFalse();
    other.setKeyId(null);
    assertThat(keys.haveSigned(Tokens.signed("ana", Map.of(), other), "RS256")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"RS256", "RS512", "ES256"})
  void signaturesAreVerifiedWithWebKeysAndWithPem(String algorithm) throws JoseException {
    PublicJsonWebKey key =
        algorithm.startsWith("ES") ? EcJwkGenerator.generateJwk(EllipticCurves.P256) : NEXT;
    JsonWebSignature signed = new JsonWebSignature();
    signed.setPayload("{}");
    signed.setKey(key.getPrivateKey());
    signed.setAlgorithmHeaderValue(algorithm);
    String token = signed.getCompactSerialization();

    for (String published :
        List.of(
            new JsonWebKeySet(Tokens.KEY, key).toJson(),
            RsaKeyUtil.pemEncode(key.getPublicKey()))) {
      assertThat(SigningKeys.in(published).haveSigned(token, algorithm)).isTrue();
      assertThat(SigningKeys.in(published).haveSigned("x" + token, algorithm)).isFalse();
    }
    assertThat(
            SigningKeys.in(RsaKeyUtil.pemEncode(Tokens.KEY.getPublicKey()))
                .haveSigned(token, algorithm))
        .isFalse();
  }
}
