package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A group of built-in tools that show a kind of data which the others do not. It is off until
 * {@code DB2I_TOOLSETS} names it, and under a policy a role must name it as well.
 */
public enum BuiltInToolset {
  DEVELOPMENT,
  HISTORY,
  OPERATIONS;

  public static final String SETTING = "DB2I_TOOLSETS";

  /**
   * What a role writes before the name of such a toolset, or of one of its tools. No name in a YAML
   * file has this prefix, so a role that names a site's own tool or toolset never gains one of
   * ours.
   */
  public static final String PREFIX = "builtin:";

  static Set<BuiltInToolset> read(SettingSource source) {
    List<String> words = SettingSource.wordsOf(BuiltInToolset.class);
    return source
        .list(
            SETTING,
            "(?i)none|" + String.join("|", words),
            "none, or a list of " + String.join(", ", words))
        .stream()
        .filter(word -> !word.equalsIgnoreCase("none"))
        .map(word -> valueOf(word.toUpperCase(Locale.ROOT)))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** What stands for all its tools in a list of tools. */
  public String selector() {
    return PREFIX + name().toLowerCase(Locale.ROOT);
  }
}
