package io.db2imcp.history;

import io.db2imcp.catalog.history.HostTime;
import io.db2imcp.catalog.history.JournalEntry;
import io.db2imcp.catalog.history.MemberEvent;
import io.db2imcp.history.Change.Action;
import io.db2imcp.history.RecordLayout.Reading;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns journal entries into the changes of the row that has a key. A record number is not a row:
 * it is used again after a delete, and a reorganization renumbers all. So entries are grouped by
 * the life of a row in a record, from its insert to the next one.
 */
final class RecordChanges {
  private record Place(String member, long record) {}

  /** One row's time in one record. */
  private static final class Life {
    /** The changes that a rollback could still undo, newest first, by their index. */
    final Deque<Integer> undoable = new ArrayDeque<>();

    /** The last after image. It serves as the before image where the journal keeps none. */
    @Nullable Reading last;

    /** A before image whose after image is still to come. */
    @Nullable Reading pending;

    boolean deleted;
    boolean heldKey;
  }

  /**
   * @param decoded false if an image was not, so that only its record ties it to the row
   */
  private record Found(Change change, Life life, boolean holdsKey, boolean decoded) {}

  private final Function<JournalEntry, Reading> reader;
  private final Map<Place, Life> lives = new HashMap<>();
  private final List<Found> found = new ArrayList<>();

  private RecordChanges(Function<JournalEntry, Reading> reader) {
    this.reader = reader;
  }

  /**
   * Newest first.
   *
   * @param altered when the file was last altered, which can renumber its records
   * @param current the number of the record that has the key after the last entry, if known
   * @param onlyDecoded whether to leave out each change with an image that was not decoded
   */
  static List<Change> of(
      List<JournalEntry> entries,
      Function<JournalEntry, Reading> reader,
      LocalDateTime altered,
      @Nullable Long current,
      boolean onlyDecoded) {
    RecordChanges changes = new RecordChanges(reader);
    inOrder(entries).filter(entry -> entry.time().isBefore(altered)).forEach(changes::add);
    changes.lives.clear();
    inOrder(entries).filter(entry -> !entry.time().isBefore(altered)).forEach(changes::add);
    // Each partition of a table numbers its own records.
    if (entries.stream().map(JournalEntry::member).distinct().count() == 1 && current != null) {
      Stream.ofNullable(changes.lives.get(new Place(entries.get(0).member(), current)))
          .forEach(life -> life.heldKey |= !life.deleted);
    }
    Deque<Change> newestFirst = new ArrayDeque<>();
    changes.found.stream()
        .filter(one -> one.decoded() ? one.holdsKey() : !onlyDecoded && one.life().heldKey)
        .forEach(one -> newestFirst.addFirst(one.change()));
    return List.copyOf(newestFirst);
  }

  /** The clock can go back, and the sequence numbers can start again in a new receiver. */
  private static Stream<JournalEntry> inOrder(List<JournalEntry> entries) {
    Map<String, LocalDateTime> starts =
        entries.stream()
            .collect(
                Collectors.toMap(
                    JournalEntry::receiver,
                    JournalEntry::time,
                    BinaryOperator.minBy(Comparator.naturalOrder())));
    return entries.stream()
        .sorted(
            Comparator.comparing(
                    (JournalEntry entry) -> Objects.requireNonNull(starts.get(entry.receiver())))
                .thenComparing(JournalEntry::sequence));
  }

  private void add(JournalEntry entry) {
    if (MemberEvent.of(entry).isPresent()) {
      lives.keySet().removeIf(place -> place.member().equals(entry.member()));
      return;
    }
    Place place = new Place(entry.member(), entry.record());
    if (entry.type().matches("PT|PX")) {
      lives.remove(place);
    }
    Life life = lives.computeIfAbsent(place, first -> new Life());
    Reading image = reader.apply(entry);
    life.heldKey |= image.holdsKey();
    Reading known = life.pending == null ? life.last : life.pending;
    switch (entry.type()) {
      case "UB", "BR" -> life.pending = image;
      case "PT", "PX" -> note(entry, Action.INSERT, life, null, image);
      case "UP" -> note(entry, Action.UPDATE, life, known, image);
      case "UR" -> note(entry, Action.ROLLBACK, life, known, image);
      default ->
          note(
              entry,
              entry.type().equals("DL") ? Action.DELETE : Action.ROLLBACK,
              life,
              entry.image().length() == 0 && known != null ? known : image,
              null);
    }
  }

  private void note(
      JournalEntry entry,
      Action action,
      Life life,
      @Nullable Reading before,
      @Nullable Reading after) {
    List<Reading> images = Stream.of(before, after).filter(Objects::nonNull).toList();
    String fault =
        images.stream().map(Reading::fault).filter(Objects::nonNull).findFirst().orElse(null);
    String note = null;
    if (fault != null) {
      boolean some = images.stream().anyMatch(image -> image.values() != null);
      note = (some ? "Some values are missing, because " : "No values, because ") + fault + ".";
    } else if (before == null && action == Action.UPDATE) {
      note = "The values before are not in the entries that were read, so after is the whole row.";
    }

    if (action != Action.ROLLBACK) {
      life.undoable.push(found.size());
    } else if (!life.undoable.isEmpty()) {
      int index = life.undoable.pop();
      Found undone = found.get(index);
      found.set(
          index, new Found(undone.change().undone(), life, undone.holdsKey(), undone.decoded()));
    }
    Change change =
        new Change(
            HostTime.text(entry.time()),
            action,
            entry.author(),
            before == null ? null : before.values(),
            after == null ? null : after.values(),
            false,
            note);
    found.add(new Found(change, life, images.stream().anyMatch(Reading::holdsKey), fault == null));
    life.pending = null;
    life.last = after;
    life.deleted = after == null;
  }
}
