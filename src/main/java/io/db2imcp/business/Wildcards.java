package io.db2imcp.business;

import io.db2imcp.sql.Names;

/** Names in which {@code *} stands for any characters, or for none. */
public final class Wildcards {
  private Wildcards() {}

  public static boolean isPattern(String name) {
    return name.indexOf('*') >= 0;
  }

  public static boolean matches(String pattern, String name) {
    return Names.readings(pattern).stream().anyMatch(reading -> fits(reading, name));
  }

  private static boolean fits(String pattern, String name) {
    if (!isPattern(pattern)) {
      return pattern.equals(name);
    }
    String[] parts = pattern.split("\\*", -1);
    String last = parts[parts.length - 1];
    int at = name.startsWith(parts[0]) ? parts[0].length() : -1;
    for (int i = 1; at >= 0 && i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    return at >= 0 && name.length() - last.length() >= at && name.endsWith(last);
  }

  /** Whether the pattern matches a long name or its system name. */
  public static boolean matches(String pattern, String name, String systemName) {
    return matches(pattern, name) || matches(pattern, systemName);
  }
}
