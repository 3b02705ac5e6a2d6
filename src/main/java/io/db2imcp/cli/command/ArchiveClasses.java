package io.db2imcp.cli.command;

import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;

/**
 * {@code db2i-mcp archive-classes}. It runs {@code doctor} on the demo in a second Java, which
 * saves the classes that it loaded as it ends. The script names the file, and uses it from then on.
 */
@Command(
    name = "archive-classes",
    description =
        "Saves Java's loaded classes in the installation, so that later starts are quicker.")
final class ArchiveClasses implements Callable<Integer> {
  private static final String NEW = "new.jsa";

  private final Invocation invocation;

  ArchiveClasses(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    Path archive = Path.of(System.getProperty("db2i.archive"));
    try {
      // Inside the installation, so that the file takes its name in one step, when it is whole.
      Path work = Files.createTempDirectory(invocation.installation().home(), "archiving");
      try {
        runDoctorIn(work);
        Files.move(work.resolve(NEW), archive, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        FileUtils.deleteDirectory(work.toFile());
      }
    } catch (IOException e) {
      throw new StartException(archive + " cannot be written: " + e);
    }
    invocation.out().println("Later starts with this Java use " + archive);
    return 0;
  }

  private void runDoctorIn(Path work) throws IOException, InterruptedException {
    // With this file and no variables, none of the site's settings and passwords reach that run.
    Files.writeString(work.resolve(".env"), "DB2I_DEMO_DIR=demo\nEXPORT_DIR=exports\n");
    Path script = invocation.installation().home().resolve("bin/db2i-mcp");
    ProcessBuilder doctor =
        new ProcessBuilder("sh", script.toString(), "doctor")
            .directory(work.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(work.resolve("errors").toFile());
    doctor.environment().keySet().retainAll(List.of("PATH", "LANG", "LC_ALL", "LC_CTYPE"));
    doctor
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS",
                "-XX:ArchiveClassesAtExit=" + NEW));
    if (doctor.start().waitFor() != 0 || !Files.exists(work.resolve(NEW))) {
      throw new StartException(
          "This Java made no archive of classes. OpenJ9 never does. The server runs without one.\n"
              + Files.readString(work.resolve("errors")));
    }
  }
}
