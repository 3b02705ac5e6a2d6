package io.db2imcp.launcher.tls;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.security.auth.x500.X500Principal;

/**
 * The key and certificates with which the server serves TLS, from PEM files.
 *
 * @param chain the key's own certificate, then each issuer
 */
public record ServerCertificate(PrivateKey key, List<X509Certificate> chain) {
  static final String CERTIFICATE = "MCP_TLS_CERT_PATH";
  static final String KEY = "MCP_TLS_KEY_PATH";

  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final byte[] VERSION_0 = {2, 1, 0};

  public static ServerCertificate read(SettingSource source) {
    List<X509Certificate> certificates = Pem.certificates(CERTIFICATE, path(source, CERTIFICATE));
    Pem.Block block = keyBlock(KEY, path(source, KEY));
    for (X509Certificate certificate : certificates) {
      Optional<PrivateKey> key = keyOf(certificate.getPublicKey(), block);
      if (key.isPresent()) {
        return new ServerCertificate(key.get(), chainFrom(certificate, certificates));
      }
    }
    throw new SettingException(
        KEY, "names no RSA, EC or EdDSA key that belongs to a certificate in " + CERTIFICATE + ".");
  }

  private static Path path(SettingSource source, String setting) {
    return Path.of(source.required(setting, "MCP_TLS_ENABLED=true"));
  }

  static Pem.Block keyBlock(String setting, Path file) {
    Pem.Block block =
        Pem.read(setting, file).stream()
            .filter(one -> one.label().endsWith("PRIVATE KEY"))
            .findFirst()
            .orElseThrow(
                () ->
                    new SettingException(
                        setting, "names a file with no PRIVATE KEY block: " + file));
    if (block.label().startsWith("ENCRYPTED") || block.body().contains("Proc-Type:")) {
      throw new SettingException(
          setting,
          "names a key with a passphrase. Remove it: openssl pkey -in " + file + " -out NEW");
    }
    return block;
  }

  /** The block's key, if it belongs to this public key. */
  static Optional<PrivateKey> keyOf(PublicKey publicKey, Pem.Block block) {
    try {
      byte[] pkcs8 =
          block.label().equals("PRIVATE KEY") ? block.bytes() : pkcs8(publicKey, block.bytes());
      PrivateKey key =
          KeyFactory.getInstance(publicKey.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(key.getAlgorithm(), ""));
      signature.initSign(key);
      signature.update(VERSION_0);
      byte[] signed = signature.sign();
      signature.initVerify(publicKey);
      signature.update(VERSION_0);
      return signature.verify(signed) ? Optional.of(key) : Optional.empty();
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /**
   * Java reads only PKCS#8, which is an "RSA PRIVATE KEY" or "EC PRIVATE KEY" behind the identifier
   * of its algorithm. The public key begins with that same identifier.
   */
  private static byte[] pkcs8(PublicKey publicKey, byte[] bareKey) {
    byte[] info = publicKey.getEncoded();
    int start = info[1] < 0 ? 2 + (info[1] & 0x7f) : 2;
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
    return der(SEQUENCE, VERSION_0, algorithm, der(OCTET_STRING, bareKey));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    byte[] digits = BigInteger.valueOf(length).toByteArray();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length < 0x80) {
      out.write(length);
    } else {
      int sign = digits[0] == 0 ? 1 : 0;
      out.write(0x80 + digits.length - sign);
      out.write(digits, sign, digits.length - sign);
    }
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** Bundles come in any order, and may hold certificates that are not of the chain. */
  private static List<X509Certificate> chainFrom(X509Certificate own, List<X509Certificate> all) {
    List<X509Certificate> chain = new ArrayList<>();
    Optional<X509Certificate> next = Optional.of(own);
    while (next.isPresent()) {
      X500Principal issuer = next.get().getIssuerX500Principal();
      chain.add(next.get());
      next =
          all.stream()
              .filter(one -> one.getSubjectX500Principal().equals(issuer) && !chain.contains(one))
              .findFirst();
    }
    return List.copyOf(chain);
  }

  public Optional<String> expiryWarning(Instant now) {
    Instant end = chain.get(0).getNotAfter().toInstant();
    return end.isAfter(now.plus(Duration.ofDays(14)))
        ? Optional.empty()
        : Optional.of(
            "Warning: the certificate in " + CERTIFICATE + " is valid only until " + end + ".");
  }

  /**
   * Trusts only this certificate. The launcher calls its server at an address that it need not
   * name.
   */
  public SSLContext pinned() {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {new PinnedCertificate(chain.get(0))}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return chain.get(0).getSubjectX500Principal().toString();
  }
}
