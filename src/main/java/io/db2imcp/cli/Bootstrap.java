package io.db2imcp.cli;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * Runs {@link Main} from the WAR's classes. They cannot be on the JVM's class path, since Liberty
 * would then take them from there, where they do not see Jakarta EE. So only this class is, with
 * the libraries, which the command line and the application then share.
 */
public final class Bootstrap {
  private static final String CLASSES = "wlp/usr/servers/db2i/apps/db2i-mcp.war/WEB-INF/classes";

  private Bootstrap() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Path classes = Path.of(System.getProperty("db2i.home"), CLASSES);
    new URLClassLoader(new URL[] {classes.toUri().toURL()})
        .loadClass("io.db2imcp.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }
}
