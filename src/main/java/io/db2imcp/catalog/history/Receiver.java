package io.db2imcp.catalog.history;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A journal receiver, which holds the entries of the time in which it was attached.
 *
 * @param detached null for the one that is attached now
 * @param readable false if it is damaged, or was saved with its storage freed
 * @param minimizes whether an update's entry may hold only the changed bytes
 */
public record Receiver(
    LocalDateTime attached, @Nullable LocalDateTime detached, boolean readable, boolean minimizes) {
  /** One receiver takes over from another at once, but the two times are kept in whole seconds. */
  private static final Duration HANDOVER = Duration.ofSeconds(2);

  /** The receivers that can be read without a gap up to now, newest first. */
  public static List<Receiver> chainOf(Catalog catalog, FileJournal journal) {
    BoundSql sql =
        new Select(
                """
                SELECT ATTACH_TIMESTAMP, DETACH_TIMESTAMP, STATUS, MINIMIZE_ESD_FOR_FILES
                FROM QSYS2.JOURNAL_RECEIVER_INFO""")
            .whereName("JOURNAL_LIBRARY", journal.library())
            .whereName("JOURNAL_NAME", journal.name())
            .where("ATTACH_TIMESTAMP IS NOT NULL")
            .then("ORDER BY ATTACH_TIMESTAMP DESC, DETACH_TIMESTAMP DESC");
    return unbroken(Service.JOURNAL_RECEIVER_INFO.ask(() -> catalog.list(sql, Receiver::of)));
  }

  /** A receiver that was deleted, or that the profile may not use, is missing from the list. */
  static List<Receiver> unbroken(List<Receiver> newestFirst) {
    List<Receiver> chain = new ArrayList<>();
    for (Receiver receiver : newestFirst) {
      boolean joins =
          chain.isEmpty()
              ? receiver.detached == null
              : receiver.detached != null
                  && !receiver
                      .detached
                      .plus(HANDOVER)
                      .isBefore(chain.get(chain.size() - 1).attached);
      if (!joins || !receiver.readable) {
        break;
      }
      chain.add(receiver);
    }
    return chain;
  }

  private static Receiver of(Row row) {
    String status = row.text("STATUS");
    String detached = row.optionalText("DETACH_TIMESTAMP");
    return new Receiver(
        HostTime.parse(row.text("ATTACH_TIMESTAMP")),
        detached == null || status.equals("ATTACHED") ? null : HostTime.parse(detached),
        status.matches("ATTACHED|ONLINE|SAVED"),
        !row.text("MINIMIZE_ESD_FOR_FILES").matches("\\*?(NONE|NO)?"));
  }
}
