package io.db2imcp.cli.command;

import io.db2imcp.audit.ColumnSearch;
import io.db2imcp.export.CsvFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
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

  private long found;

  @Override
  int run(CommandLine command) throws IOException {
    if (!column.matches(".+\\..+\\..+")) {
      throw new ParameterException(
          command, "Name the column as LIB.TABLE.COLUMN, not \"" + column + "\".");
    }
    PrintWriter out = command.getOut();
    PrintWriter err = command.getErr();

    print(HEADER, out);
    ColumnSearch.Gaps gaps =
        ColumnSearch.find(column.replace("\"", ""), distinct(files), seen -> print(seen, out));
    if (found == 0) {
      err.println(
          "No answered call read " + column + ". Records hold SQL names, not system names.");
    }
    if (gaps.incompleteCalls() > 0) {
      String line =
          "Calls whose columns are not all known: %d. Their records have columnsIncomplete.";
      err.println(line.formatted(gaps.incompleteCalls()));
    }
    long unread = gaps.unreadLines();
    if (unread > 0) {
      err.println("Lines that are not records were left out: " + unread + ". Run audit verify.");
    }
    return unread > 0 ? 1 : 0;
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
    Stream<String> printable =
        fields.stream().map(field -> field.replaceAll("[\\p{Cc}\\p{Cf}]", "?"));
    if (layout == Layout.CSV) {
      CSVFormat.RFC4180.printRecord(out, printable.map(CsvFile::inert).toArray());
    } else {
      out.println(TABLE_LINE.formatted(printable.toArray()).stripTrailing());
    }
  }
}
