package io.db2imcp.config;

/**
 * A set of tools. Three tool names occur in both DB2I and IBMI, with different arguments, so an
 * endpoint serves one.
 */
public enum Vocabulary {
  /** The tools of mcp-server-db2i, and our own. */
  DB2I,
  /** The tools of IBM's ibmi-mcp-server. */
  IBMI,
  /** The work of commands that need a system. Only the launcher can reach these. */
  COMMANDS
}
