package io.db2imcp.audit;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the answered calls and the downloads that read a column, in constant memory. */
public final class ColumnSearch {
  /**
   * One call or download that read the column.
   *
   * @param via the tool, with the SQLCODE if Db2 failed, or for a download the event and the
   *     address that it went to
   * @param masked whether every column that matched was masked
   */
  public record Match(
      String time,
      String identity,
      String subject,
      String system,
      String via,
      String rows,
      boolean masked) {}

  /**
   * What to look for.
   *
   * @param column {@code LIBRARY.TABLE.COLUMN} in any case, or {@code LIBRARY.TABLE.*}
   * @param since null for all records
   * @param user an identity or a subject, in any case; null for everybody
   */
  public record Question(String column, @Nullable Instant since, @Nullable String user) {
    private boolean covers(JsonNode record) {
      return (user == null
              || user.equalsIgnoreCase(text(record, "identity"))
              || user.equalsIgnoreCase(text(record, "subject")))
          && (since == null || !isBefore(text(record, "time"), since));
    }

    /** A record whose time was damaged is listed, not hidden. */
    private static boolean isBefore(String time, Instant limit) {
      try {
        return Instant.parse(time).isBefore(limit);
      } catch (DateTimeParseException e) {
        return false;
      }
    }
  }

  /**
   * An answered call that may have read the column, since not all its columns are known.
   *
   * @param place the file and line of its record
   */
  public record Unfollowed(String time, String identity, String via, String place) {}

  private ColumnSearch() {}

  /**
   * Goes through the files, oldest first, and hands over each match as it is found.
   *
   * @return the number of lines that are not records, not counting those that a crash cut short
   */
  public static long find(
      Question question,
      Collection<Path> files,
      IOConsumer<Match> listener,
      Consumer<Unfollowed> doubts)
      throws IOException {
    Map<Path, String> firstTimes = new HashMap<>();
    for (Path file : files) {
      try (TrailReader reader = new TrailReader(file)) {
        TrailReader.Line first = reader.next();
        firstTimes.put(file, first == null ? "" : text(first.json(), "time"));
      }
    }
    long unread = 0;

    List<Path> oldestFirst = new ArrayList<>(files);
    oldestFirst.sort(
        Comparator.<Path, String>comparing(firstTimes::get).thenComparing(file -> file));
    for (Path file : oldestFirst) {
      try (TrailReader reader = new TrailReader(file)) {
        for (TrailReader.Line line = reader.next(); line != null; line = reader.next()) {
          JsonNode record = line.json();
          if (line.seal() != null && !line.isNewer() && record.isObject()) {
            boolean answered = text(record, "outcome").equals("success") || failedInDb2(record);
            if (answered && question.covers(record)) {
              report(record, question.column(), listener);
              if (record.has("columnsIncomplete")) {
                doubts.accept(
                    new Unfollowed(
                        text(record, "time"), text(record, "identity"), via(record), line.place()));
              }
            }
          } else if (!line.torn()) {
            unread++;
          }
        }
      }
    }
    return unread;
  }

  /** Db2's error can quote what the statement read, and RAISE_ERROR does so on request. */
  private static boolean failedInDb2(JsonNode record) {
    return record.has("sqlcode");
  }

  private static String via(JsonNode record) {
    if (!record.has("tool")) {
      return text(record, "event") + " to " + text(record, "ip");
    }
    return text(record, "tool") + (failedInDb2(record) ? " error " + text(record, "sqlcode") : "");
  }

  private static void report(JsonNode record, String column, IOConsumer<Match> listener)
      throws IOException {
    Stream<JsonNode> reads = record.path("columns").valueStream();
    List<JsonNode> matches = reads.filter(read -> matches(text(read, "name"), column)).toList();
    if (!matches.isEmpty()) {
      listener.accept(
          new Match(
              text(record, "time"),
              text(record, "identity"),
              text(record, "subject"),
              text(record, "system"),
              via(record),
              text(record, "rowCount"),
              matches.stream().allMatch(read -> read.path("masked").asBoolean(false))));
    }
  }

  private static boolean matches(String name, String wanted) {
    return wanted.endsWith(".*")
        ? name.regionMatches(true, 0, wanted, 0, wanted.length() - 1)
        : name.equalsIgnoreCase(wanted);
  }

  private static String text(JsonNode record, String field) {
    return record.path(field).asString("");
  }
}
