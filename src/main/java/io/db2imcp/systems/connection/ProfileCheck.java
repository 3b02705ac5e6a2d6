package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.logging.Logger;

/** What a new connection for a caller's own profile must show before it is used. */
final class ProfileCheck {
  private static final Logger LOG = Logger.getLogger(ProfileCheck.class.getName());

  private ProfileCheck() {}

  /**
   * @throws ProfileRefused if it fails
   */
  static void pass(Connection connection, String system, HostIdentity.Profile profile)
      throws SQLException {
    String actual = sessionUser(connection);
    // Under container authentication, Liberty ignores the user that it is given, with no error.
    if (!profile.isShownAs(actual)) {
      LOG.severe(
          "A connection to system \"%s\" for user profile %s runs as %s. Take enableContainerAuthForDirectLookups off the data source, and look for an exit program that swaps profiles."
              .formatted(system, profile.name(), actual));
      throw new ProfileRefused(
          "The connection to system \"%s\" does not run under user profile %s, so nothing was run. The server's log has the cause."
              .formatted(system, profile.name()));
    }
    if (profile.credential() instanceof Credential.Delegation delegation
        && !delegation.allObjectAllowed()
        && hasAllObject(connection, actual)) {
      throw new ProfileRefused(
          "User profile %s has *ALLOBJ, itself or through a group, so nothing was run. The policy's run_as must name another profile, or set allow_allobj."
              .formatted(profile.name()));
    }
  }

  private static String sessionUser(Connection connection) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(ProfileFacts.SESSION_USER)) {
      return ProfileFacts.sessionUser(query);
    }
  }

  private static boolean hasAllObject(Connection connection, String profile) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(ProfileFacts.SQL)) {
      ProfileFacts own = ProfileFacts.read(query, profile);
      boolean found = own.allObject();
      for (String group : own.groups()) {
        found = found || ProfileFacts.read(query, group).allObject();
      }
      return found;
    }
  }
}
