package io.db2imcp.cli;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.launcher.Installation;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.testing.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine;

/**
 * A finished run of the command in this JVM. It suits every case that ends before Liberty starts.
 */
public record Run(int exitCode, String out, String err) {
  /** The server's files as they are in the repository, so that no zip has to be built. */
  public static final Installation SOURCES =
      new Installation(
          Path.of("unused"),
          Path.of("liberty").toAbsolutePath(),
          Path.of(
              AS400JDBCDataSource.class
                  .getProtectionDomain()
                  .getCodeSource()
                  .getLocation()
                  .getPath()));

  /** Runs with these variables alone, and no .env file. */
  public static Run of(Map<String, String> variables, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = commandLine(variables, out, err).execute(arguments);
    return new Run(
        exitCode, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** The command, for a test that only inspects it. */
  public static CommandLine commandLine() {
    return commandLine(Map.of(), new ByteArrayOutputStream(), new ByteArrayOutputStream());
  }

  private static CommandLine commandLine(
      Map<String, String> variables, ByteArrayOutputStream out, ByteArrayOutputStream err) {
    Invocation invocation =
        new Invocation(
            SOURCES,
            variables,
            Scratch.folder(),
            InputStream.nullInputStream(),
            new PrintStream(out, true, StandardCharsets.UTF_8),
            new PrintStream(err, true, StandardCharsets.UTF_8));
    return Main.commandLine(invocation)
        .setOut(new PrintWriter(out, true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(err, true, StandardCharsets.UTF_8));
  }
}
