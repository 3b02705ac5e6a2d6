package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.guard.statement.SubmittedSql;
import java.util.List;

/**
 * The statement that answers a question, and the definitions that went into it.
 *
 * @param sql without markers
 * @param joins in words
 */
public record Plan(
    String sql,
    List<Metric> metrics,
    List<DimensionFacts> dimensions,
    List<Filter> filters,
    List<String> joins) {
  /** It has no more rights than a statement of the caller's own, whoever wrote its parts. */
  public SubmittedSql statement() {
    return SubmittedSql.byServer(sql);
  }

  /** A filter that was applied. */
  public record Filter(String table, String sql) {}
}
