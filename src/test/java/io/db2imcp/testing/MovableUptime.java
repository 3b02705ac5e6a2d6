package io.db2imcp.testing;

import io.db2imcp.scheduling.Uptime;
import java.time.Duration;

/** A clock that a test can put forward. */
public final class MovableUptime extends Uptime {
  private volatile Duration skipped = Duration.ZERO;

  /** Null while it runs. */
  private volatile Duration stoppedAt;

  /** From now on it moves only when it is told to. */
  public MovableUptime stop() {
    stoppedAt = super.now();
    return this;
  }

  public void skip(Duration span) {
    skipped = skipped.plus(span);
  }

  @Override
  public Duration now() {
    return (stoppedAt == null ? super.now() : stoppedAt).plus(skipped);
  }
}
