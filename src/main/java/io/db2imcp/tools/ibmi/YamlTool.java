package io.db2imcp.tools.ibmi;

import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.Parameter;
import io.db2imcp.business.ParameterSchema;
import io.db2imcp.config.IbmSettings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.YamlArguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool in IBM's YAML format.
 *
 * @param system null if no file defines its source
 */
record YamlTool(
    BusinessTool tool,
    IbmOptions options,
    @Nullable String system,
    Queries queries,
    IbmSettings settings)
    implements Tool<YamlArguments, YamlResult> {

  @Override
  public Spec<YamlArguments, YamlResult> spec() {
    return new Spec<>(
        tool.name(), tool.title(), tool.description(), YamlArguments.class, YamlResult.class);
  }

  @Override
  public Vocabulary vocabulary() {
    return Vocabulary.IBMI;
  }

  @Override
  public ObjectNode argumentSchema() {
    return ParameterSchema.of(tool.parameters()).put("additionalProperties", false);
  }

  @Override
  public Optional<String> statement() {
    return options.runsArgument() ? Optional.empty() : Optional.of(tool.statement().text());
  }

  @Override
  public Traits traits() {
    Map<String, @Nullable Object> annotations = new LinkedHashMap<>(options.annotations());
    annotations.put("toolsets", tool.toolsets());
    return new Traits(
        !options.security().readOnly(), system != null, system, tool.toolsets(), annotations, null);
  }

  @Override
  public Envelope<YamlResult> envelope() {
    return new YamlEnvelope(options.markdown());
  }

  @Override
  public YamlResult call(YamlArguments arguments, Call call) {
    if (options.defect() != null) {
      throw new Failure(
          Failure.Kind.OTHER, "The tool's YAML must be corrected. " + options.defect());
    }
    if (system == null) {
      throw new Failure(
          Failure.Kind.UNKNOWN_SYSTEM, "No file defines the source " + options.source() + ".");
    }
    Map<String, Object> values = givenOrDefault(call);
    tool.warnings(values).forEach(call::warn);
    BoundSql bound = tool.bind(values);
    QueryResult result =
        options.runsArgument()
            ? run(callersStatement(Objects.toString(bound.values().get(0), ""), call), call)
            : WideMarkers.run(bound, sql -> run(SubmittedSql.of(sql, Author.OPERATOR), call));
    call.warnOf(result);
    return new YamlResult(
        true,
        result.json(),
        new YamlResult.Metadata(
            call.elapsed().toMillis(),
            result.json().size(),
            result.updateCount(),
            result.truncated(),
            result.columns().stream()
                .map(
                    column ->
                        new YamlResult.Column(column.name(), column.typeName(), column.name()))
                .toList(),
            tool.parameters().isEmpty() ? "none" : "parameters",
            options.runsArgument() ? 0 : bound.values().size(),
            tool.parameters().stream().map(Parameter::name).toList(),
            tool.name(),
            tool.statement().text(),
            values,
            null));
  }

  private QueryResult run(SubmittedSql request, Call call) {
    return queries.collect(
        call.session(),
        options.security().readOnly() ? request : request.permitting(Permit.WRITE),
        Objects.requireNonNullElse(options.rowsToFetch(), settings.maxRows()),
        call.space());
  }

  /** A null argument counts as left out. */
  private Map<String, Object> givenOrDefault(Call call) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Parameter parameter : tool.parameters()) {
      Object given = call.arguments().get(parameter.name());
      Object value = given == null ? parameter.defaultValue() : given;
      if (value != null) {
        values.put(parameter.name(), value);
      }
    }
    return values;
  }

  /** SQL that came as an argument has the caller's rights, and the security block binds it too. */
  private SubmittedSql callersStatement(String sql, Call call) {
    call.facts().statement(sql, List.of());
    Optional<String> objection;
    try {
      objection = options.security().objection(sql);
    } catch (SqlSyntaxException e) {
      objection = Optional.of("The statement could not be parsed: " + e.getMessage() + ".");
    }
    if (objection.isPresent()) {
      throw Failure.refusal(Failure.Kind.SECURITY_VALIDATION, "", List.of(objection.get()));
    }
    new CallersSql(sql).requireNothingForbidden(settings, options.security().readOnly());
    return SubmittedSql.byCaller(sql);
  }
}
