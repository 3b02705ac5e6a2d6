package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import java.util.regex.Pattern;

/** Writes the catalog's names as they must be typed. */
public final class Spelling {
  /** A name that is sent without quotes. The bytes of other legal characters vary by CCSID. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Z][A-Z0-9_]*");

  private Spelling() {}

  /** For SQL. $, # and @ and national letters are plain only in some CCSIDs, so they get quotes. */
  public static String inSql(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : Names.quote(name);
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
