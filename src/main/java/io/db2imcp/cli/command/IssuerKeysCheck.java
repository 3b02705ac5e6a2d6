package io.db2imcp.cli.command;

import io.db2imcp.access.issuer.KeyLocation;
import io.db2imcp.admin.Check;
import io.db2imcp.config.SettingSource;
import io.db2imcp.json.Json;
import io.db2imcp.launcher.tls.Pem;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.KeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableSupplier;
import tools.jackson.databind.JsonNode;

/** Fetches and parses the token issuer's public keys, as the server will. */
final class IssuerKeysCheck {
  private static final String NAME = "token issuer's keys";

  private static final String ALGORITHM = "MP_JWT_VERIFY_PUBLICKEY_ALGORITHM";

  private IssuerKeysCheck() {}

  /** Empty if no keys are set. */
  static Optional<Check> check(SettingSource source) {
    Optional<KeyLocation> location = KeyLocation.read(source);
    String algorithm = source.text(ALGORITHM).orElse("RS256");
    try {
      Optional<String> text =
          location.isPresent()
              ? Optional.of(location.get().fetch())
              : source.text("MP_JWT_VERIFY_PUBLICKEY");
      return text.map(keys -> judge(keys, algorithm));
    } catch (IOException | IllegalArgumentException e) {
      String advice =
          "They cannot be fetched. Check %s, the network, and whether the issuer's certificate needs %s.";
      return Optional.of(
          Check.fail(
              NAME, advice.formatted(KeyLocation.SETTING, KeyLocation.CA_FILE), e.toString()));
    }
  }

  private static Check judge(String text, String algorithm) {
    String type = algorithm.startsWith("ES") ? "EC" : "RSA";
    Stream<Pem.Block> blocks = Pem.blocks(text).stream();
    long usable =
        blocks.filter(block -> parses(type, () -> new X509EncodedKeySpec(block.bytes()))).count()
            + webKeys(text).stream().filter(key -> isKey(key, type)).count();
    return usable > 0
        ? Check.ok(NAME, "%d %s for %s.".formatted(usable, usable == 1 ? "key" : "keys", algorithm))
        : Check.fail(
            NAME,
            "No %s signing key is there. Set %s to the issuer's jwks_uri or a PEM public key, and check %s."
                .formatted(type, KeyLocation.SETTING, ALGORITHM),
            null);
  }

  private static Collection<JsonNode> webKeys(String text) {
    JsonNode json = Json.treeOrMissing(text.getBytes(StandardCharsets.UTF_8));
    return json.has("keys") ? json.get("keys").values() : List.of(json);
  }

  private static boolean isKey(JsonNode key, String type) {
    return key.path("kty").asString("").equals(type)
        && key.path("use").asString("sig").equals("sig")
        && parses(type, () -> spec(key, type));
  }

  private static KeySpec spec(JsonNode key, String type) throws GeneralSecurityException {
    if (type.equals("RSA")) {
      return new RSAPublicKeySpec(number(key, "n"), number(key, "e"));
    }
    AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
    curve.init(new ECGenParameterSpec("NIST " + key.path("crv").asString("")));
    return new ECPublicKeySpec(
        new ECPoint(number(key, "x"), number(key, "y")),
        curve.getParameterSpec(ECParameterSpec.class));
  }

  private static BigInteger number(JsonNode key, String member) {
    return new BigInteger(1, Base64.getUrlDecoder().decode(key.path(member).asString("")));
  }

  private static boolean parses(
      String type, FailableSupplier<KeySpec, GeneralSecurityException> spec) {
    try {
      KeyFactory.getInstance(type).generatePublic(spec.get());
      return true;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return false;
    }
  }
}
