package io.db2imcp.deploy;

import static io.db2imcp.testing.Patience.awaitProcess;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Command;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A server of the full Open Liberty, run by Liberty's own script with no help from our launcher.
 */
final class PlainLiberty implements AutoCloseable {
  private static final Path SCRIPT = Path.of("target/liberty/wlp/bin/server").toAbsolutePath();

  private final Path home = Scratch.folder();
  private final Path config = home.resolve("servers/defaultServer");
  private final int port = Http.freePort();
  private Process process;

  int port() {
    return port;
  }

  String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  /** A place in the server's folder, with its parents made. */
  Path file(String name) throws IOException {
    Path file = config.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }

  void start(Map<String, String> variables) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(SCRIPT.toString(), "run")
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("console").toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(List.of("PATH"));
    environment.putAll(Command.environment(home));
    environment.put("JVM_ARGS", environment.remove("JAVA_OPTS"));
    environment.put("WLP_USER_DIR", home.toString());
    environment.putAll(variables);
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  /** Liberty says that it is ready at its startTimeout, whether the application runs or not. */
  void awaitStarted(String application) {
    String[] lines = {"CWWKF0011I", "CWWKZ0001I: Application " + application};
    awaitProcess()
        .failFast(
            () -> {
              assertThat(log()).doesNotContain("[ERROR", "DSRA8020E");
              assertThat(process.isAlive()).as("running: %s", log()).isTrue();
            })
        .untilAsserted(
            () -> assertThat(log()).contains(lines).doesNotContain("[ERROR", "DSRA8020E"));
  }

  String log() {
    return Scratch.read(home.resolve("console"));
  }

  /** Sends SIGTERM, and waits for the end. */
  @Override
  public void close() {
    process.destroy();
    process.onExit().orTimeout(Patience.PROCESS_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
  }
}
