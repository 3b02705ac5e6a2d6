package io.db2imcp.access.issuer;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The URL or file that holds the issuer's public keys.
 *
 * @param sockets null to trust the certificate authorities that the server trusts elsewhere
 */
public record KeyLocation(URI uri, @Nullable SSLSocketFactory sockets) {
  public static final String SETTING = "MP_JWT_VERIFY_PUBLICKEY_LOCATION";
  public static final String CA_FILE = "MCP_AUTH_CA_FILE";
  static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int MOST_BYTES = 1 << 20;

  /**
   * Empty if the setting names neither a URL nor a file, as it may in a Liberty of the operator's
   * own.
   */
  public static Optional<KeyLocation> read(SettingSource source) {
    return source
        .text(SETTING)
        .flatMap(KeyLocation::uri)
        .map(
            uri ->
                new KeyLocation(
                    uri,
                    source.text(CA_FILE).map(Path::of).map(KeyLocation::trusting).orElse(null)));
  }

  private static Optional<URI> uri(String location) {
    try {
      return location.matches("(https?|file):.*")
          ? Optional.of(URI.create(location))
          : Optional.of(Path.of(location)).filter(Files::isReadable).map(Path::toUri);
    } catch (IllegalArgumentException e) {
      throw SettingSource.invalid(SETTING, "a URL or a readable file", location);
    }
  }

  private static SSLSocketFactory trusting(Path file) {
    byte[] pem = String.join("\n", TextFile.lines(CA_FILE, file)).getBytes(StandardCharsets.UTF_8);
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      for (Certificate authority :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem))) {
        store.setCertificateEntry("ca" + store.size(), authority);
      }
      if (store.size() == 0) {
        throw new GeneralSecurityException("The file is empty.");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException | IOException e) {
      throw new SettingException(CA_FILE, "names a file that holds no PEM certificate: " + file);
    }
  }

  /** Through a URLConnection, since only that uses the trust store of Liberty's configuration. */
  public String fetch() throws IOException {
    URLConnection connection = uri.toURL().openConnection();
    connection.setConnectTimeout((int) TIMEOUT.toMillis());
    connection.setReadTimeout((int) TIMEOUT.toMillis());
    if (sockets != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(sockets);
    }
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8).replace("\uFEFF", "");
    }
  }
}
