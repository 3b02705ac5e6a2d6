package io.db2imcp.admin;

import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.Origin;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.registry.ToolSystems;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/**
 * For {@code validate-tools --connect}: holds the loaded YAML against the systems, running none.
 */
@Dependent
@ToolInfo(
    name = CheckDefinitions.NAME,
    title = "Check Definitions",
    description = "Checks the names and statements of the YAML files against the systems.")
public record CheckDefinitions(Queries queries, ToolSystems toolSystems)
    implements CommandTool<CheckDefinitions.Arguments, CheckDefinitions.Report> {
  public static final String NAME = "check_definitions";

  /** None: it checks all that is loaded. */
  public record Arguments() {}

  /** What is wrong, in the order found. */
  public record Report(List<Finding> findings) {}

  /**
   * One mistake.
   *
   * @param fails false if it costs no more than a description
   */
  public record Finding(Origin origin, String cause, boolean fails) {}

  @Inject
  public CheckDefinitions {}

  @Override
  public Report call(Arguments arguments, Call call) {
    Business business = call.granted().definitions().business();
    List<Session> systems = CommandTool.everySystem(call);
    List<Finding> findings = new ArrayList<>(new CatalogNames(systems).check(business));
    // CatalogNames has judged the masks that name one table, which need be on one system only.
    systems.stream()
        .flatMap(system -> queries.faultsOfMasks(system).stream())
        .filter(fault -> !fault.isMistake())
        .forEach(
            fault -> findings.add(new Finding(fault.origin(), fault.forOperator().get(), false)));
    findings.addAll(RuleNames.check(call, queries));
    findings.addAll(new MetricChecks(systems, queries).check(business));
    for (BusinessTool tool : business.tools()) {
      if (tool.options() instanceof IbmOptions ibm && ibm.runsArgument()) {
        continue;
      }
      Session session =
          call.granted().open(CommandTool.of(call), toolSystems.of(tool, business).orElse(null));
      try {
        queries.prepare(session, request(tool));
      } catch (Failure failure) {
        findings.add(new Finding(tool.origin(), tool.name() + ": " + failure.getMessage(), true));
      }
    }
    return new Report(findings);
  }

  private static SubmittedSql request(BusinessTool tool) {

    SubmittedSql request = SubmittedSql.of(tool.bindNulls(), Author.OPERATOR);
    return tool.options() instanceof IbmOptions ibm && !ibm.security().readOnly()
        ? request.permitting(Permit.WRITE)
        : request;
  }
}
