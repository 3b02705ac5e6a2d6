package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.config.IbmSettings.Access;
import io.db2imcp.config.Settings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

@Dependent
record ExecuteSql(Queries queries, Settings settings)
    implements IbmTool<ExecuteSql.Arguments, ExecuteSql.Result> {
  static final String WRITE_REFUSED = "Write operations detected: ";
  private static final String SYNTAX_ERROR = "SQL syntax error: ";
  private static final int QUOTED_CHARACTERS = 100;

  record Arguments(
      @Doc("One statement in Db2 for i SQL, with no ? markers.") @Bounds(min = 1, max = STATEMENT)
          String sql) {}

  public record Column(String name, @Doc("The SQL type.") String type) {}

  record Metadata(List<Column> columns) {}

  record Result(
      @Doc("Rows by column name. A number of more than 15 digits comes as a string.")
          List<Map<String, @Nullable Object>> data,
      @JsonProperty("rowCount") int rowCount,
      @Doc("The rows that a write changed.") @JsonProperty("affectedRows") @OmitIfNull
          @Nullable Long affectedRows,
      @Doc("True only if more rows exist.") boolean truncated,
      @OmitIfNull @Nullable Metadata metadata)
      implements IbmResult {
    @Override
    public String text(Notes notes) {
      return "SQL query executed successfully.\n\nRows returned: "
          + rowCount
          + "\n"
          + (affectedRows == null ? "" : "Rows affected: " + affectedRows + "\n")
          + notes.closingWith("Results", data);
    }
  }

  @Inject
  ExecuteSql {}

  private Access access() {
    return settings.ibm().access();
  }

  @Override
  public Spec<Arguments, Result> spec() {
    String runs =
        switch (access()) {
          case READ -> "Runs one read-only query (SELECT, WITH or VALUES) on Db2 for i.";
          case READ_CALL ->
              "Runs one read-only query, or one CALL, on Db2 for i. A procedure can change data.";
          case WRITE ->
              "Runs one statement on Db2 for i. A change is committed at once, and cannot be undone.";
        };
    return new Spec<>(
        "execute_sql",
        "Execute SQL",
        runs
            + " Look up a table's columns first, write tables as LIBRARY.TABLE, and aggregate or use"
            + " FETCH FIRST rather than fetching many rows. Pass any warnings on to the user.",
        Arguments.class,
        Result.class);
  }

  @Override
  public boolean isOn(Settings all) {
    return all.ibm().executeSql();
  }

  @Override
  public Traits traits() {
    return access() == Access.READ
        ? ONLY_READS
        : new Traits(true, true, null, List.of(), new Traits.Hints(false, true, null, true), null);
  }

  @Override
  public Envelope<IbmResult> envelope() {
    return new IbmEnvelope("ExecuteQueryWithPagination", call -> Map.of(), this::refusalDetails);
  }

  private Map<String, Object> refusalDetails(Call call) {
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("readOnly", access() != Access.WRITE);
    details.put("validatedBy", "guard");
    details.put(
        "query", StringUtils.left(String.valueOf(call.arguments().get("sql")), QUOTED_CHARACTERS));
    return details;
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    Session session = call.session();
    SubmittedSql request = SubmittedSql.byCaller(arguments.sql());
    CallersSql sql = new CallersSql(arguments.sql());
    sql.requireNothingForbidden(settings.ibm(), access() == Access.READ);
    boolean mayWrite =
        access() == Access.WRITE || (access() == Access.READ_CALL && sql.startsWith("CALL"));
    QueryResult result =
        run(session, mayWrite ? request.permitting(Permit.WRITE) : request, call.space());
    call.warnOf(result);
    if (result.truncated()) {
      call.warnOfCut(cutWarning(result));
    }
    List<Column> columns =
        result.columns().stream()
            .map(column -> new Column(column.name(), column.typeName()))
            .toList();
    return new Result(
        result.json(),
        result.json().size(),
        result.updateCount(),
        result.truncated(),
        result.json().isEmpty() ? null : new Metadata(columns));
  }

  /** Gives the guard's refusals the opening words that IBM's users match. */
  private QueryResult run(Session session, SubmittedSql request, AnswerSpace space) {
    try {
      return queries.collect(session, request, settings.ibm().maxRows(), space);
    } catch (StatementRefusedException refusal) {
      throw switch (refusal.rule()) {
        case NOT_READ_ONLY -> Failure.refusal(refusal.kind(), WRITE_REFUSED, refusal.violations());
        case SYNTAX, PARSE_CHECK ->
            Failure.refusal(refusal.kind(), SYNTAX_ERROR, refusal.violations());
        default -> refusal;
      };
    } catch (Failure failure) {
      // The usual message points to a params argument, which this tool lacks.
      throw failure.kind() == Failure.Kind.BAD_PARAMS
          ? new Failure(
              failure.kind(), "execute_sql binds no values: write them in place of each ? marker.")
          : failure;
    }
  }

  private String cutWarning(QueryResult result) {
    int rows = result.json().size();
    // The usual warning about the row limit points to a limit argument, which this tool lacks.
    String cause =
        rows < settings.ibm().maxRows()
            ? result.warnings().get(0)
            : "More exist (IBMI_PAGINATION_MAX_ROWS). Filter or aggregate.";
    return "Result truncated at " + rows + " rows. " + cause;
  }
}
