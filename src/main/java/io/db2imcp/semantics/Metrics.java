package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.catalog.Column;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.session.Session;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The business's metrics for one call: what can be asked, and the statement for a question. */
public final class Metrics {
  private static final int EXPRESSIONS_CHECKED_IN_A_LIST = 3;

  private static final String STILL_INVALID =
      "A second run, which read blank zoned fields as null, failed too. The invalid number may be in a packed field, or be read inside an SQL view or in a filter's subquery.";

  private final Model model;

  public Metrics(Session session, Queries queries) {
    model = new Model(session, queries);
  }

  public Menu menu() {
    return new Menu(model.forListing(EXPRESSIONS_CHECKED_IN_A_LIST));
  }

  /**
   * @throws Failure if the question has no one right answer, with the reason and the choices
   */
  public Plan plan(Question question) {
    return plan(question, model);
  }

  /** A plan that has run, and what came of it. Its warnings go first. */
  public record Answer<T>(Plan plan, T result, List<String> warnings) {}

  /**
   * Plans a question and runs it. If Db2 meets a zoned field that holds blanks, it runs once more
   * with a test for those.
   */
  public <T> Answer<T> answer(Question question, Function<Plan, T> run) {
    try {
      Plan plan = plan(question);
      return new Answer<>(plan, run.apply(plan), plan.warnings());
    } catch (Failure failure) {
      if (!failure.mayBeInvalidNumber()) {
        throw failure;
      }
      return withBlanksAsNull(question, run, failure);
    }
  }

  private <T> Answer<T> withBlanksAsNull(Question question, Function<Plan, T> run, Failure first) {
    try {
      Plan plan = plan(question, model.withBlanksAsNull());
      return new Answer<>(
          plan,
          run.apply(plan),
          Stream.concat(Stream.of(Column.BLANKS_READ_AS_NULL), plan.warnings().stream()).toList());
    } catch (Failure second) {
      // The second statement is not the operator's, so its own faults would only mislead.
      throw second.mayBeInvalidNumber() || Model.isAboutADefinition(second)
          ? first.withAdvice(STILL_INVALID)
          : second;
    }
  }

  private static Plan plan(Question question, Model model) {
    return new Planner(model, () -> new Menu(model.forListing(0)), question).plan();
  }

  /** A statement that uses the metric and as little else as it allows, to check it by. */
  public SubmittedSql trial(Metric metric) {
    return plan(Question.of(metric.name(), new MetricTraits(model.definitions()).onlyBy(metric)))
        .statement();
  }

  /** A statement that uses a dimension in one of its tables and nothing else, to check it by. */
  public SubmittedSql trial(Dimension dimension, Dimension.Source source) {
    Field field = model.field(dimension, source);
    return model.rows(field.table()).distinct(field::value);
  }
}
