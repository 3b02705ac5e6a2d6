package io.db2imcp.cli.command;

import io.db2imcp.audit.ColumnSearch;
import io.db2imcp.export.CsvFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "who-saw",
    description = "List the answered calls and the downloads that read a column.")
final class AuditWhoSaw extends AuditCommand {
  private static final List<String> HEADER =
      List.of("TIME", "IDENTITY", "ROWS", "MASKED", "SYSTEM", "VIA", "SUBJECT");

  /** Fixed widths, since lines are printed as they are found. A longer value is never cut. */
  private static final String TABLE_LINE = "%-24s  %-28s  %8s  %-6s  %-10s  %-20s  %s";

  private enum Layout {
    TABLE,
    CSV
  }

  @Parameters(
      index = "0",
      paramLabel = "LIB.TABLE.COLUMN",
      description = "In SQL names, in any case. LIB.TABLE.* means any column of the table.")
  String column = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Logs, plain or .gz, in any order.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--format", paramLabel = "table|csv", description = "Default: table.")
  Layout layout = Layout.TABLE;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only from this day (2026-03-01, in UTC) or this time (2026-03-01T08:00+01:00).")
  @Nullable String since;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Only this identity or subject, in any case.")
  @Nullable String user;

  private long found;
  private long unfollowed;

  @Override
  int run(CommandLine command) throws IOException {
    if (!column.matches(".+\\..+\\..+")) {
      throw new ParameterException(
          command, "Name the column as LIB.TABLE.COLUMN, not \"" + column + "\".");
    }
    PrintWriter out = command.getOut();
    PrintWriter err = command.getErr();

    ColumnSearch.Question question =
        new ColumnSearch.Question(
            column.replace("\"", ""), since == null ? null : instant(since.strip(), command), user);
    print(HEADER, out);
    long unread =
        ColumnSearch.find(
            question, distinct(files), seen -> print(seen, out), call -> note(call, err));
    if (found == 0) {
      err.println(
          "No answered call "
              + (since == null && user == null ? "" : "that fits the options ")
              + "read "
              + column
              + ". Records hold SQL names, not system names.");
    }
    if (unfollowed > 0) {
      String line =
          "Calls whose columns are not all known: %d. Their records have columnsIncomplete.";
      err.println(line.formatted(unfollowed));
    }

    if (unread > 0) {
      err.println("Lines that are not records were left out: " + unread + ". Run audit verify.");
    }
    return unread > 0 ? 1 : 0;
  }

  /** A time with no offset is in UTC, as the records are. */
  private static Instant instant(String text, CommandLine command) {
    String time =
        (text.length() == "2026-03-01".length() ? text + "T00:00" : text).replace(' ', 'T');
    try {
      TemporalAccessor parsed =
          DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(time);
      return Instant.from(parsed);
    } catch (DateTimeParseException e) {
      throw new ParameterException(
          command,
          "--since takes a day or a time, such as 2026-03-01 or 2026-03-01T08:00+01:00, not \""
              + text
              + "\".");
    }
  }

  private void note(ColumnSearch.Unfollowed call, PrintWriter err) {
    unfollowed++;
    err.println(
        printable(
            "Not followed: %s at %s by %s (%s)"
                .formatted(call.via(), call.time(), call.identity(), call.place())));
  }

  private static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  private void print(ColumnSearch.Match seen, PrintWriter out) throws IOException {
    found++;
    print(
        List.of(
            seen.time(),
            seen.identity(),
            seen.rows(),
            seen.masked() ? "yes" : "no",
            seen.system(),
            seen.via(),
            seen.subject()),
        out);
  }

  /** Names come from tokens, so they may hold formulas, or a terminal's control codes. */
  private void print(List<String> fields, PrintWriter out) throws IOException {
    Stream<String> printable = fields.stream().map(AuditWhoSaw::printable);
    if (layout == Layout.CSV) {
      CSVFormat.RFC4180.printRecord(out, printable.map(CsvFile::inert).toArray());
    } else {
      out.println(TABLE_LINE.formatted(printable.toArray()).stripTrailing());
    }
  }
}
