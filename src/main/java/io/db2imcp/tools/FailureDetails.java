package io.db2imcp.tools;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a failed result says beyond its message: our reasons to refuse, or Db2's diagnosis. */
public record FailureDetails(
    @OmitIfNull @Nullable List<String> violations,
    @OmitIfNull @Nullable String sqlstate,
    @OmitIfNull @Nullable Integer sqlcode,
    @OmitIfNull @Nullable String cause,
    @OmitIfNull @Nullable String recovery) {
  public static FailureDetails of(Failure failure) {
    List<String> violations = failure.violations().isEmpty() ? null : failure.violations();
    Db2Diagnosis db2 = failure.diagnosis();
    return db2 == null
        ? new FailureDetails(violations, null, null, null, null)
        : new FailureDetails(
            violations, db2.sqlstate(), db2.sqlcode(), db2.cause(), db2.recovery());
  }
}
