package io.db2imcp.systems.connection;

import io.db2imcp.config.Product;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A connection that is out of the pool, and the name that its client registers show. */
public final class Lease {
  private static final int REGISTER_LENGTH = 255;

  private final Connection connection;
  private final HostIdentity.Profile profile;
  private final long takenNanos = System.nanoTime();
  private boolean ready;
  private @Nullable String user;

  Lease(Connection connection, HostIdentity.Profile profile) {
    this.profile = profile;
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  long takenNanos() {
    return takenNanos;
  }

  boolean isSignedOnAs(HostIdentity identity) {
    return profile.equals(identity.profile());
  }

  boolean showsUser(String name) {
    return name.equals(user);
  }

  /** Each setting is a round trip, so only what differs is set. */
  public void prepareFor(String name) throws SQLException {
    if (!ready) {
      // Liberty's default for Db2, repeatable read, would lock production rows.
      if (connection.getTransactionIsolation() != Connection.TRANSACTION_READ_UNCOMMITTED) {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      }
      connection.setClientInfo("ApplicationName", Product.NAME);
      ready = true;
    }
    if (!showsUser(name)) {
      user = null; // If this fails, nobody knows whose name is there.
      connection.setClientInfo(
          "ClientUser", name.substring(0, Math.min(name.length(), REGISTER_LENGTH)));
      user = name;
    }
  }
}
