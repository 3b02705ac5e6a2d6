package io.db2imcp.tools.db2i.business;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.business.Metric;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.semantics.DataChecks;
import io.db2imcp.semantics.Metrics;
import io.db2imcp.semantics.Plan;
import io.db2imcp.semantics.Question;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.db2i.ChartHint;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.ResultView;
import io.db2imcp.tools.db2i.Rows;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Dependent
@ToolInfo(
    name = QueryMetrics.NAME,
    title = "Query Metrics",
    description =
        "Computes figures that the business has defined, split and filtered as asked. The server"
            + " decodes dates and codes, applies the row filters, and joins without double"
            + " counting, so prefer it to SQL of your own. A null group holds the rows with no"
            + " valid date or no match. For a file, give the returned sql to export_query.")
public record QueryMetrics(Queries queries, DataChecks checks, ResultView view)
    implements Db2iTool<QueryMetrics.Arguments, QueryMetrics.Result> {
  public static final String NAME = "query_metrics";

  record Arguments(
      @Doc("Names from list_metrics.") List<String> metrics,
      @Doc(
              "Dimensions to split by. A date takes :day, :week (ISO), :month, :quarter, :year,"
                  + " :fiscal_quarter or :fiscal_year, as in invoice_date:month.")
          @Nullable List<String> by,
      @Doc("Conditions that must all hold.") @Nullable List<Where> where,
      @Doc("Conditions on the figures of each group.") @Nullable List<Having> having,
      @Doc("Columns of the result, as in \"invoiced desc, country\". Default: those of by.")
          @Nullable String orderBy,
      @Doc(
              "Keeps the first rows of each group, by order_by, or else by the first metric, largest first.")
          @Nullable Top top,
      @Doc(
              "previous_year or previous_period. Adds NAME_prior and NAME_change_pct, for the date in by, or else for the period in where. It adds no row for a group that has only prior figures.")
          @Nullable String compare,
      @Doc("Adds NAME_running, along the date in by, from the first period asked.")
          @Nullable Boolean cumulative,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(ChartHint.DOC) @Nullable ChartHint chart) {}

  record Where(
      String dimension,
      @Doc(Question.OPERATORS + ". between includes both ends, and contains ignores case.")
          String op,
      @Doc(
              "For a code, its labels. For a date, days such as 2025-01-31, or whole periods:"
                  + " 2025-W05, 2025-01, 2025-Q1, 2025, FY2025-Q1, FY2025.")
          @Nullable List<@Nullable Object> values) {}

  record Having(
      @Doc("A metric, or a column that compare or cumulative adds.") String metric,
      @Doc("As in where.") String op,
      @Nullable List<@Nullable Object> values) {}

  record Top(
      @Bounds(min = 1) int n,
      @Doc("Dimensions of by. Default: none, so that all rows are one group.")
          @Nullable List<String> per) {}

  record Result(
      @JsonUnwrapped Rows rows,
      @Doc("The statement that ran, less the limit. It needs no params, and no further filter.")
          String sql,
      Used definitions) {}

  record Used(
      List<MetricRow> metrics,
      List<DimensionRow> dimensions,
      @Doc("Rows that fail these are not counted.") List<Plan.Filter> filters,
      List<String> joins) {
    static Used of(Plan plan) {
      return new Used(
          plan.metrics().stream().map(MetricRow::of).toList(),
          plan.dimensions().stream().map(DimensionRow::of).toList(),
          plan.filters(),
          plan.joins());
    }
  }

  @Inject
  public QueryMetrics {}

  @Override
  public Traits traits() {
    return view.showing(Traits.READS);
  }

  @Override
  public ObjectNode argumentSchema() {
    return view.withChartArgument(Db2iTool.super.argumentSchema());
  }

  @Override
  public void respell(ObjectNode arguments) {
    QuestionSpelling.respell(arguments);
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    Question question = question(arguments);
    int limit = call.settings().query().rowLimit(arguments.limit());
    Metrics.Answer<QueryResult> answer =
        new Metrics(call.session(), queries)
            .answer(
                question,
                plan -> queries.collect(call.session(), plan.statement(), limit, call.space()));
    Plan plan = answer.plan();
    answer.warnings().forEach(call::warn);
    Rows rows = Rows.of(answer.result(), limit, call).withAdditive(plan.additive());
    checks.warnings(call.session(), plan).forEach(call::warn);
    warnOfMissingTerms(plan, rows, call);
    if (!(question.where().isEmpty() && question.having().isEmpty()) && isBlank(rows, question)) {
      call.warn(
          "The answer is empty. Before you report that, check the conditions: text must match in"
              + " full and in its case, and rows that fail definitions.filters never count.");
    }
    return new Result(view.charted(rows, arguments.chart()), plan.sql(), Used.of(plan));
  }

  private static Question question(Arguments given) {
    Top top = given.top();
    return new Question(
        given.metrics(),
        orNone(given.by()),
        orNone(given.where()).stream()
            .map(where -> test(where.dimension(), where.op(), where.values()))
            .toList(),
        orNone(given.having()).stream()
            .map(having -> test(having.metric(), having.op(), having.values()))
            .toList(),
        Objects.toString(given.orderBy(), ""),
        top == null ? null : new Question.Top(top.n(), orNone(top.per())),
        StringUtils.stripToNull(given.compare()),
        Boolean.TRUE.equals(given.cumulative()));
  }

  private static <T> List<T> orNone(@Nullable List<T> given) {
    return given == null ? List.of() : given;
  }

  private static Question.Test test(
      String subject, String op, @Nullable List<@Nullable Object> values) {
    List<String> texts = new ArrayList<>();
    for (Object value : values == null ? List.of() : values) {
      if (value == null) {
        throw Failure.badParams("values cannot hold null. Use the op is_null or is_not_null.");
      }
      texts.add(value.toString());
    }
    return new Question.Test(subject, op, texts);
  }

  /** Sales less returns is null, and not the sales, for a group that has no returns. */
  private static void warnOfMissingTerms(Plan plan, Rows rows, Call call) {
    for (Metric metric : plan.metrics()) {
      boolean hasTerms =
          metric.table() == null
              && metric.sql().parts().stream().anyMatch(part -> part.is("+") || part.is("-"));
      if (hasTerms
          && rows.data().stream()
              .anyMatch(row -> row.containsKey(metric.name()) && row.get(metric.name()) == null)) {
        call.warn(
            "%s is null where one of %s has no value, so its rows do not add up to the whole. Ask for those metrics too."
                .formatted(metric.name(), String.join(", ", metric.operands())));
      }
    }
  }

  /** Without a split, no rows still give one row: of nulls, and of zeros for the counts. */
  private static boolean isBlank(Rows rows, Question question) {
    return question.by().isEmpty()
        ? rows.data().stream()
            .flatMap(row -> row.values().stream())
            .allMatch(figure -> figure == null || figure.toString().equals("0"))
        : rows.data().isEmpty();
  }
}
