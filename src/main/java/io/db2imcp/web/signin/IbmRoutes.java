package io.db2imcp.web.signin;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.impl.AESGCM;
import com.nimbusds.jose.crypto.impl.RSA_OAEP_SHA2;
import com.nimbusds.jose.crypto.opts.CipherMode;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.config.SignInSettings.IbmKeys;
import io.db2imcp.json.Json;
import io.db2imcp.launcher.tls.RsaKeyFiles;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.signin.SignIns;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.SecretKey;
import tools.jackson.databind.JsonNode;

/** The sign-in of IBM's ibmi-mcp-server, whose clients encrypt the password to a public key. */
final class IbmRoutes {
  private static final int MAX_SECONDS = 86_400;

  private record PublicKey(String keyId, String publicKey) {}

  private record Problem(Detail error) {}

  private record Detail(int code, String message) {}

  private final PasswordRoute passwords;
  private final String keyId;
  private final RsaKeyFiles keys;

  IbmRoutes(PasswordRoute passwords, IbmKeys settings) {
    this.passwords = passwords;
    keyId = settings.id();
    keys =
        RsaKeyFiles.read(
            IbmKeys.PRIVATE, settings.privateKey(), IbmKeys.PUBLIC, settings.publicKey());
  }

  HTTPResponse publicKey() {
    return Replies.json(200, new PublicKey(keyId, keys.publicPem()));
  }

  HTTPResponse post(SignInRequest request) {
    SignIns.requireEncrypted(request.encrypted());
    JsonNode plain = decrypt(request.json());
    JsonNode wanted = plain.path("request");
    // All callers share one bounded pool, so these two are only checked.
    PasswordRoute.number(wanted, "poolstart", 50);
    PasswordRoute.number(wanted, "poolmax", 100);
    return passwords.issue(
        request,
        passwords.system(Optional.empty(), PasswordRoute.text(wanted, "host")),
        plain.path("credentials"),
        null,
        PasswordRoute.number(wanted, "duration", MAX_SECONDS)
            .map(Duration::ofSeconds)
            .orElse(passwords.signIns().settings().tokenLifetime()));
  }

  private JsonNode decrypt(JsonNode envelope) {
    if (!PasswordRoute.required(envelope, "keyId").equals(keyId)) {
      throw SignInRefusal.badRequest("The keyId is not this server's. Fetch the public key again.");
    }
    byte[] wrappedKey = bytes(envelope, "encryptedSessionKey");
    byte[] iv = bytes(envelope, "iv");
    byte[] ciphertext = bytes(envelope, "ciphertext");
    byte[] tag = bytes(envelope, "authTag");
    try {
      SecretKey key =
          RSA_OAEP_SHA2.decryptCEK(
              keys.privateKey(), wrappedKey, 256, CipherMode.ENCRYPT_DECRYPT, null);
      return Json.treeOrMissing(AESGCM.decrypt(key, iv, ciphertext, new byte[0], tag, null));
    } catch (JOSEException | RuntimeException e) {
      // One answer for every step, since the step that failed would tell about the key.
      throw SignInRefusal.badRequest("The credentials cannot be decrypted.");
    }
  }

  private static byte[] bytes(JsonNode envelope, String field) {
    try {
      return Base64.getDecoder().decode(PasswordRoute.required(envelope, field));
    } catch (IllegalArgumentException e) {
      throw SignInRefusal.badRequest("The field " + field + " must be in Base64.");
    }
  }

  static HTTPResponse notFound(String cause) {
    return Replies.json(404, new Problem(new Detail(-32601, cause)));
  }

  /** IBM's server gives these JSON-RPC codes for 400 and 401. It has no 403, 429 or 503 here. */
  static HTTPResponse refusal(SignInRefusal refusal) {
    int status = refusal.kind().status();
    int code =
        switch (status) {
          case 400 -> -32600;
          case 401 -> -32006;
          case 403 -> -32005;
          case 429 -> -32003;
          default -> -32000;
        };
    return Replies.retryAfter(
        refusal, Replies.json(status, new Problem(new Detail(code, refusal.getMessage()))));
  }
}
