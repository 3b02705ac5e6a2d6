package io.db2imcp.demo.journal;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Generated;
import io.db2imcp.demo.model.SqlObject.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets the generated columns of changed rows, and keeps the old rows of temporal tables. */
record Versions(Connection h2, Dictionary dictionary, Author author, LocalDateTime time) {
  private static final LocalDateTime END_OF_TIME = LocalDateTime.of(9999, 12, 30, 0, 0);

  /** Returns whether it changed anything. */
  boolean keep(List<RowChange> changes) throws SQLException {
    boolean changed = false;
    for (RowChange change : changes) {
      if (change.table().columns().stream().anyMatch(column -> column.generated() != null)) {
        keepOldRow(change);
        stamp(change);
        changed = true;
      }
    }
    return changed;
  }

  private void keepOldRow(RowChange change) throws SQLException {
    Table table = change.table();
    Table history = dictionary.historyOf(table);
    if (history == null || change.before() == null) {
      return;
    }
    List<Object> row = new ArrayList<>(change.before());
    String insert =
        "INSERT INTO " + history.h2(0) + " VALUES (?" + ", ?".repeat(row.size() - 1) + ")";
    row.set(table.indexOf(Generated.ROW_END), time);
    run(insert, row);
    if (change.after() == null && dictionary.recordsDeletes(table)) {
      generatedValues(change).forEach(row::set);
      run(insert, row);
    }
  }

  private void stamp(RowChange change) throws SQLException {
    Map<Integer, Object> generated = generatedValues(change);
    List<Object> values = new ArrayList<>(generated.values());
    values.add(change.number());
    run(
        "UPDATE %s SET %s WHERE _ROWID_ = ?"
            .formatted(
                change.table().h2(change.member()),
                String.join(
                    ", ", generated.keySet().stream().map(i -> Column.h2(i) + " = ?").toList())),
        values);
  }

  /** By the index of the column. */
  private Map<Integer, Object> generatedValues(RowChange change) {
    Map<Integer, Object> values = new TreeMap<>();
    for (int i = 0; i < change.table().columns().size(); i++) {
      Generated generated = change.table().columns().get(i).generated();
      if (generated != null) {
        values.put(
            i,
            switch (generated) {
              case ROW_BEGIN, TRANSACTION_START -> time;
              case ROW_END -> change.after() == null ? time : END_OF_TIME;
              case USER -> author.user();
              case JOB -> author.job();
              case OPERATION -> change.before() == null ? "I" : change.after() == null ? "D" : "U";
            });
      }
    }
    return values;
  }

  private void run(String sql, List<Object> values) throws SQLException {
    try (PreparedStatement statement = h2.prepareStatement(sql)) {
      for (int i = 0; i < values.size(); i++) {
        statement.setObject(i + 1, values.get(i));
      }
      statement.execute();
    }
  }
}
