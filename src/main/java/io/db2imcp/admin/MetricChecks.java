package io.db2imcp.admin;

import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.business.Business;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.Metrics;
import io.db2imcp.semantics.Question;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Has Db2 prepare each metric and dimension. They hold for every system alike, so each must work
 * wherever its table is, and the table must be somewhere.
 */
record MetricChecks(List<Session> systems, Queries queries) {
  List<Finding> check(Business business) {
    List<Finding> findings = new ArrayList<>();
    for (Metric metric : business.metrics()) {
      Question alone = new Question(List.of(metric.name()), List.of(), List.of(), "");
      findings.addAll(
          check(
              metric.name(),
              metric.table(),
              metric.origin(),
              model -> model.plan(alone).statement()));
    }
    for (Dimension dimension : business.dimensions()) {
      findings.addAll(
          check(
              dimension.name(),
              dimension.table(),
              dimension.origin(),
              model -> model.trial(dimension)));
    }
    return findings;
  }

  private List<Finding> check(
      String name, TableName table, Origin origin, Function<Metrics, SubmittedSql> trial) {
    List<Session> having =
        systems.stream()
            .filter(session -> session.catalog().sees(table.library()))
            .filter(
                session ->
                    session.unfilteredCatalog().table(table.library(), table.name()).isPresent())
            .toList();
    List<String> causes = new ArrayList<>();
    if (having.isEmpty()) {
      causes.add("no system has " + table + " in an allowed library.");
    }
    for (Session session : having) {
      try {
        queries.prepare(session, trial.apply(new Metrics(session, queries)));
      } catch (Failure failure) {
        causes.add(failure.getMessage());
      }
    }
    return causes.stream().distinct().map(c -> new Finding(origin, name + ": " + c, true)).toList();
  }
}
