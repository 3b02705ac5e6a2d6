package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.PersonalColumns;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryLimits;
import io.db2imcp.query.RowSink;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.session.Session;
import io.db2imcp.systems.execution.Timeout;
import io.db2imcp.systems.value.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads rows for a draft through the guard, so that allowlists and masks bind it too. */
record RowReader(Session session, Queries queries) {
  private static final int LONGEST_VALUE = 1000;

  List<List<@Nullable Object>> rows(String sql, int maxRows) {
    return queries.collect(session, SubmittedSql.byServer(sql), maxRows).rows();
  }

  /** The first rows, as text without trailing blanks. */
  List<List<@Nullable String>> texts(Table table, List<Column> columns, int maxRows) {
    String sql =
        "SELECT %s FROM %s"
            .formatted(
                columns.stream().map(Literals::name).collect(Collectors.joining(", ")),
                Literals.name(table));
    List<List<@Nullable String>> texts = new ArrayList<>();
    RowSink sink =
        new RowSink() {
          @Override
          public void columns(List<ResultColumn> described) {}

          @Override
          public boolean row(List<@Nullable Object> values) {
            List<@Nullable String> own = new ArrayList<>();
            values.forEach(
                value -> own.add(value == null ? null : value.toString().stripTrailing()));
            return texts.add(own);
          }
        };
    // The size limit of a reply would cut a wide file's sample, or a code file, short.
    queries.stream(
        session,
        SubmittedSql.byServer(sql),
        new QueryLimits(maxRows, Timeout.ofQueries(session.settings()), LONGEST_VALUE),
        sink);
    return texts;
  }

  /** The columns that a draft may read and name: not masked, and not about to be. */
  List<Column> readable(Table table) {
    Set<Column> masked = masked(table);
    return session.unfilteredCatalog().columns(table).stream()
        .filter(column -> !masked.contains(column))
        .filter(column -> PersonalColumns.of(column).isEmpty())
        .toList();
  }

  Set<Column> masked(Table table) {
    return queries.maskedColumns(session, table).keySet();
  }
}
