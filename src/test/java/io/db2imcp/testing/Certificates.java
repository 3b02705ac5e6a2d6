package io.db2imcp.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority with an intermediate, in the files that OpenSSL writes for users. */
public final class Certificates {
  public static final String PASSWORD = "store-secret";
  public static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

  private final Path folder = Scratch.folder();

  /** Skips the test, or from a {@code @BeforeAll} method its class, where there is no OpenSSL 3. */
  public Certificates() {
    assumeTrue(hasOpenSsl3(), "openssl, version 3 or later, is not on the PATH");
    openssl(
        "req -x509 -nodes -newkey "
            + EC
            + " -keyout root.key -out root.pem -subj /CN="
            + folder.getFileName());
    openssl(
        "req -x509 -nodes -newkey "
            + EC
            + " -keyout middle.key -out middle.pem -subj /CN=Middle -CA root.pem -CAkey root.key");
  }

  /** Earlier versions, and the LibreSSL of macOS, cannot sign with {@code req -CA}. */
  private static boolean hasOpenSsl3() {
    try (InputStream version = new ProcessBuilder("openssl", "version").start().getInputStream()) {
      return new String(version.readAllBytes(), StandardCharsets.UTF_8)
          .matches("(?s)OpenSSL [3-9].*");
    } catch (IOException missing) {
      return false;
    }
  }

  /** Writes NAME.key, NAME.pem, and NAME.p12 with the chain. */
  public Certificates issue(String name, String keyType, String address) {
    openssl(
        "req -x509 -nodes -days 90 -newkey %2$s -keyout %1$s.key -out %1$s.pem -subj /CN=%1$s -CA middle.pem -CAkey middle.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:%3$s"
            .formatted(name, keyType, address));
    openssl(
        "pkcs12 -export -in %1$s.pem -inkey %1$s.key -certfile middle.pem -out %1$s.p12 -passout pass:%2$s"
            .formatted(name, PASSWORD));
    return this;
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** A new file that holds these, one after another. */
  public Path joined(String... names) {
    return Scratch.file(
        "joined.pem",
        Stream.of(names).map(this::file).map(Scratch::read).collect(Collectors.joining()));
  }

  public void openssl(String arguments) {
    try {
      Process process =
          new ProcessBuilder(("openssl " + arguments).split(" "))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Shows the certificate that was issued under this name. */
  public SSLContext server(String name) throws IOException, GeneralSecurityException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        KeyStore.getInstance(file(name + ".p12").toFile(), PASSWORD.toCharArray()),
        PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  /** Holds the root alone. */
  public KeyStore trustStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(file("root.pem"))) {
      store.setCertificateEntry(
          "root", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    return store;
  }

  /** Trusts the root alone, so a server must send the intermediate. */
  public SSLContext trusting() throws IOException, GeneralSecurityException {
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trustStore());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  public HttpClient client() throws IOException, GeneralSecurityException {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .sslContext(trusting())
        .build();
  }
}
