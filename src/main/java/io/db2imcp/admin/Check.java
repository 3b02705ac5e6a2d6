package io.db2imcp.admin;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * One line of the doctor's report.
 *
 * @param summary our own words and Db2's codes, fit for a bug report
 * @param detail the message behind it, which may quote the operator's values
 */
public record Check(String name, Status status, String summary, @Nullable String detail) {
  /** Only FAIL makes the command fail. */
  public enum Status {
    OK,
    WARN,
    FAIL
  }

  public static Check ok(String name, String summary) {
    return new Check(name, Status.OK, summary, null);
  }

  public static Check warn(String name, String summary) {
    return new Check(name, Status.WARN, summary, null);
  }

  public static Check fail(String name, String summary, @Nullable String detail) {
    return new Check(name, Status.FAIL, summary, detail);
  }

  static Check of(String name, Status status, String advice, Failure failure) {
    Db2Diagnosis db2 = failure.diagnosis();
    String codes =
        db2 == null ? "" : "SQLCODE %d, SQLSTATE %s. ".formatted(db2.sqlcode(), db2.sqlstate());
    return new Check(name, status, codes + advice, failure.getMessage());
  }
}
