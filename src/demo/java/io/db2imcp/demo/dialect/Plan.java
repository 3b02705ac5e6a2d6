package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.SqlObject.Table;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A translated statement.
 *
 * @param h2 empty when the action needs no H2 statement
 * @param fallible the columns that turn null on bad data. For each, in this order, H2 gives one
 *     more column, which is true where that happened.
 * @param bindings for each H2 parameter, the index of the caller's marker, or {@link #RUN_NUMBER}
 * @param tables every table that is read, however deeply
 * @param target the table that is changed
 * @param summaries queries that run by themselves, by the names that {@code h2} gives them
 */
public record Plan(
    Action action,
    String h2,
    List<Column> columns,
    List<Integer> fallible,
    List<DataType> markers,
    List<Integer> bindings,
    List<Table> tables,
    @Nullable Table target,
    Map<String, String> summaries) {
  /** A number that differs at each run, so that H2 does not reuse what a summary gave before. */
  public static final int RUN_NUMBER = -1;

  private static final Pattern REREAD_QUERY = Pattern.compile("(?<!FROM )\\((SELECT|WITH) ");

  /**
   * Whether rows are made as they are fetched. H2 then caches no inner query, so a statement that
   * may read one repeatedly has its result made at once, on disk if it is large.
   */
  public boolean streams() {
    return summaries.isEmpty() && !REREAD_QUERY.matcher(h2).find();
  }

  /** What a statement does. For SET_SCHEMA, H2 gives the name, and for COMMAND, its CL text. */
  public enum Action {
    QUERY,
    CALL,
    CHANGE,
    DEFINE,
    SET_SCHEMA,
    COMMAND,
    COMMIT,
    ROLLBACK
  }
}
