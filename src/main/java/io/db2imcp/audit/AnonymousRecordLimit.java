package io.db2imcp.audit;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Limits the records that callers without credentials can cause, so that a flood cannot fill the
 * disk and thereby stop every call. One address cannot use up the share of the others. Thread-safe.
 */
final class AnonymousRecordLimit {
  static final Duration WINDOW = Duration.ofMinutes(1);
  static final int PER_ADDRESS = 30;
  static final int IN_ALL = 120;

  private final Map<String, Integer> admitted = new HashMap<>();
  private int total;
  private long suppressed;

  synchronized boolean admits(String address) {
    if (total == IN_ALL || admitted.getOrDefault(address, 0) == PER_ADDRESS) {
      suppressed++;
      return false;
    }
    admitted.merge(address, 1, Integer::sum);
    total++;
    return true;
  }

  /** Begins the next window, and returns how many records the last one suppressed. */
  synchronized long nextWindow() {
    long count = suppressed;
    admitted.clear();
    total = 0;
    suppressed = 0;
    return count;
  }
}
