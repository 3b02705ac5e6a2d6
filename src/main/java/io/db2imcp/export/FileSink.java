package io.db2imcp.export;

import io.db2imcp.failure.Failure;
import io.db2imcp.query.QueryOutcome;
import io.db2imcp.query.RowSink;
import io.db2imcp.systems.value.ResultColumn;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Takes a statement's rows into a file until that is full, and notes what went by. */
final class FileSink implements RowSink {
  private static final int BUFFER = 1 << 16;
  private static final int SAMPLE_ROWS = 5;
  private static final int ROWS_BETWEEN_CLOCK_READINGS = 100;
  private static final long NANOS_BETWEEN_REPORTS = Duration.ofSeconds(1).toNanos();

  /** What a decoder puts in place of bytes that are no character. */
  private static final char LOST = '\uFFFD';

  private final ExportRequest request;
  private final CountingOutputStream out;
  private final long maxBytes;
  private final List<List<@Nullable Object>> sample = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<String> withLostCharacters = new LinkedHashSet<>();
  private List<ResultColumn> columns = List.of();
  private @Nullable RowFile file;
  private int count;
  private boolean full;
  private long nextReport = System.nanoTime();

  FileSink(ExportRequest request, OutputStream out, long maxBytes) {
    this.request = request;
    this.out = new CountingOutputStream(new BufferedOutputStream(out, BUFFER));
    this.maxBytes = maxBytes;
  }

  @Override
  public void columns(List<ResultColumn> described) {
    Set<String> names = new HashSet<>();
    for (ResultColumn column : described) {
      if (!names.add(column.name())) {
        throw new Failure(
            Failure.Kind.BAD_PARAMS,
            "The result has more than one column named %s. Give each a name of its own with AS."
                .formatted(column.name()));
      }
    }
    columns = described;
    file = Uncheck.get(() -> request.format().open(columns, out, warnings::add));
  }

  @Override
  public boolean row(List<@Nullable Object> values) {
    full = out.getByteCount() >= maxBytes;
    if (full) {
      return false;
    }
    Uncheck.run(() -> Objects.requireNonNull(file).add(values));
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof String text && text.indexOf(LOST) >= 0) {
        withLostCharacters.add(columns.get(i).name());
      }
    }
    if (count++ < SAMPLE_ROWS) {
      sample.add(values);
    }
    if (count % ROWS_BETWEEN_CLOCK_READINGS == 0 && System.nanoTime() - nextReport >= 0) {
      request.progress().accept(count);
      nextReport = System.nanoTime() + NANOS_BETWEEN_REPORTS;
    }
    return true;
  }

  /** Completes the file, once the statement has ended. */
  Contents finish(QueryOutcome outcome) throws IOException {
    Objects.requireNonNull(file).finish();
    out.flush();
    if (outcome.cut() == QueryOutcome.Cut.ROW_LIMIT) {
      warnings.add(0, "The file was cut at the limit of %d rows; more exist.".formatted(count));
    } else if (outcome.cut() == QueryOutcome.Cut.SINK_FULL && !full) {
      warnings.add(
          0,
          "The file was cut after %d rows, because the large objects of the next row have more than %d characters. Select fewer of them, or use SUBSTR."
              .formatted(count, LONGEST_ROW));
    } else if (outcome.cut() == QueryOutcome.Cut.SINK_FULL) {
      warnings.add(
          0,
          ("The file was cut after %d rows, at the size limit of %d bytes (EXPORT_MAX_BYTES); more"
                  + " exist. Select fewer rows or columns.")
              .formatted(count, maxBytes));
    }
    if (!withLostCharacters.isEmpty()) {
      warnings.add(
          ("Characters were lost when text was decoded, and show as U+FFFD, in: %s. The column's"
                  + " CCSID may not match its data.")
              .formatted(String.join(", ", withLostCharacters)));
    }
    warnings.addAll(outcome.warnings());
    return new Contents(columns, List.copyOf(sample), outcome, List.copyOf(warnings));
  }
}
