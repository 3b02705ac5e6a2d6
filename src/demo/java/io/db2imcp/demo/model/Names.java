package io.db2imcp.demo.model;

import java.util.function.IntUnaryOperator;

/** How Db2 spells names. */
public final class Names {
  private Names() {}

  /** A plain name as the catalog holds it. à stays: it is the @ of CCSID 297. */
  public static String fold(String name) {
    return map(name, letter -> letter == 'à' ? letter : Character.toUpperCase(letter));
  }

  /** Upper case that keeps the length: ß does not become SS. */
  public static String upper(String text) {
    return map(text, Character::toUpperCase);
  }

  private static String map(String text, IntUnaryOperator change) {
    int[] letters = text.codePoints().map(change).toArray();
    return new String(letters, 0, letters.length);
  }

  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The name in quotes only if it needs them. */
  public static String spell(String name) {
    return name.matches("[\\p{Lu}$#@][\\p{Lu}\\d$#@_]*") ? name : quote(name);
  }
}
