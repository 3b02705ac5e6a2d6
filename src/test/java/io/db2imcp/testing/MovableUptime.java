package io.db2imcp.testing;

import io.db2imcp.scheduling.Uptime;
import java.time.Duration;

/** A clock that a test can put forward. */
public final class MovableUptime extends Uptime {
  private final boolean runs;
  private volatile Duration skipped = Duration.ZERO;

  private MovableUptime(boolean runs) {
    this.runs = runs;
  }

  public static MovableUptime running() {
    return new MovableUptime(true);
  }

  /** One that moves only when it is told to. */
  public static MovableUptime stopped() {
    return new MovableUptime(false);
  }

  public void skip(Duration span) {
    skipped = skipped.plus(span);
  }

  @Override
  public Duration now() {
    return runs ? super.now().plus(skipped) : skipped;
  }
}
