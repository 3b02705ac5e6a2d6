package io.db2imcp.demo.catalog;

import io.db2imcp.demo.journal.Journal;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.Values;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DISPLAY_JOURNAL and JOURNAL_RECEIVER_INFO. Each library has one journal. */
record JournalServices(Dictionary dictionary, Journal journal) {
  static final String JOURNAL = "QSQJRN";

  /** When the receivers were changed. The sample rows are older, and so have no entries. */
  private static final List<LocalDateTime> CHANGES =
      List.of(LocalDateTime.of(2026, 6, 1, 0, 0), LocalDateTime.of(2026, 10, 1, 0, 0));

  private static final LocalDateTime NEVER = LocalDateTime.of(9999, 1, 1, 0, 0);

  private record Receiver(String name, LocalDateTime attached, LocalDateTime detached) {}

  /** Oldest first. */
  private static List<Receiver> receivers(Library library) {
    LocalDateTime created = library.created().truncatedTo(ChronoUnit.SECONDS);
    List<LocalDateTime> times = created.isBefore(CHANGES.get(0)) ? CHANGES : List.of(created);
    return IntStream.range(0, times.size())
        .mapToObj(
            i ->
                new Receiver(
                    JOURNAL + "000" + (i + 1),
                    times.get(i),
                    i + 1 < times.size() ? times.get(i + 1) : NEVER))
        .toList();
  }

  Stream<Row> receivers() throws SQLException {
    List<Row> rows = new ArrayList<>();
    for (Library library : dictionary.libraries().filter(each -> !each.isSystem()).toList()) {
      for (Receiver receiver : receivers(library)) {
        boolean attached = receiver.detached().equals(NEVER);
        rows.add(
            new Row()
                .set("JOURNAL_RECEIVER_LIBRARY", library.systemName())
                .set("JOURNAL_RECEIVER_NAME", receiver.name())
                .set("JOURNAL_LIBRARY", library.systemName())
                .set("JOURNAL_NAME", JOURNAL)
                .set("STATUS", attached ? "ATTACHED" : "ONLINE")
                .set("ATTACH_TIMESTAMP", receiver.attached())
                .set("DETACH_TIMESTAMP", attached ? null : receiver.detached())
                .set(
                    "NUMBER_OF_JOURNAL_ENTRIES",
                    journal.count(library, receiver.attached(), receiver.detached()))
                .set("MINIMIZE_ESD_FOR_FILES", "*NONE"));
      }
    }
    return rows.stream();
  }

  /**
   * @param argument gives an empty string for one that was left out
   */
  Stream<Row> display(UnaryOperator<String> argument) throws SQLException {
    String library = argument.apply("OBJECT_LIBRARY");
    String name = argument.apply("OBJECT_NAME");
    String member = argument.apply("OBJECT_MEMBER");
    String start = argument.apply("STARTING_RECEIVER_NAME");
    if (!argument.apply("OBJECT_OBJTYPE").equals("*FILE")
        || member.isEmpty()
        || !start.matches("|\\*CURCHAIN|\\*CURAVLCHN")) {
      throw Db2Error.DEMO_LIMIT.with(
          "DISPLAY_JOURNAL of anything but one file, or from a named receiver");
    }
    if (!(dictionary.file(unquoted(library), unquoted(name)) instanceof Table file)
        || !file.identity().systemName().equals(unquoted(name))
        || !argument.apply("JOURNAL_LIBRARY").equals(file.library().systemName())
        || !argument.apply("JOURNAL_NAME").equals(JOURNAL)) {
      throw Db2Error.NOT_FOUND.with(name, library, "FILE");
    }

    List<Receiver> receivers = receivers(file.library());
    // Unless a chain is asked for, only the attached receiver is read.
    LocalDateTime first = receivers.get(start.isEmpty() ? receivers.size() - 1 : 0).attached();
    LocalDateTime from = time(argument.apply("STARTING_TIMESTAMP"), first);
    LocalDateTime to = time(argument.apply("ENDING_TIMESTAMP"), NEVER);
    return journal.entries(file).stream()
        .filter(entry -> !entry.time().isBefore(first) && !entry.time().isBefore(from))
        .filter(entry -> !entry.time().isAfter(to))
        .filter(entry -> lists(argument.apply("JOURNAL_CODES"), "R"))
        .filter(entry -> lists(argument.apply("JOURNAL_ENTRY_TYPES"), entry.type()))
        .filter(entry -> lists(member, file.members().get(entry.member())))
        .map(entry -> row(entry, file, receivers));
  }

  private static String unquoted(String name) {
    return name.replaceAll("^\"(.*)\"$", "$1");
  }

  private static LocalDateTime time(String given, LocalDateTime byDefault) {
    return given.isEmpty() ? byDefault : Values.timestamp(given);
  }

  private static boolean lists(String list, String word) {
    return list.isEmpty() || list.equals("*ALL") || List.of(list.split("[ ,]+")).contains(word);
  }

  private static Row row(Journal.Entry entry, Table file, List<Receiver> receivers) {
    String library = file.library().systemName();
    String[] job = entry.author().job().split("/");
    String[] program = entry.author().program().split("/");
    return new Row()
        .set("ENTRY_TIMESTAMP", entry.time())
        .set("SEQUENCE_NUMBER", entry.sequence())
        .set("JOURNAL_CODE", "R")
        .set("JOURNAL_ENTRY_TYPE", entry.type())
        .set("COUNT_OR_RRN", entry.row())
        .set("ENTRY_DATA", entry.image().array())
        .set("NULL_VALUE_INDICATORS", entry.nulls())
        .set(
            "OBJECT",
            "%-10s%-10s%-10s"
                .formatted(
                    file.identity().systemName(), library, file.members().get(entry.member())))
        .set("OBJECT_TYPE", "*QDDS")
        .set("CURRENT_USER", entry.author().user())
        .set("JOB_NUMBER", job[0])
        .set("JOB_USER", job[1])
        .set("JOB_NAME", job[2])
        .set("PROGRAM_LIBRARY", program[0])
        .set("PROGRAM_NAME", program[1])
        .set("MINIMIZED_ENTRY_DATA", "0")
        .set("RECEIVER_LIBRARY", library)
        .set(
            "RECEIVER_NAME",
            receivers.stream()
                .filter(receiver -> receiver.detached().isAfter(entry.time()))
                .findFirst()
                .orElseThrow()
                .name());
  }
}
