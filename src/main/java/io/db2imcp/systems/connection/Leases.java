package io.db2imcp.systems.connection;

import io.db2imcp.scheduling.Scheduler;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection for a moment after its statement. When one goes back to the pool, Liberty
 * clears its client registers in five round trips, and to set ours again takes two more; a run of
 * statements would pay that for each. Thread-safe.
 */
public final class Leases {
  private static final Logger LOG = Logger.getLogger(Leases.class.getName());
  private static final Duration IDLE = Duration.ofSeconds(2);

  /** So that the pool's own ageing still sees every connection. */
  private static final Duration LONGEST = Duration.ofMinutes(1);

  private record Parked(Lease lease, long sinceNanos) {}

  private final ConnectionGate gate;
  private final Executor workers;

  /** The most recently used first. */
  private final Deque<Parked> parked = new ArrayDeque<>();

  private int askingThePool;
  private boolean sweepDue;

  public Leases(ConnectionGate gate, Executor workers) {
    this.gate = gate;
    this.workers = workers;
  }

  public Lease take(HostIdentity identity) throws InterruptedException {
    Lease kept = unparkOrAsk(identity);
    if (kept != null) {
      return kept;
    }
    try {
      return new Lease(gate.open(identity), identity.profile());
    } finally {
      synchronized (this) {
        askingThePool--;
      }
    }
  }

  /** Prefers a connection that shows the caller's name already, which saves a round trip. */
  private synchronized @Nullable Lease unparkOrAsk(HostIdentity identity) {
    Parked best =
        parked.stream()
            .filter(one -> one.lease().isSignedOnAs(identity))
            .min(Comparator.comparing(one -> !one.lease().showsUser(identity.clientUser())))
            .orElse(null);
    if (best == null) {
      askingThePool++;
      return null;
    }
    parked.remove(best);
    return best.lease();
  }

  public void giveBack(Lease lease) {
    if (!park(lease)) {
      workers.execute(() -> close(lease));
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
      Scheduler.after(IDLE, workers, this::sweep);
    }
  }

  private void sweep() {
    List<Lease> idle = new ArrayList<>();
    synchronized (this) {
      while (!parked.isEmpty()
          && System.nanoTime() - parked.getLast().sinceNanos() >= IDLE.toNanos()) {
        idle.add(parked.removeLast().lease());
      }
      sweepDue = false;
      sweepLater();
    }
    idle.forEach(lease -> workers.execute(() -> close(lease)));
  }

  /**
   * Takes the connection out of the pool for good, without waiting for the host.
   *
   * @param idle completes when its statement has ended. Until then a cancel may still get through
   */
  public void discard(Lease lease, CompletionStage<?> idle) {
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
  public synchronized void returnAll() {
    parked.forEach(one -> workers.execute(() -> close(one.lease())));
    parked.clear();
  }

  private static void close(Lease lease) {
    try {
      lease.connection().close();
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection could not be closed", e);
    }
  }
}
