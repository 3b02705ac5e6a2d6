package io.db2imcp.systems.connection;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a user profile signs on with. No {@code toString} shows a secret. */
public sealed interface Credential {
  /** Whatever the data source is configured with. */
  record Configured() implements Credential {}

  record Password(String text) implements Credential {
    @Override
    public String toString() {
      return "Password";
    }
  }

  /**
   * Nothing of the profile's own: the data source's profile makes a token for it.
   *
   * @param allObjectAllowed whether the profile may have *ALLOBJ
   */
  record Delegation(boolean allObjectAllowed) implements Credential {}

  /**
   * A profile token.
   *
   * @param value in Base64
   * @param binding what IBM i 7.6 wants with each use of the token; null before that release
   */
  record Token(String value, Instant expires, @Nullable Binding binding) implements Credential {
    /** The address is the one that the token was made for, whichever instance uses it. */
    public record Binding(String verificationId, String address) {}

    @Override
    public String toString() {
      return "Token";
    }
  }
}
