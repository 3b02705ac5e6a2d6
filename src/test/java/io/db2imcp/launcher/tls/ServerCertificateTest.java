package io.db2imcp.launcher.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerCertificateTest {
  private static Certificates ca;

  @BeforeAll
  static void issue() {
    ca =
        new Certificates()
            .issue("rsa", "rsa:2048", "127.0.0.1")
            .issue("ec", Certificates.EC, "127.0.0.1")
            .issue("ed", "ed25519", "127.0.0.1");
    ca.openssl("pkey -in rsa.key -traditional -out pkcs1.key");
    ca.openssl("pkey -in ec.key -traditional -out sec1.key");
    ca.openssl("ecparam -name prime256v1 -out curve.pem");
    ca.openssl("pkey -in rsa.key -aes256 -passout pass:secret -out locked.key");
    ca.openssl("pkey -in rsa.key -traditional -aes256 -passout pass:secret -out locked1.key");
    ca.openssl("pkcs12 -in rsa.p12 -nodes -out bag.pem -passin pass:" + Certificates.PASSWORD);
  }

  private static ServerCertificate read(Path certificate, Path key) {
    return ServerCertificate.read(
        SettingSource.of(
            Map.of(
                "MCP_TLS_CERT_PATH", certificate.toString(), "MCP_TLS_KEY_PATH", key.toString())));
  }

  private static ServerCertificate read(String certificates, String keys) {
    return read(ca.joined(certificates.split(" ")), ca.joined(keys.split(" ")));
  }

  @ParameterizedTest
  @CsvSource({
    "rsa.pem middle.pem, rsa.key, rsa",
    "middle.pem rsa.pem, pkcs1.key, rsa",
    "rsa.pem ec.pem middle.pem middle.pem, ec.key, ec",
    "ec.pem middle.pem, curve.pem sec1.key, ec",
    "ed.pem middle.pem, ed.key, ed",
    "bag.pem, bag.pem, rsa"
  })
  void eachUsualFormGivesTheKeysOwnChain(String certificates, String keys, String subject) {
    assertThat(read(certificates, keys).chain())
        .map(one -> one.getSubjectX500Principal().getName())
        .containsExactly("CN=" + subject, "CN=Middle");
  }

  @Test
  void aFileSavedOnWindowsIsTheSame() {
    String text = "\uFEFF" + Scratch.read(ca.joined("rsa.pem", "pkcs1.key")).replace("\n", "\r\n");
    Path file = Scratch.file("both.pem", text);

    assertThat(read(file, file)).isEqualTo(read("rsa.pem", "rsa.key"));
  }

  @ParameterizedTest
  @CsvSource({
    "rsa.pem, locked.key, MCP_TLS_KEY_PATH names a key with a passphrase",
    "rsa.pem, locked1.key, MCP_TLS_KEY_PATH names a key with a passphrase",
    "ec.pem, root.key, belongs to a certificate in MCP_TLS_CERT_PATH",
    "ec.pem, pkcs1.key, belongs to a certificate in MCP_TLS_CERT_PATH",
    "rsa.pem, rsa.pem, MCP_TLS_KEY_PATH names a file with no PRIVATE KEY",
    "rsa.key, rsa.key, MCP_TLS_CERT_PATH names a file with no BEGIN CERTIFICATE"
  })
  void aMistakeIsNamed(String certificates, String keys, String message) {
    assertThatThrownBy(() -> read(certificates, keys))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theLastTwoWeeksBringAWarning() {
    ServerCertificate ofNinetyDays = read("rsa.pem", "rsa.key");

    assertThat(ofNinetyDays.expiryWarning(Instant.now().plus(Duration.ofDays(70)))).isEmpty();
    assertThat(ofNinetyDays.expiryWarning(Instant.now().plus(Duration.ofDays(80)))).isPresent();
  }

  @ParameterizedTest
  @CsvSource({"MCP_TLS_ENABLED, true", "DB2I_JDBC_OPTIONS, secure=true"})
  void theWarAloneRefusesTlsSettingsThatItCannotHonour(String name, String value) {
    assertThatThrownBy(() -> App.start(Map.of(name, value)))
        .hasMessageStartingWith(name + " is read only by bin/db2i-mcp");
  }
}
