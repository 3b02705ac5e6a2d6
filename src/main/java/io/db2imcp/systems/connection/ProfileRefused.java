package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;

/** A caller's own profile cannot be used. The system itself is in order. */
public final class ProfileRefused extends Failure {
  private static final long serialVersionUID = 1L;

  private final SignOnRefusal reason;

  ProfileRefused(SignOnRefusal reason, String message) {
    super(Kind.OTHER, message);
    this.reason = reason;
  }

  /** For a cause that has nothing to do with the caller's credential. */
  ProfileRefused(String message) {
    this(SignOnRefusal.OTHER, message);
  }

  static ProfileRefused of(SignOnRefusal reason, String system, HostIdentity.Profile profile) {
    String again =
        profile.credential() instanceof Credential.Delegation
            ? ""
            : " It is not tried again: sign in again.";
    String cause =
        switch (reason) {
          case WRONG, LAST_ATTEMPT ->
              "it does not exist, or its password is wrong or has changed." + again;
          case EXPIRED -> "its password has expired. Change it on the system." + again;
          case DISABLED -> "it is disabled. An administrator must enable it." + again;
          case TOKEN -> "its profile token is no longer valid." + again;
          case OTHER ->
              "the cause is not its password. An administrator should look at the exit programs of the sign-on and database host servers (WRKREGINF).";
        };
    return new ProfileRefused(
        reason,
        "System \"%s\" refused user profile %s: %s".formatted(system, profile.name(), cause));
  }

  /** For a profile that was refused a token. */
  static ProfileRefused ofToken(SignOnRefusal reason, String system, String profile) {
    return of(reason, system, new HostIdentity.Profile(profile, new Credential.Delegation(false)));
  }

  public SignOnRefusal reason() {
    return reason;
  }
}
