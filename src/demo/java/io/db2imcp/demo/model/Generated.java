package io.db2imcp.demo.model;

import org.jspecify.annotations.Nullable;

/** What the database puts into a generated column whenever its row changes. */
public enum Generated {
  ROW_BEGIN("ROW BEGIN", "Q"),
  ROW_END("ROW END", "R"),
  TRANSACTION_START("TRANSACTION START ID", "X"),
  USER("( SESSION_USER )", "a"),
  JOB("( QSYS2 . JOB_NAME )", "c"),
  OPERATION("( DATA CHANGE OPERATION )", "d");

  private final String clause;
  private final String catalogCode;

  Generated(String clause, String catalogCode) {
    this.clause = clause;
    this.catalogCode = catalogCode;
  }

  /** The tokens that follow GENERATED ALWAYS AS. */
  public String clause() {
    return clause;
  }

  /** As HAS_DEFAULT spells it. */
  public String catalogCode() {
    return catalogCode;
  }

  /** As COLUMN_EXPRESSION spells it. Null for the timestamps. */
  public @Nullable String expression() {
    return clause.startsWith("(")
        ? clause.substring(2, clause.length() - 2).replace(" . ", ".")
        : null;
  }
}
