package io.db2imcp.cli;

import io.db2imcp.admin.ExplainPolicy;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.SettingSource;
import io.db2imcp.json.Json;
import io.db2imcp.tools.request.RightsReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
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

  @Override
  public Integer call() {
    Map<String, String> settings = Environment.with(Map.of());
    PolicySettings policy =
        PolicySettings.read(SettingSource.of(settings))
            .orElseThrow(
                () ->
                    new SettingException(
                        PolicySettings.FILE, "is not set, so there are no roles to explain."));
    ExplainPolicy.Arguments arguments =
        new ExplainPolicy.Arguments(allClaims(policy).toString(), sql, tool, system);
    PrivateServer server = PrivateServer.forCommand(settings);
    server.launch().notices().forEach(Main.CONSOLE::println);
    ExplainPolicy.Report report =
        server.call(ExplainPolicy.NAME, arguments, ExplainPolicy.Report.class);

    print(report.rights());
    ExplainPolicy.Verdict verdict = report.verdict();
    if (verdict != null) {
      Main.OUTPUT.println(
          (verdict.allowed() ? "Allowed, and sent as: " : "Refused: ") + verdict.text());
      if (!verdict.claimValues().isEmpty()) {
        Main.OUTPUT.println("Bound from claims: " + String.join(", ", verdict.claimValues()));
      }
    }
    report.notices().forEach(Main.CONSOLE::println);
    report
        .findings()
        .forEach(
            finding -> Main.CONSOLE.println("FAIL " + finding.origin() + ": " + finding.cause()));
    boolean refused = report.rights().roles().isEmpty() || (verdict != null && !verdict.allowed());
    return refused || !report.findings().isEmpty() ? 1 : 0;
  }

  private ObjectNode allClaims(PolicySettings policy) {
    ObjectNode all;
    try {
      all = Json.MAPPER.readTree(claims) instanceof ObjectNode object ? object : null;
    } catch (JacksonException e) {
      all = null;
    }
    if (all == null) {
      throw new SettingException(
          "--claims", "must be a JSON object, such as {\"groups\": [\"sales\"]}.");
    }
    texts.forEach(all::put);
    if (!groups.isEmpty()) {
      groups.forEach(all.putArray(policy.groupsClaim())::add);
    }
    return all;
  }

  private static void print(RightsReport rights) {
    Main.OUTPUT.println(
        "Roles: "
            + (rights.roles().isEmpty()
                ? "none, so every request gets 403"
                : String.join(", ", rights.roles())));
    for (RightsReport.OnSystem on : rights.systems()) {
      Main.OUTPUT.println("System " + on.system() + ", as " + String.join(", ", on.roles()));
      Main.OUTPUT.println("  Tools: " + String.join(", ", on.tools()));
      Main.OUTPUT.println("  Libraries: " + String.join(", ", on.libraries()));
      on.masks()
          .forEach(
              mask -> Main.OUTPUT.println("  Mask: " + mask.column() + " (" + mask.rule() + ")"));
      on.rowRules()
          .forEach(
              rule ->
                  Main.OUTPUT.println(
                      "  Row rule: %s (%s)%s"
                          .formatted(
                              rule.table(),
                              rule.role(),
                              rule.condition() == null ? "" : ": " + rule.condition())));
    }
  }
}
