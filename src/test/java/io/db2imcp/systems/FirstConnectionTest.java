package io.db2imcp.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.ibm.as400.access.AS400;
import com.ibm.as400.access.AS400JDBCDataSource;
import com.ibm.as400.access.SecureAS400;
import com.ibm.as400.access.SocketProperties;
import io.db2imcp.config.ConnectionDetails;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostConnectionPort;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.connection.HostPorts;
import io.db2imcp.systems.connection.PasswordFileSource;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.testing.Certificates;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real driver meets before its first statement. */
class FirstConnectionTest {
  private static final String ADDRESS = "127.0.0.111";

  private static Db2System system(ConnectionSource source, Map<String, String> settings) {
    return new Db2System(
        "prod",
        source,
        SystemSettings.read(SettingSource.of(settings), "prod"),
        1000,
        TestSystem.WORKERS);
  }

  private static AS400JDBCDataSource jt400(HostServer host) {
    return StandIn.dataSource(host);
  }

  private static void ask(Db2System system) {
    assertThat(
            system
                .client(new HostIdentity("ana", "ana"), new Cancellation())
                .list(BoundSql.of("VALUES 1"), row -> row))
        .hasSize(1);
  }

  @Test
  void anExitProgramsDenialDoesNotCloseTheSystem() throws Exception {
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      Db2System system = system(ConnectionSource.sharing(jt400(host)), Map.of());

      host.denyByExitProgram(true);
      assertThatThrownBy(() -> ask(system))
          .hasMessageContaining("exit programs")
          .hasMessageNotContaining("DB2I_PASSWORD");

      host.denyByExitProgram(false);
      ask(system);
    }
  }

  @Test
  void eachPasswordInTheFileIsTriedOnce() throws Exception {
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      Path file = Scratch.file("secret", "first\n");
      Db2System system = system(new PasswordFileSource(jt400(host), StandIn.USER, file), Map.of());

      for (String content : List.of("first\n", "first\r\n", "", "first", "second", "second")) {
        Files.writeString(file, content);
        assertThatThrownBy(() -> ask(system)).hasMessageContaining("refused the sign-on");
      }
      assertThat(host.events().failedSignOns()).hasSize(2);

      Files.writeString(file, StandIn.PASSWORD);
      ask(system);
      assertThat(system.state()).isEqualTo(SystemState.UP);
    }
  }

  @Test
  void aPasswordThatWasChangedInTimeFailsNoCall() throws Exception {
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      Path file = Scratch.file("secret", "old");
      Db2System system = system(new PasswordFileSource(jt400(host), StandIn.USER, file), Map.of());
      Files.writeString(file, StandIn.PASSWORD);

      ask(system);
    }
  }

  @Test
  void theRegistersTakeOneRoundTripAndAnIdleConnectionIsGivenUp() throws Exception {
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      Db2System system =
          system(ConnectionSource.sharing(jt400(host)), Map.of("DB2I_IDLE_TIMEOUT", "6"));

      ask(system);
      ask(system);

      assertThat(host.events().of(Event.ClientInfoSet.class))
          .extracting(set -> set.job().roundTrips())
          .containsOnly(host.events().of(Event.ClientInfoSet.class).get(0).job().roundTrips());
      assertThat(host.openJobs()).isOne();
      Patience.await().until(() -> host.openJobs() == 0);
    }
  }

  @Test
  void profilesShareABoundedNumberOfConnections() {
    DriverDataSource connections = new DriverDataSource(Demo.url());
    Db2System system =
        system(
            identity -> connections.getConnection(identity.profile().name(), ""),
            Map.of("QUERY_MAX_CONCURRENT", "3"));

    for (int i = 0; i < 20; i++) {
      HostIdentity identity =
          new HostIdentity(
              new HostIdentity.Profile("USER" + i, new Credential.Password("secret")),
              "caller",
              "caller");
      system.client(identity, new Cancellation()).prepare("VALUES 1");
    }

    Patience.await().until(() -> connections.openConnections() == 3);
  }

  /** jt400 remembers ports by host name, so each case has an address of its own. */
  @ParameterizedTest
  @CsvSource({
    "UNMAPPED, 127.0.0.112, true",
    "REFUSED, 127.0.0.113, true",
    "DROPPED, 127.0.0.114, false"
  })
  void onlyADroppedPort9480FailsTlsAndItIsNamed(
      HostConnectionPort port, String address, boolean connects) throws Exception {
    assumeTrue(HostServer.canBindPortMapper(address), "port 449 cannot be bound");
    Certificates certificates = new Certificates().issue("host", Certificates.EC, address);
    try (HostServer host = StandIn.at(address).tls(certificates.server("host"), port).start();
        AS400 driver =
            new SecureAS400(host.address(), StandIn.USER, StandIn.PASSWORD.toCharArray())) {
      SocketProperties impatient = new SocketProperties();
      impatient.setLoginTimeout(500);
      driver.setSocketProperties(impatient);
      driver.setGuiAvailable(false);
      driver.setSSLSocketFactory(certificates.trusting().getSocketFactory());

      Throwable failure = catchThrowable(() -> driver.connectService(AS400.DATABASE));
      List<String> faults =
          new HostPorts(new ConnectionDetails(address, true, null, "", null, true)).faults();

      assertThat(failure == null).as("connects, or %s", failure).isEqualTo(connects);
      assertThat(
              faults.contains(
                  "Port 9480 (host connection server) does not answer: open it in the firewall."))
          .isNotEqualTo(connects);
      // This JVM's own trust store lacks the CA.
      assertThat(faults)
          .hasSize(connects ? 2 : 3)
          .last()
          .asString()
          .startsWith("Port 9471 (database server) has no certificate that is accepted");
    }
  }

  @Test
  void aHostWithoutTlsOrWithoutHostServersIsToldApart() throws Exception {
    assumeTrue(HostServer.canBindPortMapper(ADDRESS), "port 449 cannot be bound");
    HostPorts plain = new HostPorts(new ConnectionDetails(ADDRESS, false, null, "", null, true));
    try (HostServer host = StandIn.at(ADDRESS).start()) {
      assertThat(plain.faults()).isEmpty();
      assertThat(new HostPorts(new ConnectionDetails(ADDRESS, true, null, "", null, true)).faults())
          .containsExactly(
              "The port mapper knows no sign-on server for TLS.",
              "The port mapper knows no database server for TLS.");
      assertThat(host.events().of(Event.SignOn.class)).isEmpty();
    }
    assertThat(plain.faults())
        .singleElement()
        .asString()
        .startsWith("Port 449 (port mapper) refuses");
  }
}
