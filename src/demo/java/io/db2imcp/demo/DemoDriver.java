package io.db2imcp.demo;

import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Failure;
import io.db2imcp.demo.store.Folder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Connects to {@code jdbc:db2i-demo:FOLDER}, which may be followed by properties. */
public final class DemoDriver implements Driver {
  private static final String PREFIX = "jdbc:db2i-demo:";

  static {
    try {
      DriverManager.registerDriver(new DemoDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Properties properties = new Properties();
    if (given != null) {
      properties.putAll(given);
    }
    String[] parts = url.substring(PREFIX.length()).split(";", -1);
    for (int i = 1; i < parts.length; i++) {
      String[] pair = parts[i].split("=", 2);
      properties.setProperty(pair[0].strip(), pair[pair.length - 1].strip());
    }
    try {
      if (parts[0].isBlank()) {
        throw Db2Error.SYSTEM.with("the URL names none");
      }
      return Facade.of(
          Connection.class, new DemoConnection(url, Folder.at(Path.of(parts[0])), properties));
    } catch (SQLException | Failure e) {
      throw Errors.of(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties given) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
