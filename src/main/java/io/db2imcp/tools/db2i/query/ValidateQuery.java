package io.db2imcp.tools.db2i.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.query.Inspection;
import io.db2imcp.query.Queries;
import io.db2imcp.sql.Names;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = ValidateQuery.NAME,
    title = "Validate Query",
    description =
        "Checks a query without running it: its syntax, that its tables, columns and functions"
            + " exist, and that you may run it. For a missing name it offers the nearest real ones.")
public record ValidateQuery(Queries queries)
    implements Db2iTool<ValidateQuery.Arguments, ValidateQuery.Result> {
  public static final String NAME = "validate_query";

  private static final Pattern CHANGE =
      Pattern.compile("\\s*+(INSERT|UPDATE|DELETE|MERGE|CALL)\\b", Pattern.CASE_INSENSITIVE);

  record Arguments(@Doc("One SELECT, WITH or VALUES statement in Db2 for i SQL.") String sql) {}

  record Suggestion(String missing, List<String> nearest) {}

  record Result(
      boolean valid,
      @JsonProperty("statementType") @Nullable String statementType,
      @JsonProperty("missingTables") List<String> missingTables,
      @JsonProperty("missingColumns") List<String> missingColumns,
      @JsonProperty("missingRoutines") List<String> missingRoutines,
      List<String> violations,
      @Doc("The real names nearest to the missing ones.") @OmitIfNull
          @Nullable List<Suggestion> suggestions,
      @Doc("Tables that it reads without their usual row filter.")
          @JsonProperty("skippedFilters")
          @OmitIfNull
          @Nullable List<String> skippedFilters) {}

  @Inject
  public ValidateQuery {}

  @Override
  public Result call(Arguments arguments, Call call) {
    Inspection inspection = queries.inspect(call.session(), arguments.sql());
    if (!inspection.findings().missing().isEmpty()) {
      inspection = queries.inspect(call.session().fresh(), arguments.sql());
    }
    Findings findings = inspection.findings();
    inspection.warnings().forEach(call::warn);
    call.facts().verdict(findings.isEmpty());
    List<Suggestion> suggestions =
        findings.missing().stream()
            .filter(name -> !name.nearNames().isEmpty())
            .map(name -> new Suggestion(name.name(), name.nearNames()))
            .toList();
    return new Result(
        findings.isEmpty(),
        statementType(arguments.sql(), findings),
        missing(findings, Findings.Missing.Kind.TABLE),
        missing(findings, Findings.Missing.Kind.COLUMN),
        missing(findings, Findings.Missing.Kind.ROUTINE),
        findings.violations().stream().map(Findings.Violation::message).toList(),
        suggestions.isEmpty() ? null : suggestions,
        inspection.skippedFilters().isEmpty() ? null : inspection.skippedFilters());
  }

  private static @Nullable String statementType(String sql, Findings findings) {
    Matcher change = CHANGE.matcher(sql);
    if (change.lookingAt()) {
      return Names.fold(change.group(1));
    }
    boolean query =
        findings.violations().stream()
            .map(Findings.Violation::rule)
            .noneMatch(rule -> rule == Findings.Rule.SYNTAX || rule == Findings.Rule.NOT_READ_ONLY);
    return query ? "QUERY" : null;
  }

  private static List<String> missing(Findings findings, Findings.Missing.Kind kind) {
    return findings.missing().stream()
        .filter(name -> name.kind() == kind)
        .map(Findings.Missing::name)
        .toList();
  }
}
