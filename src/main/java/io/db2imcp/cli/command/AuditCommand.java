package io.db2imcp.cli.command;

import io.db2imcp.config.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the {@code audit} subcommands share. They read files, and start no server. */
public abstract class AuditCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  /** Returns the exit code. */
  abstract int run(CommandLine command) throws IOException;

  @Override
  public Integer call() {
    CommandLine command = Objects.requireNonNull(spec).commandLine();
    try {
      return run(command);
    } catch (IOException e) {
      command.getErr().println(Product.NAME + ": cannot read " + e.getMessage());
      return 2;
    } finally {
      command.getOut().flush();
    }
  }

  /** A file that overlapping patterns name twice is read once. */
  static List<Path> distinct(List<Path> files) {
    Map<Path, Path> byLocation = new LinkedHashMap<>();
    files.forEach(file -> byLocation.putIfAbsent(file.toAbsolutePath().normalize(), file));
    return List.copyOf(byLocation.values());
  }
}
