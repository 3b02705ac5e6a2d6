package io.db2imcp.tools.db2i.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.routine.Routine;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleRoutines;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "describe_routine",
    title = "Describe Routine",
    description =
        "Gives the parameters and result of a procedure or function, a statement that calls it, and"
            + " whether you may run that statement.")
record DescribeRoutine(Queries queries)
    implements Db2iTool<DescribeRoutine.Arguments, DescribeRoutine.Result> {
  private static final int MAX_OVERLOADS = 50;

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The procedure or function, with all its overloads.") @Bounds(max = Docs.NAME)
          @Nullable String name,
      @Doc("One overload. Give this or name.") @Bounds(max = Docs.NAME)
          @Nullable String specificName) {}

  record Value(
      int position,
      @Nullable String name,
      String dataType,
      @Nullable Integer length,
      @Nullable Integer precision,
      @Nullable Integer scale,
      boolean nullable,
      @Nullable String text) {
    static Value of(int position, Routine.Parameter parameter, VisibleCatalog catalog) {
      String library = parameter.typeLibrary();
      String type = parameter.type();
      if (library != null) {
        type = catalog.sees(library) ? library + "." + type : "DISTINCT";
      }
      return new Value(
          position,
          parameter.name(),
          type,
          parameter.length(),
          parameter.precision(),
          parameter.scale(),
          parameter.nullable(),
          parameter.text());
    }
  }

  record Parameter(
      @JsonUnwrapped Value value,
      String mode,
      @JsonProperty("default") @Nullable String defaultValue) {}

  public record Row(
      @JsonUnwrapped ListRoutines.Row routine,
      List<Parameter> parameters,
      @OmitIfNull @Nullable Value returns,
      @OmitIfNull @Nullable List<Value> resultColumns,
      String callTemplate,
      boolean callableWithExecuteQuery,
      @Doc("Why it is not callable.") @OmitIfNull @Nullable String note) {}

  record Result(String schema, List<Row> data, int count, boolean truncated) {}

  @Inject
  DescribeRoutine {}

  @Override
  public Result call(Arguments arguments, Call call) {
    String name = given(arguments.name());
    String specificName = given(arguments.specificName());
    String wanted = specificName == null ? name : specificName;
    if (wanted == null) {
      throw Failure.badParams("Give the routine's name or its specific_name.");
    }
    VisibleCatalog catalog = call.catalog();
    VisibleRoutines routines = call.lists().routines(catalog.existingLibrary(arguments.schema()));
    Page<Routine> page = routines.find(name, specificName, null, MAX_OVERLOADS);
    if (page.rows().isEmpty()) {
      throw routines.notFound(wanted);
    }
    if (page.truncated()) {
      call.warn(
          "Only the first %d overloads are shown. Ask for another by specific_name."
              .formatted(MAX_OVERLOADS));
    }
    call.facts().rows(page.count(), page.truncated());
    List<Routine.Parameter> all = routines.parameters(page.rows());
    // The guard judges a function by its name, so overloads of one kind share a verdict.
    Map<String, Optional<String>> objections = new HashMap<>();
    return new Result(
        routines.library().name(),
        page.map(routine -> row(routine, all, objections, call.session())),
        page.count(),
        page.truncated());
  }

  private static @Nullable String given(@Nullable String typed) {
    return typed == null || typed.isBlank() ? null : VisibleCatalog.catalogName(typed);
  }

  private Row row(
      Routine routine,
      List<Routine.Parameter> all,
      Map<String, Optional<String>> objections,
      Session session) {
    VisibleCatalog catalog = session.catalog();
    Map<Boolean, List<Routine.Parameter>> own =
        all.stream()
            .filter(parameter -> parameter.specificName().equals(routine.specificName()))
            .collect(Collectors.partitioningBy(Routine.Parameter::isResult));
    List<Routine.Parameter> inputs = own.getOrDefault(false, List.of());
    List<Routine.Parameter> results = own.getOrDefault(true, List.of());
    String template = routine.callTemplate(inputs);
    Optional<String> objection =
        objections.computeIfAbsent(
            routine.kind() + routine.name(), first -> objection(routine, template, session));
    return new Row(
        ListRoutines.Row.of(routine, catalog),
        IntStream.range(0, inputs.size())
            .mapToObj(
                i ->
                    new Parameter(
                        Value.of(i + 1, inputs.get(i), catalog),
                        inputs.get(i).mode(),
                        inputs.get(i).defaultValue()))
            .toList(),
        routine.kind() == Routine.Kind.SCALAR_FUNCTION ? returned(results, catalog) : null,
        routine.kind() == Routine.Kind.TABLE_FUNCTION
            ? IntStream.range(0, results.size())
                .mapToObj(i -> Value.of(i + 1, results.get(i), catalog))
                .toList()
            : null,
        template,
        objection.isEmpty(),
        objection.orElse(null));
  }

  /** C is the result that the caller gets, and R what the program returns before CAST FROM. */
  private static @Nullable Value returned(List<Routine.Parameter> results, VisibleCatalog catalog) {
    return results.stream()
        .min(Comparator.comparing(Routine.Parameter::role))
        .map(result -> Value.of(1, result, catalog))
        .orElse(null);
  }

  private Optional<String> objection(Routine routine, String template, Session session) {
    // The template is not the caller's statement, so it stays out of this call's audit record.
    Findings findings = queries.inspect(session.unrecorded(), template).findings();
    if (findings.isEmpty()) {
      return Optional.empty();
    }
    if (routine.kind() == Routine.Kind.PROCEDURE) {
      return Optional.of("A procedure needs CALL, and only queries can be run.");
    }
    return Optional.of(
        Stream.concat(
                findings.violations().stream().map(Findings.Violation::message),
                findings.missing().stream().map(missing -> missing.name() + " was not found"))
            .collect(Collectors.joining("; ")));
  }
}
