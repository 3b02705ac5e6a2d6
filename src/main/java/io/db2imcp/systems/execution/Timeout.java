package io.db2imcp.systems.execution;

import io.db2imcp.config.SystemSettings;
import java.math.BigDecimal;
import java.time.Duration;

/**
 * How long a statement may take, running and fetching together.
 *
 * @param length zero for no limit
 * @param setting what sets it, for the error to name
 */
public record Timeout(Duration length, String setting) {
  private static final Duration FOR_OTHER_STATEMENTS = Duration.ofSeconds(30);

  public static Timeout ofQueries(SystemSettings system) {
    return new Timeout(system.queryTimeout(), "QUERY_TIMEOUT");
  }

  /** The limit for a call with all its statements, when the last of them has this limit. */
  Timeout ofWholeCall() {
    return length.isZero()
        ? this
        : new Timeout(
            length.plus(FOR_OTHER_STATEMENTS),
            setting + " and " + FOR_OTHER_STATEMENTS.toSeconds() + " more");
  }

  long millis() {
    return length.isZero() ? Long.MAX_VALUE : length.toMillis();
  }

  @Override
  public String toString() {
    String seconds = BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString();
    return "%s second%s (%s)".formatted(seconds, seconds.equals("1") ? "" : "s", setting);
  }
}
