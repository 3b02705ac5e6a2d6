package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;

/** The demo's driver takes a token as a special password, and a code after its password. */
record DemoTokens(String system, ConnectionSource source) implements TokenDriver {
  static final String URL = "jdbc:db2i-demo:";

  @Override
  public Credential.Token delegate(String profile) throws SQLException {
    return tokenAfterSignOn(profile, token().value());
  }

  @Override
  public Credential.Token exchange(String profile, String password, String code)
      throws SQLException {
    return tokenAfterSignOn(profile, password + ":" + code);
  }

  private Credential.Token tokenAfterSignOn(String profile, String password) throws SQLException {
    try {
      Connections.end(connect(profile, password), Runnable::run);
      return token();
    } catch (SQLException e) {
      throw ProfileRefused.ofToken(SignOnRefusal.of(e).orElseThrow(() -> e), system, profile);
    }
  }

  @Override
  public Credential.Token renew(Credential.Token token) {
    return token();
  }

  private static Credential.Token token() {
    return new Credential.Token("*TOKEN", Instant.now().plus(LIFETIME), null);
  }

  @Override
  public Connection open(String profile, Credential.Token token) throws SQLException {
    return connect(profile, token.value());
  }

  private Connection connect(String profile, String password) throws SQLException {
    return source.open(
        new HostIdentity(
            new HostIdentity.Profile(profile, new Credential.Password(password)), "", ""));
  }

  @Override
  public boolean takesOneTimeCode() {
    return true;
  }
}
