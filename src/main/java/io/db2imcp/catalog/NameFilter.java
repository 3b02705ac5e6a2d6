package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a caller is looking for, as an upper-case LIKE pattern. */
public record NameFilter(String pattern) {
  public NameFilter {
    pattern = Names.upper(pattern);
  }

  /**
   * CUST finds names that hold it; CUST*, *LOG and ORD*FILE anchor it. With a % it is a LIKE
   * pattern already.
   */
  public static NameFilter parse(@Nullable String typed) {
    String text = typed == null ? "" : Names.fold(typed.strip());
    if (text.contains("%")) {
      return new NameFilter(text);
    }
    if (text.contains("*")) {
      return new NameFilter(text.replace('*', '%'));
    }
    return new NameFilter(text.isEmpty() ? "%" : "%" + text + "%");
  }

  /** What LIKE would say, for a text that has been read already. */
  public boolean matches(String text) {
    return FilenameUtils.wildcardMatch(
        Names.upper(text.stripTrailing()), pattern.replace('%', '*').replace('_', '?'));
  }

  public boolean matchesEverything() {
    return pattern.matches("%+");
  }
}
