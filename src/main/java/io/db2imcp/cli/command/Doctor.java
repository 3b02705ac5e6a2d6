package io.db2imcp.cli.command;

import io.db2imcp.admin.Check;
import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.admin.CheckSystems;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.LaunchPlan;
import io.db2imcp.launcher.PrivateServer;
import io.db2imcp.launcher.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code doctor} command. */
@Command(
    name = "doctor",
    description =
        "Checks the settings, the files, the token issuer and each system, and says what to do."
            + " Exits with 1 if a check fails.")
final class Doctor implements Callable<Integer> {
  private static final String SETTINGS = "settings, YAML and policy";
  private static final String ON_SYSTEMS = "YAML on the systems";

  @Option(names = "--json", description = "Write JSON for a bug report, with no data or secret.")
  boolean json;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Also run a statement under this user profile, as the policy's run_as would.")
  @Nullable String profile;

  private final List<Check> checks = new ArrayList<>();

  private final Invocation invocation;

  Doctor(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    try {
      Map<String, String> settings = invocation.settings();
      checkSettings(settings);
      IssuerKeysCheck.check(SettingSource.of(settings)).ifPresent(checks::add);
      checkSystems(settings);
    } catch (SettingException e) {
      Check refused = refused(e);
      if (!checks.contains(refused)) {
        checks.add(refused);
      }
      checks.add(Check.warn("systems", "They are not asked until the settings load."));
    } catch (StartException e) {
      checks.add(
          Check.fail(
              "server", "It did not start or answer. Standard error says why.", e.getMessage()));
    }
    DoctorReport report = new DoctorReport(checks);
    invocation.out().println(json ? report.json() : report.text());
    return report.passed() ? 0 : 1;
  }

  /** A mistake in how callers are served does not keep the systems from being checked. */
  private void checkSettings(Map<String, String> settings) {
    try {
      // A server for stdio alone takes no notice of the settings for callers over HTTP.
      RunMode mode = Transport.read(SettingSource.of(settings)).mode();
      LaunchPlan launch = LaunchPlan.plan(mode, settings, invocation.installation());
      checks.add(Check.ok(SETTINGS, "They load."));
      checks.addAll(WritablePaths.faults(launch.settings()));
      for (String notice : launch.notices()) {
        checks.add(Check.warn("settings", notice.replaceFirst("^Warning: ", "")));
      }
      Optional<String> ignored = launch.settings().ignoredSettingsWarning();
      ignored.ifPresent(warning -> checks.add(Check.warn("settings", warning)));
    } catch (SettingException e) {
      checks.add(refused(e));
    }
  }

  private static Check refused(SettingException e) {
    return Check.fail(
        SETTINGS, "Correct " + e.subject().split(":( |$)", 2)[0] + ".", e.getMessage());
  }

  private void checkSystems(Map<String, String> settings) {
    PrivateServer server = new PrivateServer(RunMode.DOCTOR, settings, invocation);
    CheckSystems.Report systems =
        server.call(
            CheckSystems.NAME, new CheckSystems.Arguments(profile), CheckSystems.Report.class);
    checks.addAll(systems.checks());
    if (!systems.allConnected()) {
      checks.add(Check.warn(ON_SYSTEMS, "It is not checked until every system connects."));
      return;
    }
    List<Finding> findings = ValidateTools.findings(server);
    if (findings.isEmpty()) {
      checks.add(Check.ok(ON_SYSTEMS, "No name is missing, and no statement is refused."));
    }
    for (Finding finding : findings) {
      Check.Status status = finding.fails() ? Check.Status.FAIL : Check.Status.WARN;
      checks.add(
          new Check(ON_SYSTEMS, status, "Correct " + finding.origin() + ".", finding.cause()));
    }
  }
}
