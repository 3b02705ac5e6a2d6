package io.db2imcp.access.profile;

import java.util.List;

/** What a system said to a user's credentials. */
public sealed interface SignInResult {
  /**
   * @param groups the group profile, then the supplemental groups
   */
  record SignedIn(HostSignIn signIn, List<String> groups) implements SignInResult {}

  /**
   * @param message fit for the user
   */
  record Refused(Reason reason, String message) implements SignInResult {}

  enum Reason {
    /** An unknown user, or a wrong password or code. It counts toward disabling the profile. */
    WRONG_CREDENTIALS,
    /** The same, and the next wrong attempt disables the profile. */
    LAST_ATTEMPT,
    /** The password is right, but has expired. */
    EXPIRED,
    /** The host says so whatever the password, so it tells a stranger that the profile exists. */
    DISABLED,
    /** For another cause than the credentials, such as an exit program. */
    DENIED,
    /** The system is down or busy, or did not answer in time. */
    UNREACHABLE,
    UNKNOWN_SYSTEM
  }
}
