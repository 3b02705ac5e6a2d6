package io.db2imcp.access.issuer;

import io.db2imcp.json.Json;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.KeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.lang3.function.FailableSupplier;
import tools.jackson.databind.JsonNode;

/** Those of the issuer's published keys that can verify a signature. */
public record SigningKeys(List<PublicKey> keys) {
  private static final Pattern PEM_BLOCK = Pattern.compile("-----BEGIN[^-]*-----([^-]+)");
  private static final List<String> TYPES = List.of("RSA", "EC");

  /** None if the text is no set of keys. */
  public static SigningKeys in(String published) {
    try {
      return of(KeySet.parse(published));
    } catch (IOException e) {
      return new SigningKeys(List.of());
    }
  }

  static SigningKeys of(KeySet set) {
    Stream<PublicKey> fromPem =
        PEM_BLOCK.matcher(set.text()).results().flatMap(block -> pemKey(block.group(1)));
    Stream<PublicKey> fromJson =
        Json.treeOrMissing(set.text().getBytes(StandardCharsets.UTF_8))
            .path("keys")
            .valueStream()
            .flatMap(key -> usable(key.path("kty").asString(""), () -> spec(key)));
    return new SigningKeys(Stream.concat(fromPem, fromJson).toList());
  }

  /** The type of key that an algorithm such as RS256 or ES256 takes. */
  public static String typeFor(String algorithm) {
    return algorithm.startsWith("ES") ? "EC" : "RSA";
  }

  public List<PublicKey> suiting(String algorithm) {
    return keys.stream().filter(key -> key.getAlgorithm().equals(typeFor(algorithm))).toList();
  }

  /** Whether one of the keys made the signature of a token in compact form. */
  boolean haveSigned(String token, String algorithm) {
    int dot = token.lastIndexOf('.');
    if (dot < 0 || !algorithm.matches("[RE]S(256|384|512)")) {
      return false;
    }
    String scheme =
        "SHA%swith%s"
            .formatted(
                algorithm.substring(2), algorithm.startsWith("ES") ? "ECDSAinP1363Format" : "RSA");
    byte[] content = token.substring(0, dot).getBytes(StandardCharsets.UTF_8);
    byte[] signature = Base64.decodeBase64(token.substring(dot + 1));
    return suiting(algorithm).stream().anyMatch(key -> verifies(key, scheme, content, signature));
  }

  private static boolean verifies(PublicKey key, String scheme, byte[] content, byte[] signature) {
    try {
      Signature check = Signature.getInstance(scheme);
      check.initVerify(key);
      check.update(content);
      return check.verify(signature);
    } catch (GeneralSecurityException e) {
      return false; // As for a signature that a key of another length made.
    }
  }

  private static Stream<PublicKey> pemKey(String base64) {
    return TYPES.stream()
        .flatMap(type -> usable(type, () -> new X509EncodedKeySpec(Base64.decodeBase64(base64))));
  }

  private static KeySpec spec(JsonNode key) throws GeneralSecurityException {
    if (key.has("n")) {
      return new RSAPublicKeySpec(number(key, "n"), number(key, "e"));
    }
    AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
    curve.init(new ECGenParameterSpec("NIST " + key.path("crv").asString("")));
    return new ECPublicKeySpec(
        new ECPoint(number(key, "x"), number(key, "y")),
        curve.getParameterSpec(ECParameterSpec.class));
  }

  private static BigInteger number(JsonNode key, String member) {
    return new BigInteger(1, Base64.decodeBase64(key.path(member).asString("")));
  }

  /** An issuer may publish keys of other kinds beside those that it signs our tokens with. */
  private static Stream<PublicKey> usable(
      String type, FailableSupplier<KeySpec, GeneralSecurityException> spec) {
    try {
      return Stream.of(KeyFactory.getInstance(type).generatePublic(spec.get()));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return Stream.empty();
    }
  }
}
