package io.db2imcp.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.history.ColumnDetails;
import io.db2imcp.catalog.history.HostTime;
import io.db2imcp.catalog.history.JournalEntry.Author;
import io.db2imcp.catalog.history.SystemPeriod;
import io.db2imcp.failure.Failure;
import io.db2imcp.history.Change.Action;
import io.db2imcp.query.QueryResult;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.ResultColumn;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one row's changes from the versions of a temporal table. Its queries pass the guard, which
 * applies the row rules. For one call.
 */
final class TemporalHistory {
  private static final int MOST_VERSIONS = 2000;

  /** The begin of a row that is older than its table's versioning. */
  private static final LocalDateTime BEGINNING = LocalDateTime.of(1, 1, 1, 0, 0);

  /** The end of a row that is still there. */
  private static final LocalDateTime END = LocalDateTime.of(9999, 12, 30, 0, 0);

  private static final String EVER =
      "FOR SYSTEM_TIME BETWEEN '0001-01-01 00:00:00' AND '9999-12-31 00:00:00'";
  private static final Author UNKNOWN = new Author(null, null, null, null);

  /** In SYSCOLUMNS.HAS_DEFAULT. */
  private static final String TRANSACTION_START = "X";

  /**
   * @param operation I, U or D; null if the table does not record it
   */
  private record Version(
      String begin,
      String end,
      Author author,
      @Nullable String operation,
      Map<Column, @Nullable Object> values) {}

  private final Subject subject;
  private final SystemPeriod period;
  private final Column begin;
  private final Column end;
  private final @Nullable Column user;
  private final @Nullable Column job;
  private final @Nullable Column operation;

  TemporalHistory(Subject subject, SystemPeriod period) {
    this.subject = subject;
    this.period = period;
    begin = periodColumn(period.begin());
    end = periodColumn(period.end());
    Map<String, ColumnDetails> details =
        ColumnDetails.of(subject.session().unfilteredCatalog(), subject.table());
    user = generated(details, "(SESSION_)?USER");
    job = generated(details, "\"?QSYS2\"? *[./] *\"?JOB_NAME\"?");
    operation = generated(details, "DATA CHANGE OPERATION");
  }

  private Column periodColumn(String name) {
    return subject.unmasked().stream()
        .filter(column -> column.isNamed(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    Failure.Kind.MASKING,
                    name + " is masked, so the versions of a row cannot be put in order."));
  }

  private @Nullable Column generated(Map<String, ColumnDetails> details, String expression) {
    return subject.unmasked().stream()
        .filter(
            column ->
                Stream.ofNullable(details.get(column.name()))
                    .anyMatch(own -> own.expression().matches("\\(? *" + expression + " *\\)?")))
        .findFirst()
        .orElse(null);
  }

  History read(RowHistory.Request request) {
    LocalDateTime from = Objects.requireNonNullElse(request.since(), BEGINNING);
    LocalDateTime to = Objects.requireNonNullElse(request.until(), END);
    Map<String, Author> deleters = deleters(from, to);
    QueryResult result = select(subject.sqlName() + " " + EVER, "< " + quoted(end), from, to);
    List<Version> versions = result.rows().stream().map(this::version).toList();

    List<Change> all = new ArrayList<>();
    for (int i = 0; i < versions.size(); i++) {
      Version version = versions.get(i);
      Version newer = i == 0 ? null : versions.get(i - 1);
      Version older = i + 1 == versions.size() ? null : versions.get(i + 1);
      if (newer != null && version.end().compareTo(newer.begin()) > 0) {
        throw subject.severalRows();
      }
      if (!continues(version, newer)) {
        all.add(ending(version, deleters.get(version.end())));
      }
      if (older != null || !result.truncated()) {
        all.add(beginning(version, older != null && continues(older, version) ? older : null));
      }
    }
    List<Column> shown = new ArrayList<>(subject.unmasked());
    shown.removeIf(column -> column.defaultCode().equals(TRANSACTION_START));
    Stream.of(begin, end, user, job, operation).forEach(shown::remove);
    List<Change> changes =
        all.stream()
            .filter(change -> isWithin(HostTime.parse(change.time()), from, to))
            .flatMap(change -> change.showing(shown, !subject.masked().isEmpty()).stream())
            .toList();
    return new History(
        subject.table(),
        History.Source.TEMPORAL,
        request.since(),
        null,
        changes,
        result.truncated(),
        warnings(result, changes));
  }

