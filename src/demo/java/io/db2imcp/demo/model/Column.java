package io.db2imcp.demo.model;

import org.jspecify.annotations.Nullable;

/**
 * A column of a file or of a result, or a parameter of a routine.
 *
 * @param name empty for an unnamed expression
 * @param defaultValue as Db2 SQL text
 * @param identity ALWAYS or BY DEFAULT
 * @param hidden whether a star leaves it out
 * @param nullIsBlanks whether a stored null stands for the blanks that an old zoned field can hold
 */
public record Column(
    String name,
    String systemName,
    DataType type,
    boolean nullable,
    @Nullable String defaultValue,
    @Nullable String identity,
    boolean hidden,
    @Nullable Generated generated,
    boolean nullIsBlanks) {
  public static Column of(String name, DataType type, boolean nullable) {
    return new Column(name, name, type, nullable, null, null, false, null, false);
  }

  public boolean isCalled(String other) {
    return name.equals(other) || systemName.equals(other);
  }

  public Column withSystemName(String other) {
    return new Column(
        name, other, type, nullable, defaultValue, identity, hidden, generated, nullIsBlanks);
  }

  /**
   * H2's name for the column at this index. Not C1: H2 gives that name to any long expression, and
   * would take one in GROUP BY for the column.
   */
  public static String h2(int index) {
    return "K" + (index + 1);
  }
}
