package io.db2imcp.tools.db2i.query;

import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.db2i.ChartHint;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.ResultView;
import io.db2imcp.tools.db2i.Rows;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Dependent
@ToolInfo(
    name = ExecuteQuery.NAME,
    title = "Execute Query",
    description =
        "Runs one read-only query on Db2 for i and returns its rows. Write tables as"
            + " LIBRARY.TABLE, text values in single quotes or as ? markers, and aggregate in SQL"
            + " rather than fetching many rows. Pass any warnings on to the user.")
public record ExecuteQuery(Queries queries, ResultView view)
    implements Db2iTool<ExecuteQuery.Arguments, Rows> {
  public static final String NAME = "execute_query";

  record Arguments(
      @Doc("One SELECT, WITH or VALUES statement in Db2 for i SQL.") String sql,
      @Doc("Values for the ? markers, in order.") @Nullable List<@Nullable Object> params,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(ChartHint.DOC) @Nullable ChartHint chart) {}

  @Inject
  public ExecuteQuery {}

  @Override
  public String description(GrantedTools granted) {
    return ContextAdvice.after(spec().description(), granted);
  }

  @Override
  public Traits traits() {
    return view.showing(Traits.READS);
  }

  @Override
  public ObjectNode argumentSchema() {
    return view.withChartArgument(Db2iTool.super.argumentSchema());
  }

  @Override
  public Rows call(Arguments arguments, Call call) {
    Session session = call.session();
    SubmittedSql sql = SubmittedSql.byCaller(arguments.sql(), arguments.params());
    int limit = call.settings().query().rowLimit(arguments.limit());
    QueryResult result =
        UnknownColumns.advising(call, () -> queries.collect(session, sql, limit, call.space()));
    return view.charted(Rows.of(result, limit, call), arguments.chart());
  }
}
