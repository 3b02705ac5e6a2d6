package io.db2imcp.query;

import io.db2imcp.guard.statement.Author;
import io.db2imcp.json.Json;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.execution.Timeout;
import io.db2imcp.systems.value.ResultColumn;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes a result's rows to JSON as they arrive, up to a number of bytes. */
final class RowCollector implements RowSink {
  /**
   * The bytes of heap for each byte of rows, until the answer is written: the rows, the structured
   * form, the text form, and the message that holds both.
   */
  private static final int COPIES = 6;

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private final int maxBytes;
  private final AnswerSpace space;
  private final BooleanSupplier givesUp;
  private final List<String> rows = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();
  private List<ResultColumn> columns = List.of();

  /** For each column, what stands before its value. */
  private List<String> openings = List.of();

  private long bytesOfNames;
  private long bytes;
  private long characters;
  private long taken;
  private boolean shortOfMemory;

  RowCollector(int maxBytes, AnswerSpace space, Timeout timeout, Cancellation cancellation) {
    this.maxBytes = maxBytes;
    this.space = space;
    // The wait for memory must end before the statement's time does, which would blame the host.
    Duration patience = timeout.length().isZero() ? LONGEST_WAIT : timeout.length().dividedBy(2);
    long end = System.nanoTime() + patience.toNanos();
    givesUp = () -> cancellation.isCancelled() || System.nanoTime() - end > 0;
  }

  @Override
  public void columns(List<ResultColumn> described) {
    columns = withDistinctNames(described);
    openings = new ArrayList<>(columns.size());
    // Each row repeats the names, with quotes, colons and commas.
    bytesOfNames = 2;
    for (ResultColumn column : columns) {
      line.setLength(0);
      line.append(openings.isEmpty() ? '{' : ',');
      bytesOfNames += appendText(column.name()) + 2;
      openings.add(line.append(':').toString());
    }
  }

  @Override
  public long room() {
    return maxBytes - bytes;
  }

  @Override
  public boolean row(List<@Nullable Object> values) {
    // The row that passes the budget is still kept, so that the reply is seen not to fit, and is
    // cut with the same advice as any other.
    if (characters > space.budget()) {
      return false;
    }
    line.setLength(0);
    bytes += bytesOfNames;
    for (int i = 0; i < openings.size(); i++) {
      line.append(openings.get(i));
      bytes += append(values.get(i));
    }
    if (bytes > maxBytes || !hasMemory()) {
      return false;
    }
    characters += line.append('}').length();
    return rows.add(line.toString());
  }

  private boolean hasMemory() {
    if (taken == 0 && bytes > AnswerMemory.FREE_BYTES) {
      taken = space.memory().take(COPIES * Math.min(maxBytes, 3L * space.budget()), givesUp);
      shortOfMemory = taken == 0;
    }
    return !shortOfMemory;
  }

  /** Returns what the value counts towards the size limit. */
  private long append(@Nullable Object value) {
    if (value instanceof String text) {
      return appendText(text);
    }
    int start = line.length();
    Object exact = JsonRows.exact(value);
    if (exact instanceof String digits) {
      return appendText(digits) - 2;
    } else if (exact instanceof Long whole) {
      line.append(whole.longValue());
    } else {
      line.append(exact instanceof BigDecimal decimal ? Json.plain(decimal) : exact);
    }
    return line.length() - start;
  }

  private long appendText(String text) {
    long size = jsonSize(text);
    line.append('"');
    if (size == text.length() + 2) {
      line.append(text);
    } else {
      JsonStringEncoder.getInstance().quoteAsString(text, line);
    }
    line.append('"');
    return size;
  }

  QueryResult result(QueryOutcome outcome, Author author) {
    if (taken > 0) {
      space.memory().giveBack(Math.max(0, taken - COPIES * bytes));
    }
    List<String> warnings = new ArrayList<>();
    if (outcome.cut() == QueryOutcome.Cut.ROW_LIMIT) {
      warnings.add(
          "The result was cut at the limit of %d rows; more exist. %s"
              .formatted(
                  rows.size(),
                  author == Author.CALLER
                      ? "Filter or aggregate, or raise limit."
                      : "Ask for less, if the tool's arguments allow it."));
    } else if (shortOfMemory) {
      warnings.add(
          "The result was cut after %d rows, because other large results fill the server's memory; more exist. Ask for less, or try again shortly."
              .formatted(rows.size()));
    } else if (outcome.cut() == QueryOutcome.Cut.SINK_FULL) {
      warnings.add(
          ("The result was cut after %d rows, at the size limit of %d bytes"
                  + " (QUERY_MAX_RESULT_BYTES); more exist. Select fewer or shorter columns.")
              .formatted(rows.size(), maxBytes));
    }
    warnings.addAll(outcome.warnings());
    return new QueryResult(
        columns,
        new JsonRows(columns, rows),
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

  private static long jsonSize(String text) {
    long size = 2;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      size += c < ' ' ? 6 : c == '"' || c == '\\' ? 2 : c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
    }
    return size;
  }
}
