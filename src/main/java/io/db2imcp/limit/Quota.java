package io.db2imcp.limit;

import java.util.HashMap;
import java.util.Map;

/** A number of places, of which one key may hold only a share. Thread-safe. */
public final class Quota {
  private final int inAll;
  private final int share;
  private final Map<String, Integer> takenByKey = new HashMap<>();
  private int taken;

  public Quota(int inAll, int share) {
    this.inAll = inAll;
    this.share = share;
  }

  /** False if no place is free, or if the key has its share already. */
  public synchronized boolean tryTake(String key) {
    if (taken >= inAll || hasItsShare(key)) {
      return false;
    }
    taken++;
    takenByKey.merge(key, 1, Integer::sum);
    return true;
  }

  /** Frees one place that the key took. */
  public synchronized void release(String key) {
    taken--;
    takenByKey.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
  }

  public synchronized boolean hasItsShare(String key) {
    return takenByKey.getOrDefault(key, 0) >= share;
  }

  public synchronized int taken() {
    return taken;
  }
}
