package io.db2imcp.admin;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.access.RoleOverlaps;
import io.db2imcp.business.TableName;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.CheckedQuery;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.json.Json;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.RightsReport;
import io.db2imcp.tools.request.ToolScope;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For {@code policy explain}: what a caller with these claims would get. No statement is run. */
@Dependent
@ToolInfo(
    name = ExplainPolicy.NAME,
    title = "Explain Policy",
    description = "Gives the rights that follow from a token's claims.")
public record ExplainPolicy(Queries queries)
    implements CommandTool<ExplainPolicy.Arguments, ExplainPolicy.Report> {
  public static final String NAME = "explain_policy";

  /**
   * What to explain.
   *
   * @param claims a JSON object
   * @param tool the one through which the statement would come
   * @param target the system that it would go to; null for the caller's default
   */
  public record Arguments(
      String claims, @Nullable String sql, String tool, @Nullable String target) {}

  /**
   * The answer.
   *
   * @param findings the mistakes in the row rules of any role
   * @param notices about systems that are left out of the rights, and about roles that lift each
   *     other's rules
   * @param denied the tables that the roles deny, which {@code whoami} does not tell the caller
   */
  public record Report(
      RightsReport rights,
      List<String> denied,
      @Nullable Verdict verdict,
      List<CheckDefinitions.Finding> findings,
      List<String> notices) {}

  /**
   * What would become of the statement.
   *
   * @param text what Db2 would be sent, or else why it is refused
   * @param claimValues those bound to the markers that row rules add
   */
  public record Verdict(boolean allowed, String text, List<String> claimValues) {}

  @Inject
  public ExplainPolicy {}

  @Override
  public Report call(Arguments arguments, Call call) {
    Caller caller =
        new Caller(
            "command", "command", null, new Claims(Json.MAPPER.readTree(arguments.claims())));
    GrantedTools granted = call.granted().as(caller, Vocabulary.DB2I);
    List<String> notices = new ArrayList<>();
    RoleOverlaps.warnings(granted.grant().roles())
        .forEach(warning -> notices.add("WARN " + warning));
    return new Report(
        RightsReport.of(granted, queries, notices::add),
        granted.grant().denied().stream().map(TableName::toString).toList(),
        arguments.sql() == null ? null : verdict(arguments.sql(), arguments, caller, call),
        RuleNames.check(call, queries),
        notices);
  }

  private Verdict verdict(String sql, Arguments arguments, Caller caller, Call call) {
    for (Vocabulary vocabulary : List.of(Vocabulary.DB2I, Vocabulary.IBMI)) {
      GrantedTools granted = call.granted().as(caller, vocabulary);
      ToolScope tool = granted.find(arguments.tool()).orElse(null);
      if (tool == null) {
        continue;
      }
      try {
        Session session = granted.open(tool, arguments.target());
        CheckedQuery query = queries.prepare(session, SubmittedSql.byCaller(sql));
        return new Verdict(
            true,
            query.text(Long.MAX_VALUE),
            query.rules().values().stream().map(String::valueOf).toList());
      } catch (Failure failure) {
        return new Verdict(false, failure.getMessage(), List.of());
      }
    }
    return new Verdict(
        false, "The tool " + arguments.tool() + " is not offered to this caller.", List.of());
  }
}
