package io.db2imcp.demo.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.h2.engine.Session;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Functions that H2 calls to read a {@link Lateral}, named as those of {@link BuiltIns} are. */
public final class LateralRows {
  private record Answer(List<Value> arguments, List<Value[]> rows) {}

  /**
   * @param answers the latest answer to each query, since each cell asks again
   */
  private record Run(Plan plan, Map<String, Answer> answers) {}

  private static final Map<Session, Run> RUNS = Collections.synchronizedMap(new WeakHashMap<>());

  private LateralRows() {}

  public static int lateralCount(Connection h2, String query, Value... arguments)
      throws SQLException {
    return rows(h2, query, List.of(arguments)).size();
  }

  public static Value lateralCell(
      Connection h2, @Nullable Integer row, int column, String query, Value... arguments)
      throws SQLException {
    return row == null
        ? ValueNull.INSTANCE
        : rows(h2, query, List.of(arguments)).get(row - 1)[column];
  }

  /** This and the next are deterministic, so that H2 may keep what a subquery makes of them. */
  public static int summaryCount(Connection h2, String name, Value run) throws SQLException {
    return lateralCount(h2, name, run);
  }

  public static Value summaryCell(
      Connection h2, @Nullable Integer row, int column, String name, Value run)
      throws SQLException {
    return lateralCell(h2, row, column, name, run);
  }

  /** To be called before each statement, which may see other data. */
  public static void begin(Session session, Plan plan) {
    RUNS.put(session, new Run(plan, new HashMap<>()));
  }

  private static List<Value[]> rows(Connection h2, String query, List<Value> arguments)
      throws SQLException {
    Run run = Objects.requireNonNull(RUNS.get(((JdbcConnection) h2).getSession()));
    Map<String, Answer> answers = run.answers();
    Answer latest = answers.get(query);
    if (latest != null && latest.arguments().equals(arguments)) {
      return latest.rows();
    }
    List<Value[]> rows = new ArrayList<>();
    try (PreparedStatement statement =
        h2.prepareStatement(run.plan().summaries().getOrDefault(query, query))) {
      for (int i = 0; i < statement.getParameterMetaData().getParameterCount(); i++) {
        statement.setObject(i + 1, arguments.get(i));
      }
      JdbcResultSet results = (JdbcResultSet) statement.executeQuery();
      while (results.next()) {
        rows.add(results.getResult().currentRow());
      }
    }
    answers.put(query, new Answer(arguments, rows));
    return rows;
  }
}
