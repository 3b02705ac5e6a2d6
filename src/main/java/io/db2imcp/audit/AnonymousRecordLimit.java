package io.db2imcp.audit;

import io.db2imcp.limit.Quota;
import java.time.Duration;

/**
 * Limits the records that callers without credentials can cause, so that a flood cannot fill the
 * disk and thereby stop every call. One address cannot use up the share of the others. Thread-safe.
 */
final class AnonymousRecordLimit {
  static final Duration WINDOW = Duration.ofMinutes(1);
  static final int PER_ADDRESS = 30;
  static final int IN_ALL = 120;

  private Quota window = new Quota(IN_ALL, PER_ADDRESS);
  private long suppressed;

  synchronized boolean admits(String address) {
    boolean admitted = window.tryTake(address);
    if (!admitted) {
      suppressed++;
    }
    return admitted;
  }

  /** Begins the next window, and returns how many records the last one suppressed. */
  synchronized long nextWindow() {
    long count = suppressed;
    window = new Quota(IN_ALL, PER_ADDRESS);
    suppressed = 0;
    return count;
  }
}
