package io.db2imcp.cli.command;

import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.admin.ExplainPolicy;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.json.Json;
import io.db2imcp.launcher.Invocation;
import io.db2imcp.launcher.PrivateServer;
import io.db2imcp.tools.request.RightsReport;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** {@code db2i-mcp policy explain}. */
@Command(
    name = "explain",
    description =
        "Shows the rights that a token's claims would give, and the verdict on a statement, which is not run."
            + " Exits with 1 if there is no role, the statement is refused, or a row rule does not fit a system.")
final class PolicyExplain implements Callable<Integer> {
  @Option(
      names = "--claims",
      paramLabel = "JSON",
      description = "The token's claims, as a JSON object.")
  String claims = "{}";

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "A group, in place of those in --claims. Repeatable.")
  List<String> groups = new ArrayList<>();

  @Option(names = "--claim", paramLabel = "NAME=TEXT", description = "One more claim. Repeatable.")
  Map<String, String> texts = new LinkedHashMap<>();

  @Option(names = "--sql", paramLabel = "STATEMENT", description = "A query to judge.")
  @Nullable String sql;

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "The tool that takes it. Default: execute_query.")
  String tool = "execute_query";

  @Option(
      names = "--system",
      paramLabel = "NAME",
      description = "The system that it is for. Default: the caller's first.")
  @Nullable String system;

  private final Invocation invocation;

  PolicyExplain(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Map<String, String> settings = invocation.settings();
    String unset = "is not set, so there are no roles to explain.";
    PolicySettings policy =
        PolicySettings.read(SettingSource.of(settings))
            .orElseThrow(() -> new SettingException(PolicySettings.FILE, unset));
    ExplainPolicy.Arguments arguments =
        new ExplainPolicy.Arguments(allClaims(policy).toString(), sql, tool, system);
    PrivateServer server = new PrivateServer(RunMode.COMMAND, settings, invocation);
    ExplainPolicy.Report report =
        server.call(ExplainPolicy.NAME, arguments, ExplainPolicy.Report.class);

    PrintStream out = invocation.out();
    print(report.rights(), out);
    report.denied().forEach(tables -> out.println("Denied on every system: " + tables));
    ExplainPolicy.Verdict verdict = report.verdict();
    if (verdict != null) {
      out.println((verdict.allowed() ? "Allowed, and sent as: " : "Refused: ") + verdict.text());
      if (!verdict.claimValues().isEmpty()) {
        out.println("Bound from claims: " + String.join(", ", verdict.claimValues()));
      }
    }
    report.notices().forEach(invocation.err()::println);
    for (Finding finding : report.findings()) {
      invocation
          .err()
          .println(
              (finding.fails() ? "FAIL " : "WARN ") + finding.origin() + ": " + finding.cause());
    }
    boolean refused = report.rights().roles().isEmpty() || (verdict != null && !verdict.allowed());
    return refused || report.findings().stream().anyMatch(Finding::fails) ? 1 : 0;
  }

  private ObjectNode allClaims(PolicySettings policy) {
    if (!(Json.treeOrMissing(claims.getBytes(StandardCharsets.UTF_8)) instanceof ObjectNode all)) {
      throw new SettingException(
          "--claims", "must be a JSON object, such as {\"groups\": [\"sales\"]}.");
    }
    texts.forEach(all::put);
    if (!groups.isEmpty()) {
      groups.forEach(all.putArray(policy.groupsClaim())::add);
    }
    return all;
  }

  private static void print(RightsReport rights, PrintStream out) {
    out.println(
        "Roles: "
            + (rights.roles().isEmpty()
                ? "none, so every request gets 403"
                : String.join(", ", rights.roles())));
    if (rights.profile() != null) {
      out.println("User profile: " + rights.profile());
    }
    for (RightsReport.OnSystem on : rights.systems()) {
      out.println("System " + on.system() + ", as " + String.join(", ", on.roles()));
      out.println("  Tools: " + String.join(", ", on.tools()));
      out.println("  Libraries: " + String.join(", ", on.libraries()));
      if (on.tables() != null) {
        out.println("  Tables: " + String.join(", ", on.tables()));
      }
      if (on.functions() != null) {
        out.println("  Functions: " + String.join(", ", on.functions()));
      }
      for (var mask : on.masks()) {
        String except = mask.except() == null ? "" : ", except " + String.join(", ", mask.except());
        out.println(
            "  Mask: "
                + mask.column()
                + " ("
                + mask.rule()
                + ")"
                + except
                + fault(mask.notInForce()));
      }
      for (var rule : on.rowRules()) {
        String condition = rule.condition() == null ? "" : ": " + rule.condition();
        out.println(
            "  Row rule: "
                + rule.table()
                + " ("
                + rule.role()
                + ")"
                + condition
                + fault(rule.notInForce()));
      }
    }
  }

  private static String fault(@Nullable String reason) {
    return reason == null ? "" : " NOT IN FORCE. " + reason;
  }
}
