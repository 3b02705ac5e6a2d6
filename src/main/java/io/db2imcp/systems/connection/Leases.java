package io.db2imcp.systems.connection;

import io.db2imcp.scheduling.Scheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection between one call and the next. When one goes back to the pool, Liberty clears
 * its client registers, and ours must be set again; an agent would pay those two round trips for
 * each call. Thread-safe.
 */
public final class Leases {

  /** So that the pool's ageing sees every connection, and a disabled profile stops working. */
  private static final Duration LONGEST = Duration.ofMinutes(10);

  /** A caller who has waited this long may be waiting at a pool that is smaller than we think. */
  private static final Duration LONG_WAIT = Duration.ofSeconds(2);

  private record Parked(Lease lease, long sinceNanos) {}

  private final ConnectionGate gate;
  private final Duration keep;
  private final int capacity;
  private final Executor workers;

  /** The most recently used first. */
  private final Deque<Parked> parked = new ArrayDeque<>();

  /** All that are out of the pool, whether parked or in use. */
  private final Set<Lease> out = ConcurrentHashMap.newKeySet();

  /** Those who are waiting for a new connection. Each wait has a key of its own. */
  private final Set<Object> asking = new HashSet<>();

  private final Set<Object> askingLong = new HashSet<>();
  private boolean sweepDue;

  /**
   * @param keep how long an unused connection stays out of the pool
   * @param capacity the most connections that all profiles together may have
   */
  public Leases(ConnectionGate gate, Duration keep, int capacity, Executor workers) {
    this.gate = gate;
    this.keep = keep;
    this.capacity = capacity;
    this.workers = workers;
  }

  public Lease take(HostIdentity identity) throws InterruptedException {
    Object wait = new Object();
    Lease kept = unparkOrAsk(identity, wait);
    if (kept != null) {
      return kept;
    }
    try {
      Lease lease = new Lease(gate.open(identity), identity.profile());
      out.add(lease);
      return lease;
    } finally {
      synchronized (this) {
        asking.remove(wait);
        askingLong.remove(wait);
      }
    }
  }

  /** Prefers a connection that shows the caller's name already, which saves a round trip. */
  private synchronized @Nullable Lease unparkOrAsk(HostIdentity identity, Object wait) {
    returnParked(
        one ->
            gate.predatesRefusal(one.lease())
                || (!one.lease().profile().isShared() && isOld(one.lease())));
    Parked best =
        parked.stream()
            .filter(one -> identity.purpose() == HostIdentity.Purpose.STATEMENT)
            .filter(one -> one.lease().profile().equals(identity.profile()))
            .min(Comparator.comparing(one -> !one.lease().showsUser(identity.clientUser())))
            .orElse(null);
    if (best == null) {
      asking.add(wait);
      if (out.size() + asking.size() > capacity) {
        makeRoom();
      }
      Scheduler.after(LONG_WAIT, workers, () -> hurry(wait));
      return null;
    }
    parked.remove(best);
    return best.lease();
  }

  private synchronized void hurry(Object wait) {
    if (asking.contains(wait)) {
      askingLong.add(wait);
      makeRoom();
    }
  }

  /** Gives up the connection that has been unused for longest. */
  private void makeRoom() {
    if (!parked.isEmpty()) {
      returnToPool(parked.removeLast().lease());
    }
  }

  private static boolean isOld(Lease lease) {
    return System.nanoTime() - lease.takenNanos() > LONGEST.toNanos();
  }

  public void giveBack(Lease lease) {
    if (!park(lease)) {
      returnToPool(lease);
    }
  }

  private synchronized boolean park(Lease lease) {
    // Whoever waits at an exhausted pool is served only by a connection that really goes back.
    // One that would have to sign on again is given up less readily.
    if (!(lease.profile().isShared() ? asking : askingLong).isEmpty() || isOld(lease)) {
      return false;
    }
    parked.addFirst(new Parked(lease, System.nanoTime()));
    sweepLater();
    return true;
  }

  private synchronized void sweepLater() {
    if (!sweepDue && !parked.isEmpty()) {
      sweepDue = true;
      Scheduler.after(
          keep.minusNanos(System.nanoTime() - parked.getLast().sinceNanos()), workers, this::sweep);
    }
  }

  private synchronized void sweep() {
    long now = System.nanoTime();
    returnParked(one -> now - one.sinceNanos() >= keep.toNanos());
    sweepDue = false;
    sweepLater();
  }

  private synchronized void returnParked(Predicate<Parked> which) {
    for (Parked one : parked.stream().filter(which).toList()) {
      parked.remove(one);
      returnToPool(one.lease());
    }
  }

  private void returnToPool(Lease lease) {
    out.remove(lease);
    workers.execute(
        lease.profile().isShared()
            ? () -> Connections.close(lease.connection())
            : () -> Connections.end(lease.connection(), Runnable::run));
  }

  /**
   * Takes the connection out of the pool for good, without waiting for the host.
   *
   * @param idle completes when its statement has ended. Until then a cancel may still get through
   */
  public void discard(Lease lease, CompletionStage<?> idle) {
    out.remove(lease);
    Connections.end(lease.connection(), closing -> idle.thenRunAsync(closing, workers));
  }

  /** Returns every parked connection to the pool, as the application stops. */
  public void returnAll() {
    returnParked(one -> true);
  }
}
