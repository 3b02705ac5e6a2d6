package io.db2imcp.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.db2imcp.testing.Demo;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Plain JDBC, as this package's tests use it. */
record Jdbc(Connection connection) implements AutoCloseable {
  static final String ENDLESS = "SELECT MAX(A.QTY + B.QTY) FROM ORDER_LINES A, ORDER_LINES B";

  static Jdbc demo() throws SQLException {
    return new Jdbc(DriverManager.getConnection(Demo.url()));
  }

  /** Each row as its values, less trailing blanks, joined by commas. */
  List<String> rows(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      statement.execute();
      ResultSet results = statement.getResultSet();
      List<String> rows = new ArrayList<>();
      while (results.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(String.valueOf(results.getString(i)).stripTrailing());
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  void execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  SQLException failure(String sql) {
    SQLException failure = catchThrowableOfType(SQLException.class, () -> rows(sql));
    assertThat((Throwable) failure).as("the failure of %s", sql).isNotNull();
    return failure;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
