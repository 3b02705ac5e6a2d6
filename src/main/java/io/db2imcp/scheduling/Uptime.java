package io.db2imcp.scheduling;

import jakarta.inject.Singleton;
import java.time.Duration;

/** A clock that never goes back. Waits that are too long for a test to sit through go by it. */
@Singleton
public class Uptime {
  private final long start = System.nanoTime();

  public Duration now() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public boolean hasPassed(Duration span, Duration since) {
    return now().minus(since).compareTo(span) >= 0;
  }
}
