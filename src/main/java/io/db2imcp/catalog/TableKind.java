package io.db2imcp.catalog;

import io.db2imcp.failure.Failure;
import java.util.List;

/** The kinds of object that a query can read from. */
public enum TableKind {
  TABLE("T"),
  PHYSICAL_FILE("P"),
  MATERIALIZED_QUERY_TABLE("M"),
  VIEW("V"),
  LOGICAL_FILE("L"),
  ALIAS("A");

  public static final List<TableKind> ALL = List.of(values());

  private final String code;

  TableKind(String code) {
    this.code = code;
  }

  static TableKind of(String code) {
    return ALL.stream()
        .filter(kind -> kind.code.equals(code))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(Failure.Kind.OTHER, "The catalog has an unknown table type: " + code));
  }

  /** The letter in SYSTABLES.TABLE_TYPE. */
  public String code() {
    return code;
  }

  /** Whether it is built on nothing else. */
  public boolean isTableOrPhysicalFile() {
    return this == TABLE || this == PHYSICAL_FILE;
  }

  /** Whether it shows the rows of other files and has none of its own. */
  public boolean isViewOrLogicalFile() {
    return this == VIEW || this == LOGICAL_FILE;
  }
}
