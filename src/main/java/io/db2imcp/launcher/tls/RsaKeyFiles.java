package io.db2imcp.launcher.tls;

import io.db2imcp.config.source.SettingException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;

/**
 * An RSA key pair from two PEM files.
 *
 * @param publicPem only the public key's block, whatever else its file holds
 */
public record RsaKeyFiles(PrivateKey privateKey, String publicPem) {
  public static RsaKeyFiles read(
      String privateSetting, Path privateFile, String publicSetting, Path publicFile) {
    SettingException noKey =
        new SettingException(
            publicSetting, "names a file with no RSA key after BEGIN PUBLIC KEY: " + publicFile);
    Pem.Block block =
        Pem.read(publicSetting, publicFile).stream()
            .filter(one -> one.label().equals("PUBLIC KEY"))
            .findFirst()
            .orElseThrow(() -> noKey);
    PublicKey publicKey;
    try {
      publicKey =
          KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(block.bytes()));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw noKey;
    }
    PrivateKey privateKey =
        ServerCertificate.keyOf(publicKey, ServerCertificate.keyBlock(privateSetting, privateFile))
            .orElseThrow(
                () ->
                    new SettingException(
                        privateSetting, "names no key that belongs to " + publicSetting + "."));
    return new RsaKeyFiles(
        privateKey, "-----BEGIN PUBLIC KEY-----" + block.body() + "-----END PUBLIC KEY-----\n");
  }

  @Override
  public String toString() {
    return publicPem;
  }
}
