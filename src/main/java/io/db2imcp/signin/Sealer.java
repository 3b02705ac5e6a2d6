package io.db2imcp.signin;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import io.db2imcp.json.Json;
import java.text.ParseException;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Turns a record into text that only a holder of the secret can read or make: a JWE under
 * AES-256-GCM. Thread-safe.
 */
public final class Sealer {
  private static final int MAX_LENGTH = 16_384;

  /** Each kind has a key of its own, so that no sealed text can pass for another kind. */
  public record Kind<T extends Record>(String name, Class<T> type) {}

  private final String secret;

  Sealer(String secret) {
    this.secret = secret;
  }

  public <T extends Record> String seal(Kind<T> kind, T value) {
    JWEObject sealed =
        new JWEObject(
            new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM),
            new Payload(Json.MAPPER.writeValueAsBytes(value)));
    try {
      sealed.encrypt(new DirectEncrypter(key(kind.name())));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return sealed.serialize();
  }

  /** Empty unless the text, which may come from anybody, was sealed as this kind. */
  public <T extends Record> Optional<T> open(Kind<T> kind, String text) {
    if (text.length() > MAX_LENGTH) {
      return Optional.empty();
    }
    try {
      JWEObject sealed = JWEObject.parse(text);
      sealed.decrypt(new DirectDecrypter(key(kind.name())));
      return Optional.of(Json.MAPPER.readValue(sealed.getPayload().toBytes(), kind.type()));
    } catch (ParseException | JOSEException | RuntimeException notOurs) {
      return Optional.empty(); // Nimbus throws unchecked exceptions for some malformed headers.
    }
  }

  byte[] key(String purpose) {
    return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmac("db2i-mcp " + purpose);
  }
}
