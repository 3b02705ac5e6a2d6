package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads rows for a draft through the guard, so that allowlists and masks bind it too. */
record RowReader(Session session, Queries queries) {
  List<List<@Nullable Object>> rows(String sql, int maxRows) {
    return queries.collect(session, SubmittedSql.byServer(sql), maxRows).rows();
  }

  Set<Column> masked(Table table) {
    return queries.maskedColumns(session, table).keySet();
  }
}
