package io.db2imcp.admin;

import io.db2imcp.access.Policy;
import io.db2imcp.access.RunAs;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** For {@code doctor}: signs on to each system, and tries all that the server will ask of it. */
@Dependent
@ToolInfo(
    name = CheckSystems.NAME,
    title = "Check Systems",
    description = "Checks each system's connection, release, job, authority and catalog.")
public class CheckSystems implements CommandTool<CheckSystems.Arguments, CheckSystems.Report> {
  public static final String NAME = "check_systems";

  /**
   * @param profile one to try the way of {@code run_as} with, on every system
   */
  public record Arguments(@Nullable String profile) {}

  /**
   * @param allConnected whether it is of any use to ask the systems more
   */
  public record Report(List<Check> checks, boolean allConnected) {}

  private final Sessions sessions;

  @Inject
  CheckSystems(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public Report call(Arguments arguments, Call call) {

    List<Check> checks = new ArrayList<>();
    boolean allConnected = true;
    for (Session session : CommandTool.everySystem(call)) {
      SystemCheckup checkup = new SystemCheckup(session);
      Check connection = checkup.connection();
      checks.add(connection);
      if (connection.status() == Check.Status.OK) {
        checks.addAll(checkup.onceConnected(call.settings()));
        checks.addAll(runAs(arguments.profile(), session));
      } else {
        allConnected = false;
      }
    }
    return new Report(checks, allConnected);
  }

  private List<Check> runAs(@Nullable String typed, Session session) {
    String name = session.system().name() + ": run_as";
    Optional<RunAs> runAs = session.definitions().policy().map(Policy::runAs);
    if (typed == null) {
      return runAs.isEmpty()
          ? List.of()
          : List.of(Check.warn(name, "It was not tried. Name a caller's profile with --profile."));
    }
    Credential delegation =
        new Credential.Delegation(runAs.filter(RunAs::allObjectAllowed).isPresent());
    return HostIdentity.Profile.nameOf(typed)
        .map(profile -> new HostIdentity.Profile(profile, delegation))
        .map(profile -> sessions.backgroundCatalog(session.system(), profile))
        .map(catalog -> new ProfileCheckup(session.system(), catalog).checks())
        .orElse(List.of(Check.fail(name, "--profile is not the name of a user profile.", typed)));
  }
}
