package io.db2imcp.launcher.tls;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.TextFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** The blocks of a PEM file. Text round them, such as OpenSSL's "Bag Attributes", is skipped. */
public final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

  /** What lies between a BEGIN line and its END line. */
  public record Block(String label, String body) {
    /**
     * @throws IllegalArgumentException if it is not Base64
     */
    public byte[] bytes() {
      return Base64.getDecoder().decode(body.replaceAll("\\s", ""));
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private Pem() {}

  public static List<Block> blocks(String text) {
    return BLOCK.matcher(text).results().map(m -> new Block(m.group(1), m.group(2))).toList();
  }

  static List<Block> read(String setting, Path file) {
    return blocks(String.join("\n", TextFile.lines(setting, file)));
  }

  /** The certificates in the file, which must hold at least one. */
  static List<X509Certificate> certificates(String setting, Path file) {
    List<X509Certificate> certificates = new ArrayList<>();
    for (Block block : read(setting, file)) {
      if (block.label().equals("CERTIFICATE")) {
        try {
          certificates.add(
              (X509Certificate)
                  CertificateFactory.getInstance("X.509")
                      .generateCertificate(new ByteArrayInputStream(block.bytes())));
        } catch (CertificateException | IllegalArgumentException e) {
          throw new SettingException(setting, "names a file with a damaged certificate: " + file);
        }
      }
    }
    if (certificates.isEmpty()) {
      throw new SettingException(setting, "names a file with no BEGIN CERTIFICATE line: " + file);
    }
    return certificates;
  }
}
