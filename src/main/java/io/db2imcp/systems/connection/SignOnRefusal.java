package io.db2imcp.systems.connection;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/** Why a host refused a sign-on. jt400 gives every reason the same SQLSTATE. */
enum SignOnRefusal {
  /** The user or the password. Another attempt would count toward disabling the profile. */
  CREDENTIALS,
  /** An exit program, or a fault of the host server. Another attempt does no harm. */
  OTHER;

  private static final String SQLSTATE = "08004";
  private static final String REASON = "com.ibm.as400.access.AS400SecurityException";

  /**
   * That exception's return codes about a password (6 to 10, 22, 45, 46), a user (28 to 32, 64) or
   * the characters of either (63). 27 is a reason that the driver does not know, so it may be one
   * of those.
   */
  private static final Set<Integer> ABOUT_CREDENTIALS =
      Set.of(6, 7, 8, 9, 10, 22, 27, 28, 29, 30, 31, 32, 45, 46, 63, 64);

  /** Empty if the error is no refusal. One that gives no reason counts as the harmful kind. */
  static Optional<SignOnRefusal> of(SQLException e) {
    if (!SQLSTATE.equals(e.getSQLState())) {
      return Optional.empty();
    }
    boolean harmless =
        ExceptionUtils.stream(e)
            .filter(cause -> cause.getClass().getName().equals(REASON))
            .anyMatch(cause -> !ABOUT_CREDENTIALS.contains(returnCode(cause)));
    return Optional.of(harmless ? OTHER : CREDENTIALS);
  }

  /** The application cannot see the driver's classes. */
  private static Object returnCode(Throwable reason) {
    try {
      return MethodUtils.invokeMethod(reason, "getReturnCode");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
