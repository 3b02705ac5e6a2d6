package io.db2imcp.signin;

import io.db2imcp.access.profile.HostSignIn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One successful sign-in. Its tokens work for as long as it is stored.
 *
 * @param id also the name of its file
 * @param credentials an encoded {@link HostSignIn}, which may hold the password
 * @param library the default library that the user chose; null for the system's
 * @param exchanges how many codes and refresh tokens have been used. Each names this number, and so
 *     works once
 * @param renewable whether its client holds a refresh token
 */
public record Login(
    String id,
    String credentials,
    List<String> groups,
    @Nullable String library,
    @Nullable String clientId,
    int exchanges,
    boolean renewable,
    Instant started,
    Instant expires) {

  public HostSignIn signIn() {
    return HostSignIn.decode(credentials);
  }

  /** After a one-time code, a profile token is kept in place of the password. */
  public boolean holdsPassword() {
    return signIn().validUntil().isEmpty();
  }

  Login signedOnAgain(HostSignIn signIn, List<String> newGroups) {
    return new Login(
        id, signIn.encode(), newGroups, library, clientId, exchanges, renewable, started, expires);
  }

  Login exchanged(boolean withRefreshToken, Instant newExpiry) {
    return new Login(
        id,
        credentials,
        groups,
        library,
        clientId,
        exchanges + 1,
        withRefreshToken,
        started,
        newExpiry);
  }

  @Override
  public String toString() {
    return id;
  }
}
