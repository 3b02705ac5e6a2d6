package io.db2imcp.systems.connection;

import io.db2imcp.config.Product;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A connection that is out of the pool, and the name that its client registers show. */
public final class Lease {
  private static final int REGISTER_LENGTH = 255;

  private final Connection connection;
  private final HostIdentity.Profile profile;
  private final long takenNanos = System.nanoTime();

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

  HostIdentity.Profile profile() {
    return profile;
  }

  boolean showsUser(String name) {
    return name.equals(user);
  }

  /** Makes the registers show this name. That is one round trip, unless they show it already. */
  public void prepareFor(String name) throws SQLException {
    if (showsUser(name)) {
      return;
    }
    // Liberty's default for Db2, repeatable read, would lock production rows.
    if (connection.getTransactionIsolation() != Connection.TRANSACTION_READ_UNCOMMITTED) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
    }
    Properties registers = new Properties();
    registers.setProperty("ApplicationName", Product.NAME);
    registers.setProperty(
        "ClientUser", name.substring(0, Math.min(name.length(), REGISTER_LENGTH)));
    user = null; // If this fails, nobody knows whose name is there.
    connection.setClientInfo(registers);
    user = name;
  }
}
