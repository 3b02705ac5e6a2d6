package io.db2imcp.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.catalog.CatalogCache;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Nothing that belongs to one user profile is given to another. */
class ProfilesTest {
  private static final HostIdentity ANN =
      new HostIdentity(
          new HostIdentity.Profile("ANN", new Credential.Password("secret")), "same", "same");
  private static final HostIdentity BOB =
      new HostIdentity(
          new HostIdentity.Profile("BOB", new Credential.Password("secret")), "same", "same");
  private static final HostIdentity WRONG_PASSWORD =
      new HostIdentity(
          new HostIdentity.Profile("EVE", new Credential.Password("secret")), "eve", "eve");

  private final DriverDataSource demo = new DriverDataSource(Demo.url());
  private final List<String> signOns = new CopyOnWriteArrayList<>();
  private final Db2System system =
      system(
          identity -> {
            signOns.add(identity.profile().name());
            if (identity.equals(WRONG_PASSWORD)) {
              throw new SQLException("Password is incorrect.", "08004", -99999);
            }
            return demo.getConnection(identity.profile().name(), "");
          });

  private static Db2System system(ConnectionSource source) {
    return new Db2System(
        "test",
        source,
        SystemSettings.read(SettingSource.of(Map.of()), "test"),
        100,
        TestSystem.WORKERS);
  }

  private static void ask(Db2System system, HostIdentity identity) {
    system.client(identity, new Cancellation()).prepare("VALUES 1");
  }

  @Test
  void aParkedConnectionIsNotLentToAnotherProfile() {
    ask(system, ANN);
    ask(system, BOB);

    assertThat(signOns).containsExactly("ANN", "BOB");
  }

  @Test
  void aRefusedSignOnIsNotRepeatedAndStopsNoOtherProfile() {
    assertThatThrownBy(() -> ask(system, WRONG_PASSWORD))
        .hasMessageContaining("refused user profile EVE");
    assertThatThrownBy(() -> ask(system, WRONG_PASSWORD))
        .hasMessageContaining("refused user profile EVE");
    ask(system, ANN);

    assertThat(signOns).containsExactly("EVE", "ANN");
  }

  @Test
  void cachedCatalogRowsServeOnlyTheProfileThatReadThem() {
    CatalogCache cache = new CatalogCache();
    for (HostIdentity identity : List.of(ANN, ANN, BOB)) {
      cache.open(system.client(identity, new Cancellation())).table("SALES", "ORDERS");
    }

    assertThat(demo.prepared()).filteredOn(sql -> sql.contains("SYSTABLES")).hasSize(2);
  }

  @Test
  void aDataSourceNeverServesAnotherProfileAsItsOwn() {
    assertThatThrownBy(() -> ask(system(ConnectionSource.sharing(demo)), ANN))
        .hasMessageContaining("only its shared user profile");
    assertThat(demo.prepared()).isEmpty();
  }
}
