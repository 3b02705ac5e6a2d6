package io.db2imcp.tools;

/**
 * A result, or a record beside its {@code data}, with figures that follow from those rows. The
 * result's own {@code count}, {@code rowCount} and {@code truncated} need no such help.
 */
public interface CountsRows {
  /** The same, with the figures for a result whose rows a budget will cut to this number. */
  Record cutTo(int rows);
}
