package io.db2imcp.query;

import io.db2imcp.guard.statement.Author;
import io.db2imcp.systems.value.ResultColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a result in memory, up to a number of bytes. */
final class RowCollector implements RowSink {
  private final int maxBytes;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private List<ResultColumn> columns = List.of();
  private long bytesOfNames;
  private long bytes;

  RowCollector(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  @Override
  public void columns(List<ResultColumn> described) {
    columns = withDistinctNames(described);
    // Each row repeats the names, with quotes, colons and commas.
    bytesOfNames = 2 + columns.stream().mapToLong(c -> jsonSize(c.name()) + 2).sum();
  }

  @Override
  public boolean row(List<@Nullable Object> values) {
    bytes += bytesOfNames;
    for (Object value : values) {
      bytes += jsonSize(value);
    }
    return bytes <= maxBytes && rows.add(values);
  }

  QueryResult result(QueryOutcome outcome, Author author) {
    List<String> warnings = new ArrayList<>();
    if (outcome.cut() == QueryOutcome.Cut.ROW_LIMIT) {
      warnings.add(
          "The result was cut at the limit of %d rows; more exist. %s"
              .formatted(
                  rows.size(),
                  author == Author.CALLER
                      ? "Filter or aggregate, or raise limit."
                      : "Ask for less, if the tool's arguments allow it."));
    } else if (outcome.cut() == QueryOutcome.Cut.SINK_FULL) {
      warnings.add(
          ("The result was cut after %d rows, at the size limit of %d bytes"
                  + " (QUERY_MAX_RESULT_BYTES); more exist. Select fewer or shorter columns.")
              .formatted(rows.size(), maxBytes));
    }
    warnings.addAll(outcome.warnings());
    return new QueryResult(
        columns,
        rows,
        outcome.truncated(),
        outcome.updateCount(),
        outcome.skippedFilters(),
        List.copyOf(warnings));
  }

  /** The second NAME becomes NAME_2, or the next number that no column has taken. */
  private static List<ResultColumn> withDistinctNames(List<ResultColumn> columns) {
    Set<String> taken = columns.stream().map(ResultColumn::name).collect(Collectors.toSet());
    Set<String> seen = new HashSet<>();
    List<ResultColumn> distinct = new ArrayList<>();
    for (ResultColumn column : columns) {
      String name = column.name();
      if (!seen.add(name)) {
        int number = 2;
        while (!taken.add(column.name() + "_" + number)) {
          number++;
        }
        name = column.name() + "_" + number;
      }
      distinct.add(column.named(name));
    }
    return List.copyOf(distinct);
  }

  private static long jsonSize(@Nullable Object value) {
    if (!(value instanceof String text)) {
      return String.valueOf(value).length();
    }
    long size = 2;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      size += c < ' ' ? 6 : c == '"' || c == '\\' ? 2 : c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
    }
    return size;
  }
}
