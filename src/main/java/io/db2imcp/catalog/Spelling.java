package io.db2imcp.catalog;

import io.db2imcp.sql.Names;

/** Writes the catalog's names as they must be typed. */
public final class Spelling {
  private Spelling() {}

  /** For SQL. $, # and @ and national letters are plain only in some CCSIDs, so they get quotes. */
  public static String inSql(String name) {
    return name.matches("[A-Z][A-Z0-9_]*") ? name : Names.quote(name);
  }

  public static String inSql(String library, String name) {
    return inSql(library) + "." + inSql(name);
  }

  /**
   * As the system lists a name, and as its services take one: with quotes only where it needs them.
   */
  public static String ofSystemName(String name) {
    return name.matches("(?![0-9_.])[A-Z0-9_.$#@\\P{ASCII}]+") ? name : Names.quote(name);
  }
}
