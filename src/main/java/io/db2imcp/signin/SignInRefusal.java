package io.db2imcp.signin;

import java.time.Duration;

/** Why somebody is not signed in. The message is fit for a stranger to read. */
public final class SignInRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Duration SOON = Duration.ofSeconds(30);

  /** What the caller is told. */
  public enum Kind {
    BAD_REQUEST(400),
    WRONG_CREDENTIALS(401),
    PASSWORD_EXPIRED(401),
    DENIED(401),
    NOT_ENCRYPTED(403),
    ADDRESS_LIMITED(429),
    PROFILE_LOCKED(429),
    UNREACHABLE(503),
    BUSY(503);

    private final int status;

    Kind(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  private final Kind kind;
  private final String reason;
  private final Duration retryAfter;

  private SignInRefusal(Kind kind, String message, String reason, Duration retryAfter) {
    super(message, null, false, false);
    this.kind = kind;
    this.reason = reason;
    this.retryAfter = retryAfter;
  }

  static SignInRefusal of(Kind kind, String message) {
    return new SignInRefusal(kind, message, message, kind.status == 503 ? SOON : Duration.ZERO);
  }

  public static SignInRefusal badRequest(String message) {
    return of(Kind.BAD_REQUEST, message);
  }

  public static SignInRefusal busy() {
    return of(Kind.BUSY, "The server cannot take another sign-in now. Try again later.");
  }

  public static SignInRefusal tooManyRequests(Duration retryAfter) {
    return limited(
        Kind.ADDRESS_LIMITED,
        "There were too many requests from your address. Try again later.",
        retryAfter);
  }

  /** One answer for every cause that would tell a stranger whether the profile exists. */
  static SignInRefusal wrong(String reason) {
    return new SignInRefusal(
        Kind.WRONG_CREDENTIALS,
        "The user or password is wrong, or the profile cannot sign on.",
        reason,
        Duration.ZERO);
  }

  /** One answer, whether the password was not tried or was wrong again. */
  static SignInRefusal locked(String reason, Duration retryAfter) {
    return new SignInRefusal(
        Kind.PROFILE_LOCKED,
        "There were too many wrong passwords for this user. Sign on to the IBM i in another way,"
            + " and then try again here. If that does not help, ask the server's administrator to"
            + " unlock the user.",
        reason,
        retryAfter);
  }

  static SignInRefusal limited(Kind kind, String message, Duration retryAfter) {
    return new SignInRefusal(kind, message, message, retryAfter);
  }

  public Kind kind() {
    return kind;
  }

  /** For the audit trail, which may know more than the caller. */
  String reason() {
    return reason;
  }

  /** In whole seconds, rounded up. Zero if waiting does not help. */
  public long retryAfter() {
    return retryAfter.plusNanos(999_999_999).toSeconds();
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
