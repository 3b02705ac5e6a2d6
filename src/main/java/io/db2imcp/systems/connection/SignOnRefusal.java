package io.db2imcp.systems.connection;

import java.sql.SQLException;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/** Why a host refused a sign-on. jt400 gives every reason the same SQLSTATE. */
public enum SignOnRefusal {
  /** The user, the password or the one-time code. */
  WRONG,
  /** The same, and one more wrong attempt disables the profile. */
  LAST_ATTEMPT,
  /** The password is right, but has expired. */
  EXPIRED,
  DISABLED,
  /** The profile token has expired or was removed. */
  TOKEN,
  /** An exit program, or a fault of the host server. Another attempt does no harm. */
  OTHER;

  static final String SQLSTATE = "08004";

  /** Whether another attempt is in vain, and may count toward disabling the profile. */
  public boolean isFinal() {
    return this != OTHER;
  }

  /** Empty if the error is no refusal. One that gives no reason counts as the harmful kind. */
  static Optional<SignOnRefusal> of(SQLException e) {
    if (!SQLSTATE.equals(e.getSQLState())) {
      return Optional.empty();
    }
    return ExceptionUtils.stream(e)
        .filter(SignOnRefusal::isReason)
        .map(SignOnRefusal::ofReason)
        .findFirst()
        .or(() -> Optional.of(WRONG));
  }

  /** The application cannot see the driver's classes. */
  static boolean isReason(Throwable thrown) {
    return thrown.getClass().getSimpleName().equals("AS400SecurityException");
  }

  /**
   * The remaining codes are about a password (6 to 10, 22, 45, 46), a user (28 to 32, 64) or the
   * characters of either (63). 27 is a reason that the driver does not know, so it may be one of
   * those.
   */
  static SignOnRefusal ofReason(Throwable reason) {
    return switch (returnCode(reason)) {
      case 7 -> EXPIRED;
      case 9 -> LAST_ATTEMPT;
      case 31 -> DISABLED;
      case 47, 51 -> TOKEN;
      case 6, 8, 10, 22, 27, 28, 29, 30, 32, 45, 46, 63, 64 -> WRONG;
      default -> OTHER;
    };
  }

  private static int returnCode(Throwable reason) {
    try {
      return (int) MethodUtils.invokeMethod(reason, "getReturnCode");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
