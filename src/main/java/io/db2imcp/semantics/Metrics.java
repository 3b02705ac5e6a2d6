package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.session.Session;

/** The business's metrics for one call: what can be asked, and the statement for a question. */
public final class Metrics {
  private static final int EXPRESSIONS_CHECKED_IN_A_LIST = 3;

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