  private static boolean isWithin(LocalDateTime time, LocalDateTime from, LocalDateTime to) {
    return time.isAfter(BEGINNING)
        && time.isBefore(END)
        && !time.isBefore(from)
        && !time.isAfter(to);
  }

  /** A transaction can delete a row and insert it again, which gives both the same time. */
  private static boolean continues(Version older, @Nullable Version newer) {
    return newer != null && newer.begin().equals(older.end()) && !"I".equals(newer.operation());
  }

  private Change ending(Version version, @Nullable Author deleter) {
    Action action = subject.ruled() && deleter == null ? Action.DELETE_OR_UPDATE : Action.DELETE;
    return new Change(
        version.end(),
        action,
        Objects.requireNonNullElse(deleter, UNKNOWN),
        version.values(),
        null,
        false,
        null);
  }

  private Change beginning(Version version, @Nullable Version older) {
    Action action = Action.INSERT;
    if (older != null || "U".equals(version.operation())) {
      action = Action.UPDATE;
    } else if (subject.ruled() && version.operation() == null) {
      action = Action.INSERT_OR_UPDATE;
    }
    return new Change(
        version.begin(),
        action,
        version.author(),
        older == null ? null : older.values(),
        version.values(),
        false,
        action == Action.UPDATE && older == null
            ? "No version before it was found, so after is the whole row."
            : null);
  }

  /** By the time of each delete. Only the history table has these rows, which last no time. */
  private Map<String, Author> deleters(LocalDateTime from, LocalDateTime to) {
    Map<String, Author> deleters = new HashMap<>();
    if (period.recordsDeletes()
        && subject
            .session()
            .unfilteredCatalog()
            .table(period.historyLibrary(), period.historyTable())
            .filter(subject.session().catalog()::sees)
            .isPresent()) {
      select(
              Spelling.inSql(period.historyLibrary(), period.historyTable()),
              "= " + quoted(end),
              from,
              to)
          .rows()
          .stream()
          .map(this::version)
          .forEach(version -> deleters.put(version.begin(), version.author()));
    }
    return deleters;
  }

  /**
   * The row's versions that touch the period, newest first.
   *
   * @param duration a test of each version's begin
   */
  private QueryResult select(String source, String duration, LocalDateTime from, LocalDateTime to) {
    String columns =
        subject.unmasked().stream().map(TemporalHistory::quoted).collect(Collectors.joining(", "));
    return subject.query(
        subject
            .key()
            .select(
                "SELECT " + columns + " FROM " + source,
                "AND %1$s %3$s AND %2$s >= CAST(? AS TIMESTAMP) AND %1$s < CAST(? AS TIMESTAMP) ORDER BY %1$s DESC"
                    .formatted(quoted(begin), quoted(end), duration),
                HostTime.text(from),
                HostTime.text((to.isAfter(END) ? END : to).plusNanos(1000))),
        MOST_VERSIONS);
  }

  private static String quoted(Column column) {
    return Names.quote(column.name());
  }

  private Version version(List<@Nullable Object> row) {
    Map<Column, @Nullable Object> values = new HashMap<>();
    subject.unmasked().forEach(column -> values.put(column, row.get(values.size())));
    return new Version(
        String.valueOf(values.get(begin)),
        String.valueOf(values.get(end)),
        new Author(text(values.get(user)), text(values.get(job)), null, null),
        text(values.get(operation)),
        values);
  }

  private static @Nullable String text(@Nullable Object value) {
    return value == null ? null : value.toString().strip();
  }

  private List<String> warnings(QueryResult result, List<Change> changes) {
    List<String> warnings = new ArrayList<>();
    if (changes.isEmpty()) {
      warnings.add(
          "No change to a row with this key is kept for the period. That does not show that the row never changed.");
    }
    warnings.addAll(result.warnings());
    if (!result.warnings().isEmpty() && result.columns().stream().anyMatch(ResultColumn::isLob)) {
      warnings.add("Where a large object was cut, a change to the rest of it is not seen.");
    }
    warnings.add(
        "A temporal table keeps only the changes since its versioning began, less any that were"
            + " deleted from its history table. A change of the key, or a gap in the versions,"
            + " shows as a delete, and the oldest version that is kept may show as an insert.");
    if (changes.stream().anyMatch(change -> change.author().user() == null)) {
      warnings.add(
          "The table does not show who made each change. If it is journaled, source journal does.");
    }
    return warnings;
  }
}
