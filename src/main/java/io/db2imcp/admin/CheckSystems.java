package io.db2imcp.admin;

import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import jakarta.enterprise.context.Dependent;
import java.util.ArrayList;
import java.util.List;

/** For {@code doctor}: signs on to each system, and tries all that the server will ask of it. */
@Dependent
@ToolInfo(
    name = CheckSystems.NAME,
    title = "Check Systems",
    description = "Checks each system's connection, release, job, authority and catalog.")
public class CheckSystems implements CommandTool<CheckSystems.Arguments, CheckSystems.Report> {
  public static final String NAME = "check_systems";

  /** None: it checks every system. */
  public record Arguments() {}

  /**
   * @param allConnected whether it is of any use to ask the systems more
   */
  public record Report(List<Check> checks, boolean allConnected) {}

  @Override
  public Report call(Arguments arguments, Call call) {

    List<Check> checks = new ArrayList<>();
    boolean allConnected = true;
    for (Session session : CommandTool.everySystem(call)) {
      SystemCheckup checkup = new SystemCheckup(session);
      Check connection = checkup.connection();
      checks.add(connection);
      if (connection.status() == Check.Status.OK) {
        checks.addAll(checkup.onceConnected(call.settings().query().parseCheck()));
      } else {
        allConnected = false;
      }
    }
    return new Report(checks, allConnected);
  }
}
