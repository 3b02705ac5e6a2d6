package io.db2imcp.access;

import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import java.util.List;

/**
 * The rows of a table that a role shows.
 *
 * @param written the condition, with each claim as {@code :claim.NAME}
 * @param condition the same, with a marker for each claim
 * @param claims the name behind each marker
 */
public record RowRule(
    TableName table, String written, String condition, List<String> claims, Origin origin) {

  /** The same condition, for another table. */
  public RowRule on(Table other) {
    return new RowRule(TableName.of(other), written, condition, claims, origin);
  }

  /** The condition as part of a query, which the parser and the guard can take. */
  public String over(String tableReference) {
    return "SELECT 1 FROM " + tableReference + " WHERE (" + condition + "\n)";
  }
}
