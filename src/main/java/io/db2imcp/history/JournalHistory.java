package io.db2imcp.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Members;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.history.ColumnDetails;
import io.db2imcp.catalog.history.FileJournal;
import io.db2imcp.catalog.history.HostTime;
import io.db2imcp.catalog.history.JournalEntry;
import io.db2imcp.catalog.history.JournalRead;
import io.db2imcp.catalog.history.MemberEvent;
import io.db2imcp.catalog.history.Receiver;
import io.db2imcp.catalog.host.HostFacts;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.RuleTest;
import io.db2imcp.query.QueryResult;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Reads one row's changes from its file's journal. For one call. */
final class JournalHistory {
  private static final Duration USUAL_PERIOD = Duration.ofDays(7);
  private static final int MOST_ENTRIES = 2000;
  private static final int MOST_IMAGE_BYTES = 4_000_000;
  private static final int SERVICE_FAILED = -443;
  private static final String CANCELLED = "57014";
  private static final String AUTHORITY =
      "The profile that connects needs *USE authority to the file, its journal and the journal's receivers, and *EXECUTE to their libraries.";

  /**
   * @param cutAt null if they are all. Otherwise those of this time and before were not read
   */
  private record Entries(List<JournalEntry> list, @Nullable LocalDateTime cutAt) {}

  private final Subject subject;
  private final Table table;
  private final Catalog catalog;
  private final FileJournal journal;
  private final RecordLayout layout;
  private final List<String> warnings = new ArrayList<>();

  JournalHistory(Subject subject) {
    this.subject = subject;
    table = subject.table();
    catalog = subject.session().unfilteredCatalog();
    journal = FileJournal.of(catalog, table).orElseThrow(this::notJournaled);
    Converters.require();
    layout =
        RecordLayout.of(
            subject.columns(),
            ColumnDetails.of(catalog, table),
            HostTime.parse(table.altered()),
            this::jobCcsid);
  }

  private Failure notJournaled() {
    return Failure.notFound(
        ("%s is not journaled, or the profile that connects has no authority to it. To record its"
                + " changes from now on, an administrator runs STRJRNPF with IMAGES(*BOTH).")
            .formatted(table.qualifiedName()));
  }

