package io.db2imcp.guard.statement;

/** Who wrote a statement. The allowlist, masks and row rules bind every author alike. */
public enum Author {
  /** Whoever called the tool. Only this author is warned of row filters left out. */
  CALLER,
  /** The operator, in a YAML file. A routine that it names is thereby allowed in it. */
  OPERATOR,
  /** One of our tools, from the caller's arguments. It may do no more than a caller's. */
  SERVER
}
