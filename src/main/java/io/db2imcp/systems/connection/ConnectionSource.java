package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;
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

  /** For a data source that has no user of its own. */
  static ConnectionSource none(String system) {
    return identity -> {
      throw new Failure(
          Failure.Kind.OTHER,
          "System \"%s\" has no shared user profile, which this needs. Set DB2I_USERNAME and DB2I_PASSWORD."
              .formatted(system));
    };
  }

  /** Signs on with the data source's own profile, and refuses an identity that has another. */
  static ConnectionSource sharing(DataSource dataSource) {
    return identity -> {
      identity.requireSharedProfile();
      return dataSource.getConnection();
    };
  }
}
