package io.db2imcp.admin;

import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import java.util.List;

/** Holds every role's row rules and denials against each system that the role grants. */
final class RuleNames {
  private RuleNames() {}

  /**
   * @param call of a command's tool, which has every system
   */
  static List<CheckDefinitions.Finding> check(Call call, Queries queries) {

    return CommandTool.everySystem(call).stream()
        .flatMap(session -> queries.faultsOfRoles(session).stream())
        .map(
            fault ->
                new CheckDefinitions.Finding(
                    fault.origin(), fault.forOperator().get(), fault.isMistake()))
        .toList();
  }
}
