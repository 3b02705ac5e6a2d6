package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Opens connections to one system, each signed on with the profile of the identity given. */
public interface ConnectionSource {
  Connection open(HostIdentity identity) throws SQLException;

  /** Signs on with the data source's own profile, and refuses an identity that has another. */
  static ConnectionSource sharing(DataSource dataSource) {
    return identity -> {
      if (!identity.profile().equals(HostIdentity.Profile.SHARED)) {
        throw new Failure(Failure.Kind.OTHER, "This system serves only its shared user profile.");
      }
      return dataSource.getConnection();
    };
  }
}
