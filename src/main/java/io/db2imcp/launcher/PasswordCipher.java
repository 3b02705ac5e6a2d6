package io.db2imcp.launcher;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.RandomUtils;

/**
 * Encrypts passwords in Liberty's {@code {aes}} format, with a key that lives only in this JVM. A
 * variable would not do: Liberty saves the value of every variable that it uses to its work area.
 */
final class PasswordCipher {
  private static final byte FORMAT = 2;
  private static final byte IV_LENGTH = 12;
  private static final byte SEED_LENGTH = 64;
  private static final RandomUtils RANDOM = RandomUtils.secure();

  private byte[] key;

  PasswordCipher() {
    do {
      key = RANDOM.randomBytes(32);
    } while (base64(key).contains("/")); // Liberty tidies a value's slashes as if it were a path.
  }

  /** The system property with which Liberty decrypts the passwords. */
  Map<String, String> keyProperty() {
    return Map.of("wlp.aes.encryption.key", base64(key));
  }

  String encrypt(String password) {
    byte[] text = password.getBytes(StandardCharsets.UTF_8);
    ByteBuffer plain = ByteBuffer.allocate(1 + SEED_LENGTH + text.length);
    plain.put(SEED_LENGTH).put(RANDOM.randomBytes(SEED_LENGTH)).put(text);
    byte[] iv = RANDOM.randomBytes(IV_LENGTH);
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, iv));
      byte[] encrypted = cipher.doFinal(plain.array());
      ByteBuffer encoded = ByteBuffer.allocate(2 + IV_LENGTH + encrypted.length);
      return "{aes}" + base64(encoded.put(FORMAT).put(IV_LENGTH).put(iv).put(encrypted).array());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
