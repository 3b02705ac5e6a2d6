package io.db2imcp.tools.db2i;

/** Descriptions of the arguments that several tools share. */
public final class Docs {
  /** The length of the longest SQL name. */
  public static final int NAME = 128;

  public static final String SCHEMA =
      "The library (schema). Default: the system's default library.";
  public static final String TABLE = "The table, view or file, by its SQL name or its system name.";
  public static final String FILTER =
      "CUST finds names that hold it, CUST* that start with it, *LOG that end with it. Any case.";
  public static final String LIMIT = "The most rows to return. The server has a default and a cap.";
  public static final String OFFSET = "Rows to skip, to get the next page of a truncated list.";

  private Docs() {}
}
