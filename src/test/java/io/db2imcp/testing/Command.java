package io.db2imcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A run of {@code bin/db2i-mcp} from the unpacked zip, with only the settings given. */
public final class Command {
  public static final Path HOME = Path.of("target", "db2i-mcp").toAbsolutePath();
  public static final Path SCRIPT = HOME.resolve("bin/db2i-mcp");

  private static final String QUICK_START =
      "@" + Path.of("src/test/quick-start.options").toAbsolutePath();

  private final Path folder = Scratch.folder();
  private final Process process;

  private Command(Path script, Map<String, String> settings, String... arguments)
      throws IOException {
    List<String> line = new ArrayList<>(List.of(script.toString()));
    line.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("stdout").toFile())
            .redirectError(folder.resolve("stderr").toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().putAll(environment(folder));
    builder.environment().putAll(settings);
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  /** What every run needs, with all that it writes kept in one folder. */
  public static Map<String, String> environment(Path folder) {
    return Map.of(
        "JAVA_HOME",
        System.getProperty("java.home"),
        "JAVA_OPTS",
        QUICK_START + " -Djava.io.tmpdir=" + folder);
  }

  public static Command start(Map<String, String> settings, String... arguments) {
    return start(SCRIPT, settings, arguments);
  }

  /** The same for the script of another build. */
  public static Command start(Path script, Map<String, String> settings, String... arguments) {
    try {
      return new Command(script, settings, arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns when it has ended. */
  public static Command run(Map<String, String> settings, String... arguments) {
    Command command = start(settings, arguments);
    command.exitCode();
    return command;
  }

  /** Waits for the end. */
  public int exitCode() {
    process
        .onExit()
        .completeOnTimeout(process, Patience.PROCESS_LIMIT.toSeconds(), TimeUnit.SECONDS)
        .join();
    assertThat(process.isAlive()).as("still running: %s", err()).isFalse();
    return process.exitValue();
  }

  public Process process() {
    return process;
  }

  /** Its working folder, which holds its temporary files too. */
  public Path folder() {
    return folder;
  }

  public String out() {
    return Scratch.read(folder.resolve("stdout"));
  }

  public String err() {
    return Scratch.read(folder.resolve("stderr"));
  }
}
