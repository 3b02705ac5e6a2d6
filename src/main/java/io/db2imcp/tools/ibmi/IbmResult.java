package io.db2imcp.tools.ibmi;

import io.db2imcp.tools.schema.ToolJson;
import java.util.List;
import java.util.stream.Collectors;

/** The result of a built-in tool, which has a text form of its own. */
interface IbmResult {
  String text(Notes notes);

  /** What the envelope adds to every result. */
  record Notes(long millis, List<String> warnings) {
    /** The line that gives the time, then the warnings. */
    String closing() {
      return "Execution time: " + millis + "ms" + warningLines("Warning: ");
    }

    /** The rows come last, so that a program finds their JSON at the end of the text. */
    String closingWith(String heading, List<?> rows) {
      return closing() + "\n\n" + heading + ":\n" + ToolJson.PRETTY.writeValueAsString(rows);
    }

    String warningLines(String prefix) {
      return warnings.stream().map(text -> "\n\n" + prefix + text).collect(Collectors.joining());
    }
  }
}
