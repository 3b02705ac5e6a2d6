package io.db2imcp.guard.statement;

/** The name of something in a library. Either part may be a long name or a system name. */
public record ObjectName(String library, String name) {
  @Override
  public String toString() {
    return library + "." + name;
  }
}
