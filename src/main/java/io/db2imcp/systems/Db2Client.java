package io.db2imcp.systems;

import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.execution.Execution;
import io.db2imcp.systems.execution.StatementEffects;
import io.db2imcp.systems.execution.Timeout;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Markers;
import io.db2imcp.systems.value.ResultCursor;
import io.db2imcp.systems.value.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends one call's statements to a system, with no guard and no mask, so only the catalog and the
 * query package's runner may use one. Each statement borrows a connection of its own, ends by the
 * system's deadline or the call's cancellation, and fails with a {@link Failure}.
 */
public final class Db2Client {
  /** Consumes a result. It runs on a worker thread, outside the request's CDI scope. */
  public interface Reader<T> {
    T read(ResultCursor cursor) throws SQLException;
  }

  /** Reads the description of a result. */
  public interface Describer<T> {
    T read(ResultSetMetaData result) throws SQLException;
  }

  private final Db2System system;
  private final HostIdentity identity;
  private final Cancellation cancellation;
  private final Timeout timeout;
  private final int maxLobLength;

  Db2Client(
      Db2System system,
      HostIdentity identity,
      Cancellation cancellation,
      Timeout timeout,
      int maxLobLength) {
    this.system = system;
    this.identity = identity;
    this.cancellation = cancellation;
    this.timeout = timeout;
    this.maxLobLength = maxLobLength;
  }

  /** A client for the same call, under other limits. */
  public Db2Client limitedTo(Timeout otherTimeout, int otherLobLength) {
    return new Db2Client(system, identity, cancellation, otherTimeout, otherLobLength);
  }

  public Db2System system() {
    return system;
  }

  public <T> T read(BoundSql sql, Reader<T> reader) {
    return execute(
        sql,
        StatementEffects.READ,
        null,
        reader,
        count -> {
          throw new IllegalStateException("A query has no update count");
        });
  }

  /**
   * Runs a statement of any kind.
   *
   * @param reader is given its result; of a procedure, the first
   * @param counter is given the number of rows changed, if it has no result
   */
  public <T> T execute(
      BoundSql sql,
      StatementEffects effects,
      @Nullable Proviso proviso,
      Reader<T> reader,
      LongFunction<T> counter) {
    return system.run(
        sql.text(),
        effects,
        (statement, execution) -> {
          Markers.bind(statement, sql.values());
          if (effects.writes() && !statement.execute()) {
            return counter.apply(Math.max(0, statement.getUpdateCount()));
          }
          try (ResultSet results =
              effects.writes() ? statement.getResultSet() : statement.executeQuery()) {
            if (proviso != null) {
              check(proviso, execution);
            }
            execution.beginReading();
            return reader.read(new ResultCursor(results, maxLobLength, execution::isStopped));
          }
        },
        this);
  }

  /** Reads all rows into memory, so it is for our own statements whose size is bounded. */
  public <T> List<T> list(BoundSql sql, Function<Row, T> mapper) {
    return read(sql, cursor -> rows(cursor, mapper));
  }

  /**
   * Reads a file that a procedure writes to QTEMP, which only its own connection can see.
   *
   * @param cleanUp deletes the file. If it fails, the connection is ended, so that no later caller
   *     can read the file
   */
  public <T> List<T> listBetween(
      BoundSql call, BoundSql query, BoundSql cleanUp, Function<Row, T> mapper) {
    return system.run(
        call.text(),
        StatementEffects.READ,
        (statement, execution) -> {
          try {
            Markers.bind(statement, call.values());
            statement.execute();
            try (PreparedStatement read = execution.prepareBeside(query.text())) {
              Markers.bind(read, query.values());
              try (ResultSet results = read.executeQuery()) {
                return rows(new ResultCursor(results, maxLobLength, execution::isStopped), mapper);
              }
            }
          } finally {
            try (PreparedStatement last = execution.prepareBeside(cleanUp.text())) {
              Markers.bind(last, cleanUp.values());
              last.execute();
            } catch (SQLException e) {
              execution.discardConnection();
            }
          }
        },
        this);
  }

  private void check(Proviso proviso, Execution<?> execution) throws SQLException {
    try (PreparedStatement query = execution.prepareBeside(proviso.sql().text())) {
      Markers.bind(query, proviso.sql().values());
      try (ResultSet results = query.executeQuery()) {
        proviso
            .check()
            .accept(
                rows(new ResultCursor(results, maxLobLength, execution::isStopped), row -> row));
      }
    }
  }

  private static <T> List<T> rows(ResultCursor cursor, Function<Row, T> mapper)
      throws SQLException {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < cursor.columns().size(); i++) {
      positions.put(cursor.columns().get(i).name(), i);
    }
    List<T> rows = new ArrayList<>();
    while (cursor.next()) {
      rows.add(mapper.apply(new Row(positions, cursor.row())));
    }
    return List.copyOf(rows);
  }

  /** Waits for another call's statement, until this call is cancelled or its timeout has passed. */
  public void await(CompletableFuture<?> other) {
    cancellation.await(other, timeout);
  }

  /** Has Db2 describe the result of a query without running it. */
  public <T> T describe(String sql, Describer<T> describer) {
    return system.run(
        sql,
        StatementEffects.READ,
        (statement, execution) -> describer.read(statement.getMetaData()),
        this);
  }

  /** Has Db2 check a statement without running it. */
  public void prepare(String sql) {
    system.<Boolean>run(sql, StatementEffects.READ, (statement, execution) -> true, this);
  }

  public HostIdentity identity() {
    return identity;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  Timeout timeout() {
    return timeout;
  }
}
