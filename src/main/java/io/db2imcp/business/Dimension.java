package io.db2imcp.business;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that metrics can be split and filtered by.
 *
 * @param sources where its values are: in one table, or in each of several
 * @param format how its values hold a date, where no annotation says so
 * @param via settles a choice of joins: from each of these tables, only a join on that column leads
 *     here
 */
public record Dimension(
    String name,
    List<Source> sources,
    @Nullable DateFormat format,
    Map<TableName, String> via,
    @Nullable String description,
    Origin origin) {
  /** The values in one table: a column, or else an expression. */
  public record Source(TableName table, @Nullable String column, @Nullable SqlExpression sql) {}
}
