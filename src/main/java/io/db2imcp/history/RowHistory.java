package io.db2imcp.history;

import io.db2imcp.business.Annotation;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.history.SystemPeriod;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the changes to one row, in a temporal table's versions or else in the journal. */
@Singleton
public class RowHistory {
  /**
   * What a caller asks for. Names are as typed, and both times are included.
   *
   * @param source null for the versions of a temporal table, and the journal of any other
   * @param limit the most changes to give
   * @param beforeJournalRead may refuse the read, by throwing
   */
  public record Request(
      @Nullable String schema,
      String table,
      Map<String, @Nullable Object> key,
      @Nullable LocalDateTime since,
      @Nullable LocalDateTime until,
      History.@Nullable Source source,
      int limit,
      Runnable beforeJournalRead) {}

  private final Queries queries;

  @Inject
  RowHistory(Queries queries) {
    this.queries = queries;
  }

  /** Also notes the columns that it shows, for the audit record. */
  public History of(Session session, Request request) {
    // Past the cache: with the layout of a minute ago, an image could give wrong values.
    return session.fresh().confirmed(attempt -> read(attempt, request));
  }

  private History read(Session session, Request request) {
    List<String> notes = new ArrayList<>();
    Subject subject = subject(session, request, notes);
    History found = fromSource(subject, request);

    List<String> warnings = new ArrayList<>();
    List<Change> changes = found.changes().stream().limit(request.limit()).toList();
    boolean limited = changes.size() < found.changes().size();
    if (limited || found.cut()) {
      // It names no time, since the result's budget may still cut the list.
      warnings.add(
          "Older changes in the period may be missing. To get them, call again with until set to"
              + " the time of the oldest change shown, or to searched_from if none is shown.");
    }
    Set<Column> valued = changes.stream().flatMap(Change::columns).collect(Collectors.toSet());
    List<Column> shown = subject.columns().stream().filter(valued::contains).toList();
    warnings.addAll(found.warnings());
    warnings.addAll(notes);
    new TableAnnotations(session)
        .shown(subject.table())
        .ifPresent(about -> warnings.addAll(storedForms(about, shown)));
    queries.noteRead(session, subject.table(), shown);
    return found.with(changes, limited || found.cut(), warnings);
  }

  private static History fromSource(Subject subject, Request request) {
    Optional<SystemPeriod> period =
        request.source() == History.Source.JOURNAL || subject.table().kind() != TableKind.TABLE
            ? Optional.empty()
            : SystemPeriod.of(subject.session().unfilteredCatalog(), subject.table());
    if (period.isEmpty() && request.source() == History.Source.TEMPORAL) {
      throw Failure.badParams(
          subject.table().qualifiedName()
              + " is not a temporal table. Leave source out, to read its journal.");
    }
    return period.isPresent()
        ? new TemporalHistory(subject, period.get()).read(request)
        : new JournalHistory(subject).read(request);
  }

  private Subject subject(Session session, Request request, List<String> notes) {
    VisibleCatalog catalog = session.catalog();
    Table named = catalog.table(catalog.library(request.schema()), request.table());
    Table table = catalog.target(named);
    List<Table> files =
        table.kind() == TableKind.LOGICAL_FILE ? catalog.physicalFiles(table) : List.of();
    if (files.size() == 1) {
      notes.add(
          "%s is a logical file. These are the changes to its physical file, %s."
              .formatted(table.qualifiedName(), files.get(0).qualifiedName()));
      table = files.get(0);
      named = table;
    }
    if (!table.kind().isTableOrPhysicalFile()) {
      throw Failure.badParams(
          "%s has no history of its own. Give the table or physical file that holds its rows."
              .formatted(named.qualifiedName()));
    }

    List<Column> columns = catalog.columns(table);
    RowKey key = RowKey.of(request.key(), table, columns);
    Set<Column> masked = queries.maskedColumns(session, named).keySet();
    for (Column column : key.columns()) {
      if (masked.contains(column)) {
        throw new Failure(
            Failure.Kind.MASKING, column.name() + " is masked, so it cannot be part of key.");
      }
    }
    if (!masked.isEmpty()) {
      notes.add(
          "These columns are masked, so they are left out, as is any change to them alone: %s."
              .formatted(names(columns.stream().filter(masked::contains))));
    }
    Subject subject =
        new Subject(
            session,
            queries,
            named,
            table,
            columns,
            masked,
            queries.hidesRows(session, table),
            key);
    if (catalog.uniqueKeys(table).stream()
        .noneMatch(
            unique ->
                unique.stream()
                    .allMatch(
                        name -> key.columns().stream().anyMatch(column -> column.isNamed(name))))) {
      notes.add(
          "key is not a unique key of the table, so the changes may be those of several rows. "
              + subject.keyAdvice());
    }
    return subject;
  }

  private static List<String> storedForms(Annotation about, List<Column> shown) {
    List<String> forms =
        shown.stream()
            .filter(column -> about.decimals(column) > 0)
            .map(
                column ->
                    "%s has %d implied decimals".formatted(column.name(), about.decimals(column)))
            .collect(Collectors.toList());
    shown.stream()
        .filter(column -> about.format(column) != null)
        .forEach(
            column ->
                forms.add("%s is a date as %s".formatted(column.name(), about.format(column))));
    return forms.isEmpty()
        ? List.of()
        : List.of("Values are as stored: " + String.join("; ", forms) + ".");
  }

  private static String names(Stream<Column> columns) {
    return columns.map(Column::name).collect(Collectors.joining(", "));
  }
}
