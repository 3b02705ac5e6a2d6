package io.db2imcp.testing;

import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables of many short columns, as old ERP files have them. */
public final class WideTables {
  private WideTables() {}

  /** A new, empty library. */
  public static String library() throws SQLException {
    String name = "W" + Demo.newSuffix();
    TestSystem.demo(Map.of()).execute("CREATE SCHEMA " + name);
    return name;
  }

  /** With the column ID, from 1, and then FLD1, FLD2 and so on, which hold AB. */
  public static void create(String table, int columns, int rows) throws SQLException {
    String fields = each(columns - 1, "FLD%d CHAR(2) NOT NULL DEFAULT 'AB'", ", ");
    TestSystem.demo(Map.of())
        .execute(
            "CREATE TABLE %s (ID INTEGER, %s)".formatted(table, fields),
            "INSERT INTO %s (ID) SELECT ORDERNO FROM SALES.ORDERS WHERE ORDERNO <= %d"
                .formatted(table, rows));
  }

  /** The pattern with each number from 1 in place of %d. */
  public static String each(int count, String pattern, String between) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(between));
  }
}
