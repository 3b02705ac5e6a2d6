package io.db2imcp.demo;

import io.db2imcp.demo.model.Names;
import io.db2imcp.demo.model.UserProfile;
import io.db2imcp.demo.model.UserProfile.State;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Finds the profile of a new connection. A password must be that of a sample profile. With no
 * password, any user is taken, and the properties {@code groups}, {@code all object} and {@code
 * excluded} may describe it.
 */
final class SignOn {
  /** In place of a password, it stands for a profile token. Real passwords never begin so. */
  private static final String TOKEN = "*TOKEN";

  private SignOn() {}

  static UserProfile profile(Properties properties) throws SQLException {
    String given = properties.getProperty("user", "");
    String user = given.isBlank() ? "DEMO" : Names.fold(given);
    String password = properties.getProperty("password", "");
    if (password.isEmpty()) {
      return UserProfile.sample(user)
          .orElseGet(
              () ->
                  new UserProfile(
                      user,
                      list(properties, "groups"),
                      Boolean.parseBoolean(properties.getProperty("all object")),
                      list(properties, "excluded"),
                      State.NO_PASSWORD));
    }
    UserProfile profile =
        UserProfile.sample(user)
            .orElseThrow(() -> AS400SecurityException.refusal(AS400SecurityException.USER_UNKNOWN));
    check(profile, password);
    return profile;
  }

  /** A one-time code follows its password after a colon, as in Db2's CONNECT. */
  private static void check(UserProfile profile, String password) throws SQLException {
    if (profile.state() == State.DISABLED) {
      throw AS400SecurityException.refusal(AS400SecurityException.PROFILE_DISABLED);
    }
    boolean right =
        profile.state() == State.NEEDS_CODE
            ? password.equals(profile.password() + ":" + UserProfile.ONE_TIME_CODE)
            : profile.state() != State.NO_PASSWORD
                && password.split(":", -1)[0].equals(profile.password());
    if (!right && !password.equals(TOKEN)) {
      throw AS400SecurityException.refusal(AS400SecurityException.PASSWORD_INCORRECT);
    }
    if (profile.state() == State.PASSWORD_EXPIRED) {
      throw AS400SecurityException.refusal(AS400SecurityException.PASSWORD_EXPIRED);
    }
  }

  private static List<String> list(Properties properties, String name) {
    return Stream.of(properties.getProperty(name, "").split(","))
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
