package io.db2imcp.launcher;

import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.StartException;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.commons.io.FileUtils;

/**
 * Runs Liberty inside this JVM, so that there is one process to signal and none to orphan. All that
 * it writes goes to a private folder that is deleted when it stops. Its embedding interface is
 * called by reflection because only the installation has it.
 */
public final class EmbeddedLiberty {
  private static final String SPI = "com.ibm.wsspi.kernel.embeddable.";
  private static final String APPLICATION =
      "WebSphere:service=com.ibm.websphere.application.ApplicationMBean,name=db2i-mcp";

  private final Invocation invocation;

  public EmbeddedLiberty(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Returns once the application serves. The server stops when the JVM does. */
  public void start(LaunchPlan launch) {
    requireFreePort(launch.settings().http());
    try {
      run(launch);
    } catch (IOException | ReflectiveOperationException | ExecutionException e) {
      throw new StartException("The server did not start: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StartException("The start was interrupted.");
    }
  }

  private void run(LaunchPlan launch)
      throws IOException, ReflectiveOperationException, InterruptedException, ExecutionException {
    WorkFolder folder = WorkFolder.create(FileUtils.getTempDirectory().toPath());
    Path output = folder.path();
    Path serverOutput = Files.createDirectory(output.resolve(Installation.SERVER_NAME));
    Files.writeString(serverOutput.resolve("launch.xml"), launch.xml());
    for (Map.Entry<String, byte[]> file : launch.files().entrySet()) {
      Files.write(serverOutput.resolve(file.getKey()), file.getValue());
    }
    shortcuts(launch).forEach(System::setProperty);
    launch.properties().forEach(System::setProperty);
    System.setOut(System.err); // All logging goes to standard error.

    Path logs = launch.logFolder() == null ? output : launch.logFolder();
    Object server = build(output, logs.toAbsolutePath());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
    if (!succeeds(server, "start") || !applicationStarted()) {
      throw new StartException("The server did not start. The messages above say why.");
    }
  }

  /** Switches off what costs time at each start or stop, and has no use here. */
  private static Map<String, String> shortcuts(LaunchPlan launch) {
    Map<String, String> properties = new HashMap<>();
    // It would save what Liberty finds in the WAR for a next start, which has a new folder.
    properties.put("anno.cache.disabled", "true");
    // Liberty's own "server" script, which this port serves, does not know the folder.
    properties.put("command.port", "-1");
    if (RunMode.read(launch.settings().source()).isPrivate()) {
      // The one client is in this process, and its idle connection would hold the stop up.
      properties.put("db2i.http.drain", "0");
    }
    return properties;
  }

  /** If its port is taken, Liberty only logs that, and goes on running with nothing to serve on. */
  private static void requireFreePort(HttpSettings http) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(
          http.isWildcard()
              ? new InetSocketAddress(http.port())
              : new InetSocketAddress(http.bindAddress(), http.port()));
    } catch (IOException e) {
      throw new SettingException(
          "MCP_HTTP_HOST and MCP_HTTP_PORT",
          "name %s:%d, which cannot be listened on: %s."
              .formatted(http.bindAddress(), http.port(), e.getMessage()));
    }
  }

  private Object build(Path output, Path logs) throws ReflectiveOperationException {
    Class<?> type = Class.forName(SPI + "ServerBuilder");
    Object builder = type.getConstructor().newInstance();
    type.getMethod("setName", String.class).invoke(builder, Installation.SERVER_NAME);
    type.getMethod("setUserDir", File.class)
        .invoke(builder, invocation.installation().liberty().resolve("usr").toFile());
    type.getMethod("setOutputDir", File.class).invoke(builder, output.toFile());
    type.getMethod("setLogDir", File.class).invoke(builder, logs.toFile());
    return type.getMethod("build").invoke(builder);
  }

  private boolean succeeds(Object server, String action)
      throws ReflectiveOperationException, InterruptedException, ExecutionException {
    Future<?> result =
        (Future<?>)
            Class.forName(SPI + "Server")
                .getMethod(action, String[].class)
                .invoke(server, (Object) new String[0]);
    return (Boolean)
        Class.forName(SPI + "Server$Result").getMethod("successful").invoke(result.get());
  }

  private static boolean applicationStarted() {
    try {
      MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
      return "STARTED".equals(beans.getAttribute(new ObjectName(APPLICATION), "State"));
    } catch (JMException e) {
      return false;
    }
  }

  private void stop(Object server, WorkFolder folder) {
    try (folder) {
      succeeds(server, "stop");
    } catch (IOException | ReflectiveOperationException | ExecutionException e) {
      invocation.err().println("The server did not stop cleanly: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
