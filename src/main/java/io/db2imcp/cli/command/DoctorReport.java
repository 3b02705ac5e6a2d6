package io.db2imcp.cli.command;

import io.db2imcp.admin.Check;
import io.db2imcp.config.Product;
import io.db2imcp.json.Json;
import java.util.List;

/** The doctor's checks, for a person or for a bug report. */
record DoctorReport(List<Check> checks) {
  private record Line(String name, Check.Status status, String summary) {}

  private record Document(
      String version, String java, String os, boolean passed, List<Line> checks) {}

  boolean passed() {
    return count(Check.Status.FAIL) == 0;
  }

  private long count(Check.Status status) {
    return checks.stream().filter(check -> check.status() == status).count();
  }

  String text() {
    StringBuilder text = new StringBuilder();
    for (Check check : checks) {
      text.append("%-4s %s: %s%n".formatted(check.status(), check.name(), check.summary()));
      if (check.detail() != null) {
        text.append(check.detail().indent(5));
      }
    }
    return text
        + "%d OK, %d to look at, %d failed"
            .formatted(count(Check.Status.OK), count(Check.Status.WARN), count(Check.Status.FAIL));
  }

  /** Leaves out the details, which may quote the operator's values or Db2's messages. */
  String json() {
    List<Line> lines =
        checks.stream().map(c -> new Line(c.name(), c.status(), c.summary())).toList();
    String java = System.getProperty("java.vendor") + " " + Runtime.version();
    Document document =
        new Document(Product.VERSION, java, System.getProperty("os.name"), passed(), lines);
    return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(document);
  }
}
