package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.statistics.ProfileQuery;
import io.db2imcp.catalog.statistics.Statistics;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.tools.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The most frequent values of the columns that hold codes, such as a status or a country. */
record FrequentValues(Queries queries, Call call, ProfileQuery scan) {
  private static final Set<String> CODE_TYPES =
      Set.of("CHAR", "VARCHAR", "GRAPHIC", "VARG", "SMALLINT", "INTEGER", "DECIMAL", "NUMERIC");
  private static final int LONGEST_CODE = 40;
  private static final int MOST_CODES = 100;
  private static final int SHOWN = 10;

  /** Each statement reads the table, so columns share one while their combinations stay few. */
  private static final int MOST_GROUPS = 10_000;

  record Value(String value, long count) {}

  /**
   * @param totals the one row of the scan
   */
  Map<Column, List<Value>> of(Map<String, @Nullable Object> totals) {
    Map<Column, List<Value>> found = new HashMap<>();
    List<Column> together = new ArrayList<>();
    long groups = 1;
    for (Column column : scan.columns()) {
      Statistics.OfColumn statistics = scan.statistics(column, totals);
      long distinct = Objects.requireNonNullElse(statistics.distinctValues(), 0L);
      if (!mayHoldCodes(column)
          || distinct == 0
          || distinct > Math.min(MOST_CODES, scan.rows(totals) / 2)) {
        continue;
      }
      // Null is a group too.
      if (groups * (distinct + 1) > MOST_GROUPS) {
        found.putAll(count(together));
        together.clear();
        groups = 1;
      }
      together.add(column);
      groups *= distinct + 1;
    }
    if (!together.isEmpty()) {
      found.putAll(count(together));
    }
    return found;
  }

  private boolean mayHoldCodes(Column column) {
    return !scan.withheld().contains(column)
        && CODE_TYPES.contains(column.dataType())
        && Objects.requireNonNullElse(column.scale(), 0) == 0
        && Objects.requireNonNullElse(column.length(), 0) <= LONGEST_CODE;
  }

  private Map<Column, List<Value>> count(List<Column> columns) {
    QueryResult result =
        queries.collect(call.session(), SubmittedSql.byServer(scan.groups(columns)), MOST_GROUPS);
    if (result.truncated()) {
      call.warn(
          "Some columns have too many values to count the most frequent. Name fewer columns.");
      return Map.of();
    }
    List<Map<String, @Nullable Object>> rows = List.copyOf(result.json());
    return columns.stream()
        .collect(Collectors.toMap(column -> column, column -> mostFrequent(column, rows)));
  }

  private List<Value> mostFrequent(Column column, List<Map<String, @Nullable Object>> groups) {
    Map<String, Long> counts = new HashMap<>();
    for (Map<String, @Nullable Object> group : groups) {
      String value = scan.value(column, group);
      if (value != null) {
        counts.merge(value, scan.rows(group), Long::sum);
      }
    }
    return counts.entrySet().stream()
        .map(count -> new Value(count.getKey(), count.getValue()))
        .sorted(Comparator.comparingLong(Value::count).reversed().thenComparing(Value::value))
        .limit(SHOWN)
        .toList();
  }
}
