package io.db2imcp.guard.statement;

/** What a tool lets its statement do, beyond an ordinary query. */
public enum Permit {
  /** Change data, or anything else that the data source permits. */
  WRITE,
  /**
   * Give a masked column to COUNT. Only for a profile of a whole table: under a condition of the
   * caller's choosing, a distinct count would tell which hidden values are equal.
   */
  COUNT_MASKED
}
