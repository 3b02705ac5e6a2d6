package io.db2imcp.cli.command;

import io.db2imcp.admin.CheckDefinitions;
import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.StartException;
import io.db2imcp.definitions.Validation;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.PrivateServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code validate-tools} command. */
@Command(
    name = "validate-tools",
    description =
        "Checks YAML files, of tools or roles, as a start would. Exits with 1 if any fails.")
final class ValidateTools implements Callable<Integer> {

  @Option(
      names = "--connect",
      description = "Also check names and statements against the systems. No statement is run.")
  boolean connect;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, folder or glob.")
  List<String> paths = new ArrayList<>();

  private final Invocation invocation;

  ValidateTools(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Map<String, String> settings = invocation.settings();
    Validation validation = new Validation(paths, SettingSource.of(settings));
    Map<Path, String> passed = new LinkedHashMap<>(validation.passed());
    List<String> failures = new ArrayList<>(validation.failures());
    if (connect && !failures.isEmpty()) {
      invocation.err().println("No system is asked until the files load.");
    } else if (connect) {
      try {
        for (Finding finding : askSystems(validation, settings)) {
          String line = finding.origin() + ": " + finding.cause();
          if (finding.fails()) {
            failures.add(line);
            passed.remove(Path.of(finding.origin().file()));
          } else {
            invocation.err().println("warn " + line);
          }
        }
      } catch (StartException e) {
        failures.add("The systems could not be asked. " + e.getMessage());
      }
    }
    validation.warnings().forEach(warning -> invocation.err().println("warn " + warning));
    passed.forEach((file, contents) -> invocation.out().println("ok   " + file + ": " + contents));
    failures.forEach(failure -> invocation.err().println("FAIL " + failure));
    invocation.out().println(passed.size() + " ok, " + failures.size() + " failed");
    return failures.isEmpty() ? 0 : 1;
  }

  /** The settings may load further files. Findings in those are left out. */
  private List<Finding> askSystems(Validation validation, Map<String, String> settings) {

    // The policy may name what other files define. A blank hides the environment's value too.
    settings.put(PolicySettings.FILE, "");
    settings.put(SettingSource.dotted(PolicySettings.FILE), "");
    validation.filesBySetting().forEach((name, files) -> setPaths(settings, name, files));
    return findings(new PrivateServer(RunMode.VALIDATE, settings, invocation)).stream()
        .filter(finding -> validation.passed().containsKey(Path.of(finding.origin().file())))
        .toList();
  }

  /** What the systems find wrong with the YAML that the server has loaded. */
  static List<Finding> findings(PrivateServer server) {
    CheckDefinitions.Arguments none = new CheckDefinitions.Arguments();
    return server.call(CheckDefinitions.NAME, none, CheckDefinitions.Report.class).findings();
  }

  private static void setPaths(Map<String, String> settings, String name, Collection<Path> files) {
    if (!files.isEmpty()) {
      settings.put(name, files.stream().map(Path::toString).collect(Collectors.joining(",")));
    }
  }
}
