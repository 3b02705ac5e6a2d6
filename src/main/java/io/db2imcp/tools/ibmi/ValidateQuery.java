package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.catalog.host.ParsedName;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.query.Inspection;
import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "validate_query",
    title = "Validate Query",
    description =
        "Checks a statement without running it: its syntax, that the tables, columns and routines"
            + " exist, and that you may run it. Write tables as LIBRARY.TABLE, or they go unchecked.")
record ValidateQuery(Queries queries)
    implements DiscoveryTool<ValidateQuery.Arguments, ValidateQuery.Result> {
  record Arguments(
      @Doc("One statement in Db2 for i SQL.") @Bounds(min = 5, max = STATEMENT)
          String sqlStatement) {}

  public record Row(
      @JsonProperty("NAME_TYPE") String nameType,
      @JsonProperty("NAME") @OmitIfNull @Nullable String name,
      @JsonProperty("SCHEMA") @OmitIfNull @Nullable String library,
      @JsonProperty("COLUMN_NAME") @OmitIfNull @Nullable String column,
      @JsonProperty("USAGE_TYPE") @OmitIfNull @Nullable String usage,
      @JsonProperty("SQL_STATEMENT_TYPE") @OmitIfNull @Nullable String statementType) {
    static Row of(ParsedName name) {
      return new Row(
          name.nameType(),
          name.name(),
          name.library(),
          name.column(),
          name.usage(),
          name.statementType());
    }
  }

  record Result(
      @Doc("The names that Db2's parser finds.") List<Row> data,
      @JsonProperty("rowCount") int rowCount,
      @Doc("False for a syntax error, a missing table or a violation.") boolean valid,
      @JsonProperty("objectValidation") @OmitIfNull @Nullable ObjectValidation objects,
      @Doc("Why the statement would be refused.") @OmitIfNull @Nullable List<String> violations)
      implements IbmResult {
    @Override
    public String text(Notes notes) {
      List<String> lines = new ArrayList<>(List.of(verdict()));
      if (objects != null) {
        lines.addAll(list("  Tables not found: ", objects.tables().invalid()));
      }
      if (violations != null) {
        violations.forEach(violation -> lines.add("  " + violation));
      }
      if (objects != null) {
        lines.addAll(doubts(objects));
      }
      lines.add(data.isEmpty() ? notes.closing() : notes.closingWith("Parse results", data));
      return String.join("\n", lines);
    }

    private String verdict() {
      if (valid) {
        return "SQL validation passed.";
      }
      if (data.isEmpty()) {
        return "SQL validation failed: Db2 could not parse the statement. A syntax error is likely.";
      }
      return violations == null
          ? "SQL validation failed: it names tables that were not found."
          : "SQL validation failed: the statement would be refused.";
    }

    private static List<String> doubts(ObjectValidation objects) {
      List<String> lines =
          new ArrayList<>(list("  Routines not verified: ", objects.routines().invalid()));
      lines.addAll(list("  Columns not verified: ", objects.columns().invalid()));
      if (!lines.isEmpty()) {
        lines.add(
            0,
            "Note: these names were not found, but may be right if the statement itself, or an unqualified table, supplies them.");
      }
      lines.addAll(list("Skipped column validation: ", objects.columns().skipped()));
      return lines;
    }

    private static List<String> list(String label, @Nullable List<?> names) {
      return names == null || names.isEmpty()
          ? List.of()
          : List.of(label + StringUtils.join(names, ", "));
    }
  }

  @Inject
  ValidateQuery {}

  @Override
  public Result call(Arguments arguments, Call call) {
    String sql = arguments.sqlStatement();

    Inspection inspection = queries.inspect(call.session(), sql);
    inspection.warnings().forEach(call::warn);
    // Db2's parser takes no closing semicolon.
    List<ParsedName> names = call.catalog().namesIn(StringUtils.stripEnd(sql, "; \t\r\n"));
    ObjectValidation objects =
        new NameLookup(call.session(), names)
            .validation(new CallersSql(sql).startsWith("WITH"))
            .orElse(null);
    List<String> violations = new ArrayList<>();
    for (Findings.Violation violation : inspection.findings().violations()) {
      // As IBM's does, this tool checks any kind of statement: to write is no fault in itself.
      if (violation.rule() == Findings.Rule.NOT_READ_ONLY && !names.isEmpty()) {
        call.warn("Only a tool that may write could run this. " + violation.message() + ".");
      } else {
        violations.add(violation.message());
      }
    }
    // Db2 is also silent about a sound statement that names nothing, such as VALUES 1.
    boolean parsed = !names.isEmpty() || inspection.findings().isEmpty();
    boolean valid =
        parsed && violations.isEmpty() && (objects == null || objects.tables().invalid().isEmpty());
    call.facts().verdict(valid);
    return new Result(
        names.stream().map(Row::of).toList(),
        names.size(),
        valid,
        objects,
        violations.isEmpty() ? null : violations);
  }
}
