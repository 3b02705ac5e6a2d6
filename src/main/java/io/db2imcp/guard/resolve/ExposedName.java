package io.db2imcp.guard.resolve;

import io.db2imcp.sql.tree.Name;
import org.jspecify.annotations.Nullable;

/**
 * The name that qualifies the columns of a table reference.
 *
 * @param name as it stands in the FROM clause
 * @param library of a table without a correlation name
 */
public record ExposedName(Kind kind, Name name, @Nullable String library) {
  /** Where the name comes from. */
  public enum Kind {
    CORRELATION,
    TABLE,
    COMMON_TABLE
  }
}
