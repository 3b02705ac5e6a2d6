package io.db2imcp.launcher;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.StartException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipFile;

/**
 * Where things are in the unpacked zip.
 *
 * @param server the folder of server.xml and of the files that it includes
 */
public record Installation(Path liberty, Path server, Path jt400) {
  static final String SERVER_NAME = "db2i";

  public static Installation at(Path home) {
    Path liberty = home.resolve("wlp");
    Path server = liberty.resolve("usr/servers").resolve(SERVER_NAME);
    return new Installation(liberty, server, server.resolve("jdbc/jt400.jar"));
  }

  public Path home() {
    return liberty.resolve("..").normalize();
  }

  /** Only jt400's build for the IBM i itself can sign on as the job's user. */
  void requireNativeDriver() {
    try (ZipFile jar = new ZipFile(jt400.toFile())) {
      if (jar.getEntry("com/ibm/as400/access/NativeVersion.class") == null) {
        throw new SettingException(
            "DB2I_USERNAME",
            "is not set. Set it and DB2I_PASSWORD. Or, on the IBM i itself, sign on as this job's"
                + " user: replace "
                + jt400
                + " with the same version's native-java11 jar.");
      }
    } catch (IOException e) {
      throw new StartException(jt400 + " cannot be read: " + e.getMessage());
    }
  }
}
