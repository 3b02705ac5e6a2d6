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
    Table history = dictionary.historyOf(change.table());
    if (history != null && change.before() != null) {
      List<Object> row = new ArrayList<>(change.before());
      row.set(change.table().indexOf(Generated.ROW_END), time);
      run("INSERT INTO " + history.h2(0) + " VALUES (?" + ", ?".repeat(row.size() - 1) + ")", row);
    }
  }

  private void stamp(RowChange change) throws SQLException {
    List<String> assignments = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < change.table().columns().size(); i++) {
      Generated generated = change.table().columns().get(i).generated();
      if (generated != null) {
        assignments.add(Column.h2(i) + " = ?");
        values.add(
            switch (generated) {
              case ROW_BEGIN, TRANSACTION_START -> time;
              case ROW_END -> END_OF_TIME;
              case USER -> author.user();
              case JOB -> author.job();
              case OPERATION -> change.before() == null ? "I" : "U";
            });
      }
    }
    values.add(change.number());
    run(
        "UPDATE %s SET %s WHERE _ROWID_ = ?"
            .formatted(change.table().h2(change.member()), String.join(", ", assignments)),
        values);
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
