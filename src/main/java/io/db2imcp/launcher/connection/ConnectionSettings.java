package io.db2imcp.launcher.connection;

import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.ConnectionDetails;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one IBM i.
 *
 * @param passwordFile where the password was read from, if that was a file
 */
public record ConnectionSettings(
    String system,
    String host,
    String user,
    String password,
    @Nullable Path passwordFile,
    JdbcOptions options) {

  static final String SYSTEM_NAME = "[\\w-]{1,64}";
  static final String HOST = "[\\w.-]+|\\[?[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*]?";

  /** The system {@code default}, if any of its settings is given. */
  static Optional<ConnectionSettings> read(SettingSource source) {
    Optional<String> host =
        source.text(
            source.firstSet("DB2I_HOSTNAME", "DB2i_HOST"),
            HOST,
            "a host name or address, with no port");
    Optional<String> user = credential(source, "DB2I_USERNAME", "DB2i_USER").map(String::strip);
    Optional<String> password = credential(source, "DB2I_PASSWORD", "DB2i_PASS");
    if (host.isEmpty() && user.isEmpty() && password.isEmpty()) {
      return Optional.empty();
    }
    // Callers who give their own password need no shared profile.
    boolean noUser =
        user.isEmpty()
            && password.isEmpty()
            && (isOwnHost(host.orElse("")) || AuthSettings.takesPasswords(source));
    return Optional.of(
        new ConnectionSettings(
            SystemSettings.DEFAULT_SYSTEM,
            host.orElseThrow(() -> missing("DB2I_HOSTNAME")),
            noUser ? "" : user.orElseThrow(() -> missing("DB2I_USERNAME")),
            noUser ? "" : password.orElseThrow(() -> missing("DB2I_PASSWORD")),
            source.text("DB2I_PASSWORD_FILE").map(Path::of).orElse(null),
            JdbcOptions.read(source)));
  }

  private static boolean isOwnHost(String host) {
    return host.equalsIgnoreCase("localhost");
  }

  /** Whether the server runs on the IBM i itself, and signs on as the user of its own job. */
  public boolean signsOnAsJob() {
    return user.isEmpty() && isOwnHost(host);
  }

  ConnectionSettings with(JdbcOptions others) {
    return new ConnectionSettings(system, host, user, password, passwordFile, others);
  }

  ConnectionDetails details() {
    // A pipe gives its secret only once.
    Path readable =
        passwordFile != null && Files.isRegularFile(passwordFile)
            ? passwordFile.toAbsolutePath()
            : null;
    return new ConnectionDetails(
        host, options.secure(), options.port(), user, readable, !user.isEmpty() || signsOnAsJob());
  }

  private static Optional<String> credential(SettingSource source, String name, String otherName) {
    String fileSetting = name + "_FILE";
    return source
        .text(fileSetting)
        .map(file -> TextFile.firstLine(fileSetting, Path.of(file)))
        .or(() -> source.raw(source.firstSet(name, otherName)));
  }

  private static SettingException missing(String name) {
    return new SettingException(
        name, "is not set. An IBM i needs DB2I_HOSTNAME, DB2I_USERNAME and DB2I_PASSWORD.");
  }

  @Override
  public String toString() {
    return system + " (" + host + ")";
  }
}
