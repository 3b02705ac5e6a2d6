package io.db2imcp.hostserver;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What a host has seen, oldest first. Thread-safe; each answer is a snapshot. */
public final class EventLog {
  private final boolean enabled;
  private final List<Event> events = new ArrayList<>();

  private final AtomicLong replies = new AtomicLong();

  EventLog(boolean enabled) {
    this.enabled = enabled;
  }

  /** Fails when recording is off, so that a test cannot mistake that for "nothing happened". */
  public synchronized List<Event> all() {
    if (!enabled) {
      throw new IllegalStateException("This host was started withoutEvents()");
    }
    return List.copyOf(events);
  }

  public <E extends Event> List<E> of(Class<E> kind) {
    return all().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public List<Event.SignOn> failedSignOns() {
    return of(Event.SignOn.class).stream()
        .filter(signOn -> signOn.result() != Event.SignOnResult.ACCEPTED)
        .toList();
  }

  /** The replies that every service has sent since the host started. Each was a round trip. */
  public long roundTrips() {
    return replies.get();
  }

  void countReply() {
    replies.incrementAndGet();
  }

  public synchronized void clear() {
    events.clear();
  }

  void add(Event event) {
    if (enabled) {
      synchronized (this) {
        events.add(event);
      }
    }
  }
}
