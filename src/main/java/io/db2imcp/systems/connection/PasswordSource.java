package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Adds to a system's shared profile the callers who have given a password.
 *
 * @param dataSource must take the user and password that it is given
 */
public record PasswordSource(ConnectionSource shared, DataSource dataSource)
    implements ConnectionSource {
  @Override
  public Connection open(HostIdentity identity) throws SQLException {
    return identity.profile().credential() instanceof Credential.Password password
        ? dataSource.getConnection(identity.profile().name(), password.text())
        : shared.open(identity);
  }

  @Override
  public boolean renew(HostIdentity.Profile profile) {
    return profile.isShared() && shared.renew(profile);
  }
}
