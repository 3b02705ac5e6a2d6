package io.db2imcp.tools.db2i.business;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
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
public record QueryMetrics(Queries queries, ResultView view)
    implements Db2iTool<QueryMetrics.Arguments, QueryMetrics.Result> {
  public static final String NAME = "query_metrics";

  record Arguments(
      @Doc("Names from list_metrics.") List<String> metrics,
      @Doc(
              "Dimensions to split by. A date takes :day, :week (ISO), :month, :quarter or :year,"
                  + " as in invoice_date:month.")
          @Nullable List<String> by,
      @Doc("Conditions that must all hold.") @Nullable List<Where> where,
      @Doc("Columns of the result, as in \"invoiced desc, country\". Default: those of by.")
          @Nullable String orderBy,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(ChartHint.DOC) @Nullable ChartHint chart) {}

  record Where(
      String dimension,
      @Doc(Question.OPERATORS + ". between includes both ends.") String op,
      @Doc(
              "For a code, its labels. For a date, days such as 2025-01-31, or whole periods:"
                  + " 2025-W05, 2025-01, 2025-Q1, 2025.")
          @Nullable List<@Nullable Object> values) {
    Question.Where asked() {
      List<String> texts = new ArrayList<>();
      for (Object value : values == null ? List.of() : values) {
        if (value == null) {
          throw Failure.badParams("values cannot hold null. Use the op is_null or is_not_null.");
        }
        texts.add(value.toString());
      }
      return new Question.Where(dimension, op, texts);
    }
  }

  record Result(
      @JsonUnwrapped Rows rows,
      @Doc(
              "The statement that ran, less the limit. It needs no params, and no further filter"
                  + " even if export_query warns of one.")
          String sql,
      Used definitions) {}

  record Used(
      List<MetricRow> metrics,
      List<DimensionRow> dimensions,
      @Doc("Rows that fail these are not counted.") List<Plan.Filter> filters,
      List<String> joins) {
    static Used of(Plan plan) {
      return new Used(
          plan.metrics().stream().map(metric -> MetricRow.of(metric, null)).toList(),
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

  /** Models mix up one value and a list of one, and order_by is a list in most semantic layers. */
  @Override
  public void respell(ObjectNode arguments) {
    List.of("metrics", "by", "where").forEach(name -> asList(arguments, name));
    for (JsonNode item : arguments.path("where")) {
      if (item instanceof ObjectNode condition) {
        condition.removeNulls();
        if (condition.has("value") && !condition.has("values")) {
          condition.set("values", condition.remove("value"));
        }
        asList(condition, "values");
      }
    }
    JsonNode keys = arguments.path("order_by");
    if (keys.isArray() && keys.valueStream().allMatch(JsonNode::isString)) {
      arguments.put(
          "order_by", keys.valueStream().map(JsonNode::asString).collect(Collectors.joining(",")));
    }
  }

  private static void asList(ObjectNode parent, String name) {
    JsonNode value = parent.get(name);
    if (value != null && !value.isArray()) {
      parent.putArray(name).add(value);
    }
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    List<Where> where = Objects.requireNonNullElse(arguments.where(), List.of());
    Question question =
        new Question(
            arguments.metrics(),
            Objects.requireNonNullElse(arguments.by(), List.of()),
            where.stream().map(Where::asked).toList(),
            Objects.toString(arguments.orderBy(), ""));
    Plan plan = new Metrics(call.session(), queries).plan(question);
    int limit = call.settings().query().rowLimit(arguments.limit());
    Rows rows = Rows.of(queries.collect(call.session(), plan.statement(), limit), limit, call);
    if (!where.isEmpty() && isBlank(rows, question)) {
      call.warn(
          "The answer is empty. Before you report that, check the conditions: text must match in"
              + " full and in its case, and rows that fail definitions.filters never count.");
    }
    return new Result(view.charted(rows, arguments.chart()), plan.sql(), Used.of(plan));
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