  private int jobCcsid() {
    return catalog
        .remembered("job CCSID", () -> new HostFacts(catalog).ccsid().stream().toList())
        .stream()
        .map(ccsid -> ccsid.job() == RowKey.BIT_DATA ? ccsid.fallback() : ccsid.job())
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    Failure.Kind.OTHER,
                    "The system did not give the job's CCSID, which columns with CCSID 65535 need."));
  }

  History read(RowHistory.Request request) {
    RuleTest rule = subject.ruled() ? ruleTest() : null;
    Long current = currentRecord();
    List<Receiver> receivers = Receiver.chainOf(catalog, journal);
    if (receivers.isEmpty()) {
      throw new Failure(Failure.Kind.OTHER, "No receiver of the journal can be read. " + AUTHORITY);
    }
    LocalDateTime reach =
        ObjectUtils.max(receivers.get(receivers.size() - 1).attached(), journal.started());
    LocalDateTime to = ObjectUtils.min(request.until(), journal.now());
    LocalDateTime wanted = Objects.requireNonNullElse(request.since(), to.minus(USUAL_PERIOD));
    if (wanted.isAfter(to)) {
      throw Failure.badParams("since is later than the system's time, " + HostTime.text(to) + ".");
    }
    LocalDateTime from = ObjectUtils.max(wanted, reach);
    if (to.isBefore(journal.now())) {
      current = null; // The record may have been given to this row after the period.
    }

    Entries entries = new Entries(List.of(), null);
    if (!from.isAfter(to)) {
      request.beforeJournalRead().run();
      entries = entries(from, to, current);
    }
    List<Change> changes =
        RecordChanges.of(
            entries.list(),
            entry -> layout.read(entry, subject.key()),
            layout.since(),
            current,
            rule != null);
    changes =
        (rule == null ? changes : permitted(changes, rule))
            .stream()
                .flatMap(
                    change ->
                        change.showing(subject.unmasked(), !subject.masked().isEmpty()).stream())
                .toList();

    if (!subject.masked().isEmpty()
        && !journal.beforeImages()
        && (from.isAfter(reach) || entries.cutAt() != null)) {
      changes = withoutFirstUpdates(changes);
    }
    // A row that a rule hides must look like one that never existed.
    LocalDateTime cutAt = rule != null && changes.isEmpty() ? null : entries.cutAt();
    if (cutAt != null) {
      warnings.add(
          0, "The read stopped at its limit of %d journal entries.".formatted(entryLimit()));
      from = cutAt;
    }
    warnOfReach(request, wanted, reach, changes.isEmpty());
    warnOfGaps(from, receivers, entries.list());
    return new History(
        table, History.Source.JOURNAL, from, reach, changes, cutAt != null, warnings);
  }

  /**
   * An update with no earlier entry in the period may have changed only masked columns. A caller
   * would learn that by seeing it vanish from a longer period.
   */
  private List<Change> withoutFirstUpdates(List<Change> changes) {
    warnings.add(
        "Because of the masks, an update is left out if the period has no earlier entry for the row. To see it, set since to available_from.");
    return changes.stream()
        .filter(
            change ->
                change.action() != Change.Action.UPDATE
                    || change.before() != null
                    || change.after() == null)
        .toList();
  }

  private RuleTest ruleTest() {
    if (layout.obstacle() != null) {
      throw new Failure(
          Failure.Kind.ROW_RULE,
          "%s is under a row rule, which cannot be tested on its journal entries, because %s."
              .formatted(table.qualifiedName(), layout.obstacle()));
    }
    warnings.add(
        "Under a row rule, a change is left out if the row was hidden before or after it, or if its image cannot be decoded.");
    warnings.add(
        "If no change is shown, the read may also have stopped at its limit of %d journal entries. A shorter period helps then."
            .formatted(entryLimit()));
    return subject.queries().ruleTest(subject.session(), subject.named());
  }

  /**
   * The number of the record that has the key now. Null if there is none, and under a row rule,
   * where record numbers are refused. The query also has the guard judge the table.
   */
  private @Nullable Long currentRecord() {
    String head =
        "SELECT %s FROM %s T".formatted(subject.ruled() ? "1" : "RRN(T)", subject.sqlName());
    QueryResult found = subject.query(subject.key().select(head, ""), 2);
    if (found.rows().size() > 1) {
      throw subject.severalRows();
    }
    warnings.addAll(found.warnings());
    if (found.rows().isEmpty()) {
      warnings.add(
          "No row%s has this key now.".formatted(subject.ruled() ? " that you may see" : ""));
      return null;
    }
    return !subject.ruled() && found.rows().get(0).get(0) instanceof Number number
        ? number.longValue()
        : null;
  }

  /**
   * One read finds the images with the key. If the row was ever in another record than now, a
   * second one gets the rest of those records' entries, such as a delete that has no image.
   */
  private Entries entries(LocalDateTime from, LocalDateTime to, @Nullable Long current) {
    JournalRead read =
        new JournalRead(
            journal, table, member(), from, to, layout.length(), subject.columns().size());
    Set<Long> records = new TreeSet<>();
    Stream.ofNullable(current).forEach(records::add);
    Entries first = fetch(read, layout.tests(subject.key()), records, null);
    List<Long> holders =
        first.list().stream()
            .filter(
                entry ->
                    MemberEvent.of(entry).isEmpty() && layout.holds(entry.image(), subject.key()))
            .map(JournalEntry::record)
            .toList();
    return records.addAll(holders) ? fetch(read, null, records, first.cutAt()) : first;
  }

  private Entries fetch(
      JournalRead read,
      @Nullable List<JournalRead.ByteTest> tests,
      Collection<Long> records,
      @Nullable LocalDateTime earlierCut) {
    Page<JournalEntry> page;
    try {
      page = read.entries(catalog, tests, records, entryLimit());
    } catch (Failure failure) {
      throw explained(failure);
    }
    LocalDateTime cutAt =
        page.truncated()
            ? ObjectUtils.max(earlierCut, page.rows().get(page.rows().size() - 1).time())
            : earlierCut;
    return new Entries(
        page.rows().stream().filter(entry -> cutAt == null || entry.time().isAfter(cutAt)).toList(),
        cutAt);
  }

  private int entryLimit() {
    return Math.min(MOST_ENTRIES, MOST_IMAGE_BYTES / Math.max(1, layout.length()));
  }

  private Failure explained(Failure failure) {
    Db2Diagnosis db2 = failure.diagnosis();
    if (db2 != null && db2.sqlstate().equals(CANCELLED)) {
      return failure.withAdvice(
          "The host reads every entry of the file in the period, so shorten it with since and until.");
    }
    if (db2 == null
        || (db2.sqlcode() != Db2Diagnosis.NOT_AUTHORIZED && db2.sqlcode() != SERVICE_FAILED)) {
      return failure;
    }
    // Db2's text names the journal or a receiver, whose library may be hidden from the caller.
    return subject.session().rights().hasAllowlist()
        ? Failure.fromDb2(
            "[%s] The journal could not be read (SQLCODE %d). %s"
                .formatted(db2.sqlstate(), db2.sqlcode(), AUTHORITY),
            db2.withoutTexts())
        : failure.withAdvice(AUTHORITY);
  }

  /** Of several members, the one that a query reads. */
  private @Nullable String member() {
    Members members = new Members(catalog, table);
    List<String> names = members.names();
    if (names.size() < 2) {
      return null;
    }
    return subject.named().equals(table)
        ? names.get(0)
        : members.aliases().stream()
            .filter(alias -> alias.alias().qualifiedName().equals(subject.named().qualifiedName()))
            .map(Members.Alias::member)
            .findFirst()
            .orElse(names.get(0));
  }

  private List<Change> permitted(List<Change> changes, RuleTest rule) {
    Set<List<@Nullable Object>> shown =
        subject
            .queries()
            .permitted(
                subject.session(),
                rule,
                changes.stream()
                    .flatMap(Change::rows)
                    .map(row -> tested(row, rule))
                    .filter(values -> values.stream().noneMatch(Change.Invalid.class::isInstance))
                    .collect(Collectors.toSet()));
    return changes.stream()
        .filter(change -> change.rows().allMatch(row -> shown.contains(tested(row, rule))))
        .toList();
  }

  private static List<@Nullable Object> tested(Map<Column, @Nullable Object> row, RuleTest rule) {
    List<@Nullable Object> values = new ArrayList<>();
    rule.columns().forEach(column -> values.add(row.get(column)));
    return Collections.unmodifiableList(values);
  }

  private void warnOfReach(
      RowHistory.Request request, LocalDateTime wanted, LocalDateTime reach, boolean none) {
    if (wanted.isBefore(reach)) {
      warnings.add(
          0,
          "The journal has this file's changes only from %s. Nothing is known of earlier ones."
              .formatted(HostTime.text(reach)));
    } else if (request.since() == null) {
      warnings.add(
          0,
          "Only %d days were searched. The journal reaches back to %s: give since for older changes."
              .formatted(USUAL_PERIOD.toDays(), HostTime.text(reach)));
    }
    if (none) {
      warnings.add(
          0,
          "No journal entry for this row was found in the period that was searched. That does not show that the row never changed.");
    }
  }

  /** Under a row rule, these depend on the file and the period alone, and not on a hidden row. */
  private void warnOfGaps(
      LocalDateTime from, List<Receiver> receivers, List<JournalEntry> entries) {
    Map<MemberEvent, JournalEntry> latest = new TreeMap<>();
    entries.forEach(
        entry -> MemberEvent.of(entry).ifPresent(event -> latest.putIfAbsent(event, entry)));
    latest.forEach(
        (event, entry) ->
            warnings.add(
                "%s %s, last at %s by %s. That leaves no entry for each row, so changes may be missing."
                    .formatted(
                        table.qualifiedName(),
                        event.phrase(),
                        HostTime.text(entry.time()),
                        Objects.toString(entry.author().user(), "an unknown user"))));

    String why = null;
    if (layout.obstacle() != null) {
      why = "The images cannot be decoded, because " + layout.obstacle() + ".";
    } else if (receivers.stream()
        .anyMatch(
            one -> one.minimizes() && (one.detached() == null || one.detached().isAfter(from)))) {
      why = "The journal may keep only the changed bytes of an update (MINENTDTA).";
    } else if (layout.since().isAfter(ObjectUtils.max(from, journal.started()))) {
      why =
          "The file was altered at %s, and older images are not decoded."
              .formatted(HostTime.text(layout.since()));
    } else if (!subject.ruled()) {
      why =
          entries.stream()
              .filter(entry -> MemberEvent.of(entry).isEmpty() && entry.image().length() > 0)
              .map(layout::fault)
              .filter(Objects::nonNull)
              .findFirst()
              .map(fault -> "An image is not decoded, because " + fault + ".")
              .orElse(null);
    }
    if (why != null) {
      warnings.add(
          why
              + " A change without values is tied to this row by its record number or its key's bytes, which is not certain, and some may be missing.");
    }
    if (!journal.beforeImages()) {
      warnings.add(
          "The journal keeps only after images. A value before comes from the row's previous entry, and a delete or a change to another key is found only if the period has an earlier entry for the row.");
    }
  }
}
