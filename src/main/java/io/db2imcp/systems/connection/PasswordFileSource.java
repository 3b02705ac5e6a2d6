package io.db2imcp.systems.connection;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.TextFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Signs the shared profile on with the password in a file, which may be corrected while the server
 * runs. Thread-safe.
 */
public final class PasswordFileSource implements ConnectionSource {
  private final DataSource dataSource;
  private final String user;
  private final Path file;
  private volatile String password;

  /**
   * @param dataSource must take the user and password that it is given
   */
  public PasswordFileSource(DataSource dataSource, String user, Path file) {
    this.dataSource = dataSource;
    this.user = user;
    this.file = file;
    this.password = read(file);
  }

  private static String read(Path file) {
    return TextFile.firstLine("DB2I_PASSWORD_FILE or passwordFile", file);
  }

  @Override
  public Connection open(HostIdentity identity) throws SQLException {
    identity.requireSharedProfile();
    return dataSource.getConnection(user, password);
  }

  /** Only another password counts: a secret store may write the same one again and again. */
  @Override
  public boolean renew(HostIdentity.Profile profile) {
    String refused = password;
    try {
      password = read(file);
    } catch (SettingException beingReplaced) {
      return false;
    }
    return !password.equals(refused);
  }
}
