package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Opens connections to one system, each signed on with the profile of the identity given. */
public interface ConnectionSource {
  Connection open(HostIdentity identity) throws SQLException;

  /**
   * Takes up new credentials for a profile whose sign-on was refused.
   *
   * @return whether there were any, so that another attempt is worth its risk
   */
  default boolean renew(HostIdentity.Profile profile) {
    return false;
  }

  /** Signs on with the data source's own profile, and refuses an identity that has another. */
  static ConnectionSource sharing(DataSource dataSource) {
    return identity -> {
      identity.requireSharedProfile();
      return dataSource.getConnection();
    };
  }
}
