package io.db2imcp.admin;

import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.business.Business;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.Metrics;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Has Db2 prepare each metric and dimension. They hold for every system alike, so each must work
 * wherever its tables are, and those must be somewhere.
 */
record MetricChecks(List<Session> systems, Queries queries) {
  List<Finding> check(Business business) {
    MetricModel model = business.model();
    List<Finding> findings = new ArrayList<>();
    for (Metric metric : model.metrics()) {
      List<TableName> tables =
          model.aggregatesOf(metric).stream()
              .flatMap(aggregate -> Stream.ofNullable(aggregate.table()))
              .distinct()
              .toList();
      findings.addAll(
          check(metric.name(), tables, metric.origin(), metrics -> metrics.trial(metric)));
    }
    for (Dimension dimension : model.dimensions()) {
      for (Dimension.Source source : dimension.sources()) {
        findings.addAll(
            check(
                dimension.name(),
                List.of(source.table()),
                dimension.origin(),
                metrics -> metrics.trial(dimension, source)));
      }
    }
    return findings;
  }

  private List<Finding> check(
      String name, List<TableName> tables, Origin origin, Function<Metrics, SubmittedSql> trial) {
    List<Session> having =
        systems.stream()
            .filter(
                session ->
                    tables.stream()
                        .allMatch(
                            table ->
                                table.isView()
                                    || session
                                        .catalog()
                                        .exactTable(table.library(), table.name())
                                        .isPresent()))
            .toList();
    List<String> causes = new ArrayList<>();
    if (having.isEmpty()) {
      causes.add(
          "no system has %s in an allowed library.".formatted(StringUtils.join(tables, " and ")));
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
