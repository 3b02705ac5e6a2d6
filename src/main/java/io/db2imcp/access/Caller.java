package io.db2imcp.access;

import io.db2imcp.access.profile.HostSignIn;
import org.jspecify.annotations.Nullable;

/**
 * Who made a request.
 *
 * @param identity the name that people know them by
 * @param key what tells them from every other caller, for limits and cancellation
 * @param subject the token's {@code sub} claim, which outlasts a change of name; null with no token
 * @param signIn their own IBM i profile; null if they are served under the shared one
 * @param library the default library that they chose as they signed in; null for the system's
 */
public record Caller(
    String identity,
    String key,
    @Nullable String subject,
    Claims claims,
    @Nullable HostSignIn signIn,
    @Nullable String library) {
  /** The request attribute that holds the caller, once the request is authenticated. */
  public static final String ATTRIBUTE = Caller.class.getName();

  public Caller(String identity, String key) {
    this(identity, key, null);
  }

  public Caller(String identity, String key, @Nullable String subject) {
    this(identity, key, subject, Claims.NONE);
  }

  public Caller(String identity, String key, @Nullable String subject, Claims claims) {
    this(identity, key, subject, claims, null, null);
  }

  /** The same caller, whose statements run under that profile and reach only its system. */
  public Caller signedInAs(HostSignIn own) {
    return new Caller(identity, key, subject, claims, own, library);
  }
}
