package io.db2imcp.launcher.tls;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.connection.ConnectionSettings;
import io.db2imcp.launcher.connection.JdbcOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.function.FailableConsumer;
import org.w3c.dom.Element;

/**
 * Liberty's key stores for TLS, to callers and to systems. They are written under a password that
 * exists in clear only in this JVM.
 */
public final class TlsStores {
  /**
   * The Liberty configuration that the stores are declared in. Each method returns the new element.
   */
  public interface Xml {
    Element add(String tag, Map<String, String> attributes);

    Element add(Element parent, String tag, Map<String, String> attributes);
  }

  private final char[] password = UUID.randomUUID().toString().toCharArray();
  private final Map<String, byte[]> files = new HashMap<>();
  private final Map<String, ConnectionSettings> firstByHost = new HashMap<>();
  private final Xml xml;
  private final String encryptedPassword;

  public TlsStores(Xml xml, UnaryOperator<String> encrypt) {
    this.xml = xml;
    encryptedPassword = encrypt.apply(new String(password));
  }

  /** The key stores, by their file names in the server's output folder. */
  public Map<String, byte[]> files() {
    return Map.copyOf(files);
  }

  /** The password of these stores, and of the default store that Liberty makes itself. */
  public String encryptedPassword() {
    return encryptedPassword;
  }

  /** Turns the server's one port into an HTTPS port. */
  public void serve(ServerCertificate certificate, int port) {
    X509Certificate[] chain = certificate.chain().toArray(X509Certificate[]::new);
    addStore("callers", store -> store.setKeyEntry("server", certificate.key(), password, chain));
    xml.add(
        "ssl", Map.of("id", "callers", "keyStoreRef", "callers", "sslProtocol", "TLSv1.3,TLSv1.2"));
    Element endpoint =
        xml.add(
            "httpEndpoint",
            Map.of(
                "id", "defaultHttpEndpoint", "httpPort", "-1", "httpsPort", String.valueOf(port)));
    xml.add(endpoint, "sslOptions", Map.of("sslRef", "callers"));
  }

  /**
   * Says whom to trust at a system's host. jt400's data source takes a trust store but never uses
   * it: its sockets come from the JVM's default factory, which is Liberty's.
   */
  public void trust(ConnectionSettings system) {
    JdbcOptions options = system.options();
    ConnectionSettings first =
        firstByHost.putIfAbsent(system.host().toLowerCase(Locale.ROOT), system);
    if (first != null) {
      if (!first.options().trustStore().equals(options.trustStore())
          || first.options().checksHostName() != options.checksHostName()) {
        throw new SettingException(
            options.setting(),
            "must give systems %s and %s the same tls truststore and verify hostname, since they share a host."
                .formatted(first.system(), system.system()));
      }
      return;
    }
    String id = "system-" + system.system();
    Optional<Path> own = options.trustStore();
    if (own.isPresent()) {
      List<? extends Certificate> trusted = certificatesIn(own.get(), options);
      addStore(
          id,
          store -> {
            for (Certificate certificate : trusted) {
              store.setCertificateEntry("ca" + store.size(), certificate);
            }
          });
    }
    Element ssl =
        xml.add(
            "ssl",
            Map.of(
                "id",
                id,
                "keyStoreRef",
                own.isPresent() ? id : "defaultKeyStore",
                "trustDefaultCerts",
                String.valueOf(own.isEmpty()),
                "verifyHostname",
                String.valueOf(options.checksHostName())));
    xml.add(ssl, "outboundConnection", Map.of("host", system.host()));
  }

  private static List<? extends Certificate> certificatesIn(Path file, JdbcOptions options) {
    String setting = options.setting() + " (tls truststore)";
    if (!file.toString().matches("(?i).*(\\.(jks|p12|pfx|keystore|truststore)|cacerts)")) {
      return Pem.certificates(setting, file);
    }
    List<Certificate> certificates = new ArrayList<>();
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), options.trustStorePassword());
      for (String alias : Collections.list(store.aliases())) {
        Optional.ofNullable(store.getCertificate(alias)).ifPresent(certificates::add);
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new SettingException(
          setting, "names " + file + ", which cannot be opened: " + e.getMessage());
    }
    if (certificates.isEmpty()) {
      throw new SettingException(
          setting, "names " + file + ", which shows no certificate. Give tls truststore password.");
    }
    return certificates;
  }

  private void addStore(String id, FailableConsumer<KeyStore, KeyStoreException> filler) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      filler.accept(store);
      store.store(bytes, password);
    } catch (IOException | GeneralSecurityException e) {
      throw new StartException("The key store " + id + " cannot be made: " + e.getMessage());
    }
    files.put(id + ".p12", bytes.toByteArray());
    String location = "${server.output.dir}/" + id + ".p12";
    xml.add(
        "keyStore",
        Map.of("id", id, "location", location, "type", "PKCS12", "password", encryptedPassword));
  }
}
