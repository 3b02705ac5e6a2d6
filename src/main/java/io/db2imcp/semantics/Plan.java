package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.semantics.model.Join;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.Uses;
import java.util.List;
import java.util.Map;

/**
 * The statement that answers a question, and the definitions that went into it.
 *
 * @param sql without markers
 * @param views the views of the YAML that it reads, each with the metrics over its rows
 * @param additive for each column of figures, whether its rows may be added together
 */
public record Plan(
    String sql,
    List<Metric> metrics,
    List<DimensionFacts> dimensions,
    List<Filter> filters,
    Uses uses,
    Map<ModelTable, List<Metric>> views,
    Map<String, Boolean> additive,
    List<String> warnings) {
  /** A filter that was applied. */
  public record Filter(String table, String sql) {}

  /** It has no more rights than a statement of the caller's own, whoever wrote its parts. */
  public SubmittedSql statement() {
    return SubmittedSql.byServer(sql);
  }

  /** In words. */
  public List<String> joins() {
    return uses.joins().stream().map(Join::toString).distinct().toList();
  }
}
