package io.db2imcp.sql;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** Converts between names as SQL spells them and names as the catalog holds them. */
public final class Names {
  private Names() {}

  /** A plain name as the catalog holds it. In CCSID 297 the @ of a name reads as à, which stays. */
  public static String fold(String name) {
    return map(name, letter -> letter == 'à' ? letter : Character.toUpperCase(letter));
  }

  /** What a folded name can stand for: itself, or outside CCSID 297 the name with a capital À. */
  public static List<String> readings(String folded) {
    return folded.indexOf('à') < 0 ? List.of(folded) : List.of(folded, folded.replace('à', 'À'));
  }

  /** Whether a folded name stands for an object with these names. */
  public static boolean names(String folded, String name, String systemName) {
    List<String> readings = readings(folded);
    return readings.contains(name) || readings.contains(systemName);
  }

  /** As Db2's UPPER does it: letter by letter, so that ß does not become SS. */
  public static String upper(String text) {
    return map(text, Character::toUpperCase);
  }

  private static String map(String name, IntUnaryOperator letters) {
    if (isUpperAscii(name)) {
      return name;
    }
    StringBuilder folded = new StringBuilder(name.length());
    name.codePoints().map(letters).forEach(folded::appendCodePoint);
    return folded.toString();
  }

  /** Most names and keywords are, and each is folded many times in a call. */
  private static boolean isUpperAscii(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) >= 'a') {
        return false;
      }
    }
    return true;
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
