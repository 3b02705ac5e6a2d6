package io.db2imcp.query;

import io.db2imcp.guard.CheckedQuery;
import io.db2imcp.query.QueryOutcome.Cut;
import io.db2imcp.session.Session;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.ResultCursor;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place where a checked statement reaches a system. */
@ApplicationScoped
public class StatementRunner {
  /**
   * What the system did.
   *
   * @param updateCount null if the statement had a result
   */
  public record Delivery(
      int rowCount, Cut cut, @Nullable Long updateCount, List<ResultCursor.Loss> losses) {
    Delivery withLosses(List<ResultCursor.Loss> others) {
      return new Delivery(rowCount, cut, updateCount, others);
    }
  }

  @Masked
  public Delivery run(
      CheckedQuery query,
      Session session,
      List<? extends @Nullable Object> values,
      QueryLimits limits,
      RowSink sink) {
    // One row more than the limit shows whether there are more.
    BoundSql sent = new BoundSql(query.text(limits.maxRows() + 1L), query.rules().merge(values));
    return session
        .system()
        .client(session.identity(), session.cancellation())
        .limitedTo(limits.timeout(), limits.maxLobLength())
        .execute(
            sent,
            query.effects(),
            query.basis().premises().proviso(),
            cursor -> deliver(cursor, limits.maxRows(), sink),
            count -> new Delivery(0, Cut.NONE, count, List.of()));
  }

  private static Delivery deliver(ResultCursor cursor, int maxRows, RowSink sink)
      throws SQLException {
    sink.columns(cursor.columns());
    int count = 0;
    Cut cut = Cut.NONE;
    while (cut == Cut.NONE && cursor.next()) {
      if (count == maxRows) {
        cut = Cut.ROW_LIMIT;
      } else if (offer(cursor, sink)) {
        count++;
      } else {
        cut = Cut.SINK_FULL;
      }
    }
    return new Delivery(count, cut, null, cursor.losses());
  }

  private static boolean offer(ResultCursor cursor, RowSink sink) throws SQLException {
    List<@Nullable Object> row = cursor.rowWithin(sink.room(), sink::masks);
    return row != null && sink.row(row);
  }
}
