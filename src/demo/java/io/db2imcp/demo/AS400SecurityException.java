package io.db2imcp.demo;

import java.sql.SQLException;

/** Why a sign-on was refused, under the name and with the codes that jt400 gives it. */
public final class AS400SecurityException extends Exception {
  private static final long serialVersionUID = 1L;

  static final int PASSWORD_EXPIRED = 7;
  static final int PASSWORD_INCORRECT = 8;
  static final int PROFILE_DISABLED = 31;
  static final int USER_UNKNOWN = 32;

  private final int returnCode;

  private AS400SecurityException(int returnCode) {
    super("Return code " + returnCode);
    this.returnCode = returnCode;
  }

  static SQLException refusal(int returnCode) {
    return new SQLException(
        "The application server rejected the connection.",
        "08004",
        -99999,
        new AS400SecurityException(returnCode));
  }

  public int getReturnCode() {
    return returnCode;
  }
}
