package io.db2imcp.demo;

import io.db2imcp.demo.dialect.Plan;
import io.db2imcp.demo.dialect.Plan.Action;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Failure;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A Statement, behind a {@link Facade}. Only {@link #cancel} is for other threads. */
class DemoStatement {
  private record Request(String sql, Map<Integer, @Nullable Object> values) {}

  private static final AtomicLong RUNS = new AtomicLong();

  private final Job job;
  private final boolean translatesBinary;
  private final Brake brake;
  private final List<Request> batch = new ArrayList<>();
  private String preparedText = "";
  private @Nullable PreparedStatement prepared;
  private @Nullable ResultSet results;
  private int updateCount = -1;
  private int timeoutSeconds;
  private int maxRows;
  private int fetchSize;
  private boolean closed;

  DemoStatement(Job job, boolean translatesBinary) {
    this.job = job;
    this.translatesBinary = translatesBinary;
    this.brake = new Brake(job.session());
  }

  final Description describe(List<Column> columns) {
    return new Description(columns, translatesBinary);
  }

  /** Plans are cached, so each run asks again and sees any change to the objects. */
  final Plan prepare(String sql) throws SQLException {
    if (closed) {
      throw Errors.closed("statement", "HY010");
    }
    Plan plan = job.plan(sql);
    if (!plan.h2().isEmpty() && !plan.h2().equals(preparedText)) {
      job.database().catalog().refresh(plan.tables());
      PreparedStatement previous = prepared;
      prepared = job.h2().prepareStatement(plan.h2());
      preparedText = plan.h2();
      if (previous != null) {
        previous.close();
      }
    }
    return plan;
  }

  final boolean run(String sql, Map<Integer, @Nullable Object> values) throws SQLException {
    getMoreResults();
    brake.start(timeoutSeconds);
    Plan plan = prepare(sql);
    if (values.size() != plan.markers().size()) {
      throw Db2Error.MARKER_COUNT.with();
    }
    job.begin(plan);
    int count = 0;
    switch (plan.action()) {
      case QUERY, CALL -> {
        ResultSet rows = brake.guard(bound(plan, values)::executeQuery);
        results =
            Facade.of(
                ResultSet.class,
                new DemoResults(rows, describe(plan.columns()), plan.fallible(), brake, maxRows));
        return true;
      }
      case CHANGE -> {
        PreparedStatement change = bound(plan, values);
        count =
            job.change(
                Objects.requireNonNull(plan.target()), () -> brake.guard(change::executeUpdate));
      }
      case SET_SCHEMA -> {
        try (ResultSet name = bound(plan, values).executeQuery()) {
          name.next();
          job.setSchema(name.getString(1).strip());
        }
      }
      case COMMAND -> {
        try (ResultSet command = bound(plan, values).executeQuery()) {
          command.next();
          new Commands(job.database().dictionary(), job.session())
              .run(Objects.toString(command.getString(1), "").strip());
        }
      }
      case DEFINE -> job.database().define(sql, job.schema());
      case COMMIT -> job.commit();
      case ROLLBACK -> job.rollback();
    }
    updateCount = count;
    return false;
  }

  private PreparedStatement bound(Plan plan, Map<Integer, @Nullable Object> values)
      throws SQLException {
    PreparedStatement h2 = Objects.requireNonNull(prepared);
    for (int i = 0; i < plan.bindings().size(); i++) {
      int marker = plan.bindings().get(i);
      h2.setObject(
          i + 1, marker == Plan.RUN_NUMBER ? (Object) RUNS.incrementAndGet() : values.get(marker));
    }
    return h2;
  }

  final ResultSet query(String sql, Map<Integer, @Nullable Object> values) throws SQLException {
    if (!givesRows(sql)) {
      throw Failure.ofDriver("Cursor state not valid: the statement gives no rows.", "24000");
    }
    run(sql, values);
    return Objects.requireNonNull(results);
  }

  final int update(String sql, Map<Integer, @Nullable Object> values) throws SQLException {
    if (givesRows(sql)) {
      throw Failure.ofDriver("Cursor state not valid: the statement gives rows.", "24000");
    }
    run(sql, values);
    return updateCount;
  }

  private boolean givesRows(String sql) {
    Action action = job.plan(sql).action();
    return action == Action.QUERY || action == Action.CALL;
  }

  final void enqueue(String sql, Map<Integer, @Nullable Object> values) {
    batch.add(new Request(sql, values));
  }

  public boolean execute(String sql) throws SQLException {
    return run(sql, Map.of());
  }

  public ResultSet executeQuery(String sql) throws SQLException {
    return query(sql, Map.of());
  }

  public int executeUpdate(String sql) throws SQLException {
    return update(sql, Map.of());
  }

  public void addBatch(String sql) {
    enqueue(sql, Map.of());
  }

  public void clearBatch() {
    batch.clear();
  }

  public int[] executeBatch() throws SQLException {
    List<Request> requests = List.copyOf(batch);
    batch.clear();
    int[] counts = new int[requests.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = update(requests.get(i).sql(), requests.get(i).values());
    }
    return counts;
  }

  public @Nullable ResultSet getResultSet() {
    return results;
  }

  public int getUpdateCount() {
    return updateCount;
  }

  public long getLargeUpdateCount() {
    return updateCount;
  }

  public boolean getMoreResults() throws SQLException {
    return getMoreResults(PreparedStatement.CLOSE_CURRENT_RESULT);
  }

  public boolean getMoreResults(int current) throws SQLException {
    if (results != null && current != PreparedStatement.KEEP_CURRENT_RESULT) {
      results.close();
    }
    results = null;
    updateCount = -1;
    return false;
  }

  public void cancel() {
    brake.pull();
  }

  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  public void setQueryTimeout(int seconds) {
    timeoutSeconds = seconds;
  }

  public int getMaxRows() {
    return maxRows;
  }

  public void setMaxRows(int rows) {
    maxRows = rows;
  }

  public int getFetchSize() {
    return fetchSize;
  }

  public void setFetchSize(int rows) {
    fetchSize = rows;
  }

  /** Asks a pool not to cache this statement: the demo caches its translation. */
  public boolean isPoolable() {
    return false;
  }

  public boolean isClosed() {
    return closed;
  }

  public void close() throws SQLException {
    closed = true;
    brake.release();
    getMoreResults();
    if (prepared != null) {
      prepared.close();
    }
  }
}
