package io.db2imcp.sql;

import java.util.Set;

/** Converts between names as SQL spells them and names as the catalog holds them. */
public final class Names {
  private Names() {}

  /** Upper-cases letter by letter, so that a name keeps its length: ß does not become SS. */
  public static String fold(String name) {
    StringBuilder folded = new StringBuilder(name.length());
    name.codePoints().map(Character::toUpperCase).forEach(folded::appendCodePoint);
    return folded.toString();
  }

  /** The names or keywords in a text, which white space separates. */
  public static Set<String> setOf(String spaced) {
    return Set.of(spaced.strip().split("\\s+"));
  }

  /** The delimited form, which is safe for any name. */
  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Undoes {@link #quote}. Db2 ignores trailing blanks in a delimited name. */
  public static String unquote(String quoted) {
    return quoted.substring(1, quoted.length() - 1).replace("\"\"", "\"").stripTrailing();
  }
}
