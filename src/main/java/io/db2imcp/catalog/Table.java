package io.db2imcp.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A row of SYSTABLES: a table, view, physical or logical file, or alias.
 *
 * @param aliasTarget null unless this is an alias
 */
public record Table(
    Library library,
    String name,
    String systemName,
    TableKind kind,
    @Nullable String text,
    @Nullable AliasTarget aliasTarget) {

  /**
   * What an alias stands for, which need not exist.
   *
   * @param remoteDatabase null when the target is on this system
   */
  public record AliasTarget(@Nullable String remoteDatabase, String library, String name) {}

  /** As {@code LIBRARY.NAME}, for people to read. */
  public String qualifiedName() {
    return library.name() + "." + name;
  }

  /** Whether this names IBM's table of one row, which everyone may read. */
  public static boolean isDummy(String library, String name) {
    return library.equals("SYSIBM") && name.equals("SYSDUMMY1");
  }
}
