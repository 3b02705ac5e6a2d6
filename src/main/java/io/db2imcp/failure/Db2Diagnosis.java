package io.db2imcp.failure;

import org.jspecify.annotations.Nullable;

/** What Db2 says of a failed statement. Branch on the codes only: the texts are translated. */
public record Db2Diagnosis(
    String sqlstate, int sqlcode, @Nullable String cause, @Nullable String recovery) {
  public static final int OBJECT_NOT_FOUND = -204;
  public static final int COLUMN_NOT_IN_TABLE = -205;
  public static final int COLUMN_NOT_FOUND = -206;
  public static final int NOT_AUTHORIZED = -551;

  /**
   * Whether a stored number may be invalid. The same SQLCODE tells of overflow and division by
   * zero.
   */
  boolean mayBeInvalidNumber() {
    return sqlcode == -802 && !sqlstate.matches("22003|22012");
  }

  /** Class 42 also has the objects and columns that do not exist. */
  public boolean isSyntaxOrAccessError() {
    return sqlstate.startsWith("42");
  }

  Db2Diagnosis withAdvice(String advice) {
    return new Db2Diagnosis(
        sqlstate, sqlcode, cause, recovery == null ? advice : advice + " " + recovery);
  }

  /** For an error whose texts could quote what the caller may not see. */
  public Db2Diagnosis withoutTexts() {
    return new Db2Diagnosis(sqlstate, sqlcode, null, null);
  }
}
