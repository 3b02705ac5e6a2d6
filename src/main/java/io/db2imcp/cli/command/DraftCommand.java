package io.db2imcp.cli.command;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.admin.DraftDefinitions;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.PrivateServer;
import io.db2imcp.semantics.draft.Draft;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code draft} command. */
@Command(
    name = "draft",
    description =
        "Writes a first business YAML file for a library, with the evidence for each guess.")
final class DraftCommand implements Callable<Integer> {

  @Parameters(paramLabel = "LIBRARY", description = "The library to describe.")
  String library = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A new file to write. Default: standard output.")
  @Nullable Path output;

  @Option(
      names = "--tables",
      paramLabel = "FILTER",
      description = "Only these tables, such as 'INV*'.")
  String tables = "";

  @Option(
      names = "--join-to",
      paramLabel = "LIBRARY",
      split = ",",
      description =
          "Other libraries to seek joins in. Default: the allowed ones, else DB2I_SCHEMA.")
  List<String> joinTo = new ArrayList<>();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows to sample of each table. Default: 1000.")
  int rows = 1000;

  @Option(
      names = "--system",
      paramLabel = "NAME",
      description = "The system, if there are several.")
  @Nullable String system;

  /** The tool's arguments plus {@code system}, which every tool takes when there are several. */
  private record OnSystem(@JsonUnwrapped DraftDefinitions.Arguments arguments, String system) {}

  private final Invocation invocation;

  DraftCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (rows < 1 || rows > Draft.MAX_ROWS) {
      throw new StartException("--rows must be from 1 to " + Draft.MAX_ROWS + ".");
    }
    Path file = output;
    if (file != null) {
      requireNew(file);
    }
    PrivateServer server = new PrivateServer(RunMode.COMMAND, invocation.settings(), invocation);
    DraftDefinitions.Arguments arguments =
        new DraftDefinitions.Arguments(library, tables, joinTo, rows);
    Record sent = system == null ? arguments : new OnSystem(arguments, system);
    String draft = server.call(DraftDefinitions.NAME, sent, DraftDefinitions.Result.class).yaml();
    byte[] yaml = draft.getBytes(StandardCharsets.UTF_8);
    if (file == null) {
      invocation.out().writeBytes(yaml);
      return invocation.out().checkError() ? 1 : 0;
    }
    try {
      Files.write(file, yaml, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      invocation.out().writeBytes(yaml);
      throw new StartException(
          file + " could not be written, so the draft is on standard output: " + e);
    }
    invocation.err().println("Wrote " + file + ". Review it, then add it to MCP_CUSTOM_TOOLS.");
    return 0;
  }

  /** Checked before the sampling, which can take minutes. */
  private static void requireNew(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new StartException(file + " exists, and a draft never replaces a file.");
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new StartException("The folder of " + file + " does not exist.");
    }
  }
}
