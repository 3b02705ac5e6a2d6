package io.db2imcp.tools.db2i;

import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.request.RightsReport;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

@Dependent
@ToolInfo(
    name = "whoami",
    title = "Who Am I",
    description =
        "Tells who you are signed in as, and your roles, systems, tools, libraries, masked columns and row rules."
            + " Call it when something is refused, or when rows seem to be missing.")
record WhoAmI(Queries queries) implements Db2iTool<WhoAmI.Arguments, RightsReport> {
  record Arguments() {}

  @Inject
  WhoAmI {}

  @Override
  public Traits traits() {
    return Traits.READS.withoutSystem();
  }

  @Override
  public boolean needsGrant() {
    return false;
  }

  @Override
  public RightsReport call(Arguments arguments, Call call) {
    return RightsReport.of(call.granted(), queries, call::warn);
  }
}
