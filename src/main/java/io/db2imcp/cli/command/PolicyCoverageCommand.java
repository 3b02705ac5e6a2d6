package io.db2imcp.cli.command;

import io.db2imcp.admin.PolicyCoverage;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.PrivateServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code db2i-mcp policy coverage}. */
@Command(
    name = "coverage",
    description =
        "Lists what each role can read in clear, with the columns that look personal first. It reads no row.")
final class PolicyCoverageCommand implements Callable<Integer> {
  @Option(names = "--role", paramLabel = "NAME", description = "Only this role.")
  @Nullable String role;

  @Option(names = "--system", paramLabel = "NAME", description = "Only this system.")
  @Nullable String system;

  @Option(names = "--library", paramLabel = "NAME", description = "Only this library.")
  @Nullable String library;

  private final Invocation invocation;

  PolicyCoverageCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Map<String, String> settings = invocation.settings();
    if (PolicySettings.read(SettingSource.of(settings)).isEmpty()) {
      throw new SettingException(
          PolicySettings.FILE, "is not set, so there are no roles to look at.");
    }
    PrivateServer server = new PrivateServer(RunMode.COMMAND, settings, invocation);
    server
        .call(
            PolicyCoverage.NAME,
            new PolicyCoverage.Arguments(role, system, library),
            PolicyCoverage.Report.class)
        .roles()
        .stream()
        .flatMap(coverage -> lines(coverage).stream())
        .forEach(invocation.out()::println);
    return 0;
  }

  static List<String> lines(PolicyCoverage.Coverage coverage) {
    List<String> lines = new ArrayList<>();
    lines.add("Role " + coverage.role() + " on system " + coverage.system());
    section(
        lines,
        "In clear, and looks personal",
        coverage.tables().stream()
            .flatMap(
                table ->
                    table.personal().stream()
                        .map(
                            column ->
                                table.table() + "." + column.column() + ": " + column.reason()))
            .toList());
    section(
        lines, "Readable", coverage.tables().stream().map(PolicyCoverageCommand::line).toList());
    if (!coverage.refused().isEmpty()) {
      section(lines, "Refused", coverage.refused());
    }
    return lines;
  }

  /** A column's text comes from the catalog, and may hold a terminal's control codes. */
  private static void section(List<String> lines, String title, List<String> items) {
    lines.add("  " + title + ": " + (items.isEmpty() ? "none" : items.size()));
    items.forEach(item -> lines.add("    " + item.replaceAll("\\p{Cc}", " ")));
  }

  private static String line(PolicyCoverage.Readable table) {
    return "%s: %s, %d %s in clear%s"
        .formatted(
            table.table(),
            table.hasRowRule() ? "some rows" : "all rows",
            table.clear(),
            table.clear() == 1 ? "column" : "columns",
            table.masked().isEmpty() ? "" : ", masked: " + String.join(", ", table.masked()));
  }
}
