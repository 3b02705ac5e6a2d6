package io.db2imcp.admin;

import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import java.util.ArrayList;
import java.util.List;

/** Holds every role's row rules against each system that the role grants. */
final class RuleNames {
  private RuleNames() {}

  /**
   * @param call of a command's tool, which has every system
   */
  static List<CheckDefinitions.Finding> check(Call call, Queries queries) {

    List<Role> roles = call.granted().definitions().policy().map(Policy::roles).orElse(List.of());
    List<CheckDefinitions.Finding> findings = new ArrayList<>();
    for (Session session : CommandTool.everySystem(call)) {
      roles.stream()
          .filter(role -> role.grantsSystem(session.system().name()))
          .flatMap(role -> role.rows().stream())
          .forEach(
              rule ->
                  queries
                      .faultOf(session, rule)
                      .ifPresent(
                          fault ->
                              findings.add(
                                  new CheckDefinitions.Finding(rule.origin(), fault, true))));
    }
    return findings;
  }
}
