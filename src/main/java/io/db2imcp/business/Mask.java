package io.db2imcp.business;

import io.db2imcp.catalog.Column;
import java.util.Locale;

/**
 * A column whose values are hidden.
 *
 * @param table may be a pattern
 * @param column its long name, its system name, or a pattern for either
 */
public record Mask(TableName table, String column, Rule rule, Origin origin) {
  public boolean isPattern() {
    return table.isPattern() || Wildcards.isPattern(column);
  }

  public boolean matches(Column other) {
    return Wildcards.matches(column, other.name(), other.systemName());
  }

  /** How much of a value is left. In lower case, it is the word in the YAML. */
  public enum Rule {
    REDACT,
    LAST4;

    /** As results and logs write it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
