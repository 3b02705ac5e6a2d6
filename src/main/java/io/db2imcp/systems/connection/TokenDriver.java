package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/**
 * A driver's profile tokens, of which JDBC knows nothing. The shared profile makes them.
 *
 * <p>Where a token is made, an {@link SQLException} is about the shared profile's own sign-on, and
 * a {@link ProfileRefused} about the profile that the token is for.
 */
interface TokenDriver {
  /** The most that IBM i allows. */
  Duration LIFETIME = Duration.ofHours(1);

  /** With no password: the shared profile needs *USE to that profile. */
  Credential.Token delegate(String profile) throws SQLException;

  /** Spends a one-time code on a token that can be renewed. */
  Credential.Token exchange(String profile, String password, String code) throws SQLException;

  Credential.Token renew(Credential.Token token) throws SQLException;

  /** A connection outside any pool, with the data source's properties. */
  Connection open(String profile, Credential.Token token) throws SQLException;

  /** It needs no sign-on. */
  boolean takesOneTimeCode();
}
