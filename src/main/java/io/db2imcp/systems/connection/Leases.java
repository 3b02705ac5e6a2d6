package io.db2imcp.systems.connection;

import io.db2imcp.scheduling.Scheduler;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection between one call and the next. When one goes back to the pool, Liberty clears
 * its client registers in five round trips, and to set ours again takes one more; an agent would
 * pay that for each call. Thread-safe.
 */
public final class Leases {
  private static final Logger LOG = Logger.getLogger(Leases.class.getName());

  /** So that the pool's own ageing still sees every connection. */
  private static final Duration LONGEST = Duration.ofMinutes(10);

  private record Parked(Lease lease, long sinceNanos) {}

  private final ConnectionGate gate;
  private final Duration keep;
  private final int capacity;
  private final Executor workers;

  /** The most recently used first. */
  private final Deque<Parked> parked = new ArrayDeque<>();

  /** All that are out of the pool, whether parked or in use. */
  private final Set<Lease> out = ConcurrentHashMap.newKeySet();

  private int askingThePool;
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
    Lease kept = unparkOrAsk(identity);
    if (kept != null) {
      return kept;
    }
    try {
      Lease lease = new Lease(gate.open(identity), identity.profile());
      out.add(lease);
      return lease;
    } finally {
      synchronized (this) {
        askingThePool--;
      }
    }
  }

  /** Prefers a connection that shows the caller's name already, which saves a round trip. */
  private synchronized @Nullable Lease unparkOrAsk(HostIdentity identity) {
    returnParked(one -> gate.predatesRefusal(one.lease()));
    Parked best =
        parked.stream()
            .filter(one -> one.lease().profile().equals(identity.profile()))
            .min(Comparator.comparing(one -> !one.lease().showsUser(identity.clientUser())))
            .orElse(null);
    if (best == null) {
      askingThePool++;
      if (out.size() + askingThePool > capacity && !parked.isEmpty()) {
        returnToPool(parked.removeLast().lease()); // Another profile's, which makes room.
      }
      return null;
    }
    parked.remove(best);
    return best.lease();
  }

  public void giveBack(Lease lease) {
    if (!park(lease)) {
      returnToPool(lease);
    }
  }

  private synchronized boolean park(Lease lease) {
    long now = System.nanoTime();
    // Whoever waits at an exhausted pool is served only by a connection that really goes back.
    if (askingThePool > 0 || now - lease.takenNanos() > LONGEST.toNanos()) {
      return false;
    }
    parked.addFirst(new Parked(lease, now));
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
    workers.execute(() -> close(lease));
  }

  /**
   * Takes the connection out of the pool for good, without waiting for the host.
   *
   * @param idle completes when its statement has ended. Until then a cancel may still get through
   */
  public void discard(Lease lease, CompletionStage<?> idle) {
    out.remove(lease);
    try {
      lease
          .connection()
          .abort(
              closing ->
                  idle.thenRun(
                      () -> {
                        Jt400Abort.withoutCancel(closing);
                        workers.execute(closing);
                      }));
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection could not be aborted", e);
    }
    close(lease);
  }

  /** Returns every parked connection to the pool, as the application stops. */
  public void returnAll() {
    returnParked(one -> true);
  }

  private static void close(Lease lease) {
    try {
      lease.connection().close();
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection could not be closed", e);
    }
  }
}
