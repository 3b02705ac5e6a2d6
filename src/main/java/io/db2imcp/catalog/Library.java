package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import java.util.Set;

/** A library under both of its names. Either works in SQL; they differ only for a long name. */
public record Library(String name, String systemName) {
  public static final Set<String> IBMS =
      Set.of("QSYS", "QSYS2", "SYSPROC", "SYSIBMADM", "SYSTOOLS", "SYSIBM", "SYSFUN", "DB2MQ");

  /** Whether a library holds IBM's catalog, functions or services. */
  public static boolean isIbms(String name) {
    return IBMS.contains(name);
  }

  public boolean isNamed(String candidate) {
    return Names.names(candidate, name, systemName);
  }
}
